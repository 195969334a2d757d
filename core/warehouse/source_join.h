#pragma once

#include "core/base/rows.h"
#include "core/cipher/secret_key.h"
#include "core/join/join_view.h"

namespace inquest {
class CaseFile;
}

namespace inquest::warehouse {

/// A join whose tables stay where they live.
struct SourceJoin {
    JoinSpec spec; ///< As written, with the real names of the tables.
    /// Its text steps say which spellings are one key, beyond invisible characters and spaces at the ends.
    Fix fix;
    bool fixSaysNotExists = false; ///< The fix turns NOT IN into NOT EXISTS.
    bool checksFix = false;        ///< The join to check is the one with the fix.

    BySide<std::string> filters; ///< What stands after WHERE; may be empty.
    /// The engine that runs this SQL. Only Trino can be another one than the join's.
    std::string dialect;
    /// The key columns hold what the steps give, up to the last one that encrypts or that the dialect lacks.
    bool isPrepared = false;

    std::uint32_t oneIn = 1000; ///< A sample is one of this many parts,
    std::uint32_t part = 0;     ///< namely this one.

    /// From the catalogue. Where they are known, rows are selected in a form that keeps their bytes.
    BySide<std::vector<ColumnInfo>> columns;

    [[nodiscard]] const std::string& dialectId() const { return dialect.empty() ? spec.engine : dialect; }
};

/// The join of the case's Join page, with its types and its fix, under the names that the case has for the tables.
/// Without a secret that a step needs, there is no recommended fix.
SourceJoin joinOfCase(const CaseFile& file, const JoinView& view, const SharedKey& secret, const Progress& progress);

/// Whether `isPrepared` makes a difference.
bool canBePrepared(const SourceJoin& join);

/// The join as written, less the steps that `isPrepared` says are done.
JoinSpec remainingSpec(const SourceJoin& join);

} // namespace inquest::warehouse
