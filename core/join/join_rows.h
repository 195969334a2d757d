#pragma once

// A join's rows as tables, to export.

#include "core/join/side_by_side.h"

namespace inquest {

/// Both ends count, and either can be absent.
struct DayRange {
    std::string column;
    std::string from;
    std::string to;
};

/// The backfill list: the left rows that the other run treats differently, and those that no fix can help.
std::vector<Row> affectedRows(const SideBySide& sides);

/// Those of `rows` that belong to `table`, which is the join's table on `side`: whole, with their causes in one more
/// column. A row whose day cannot be read stays in any range, so that a backfill misses nothing.
std::shared_ptr<RowSource> rowsWithCauses(std::shared_ptr<const JoinAnalysis> analysis, std::vector<Row> rows,
                                          Side side, std::shared_ptr<RowSource> table,
                                          const std::optional<DayRange>& range = {});

inline constexpr std::uint64_t maxResultRowsExported = 100'000'000;

/// What the query returns. Fails past `maxResultRowsExported`.
std::shared_ptr<RowSource> resultRows(const JoinRun& run, std::shared_ptr<RowSource> left,
                                      std::shared_ptr<RowSource> right);

/// The first column whose first cells are all days or instants; empty if there is none.
std::string firstDayColumn(std::span<const ColumnInfo> columns, const Batch& firstRows);

} // namespace inquest
