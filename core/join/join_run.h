#pragma once

#include "core/join/join_keys.h"

namespace inquest {

enum class Outcome { Ok, Rejected, Raises };

std::string_view outcomeId(Outcome outcome); ///< "ok", "rejected", "raises"

/// How an engine would compare the keys of a join, before any row is looked at.
struct JoinPlan {
    std::string refusal; ///< Why the engine refuses the query; empty when it takes it.
    std::vector<Comparison> comparisons;
    KeyRules rules; ///< After a refusal these match nothing.
};

JoinPlan planJoin(const JoinSpec& spec, const JoinKeys& keys);
SharedMatching matchPlan(const JoinPlan& plan, const JoinKeys& keys, const Progress& progress);

/// What one description of a join gives on the rows. Where some rows fail the query, what it gives on the others.
struct JoinRun {
    JoinSpec spec;
    JoinPlan plan;
    Outcome outcome = Outcome::Ok;
    SharedMatching matching;
    /// For NOT IN, by left row: a NULL makes the test unknown, which drops the row. Empty where none does.
    std::vector<bool> unknown;
    std::uint64_t rows = 0;

    /// How many result rows a left row gives.
    [[nodiscard]] std::uint32_t rowsOf(std::size_t leftRow) const
    {
        if (outcome == Outcome::Rejected || matching->label(leftRow) == raisesLabel)
            return 0;
        const std::uint32_t partners = matching->partners(leftRow);
        if (keepsUnmatchedOnly(spec.kind))
            return (partners == 0) & (unknown.empty() || !unknown[leftRow]);
        return std::max<std::uint32_t>(partners, spec.kind == JoinKind::Left);
    }
};

/// `keys` come from `prepareKeys`, for this description or for one whose steps it only adds to.
JoinRun runJoin(const JoinSpec& spec, const JoinKeys& keys, const Progress& progress);
JoinRun runJoin(const JoinSpec& spec, JoinPlan plan, SharedMatching matching, const JoinKeys& keys,
                const Progress& progress);

/// NOT IN becomes NOT EXISTS where a key on the right is NULL.
JoinSpec safeFromNulls(JoinSpec spec, const Matching& matching);

/// The left rows, in order, whose result rows are not the same in the two runs.
std::vector<Row> changedRows(const JoinRun& first, const JoinRun& second, const Progress& progress);

} // namespace inquest
