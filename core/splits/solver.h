#pragma once

// From numbers alone: which partitions, lost and doubled, give a count that somebody saw.

#include "core/base/finding.h"
#include "core/splits/sweep.h"

namespace inquest::splits {

struct CountExplanation {
    std::uint64_t count = 0;
    std::vector<Listing> listings; ///< Those that lose the fewest partitions come first.
    bool complete = false;         ///< There are no others.
    bool impossible = false;       ///< No schedule gives the count. With no listings and not this, the search gave up.
};

/// Finds up to `wanted` listings that the scenario's threads can bring about.
CountExplanation explainCount(const Scenario& scenario, std::uint64_t count, std::size_t wanted,
                              const Progress& progress = {});

/// A schedule with this listing that interrupts only the loads of lost partitions, or nothing if no schedule has it.
std::optional<Schedule> scheduleFor(const Scenario& scenario, const Listing& listing);

/// "dt=10-30 was read twice and dt=10-31 never"
std::string describeListing(const Scenario& scenario, const Listing& listing);

/// One sentence: the simplest explanation and how many others there are, or that there is none.
std::string describe(const Scenario& scenario, const CountExplanation& explanation);

Verdict verdictOf(const Scenario& scenario, std::span<const CountExplanation> explanations);

} // namespace inquest::splits
