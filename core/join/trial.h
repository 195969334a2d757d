#pragma once

#include "core/join/diagnosis.h"

namespace inquest {

/// A fix that was tried on all the rows.
struct Trial {
    Fix fix;
    JoinRun run;
    PairDifference errors; ///< To the intended pairs: false matches, then lost ones.
    PairDifference change; ///< From the join as written: the pairs that it drops, then those that it gains.

    [[nodiscard]] bool isExact() const { return run.outcome == Outcome::Ok && errors.total() == 0; }
};

/// Runs the join with `fix` added, on `engine` if one is named.
Trial tryFix(const Diagnosis& diagnosis, const Fix& fix, const Progress& progress, std::string_view engine = {});

/// Casts each key column to `type`, unless it has that type already.
Fix castingFix(const JoinSpec& spec, Type type);

/// What a user might reach for on these keys: the usual casts, and each repair by itself.
std::vector<Fix> usualFixes(const Diagnosis& diagnosis);

} // namespace inquest
