#pragma once

#include "core/cipher/secret_key.h"
#include "core/join/join_run.h"
#include "core/join/join_sql.h"

namespace inquest {

struct StepOutcome {
    std::optional<std::uint64_t> matches; ///< Nothing where the engine refuses the query, or a step could not run.
    std::uint64_t badRows = 0;            ///< Values that the step could not take, and made NULL.
};

/// A join of one key, built up a step at a time: first the right side, against the left as it is, and then the left.
struct ChainResult {
    BySide<std::vector<StepOutcome>> steps;
    std::optional<JoinRun> run; ///< After all steps. Nothing if one could not run.
    bool needsKey = false;
    Verdict verdict;
    JoinSql sql;
};

/// `key` may be null. A step that cannot run, for want of a key that fits, is a verdict and not a failure.
ChainResult runChain(const JoinSpec& spec, const BySide<std::shared_ptr<const KeyColumn>>& columns,
                     const SecretKey* key, const Progress& progress);

} // namespace inquest
