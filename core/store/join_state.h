#pragma once

#include "core/join/side_by_side.h"
#include "core/read/join_query.h"
#include "core/store/case_file.h"

namespace inquest {

/// A view of a join, worked out on the tables of a case. Cheap to copy, and safe on any thread.
struct JoinState {
    JoinView view; ///< With suggested keys, where it had none.
    BySide<std::shared_ptr<StoredTable>> tables;
    JoinSpec declared; ///< The view's, with the types that the case declares.
    SharedKey secret;
    std::shared_ptr<const JoinAnalysis> analysis;
    std::shared_ptr<const SideBySide> sides;
    std::shared_ptr<const JoinLines> lines;

    /// The line of the view's row; else the first that differs, or has a cause; else the first. Nothing without lines.
    [[nodiscard]] std::optional<std::uint64_t> selectedLine() const;
};

/// Does again only the stages in which `earlier` differs. `secret` may be null unless a step needs it.
JoinState openJoin(const CaseFile& file, JoinView view, SharedKey secret, const Progress& progress,
                   const JoinState& earlier = {});

/// The same on any rows, which leaves `tables` null. `earlier` is empty, or was worked out on these very rows.
JoinState joinSources(RowSource& left, RowSource& right, JoinView view, SharedKey secret, const Progress& progress,
                      const JoinState& earlier = {});

bool hasSameKeyColumns(const JoinSpec& a, const JoinSpec& b);

/// `spec` with the tables, keys and kind of a pasted query. Where the case has no table of a name, the one table that
/// has the query's columns stands in for it.
JoinSpec withQuery(JoinSpec spec, const JoinQuery& query, std::span<const TableInfo> tables);

} // namespace inquest
