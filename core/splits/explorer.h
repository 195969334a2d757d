#pragma once

#include "core/base/finding.h"
#include "core/splits/sweep.h"

namespace inquest::splits {

inline constexpr std::uint64_t defaultSeed = 1;

/// Every count that a scenario can give or, when it is too large for that, the counts of a sample of its schedules.
struct Exploration {
    Scenario scenario;
    bool exact = true;
    std::uint64_t seed = defaultSeed;
    Distribution distribution; ///< When not exact, it describes the sample alone.

    [[nodiscard]] bool anyWrong() const { return distribution.correct != distribution.total; }
};

Exploration explore(const Scenario& scenario, const Progress& progress = {}, std::uint64_t seed = defaultSeed);

Verdict verdictOf(const Exploration& exploration);

/// "1,234", or "about 1.2e13" when too long to read.
std::string readableSchedules(std::string_view decimal);

/// The schedule that gives `count` with the fewest interrupted loads. For a sampled count with no simple explanation it
/// is the sampled schedule. Empty if there is none.
Schedule simplestSchedule(const Exploration& exploration, std::uint64_t count, const Progress& progress = {});

/// A schedule with one interrupted load that lists a wrong partition, if the scenario has any; otherwise the one that
/// comes closest to it.
Schedule counterExample(const Scenario& scenario);

/// Neighbouring counts, drawn as one bar of a chart.
struct CountBar {
    std::size_t first = 0; ///< Positions in the distribution.
    std::size_t last = 0;
    std::size_t commonest = 0;
    double share = 0;
};

/// One bar a count when at most `maxBars` lie in `first`..`last`; otherwise one for each equal range that holds any.
std::vector<CountBar> countBars(const Distribution& distribution, std::size_t first, std::size_t last,
                                std::size_t maxBars);

} // namespace inquest::splits
