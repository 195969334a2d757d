#pragma once

#include "core/join/difference.h"
#include "core/join/join_run.h"
#include "core/join/meaning.h"

namespace inquest {

/// For each column of the key, the repairs that the rows call for and that do no harm.
using Repairs = std::vector<BySide<RepairSet>>;

/// What a join as written gives, what it was meant to give, and why the two differ.
struct Diagnosis {
    std::shared_ptr<const JoinKeys> keys;
    std::vector<KeyMeaning> meanings;
    Repairs repairs;
    JoinRun written;
    /// Joins the keys that are the same once `repairs` are made. No engine takes part in it.
    JoinRun intended;
    /// From `written` to `intended`: the false matches, then the lost ones.
    PairDifference errors;
    std::shared_ptr<const RowCauses> causes;
    std::vector<Finding> findings;
    /// The first rows with each cause, in order.
    std::vector<Row> examples;
};

/// `keys` come from `prepareKeys`.
Diagnosis diagnose(const JoinSpec& spec, std::shared_ptr<const JoinKeys> keys, const Progress& progress);

KeyRules meaningRules(const std::vector<KeyMeaning>& meanings, const Repairs& repairs);

/// The rows that a finding counts: those of the left table that have its cause, or, where it lies in single cells
/// or shows on the right alone, those of both.
std::vector<Row> rowsWithCause(const Diagnosis& diagnosis, Cause cause);

} // namespace inquest
