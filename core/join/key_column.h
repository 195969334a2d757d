#pragma once

#include "core/base/column.h"
#include "core/base/progress.h"
#include "core/join/shape.h"

#include <vector>

namespace inquest {

/// A key column in memory, with the shape of each cell.
class KeyColumn {
public:
    KeyColumn(Column cells, const Progress& progress);

    [[nodiscard]] const Column& cells() const { return m_cells; }
    [[nodiscard]] std::size_t size() const { return m_cells.size(); }
    /// 0 for NULL.
    [[nodiscard]] Shape shape(std::size_t row) const { return m_shapes[row]; }
    /// How many cells have any of these bits.
    [[nodiscard]] std::size_t count(Shape bits) const;
    /// Every shape that occurs, with its first row.
    struct Group {
        Shape shape = 0;
        std::size_t firstRow = 0;
        std::size_t rows = 0;
    };
    [[nodiscard]] const std::vector<Group>& groups() const { return m_groups; }
    [[nodiscard]] std::size_t longestBytes() const { return m_longestBytes; }

private:
    Column m_cells;
    Buffer<std::uint16_t> m_shapes;
    std::vector<Group> m_groups;
    std::size_t m_longestBytes = 0;
};

} // namespace inquest
