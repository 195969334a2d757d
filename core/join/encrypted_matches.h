#pragma once

#include "core/join/join_run.h"
#include "core/join/partners.h"

#include <map>

namespace inquest {

/// The matching pairs of a join, in the order of the left rows. The list leaves the keys out, as one of them is the
/// text that was encrypted to keep it private; only a table with no other column gives its key.
class MatchList {
public:
    /// `titles` stand in for the columns' names, which are those of "table.column".
    MatchList(JoinRun run, const BySide<std::vector<ColumnInfo>>& tableColumns,
              const std::map<std::string, std::string>& titles);

    [[nodiscard]] std::uint64_t size() const { return m_run.matching->pairs(); }
    /// The left table's, then the right's.
    [[nodiscard]] const std::vector<ColumnInfo>& columns() const { return m_columns; }
    [[nodiscard]] const std::vector<std::size_t>& columnsOf(Side side) const { return m_shown[side]; }
    /// The row numbers, each in its own table, of some consecutive pairs.
    [[nodiscard]] BySide<std::vector<std::uint32_t>> rows(std::uint64_t first, std::size_t count) const;
    /// All pairs, to export.
    [[nodiscard]] std::shared_ptr<RowSource> asTable(std::shared_ptr<RowSource> left,
                                                     std::shared_ptr<RowSource> right) const;

private:
    JoinRun m_run;
    Partners m_partners;
    std::vector<std::uint64_t> m_ends; ///< By left row.
    BySide<std::vector<std::size_t>> m_shown;
    std::vector<ColumnInfo> m_columns;
};

} // namespace inquest
