#pragma once

// Evidence that needs no patch to the engine: results of SELECT "$path", partition columns, count(*).

#include "core/splits/outcome.h"
#include "core/splits/partitions.h"

namespace inquest::splits {

struct FileDifference {
    std::string path;
    std::vector<std::uint64_t> rows; ///< What each run counted from it.
};

struct PathComparison {
    std::vector<Outcome> runs;         ///< Each named after its source.
    std::vector<FileDifference> files; ///< Those that the runs do not agree on, by path.
    std::vector<Finding> notices;
};

/// Judges each run of the query by its own paths, by the other runs and by `sizes`, which may be empty. The runs and
/// the sizes must be of one table under one filter.
PathComparison comparePathResults(std::span<RowSource* const> runs, const PartitionSizes& sizes = {},
                                  const Progress& progress = {});

Verdict verdictOf(const PathComparison& comparison, std::size_t run);

/// By a column named `$path`.
bool isPathResult(const std::vector<ColumnInfo>& columns);

/// A result that had no header, with the one that the engine would have printed.
MemoryTable withPathHeader(RowSource& bare, const Progress& progress);

/// The query to run. `table` and `partitionColumns` go in as written.
std::string pathQuery(std::string_view table, std::span<const std::string> partitionColumns);

} // namespace inquest::splits
