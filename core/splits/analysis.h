#pragma once

// The verdict on each query of a recording. The returned paths are taken as fact, and the order of lines is not.

#include "core/splits/outcome.h"
#include "core/splits/partitions.h"
#include "core/splits/recording.h"

namespace inquest::splits {

struct LoadFacts {
    std::uint32_t meant = 0;     ///< In the outcome's partitions.
    std::uint32_t listed = none; ///< Likewise.
    std::uint32_t source = none; ///< The load whose write it read; `none` if that is not in the recording.
};

struct Analysis {
    Recording recording;
    std::vector<Outcome> outcomes;             ///< One for each query.
    std::vector<std::vector<LoadFacts>> facts; ///< For each query, one for each load.
    std::vector<Finding> notices;

    /// The threads that loaded the query's partitions.
    [[nodiscard]] std::uint32_t threadsOf(std::size_t query) const;
    /// A correct query, if possible over the same partitions as `query` and near it.
    [[nodiscard]] std::optional<std::size_t> correctLike(std::size_t query) const;
};

/// `sizes` may be empty: the counts are then unknown, and a partition is taken as empty if it never gave a byte.
Analysis analyze(Recording recording, const PartitionSizes& sizes, const Progress& progress = {});

} // namespace inquest::splits
