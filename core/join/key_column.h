#pragma once

#include "core/base/column.h"
#include "core/base/progress.h"
#include "core/join/shape.h"

#include <array>
#include <cstring>
#include <vector>

namespace inquest {

/// A key column in memory, with the shape of each cell. A long plain integer is held as its eight bytes, which halves
/// the memory for such ids and spares parsing them again.
class KeyColumn {
public:
    /// Room to spell a packed integer.
    using Digits = std::array<char, 20>;
    static constexpr Shape packedShape = shape::Over9Digits;

    KeyColumn() = default;
    KeyColumn(const Column& cells, const Progress& progress) { append(cells, progress); }
    void append(const Column& cells, const Progress& progress);

    [[nodiscard]] std::size_t size() const { return m_held.size(); }
    /// 0 for NULL.
    [[nodiscard]] Shape shape(std::size_t row) const { return m_shapes[row]; }
    /// The text, or the bytes of a packed integer.
    [[nodiscard]] std::string_view held(std::size_t row) const { return m_held.text(row); }
    /// Only for a cell of `packedShape`.
    [[nodiscard]] std::int64_t packed(std::size_t row) const
    {
        std::int64_t value = 0;
        std::memcpy(&value, held(row).data(), sizeof value);
        return value;
    }
    /// Empty for NULL.
    std::string_view text(std::size_t row, Digits& room) const
    {
        return (shape(row) & packedShape) != 0 ? spell(packed(row), room) : held(row);
    }
    [[nodiscard]] OwnedCell cell(std::size_t row) const;
    /// A copy of those cells that have any of these bits; by default the whole column.
    [[nodiscard]] Column cells(Shape bits = 0) const;

    /// How many cells have any of these bits.
    [[nodiscard]] std::size_t count(Shape bits) const;
    struct Group {
        Shape shape = 0;
        std::size_t firstRow = 0;
        std::size_t rows = 0;
    };
    /// Every shape that occurs.
    [[nodiscard]] const std::vector<Group>& groups() const { return m_groups; }
    [[nodiscard]] std::size_t longestBytes() const { return m_longestBytes; }
    /// By magnitude, among the plain integers.
    [[nodiscard]] std::uint64_t largestInteger() const { return m_largestInteger; }

private:
    static std::string_view spell(std::int64_t value, Digits& room);

    Column m_held;
    Buffer<std::uint16_t> m_shapes;
    std::vector<Group> m_groups;
    std::vector<std::uint16_t> m_groupOfShape = std::vector<std::uint16_t>(shape::count); ///< From 1.
    std::size_t m_longestBytes = 0;
    std::uint64_t m_largestInteger = 0;
};

} // namespace inquest
