#pragma once

// What one run of a query read, whatever the evidence for it.

#include "core/base/finding.h"
#include "core/splits/loader.h"

#include <optional>

namespace inquest::splits {

enum class Judgement {
    Correct,
    WrongCount,
    RightCountWrongRows,
    WrongRows,  ///< Too little is known to say whether the count is wrong too.
    Incomplete, ///< The evidence is cut off, and what there is of it is right.
};

/// "wrong_count"
std::string_view nameOf(Judgement judgement);

struct PartitionTally {
    std::string name;
    std::optional<std::uint64_t> rows;
    std::uint32_t meant = 1; ///< More when a query scans its table twice.
    std::uint32_t listed = 0;
    std::uint32_t pending = 0;             ///< Its loads whose listing is not known.
    bool empty = false;                    ///< Listing it makes no difference.
    std::optional<std::uint64_t> measured; ///< The rows that it added, where the evidence gives them.

    [[nodiscard]] bool missing() const { return !empty && listed + pending < meant; }
    [[nodiscard]] bool duplicated() const { return !empty && listed > meant; }
    /// The rows that it added to the count.
    [[nodiscard]] std::optional<std::uint64_t> counted() const;
};

struct Misload {
    std::uint32_t partition = 0;
    std::uint32_t listed = none; ///< `none` if it got no files and nothing shows whose path it read.
    std::string thread;          ///< These two are empty where the evidence names no threads.
    std::string overwrittenBy;
};

struct Outcome {
    std::string query;
    std::vector<PartitionTally> partitions;
    std::vector<Misload> misloads;
    bool complete = true;
    bool filesDiffer = false;       ///< From those of another run, in a way that whole partitions need not show.
    std::optional<bool> sharesConf; ///< Unset where the evidence does not say.

    [[nodiscard]] std::optional<std::uint64_t> trueCount() const;
    /// Of the listings that are known, even if the run is not complete.
    [[nodiscard]] std::optional<std::uint64_t> countSoFar() const;
    [[nodiscard]] std::optional<std::uint64_t> observedCount() const { return complete ? countSoFar() : std::nullopt; }
    [[nodiscard]] Judgement judgement() const;
    [[nodiscard]] Tone tone() const;
};

/// "dt=10-30 was read twice and dt=10-31 never"
std::string describeDamage(const Outcome& outcome);

/// The verdict on one run.
Verdict verdictOf(const Outcome& outcome);

/// The verdict on `runs[chosen]`, with a word on the others. `noun` is "query" or "run".
Verdict verdictOf(std::span<const Outcome> runs, std::size_t chosen, std::string_view noun, std::string_view plural);

/// The first wrong run, or else the first complete one.
std::size_t mostTelling(std::span<const Outcome> runs);

/// The run's partitions as a scenario, if all their sizes are known.
std::optional<Scenario> scenarioOf(const Outcome& outcome, std::uint32_t threads);

} // namespace inquest::splits
