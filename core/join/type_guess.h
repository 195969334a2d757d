#pragma once

#include "core/join/join_run.h"

namespace inquest {

/// The narrowest likely type that holds every cell as it is written; string where there is none.
Type guessType(const KeyColumn& column);

/// Fills in the types that nobody declared. `raw` holds the cells before any step.
JoinSpec guessTypes(JoinSpec spec, const JoinKeys& raw);

/// A likely declaration under which the join gives other rows.
struct TypeDoubt {
    JoinSpec spec;
    std::uint64_t changedRows = 0;
    bool raises = false;
};

/// `keys` are those that `run` was made from.
std::optional<TypeDoubt> findTypeDoubt(const JoinRun& run, const JoinKeys& keys, const Progress& progress);

} // namespace inquest
