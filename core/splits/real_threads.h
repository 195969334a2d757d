#pragma once

#include "core/base/progress.h"
#include "core/splits/loader.h"

namespace inquest::splits {

struct RealRun {
    std::uint64_t count = 0;
    bool correct = true; ///< Every load listed its own partition.
};

/// Enough runs to see the counts flip, in about half a second.
std::size_t usualRunCount(const Scenario& scenario);

/// Runs the loader on the system's threads. Short sleeps stand in for the metastore and the file system; the system
/// decides the order, so no two calls need agree.
std::vector<RealRun> runForReal(const Scenario& scenario, std::size_t runs, const Progress& progress = {});

/// "61 of 200 runs were wrong, with 9 different counts."
std::string describe(std::span<const RealRun> runs);

} // namespace inquest::splits
