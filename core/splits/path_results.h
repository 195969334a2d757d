#pragma once

// What runs of the `$path` query say about each other.

#include "core/splits/outcome.h"
#include "core/splits/path_query.h"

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

} // namespace inquest::splits
