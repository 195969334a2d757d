#pragma once

// Evidence that needs no patch to the engine: SELECT "$path", partition columns, count(*).
// A split carries the path of the partition that was listed and the column values of the one that was meant.

#include "core/splits/partitions.h"

namespace inquest::splits {

inline constexpr std::string_view pathResultRemedy = "Expected the result of SELECT \"$path\", the partition columns, "
                                                     "count(*) FROM the table GROUP BY all but the count.";

struct PathRow {
    std::string path;
    std::string owner; ///< The partition in whose folder the file lies.
    std::string label; ///< The partition that its rows were given to.
    std::uint64_t rows = 0;
};

struct PathRows {
    std::vector<PathRow> rows;
    bool hasLabels = false; ///< Whether the query had partition columns.
};

PathRows readPathResult(RowSource& source, const Progress& progress);

/// By a column named `$path`.
bool isPathResult(const std::vector<ColumnInfo>& columns);

/// A result that had no header, with the one that the engine would have printed.
MemoryTable withPathHeader(RowSource& bare, const Progress& progress);

/// The query to run. `table` and `partitionColumns` go in as written.
std::string pathQuery(std::string_view table, std::span<const std::string> partitionColumns);

} // namespace inquest::splits
