#pragma once

#include "core/join/matching.h"

namespace inquest {

/// The right rows of each class, so that the pairs of any left row can be paged through without building the others.
class Partners {
public:
    /// Within a class the rows stand in their own order, or grouped by their class under `groupBy` if that is given.
    explicit Partners(const Matching& matching, const Matching* groupBy = nullptr);

    [[nodiscard]] std::span<const Row> of(std::size_t leftRow) const;

private:
    const Matching* m_matching;
    Buffer<std::uint32_t> m_ends; ///< By label.
    Buffer<Row> m_rows;
};

} // namespace inquest
