#pragma once

// Exact answers about all schedules, found by sweeping the loader's states instead of listing the schedules.

#include "core/base/column.h"
#include "core/base/progress.h"
#include "core/splits/loader.h"

#include <optional>

namespace inquest::splits {

/// Counts in rising order, each with the number of schedules that give it.
struct Distribution {
    std::vector<std::uint64_t> counts;
    Column schedules;           ///< In decimal: they can pass any fixed width.
    std::vector<double> shares; ///< Of all schedules. Not probabilities.
    std::string total;
    std::string correct;             ///< Schedules in which every load lists its own partition.
    std::string rightCountWrongRows; ///< The other schedules that give the true count.
};

/// A sweep stops once it holds more partial counts than this at one time. Twelve partitions never reach it.
inline constexpr std::size_t maxPartialCounts = 6'000'000;

/// Nothing if the scenario is too large to sweep.
std::optional<Distribution> sweepCounts(const Scenario& scenario, const Progress& progress);

/// How often each partition is listed.
using Listing = std::vector<std::uint32_t>;

/// The listing that gives `count` and loses the fewest partitions: empty if there is none, nothing if the scenario is
/// too large to sweep.
std::optional<Listing> sweepForCount(const Scenario& scenario, std::uint64_t count, const Progress& progress);

} // namespace inquest::splits
