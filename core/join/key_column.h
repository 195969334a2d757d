#pragma once

#include "core/base/column.h"
#include "core/base/progress.h"
#include "core/join/shape.h"

#include <array>
#include <cstring>
#include <vector>

namespace inquest {

/// A key column in memory, with the shape of each cell. A long plain integer or a plain instant is held in eight bytes,
/// which halves the memory for such keys.
class KeyColumn {
public:
    /// Room to spell a packed cell.
    using Digits = std::array<char, 20>;
    static constexpr Shape packedShape = shape::Over9Digits | shape::PlainInstant;
    static std::uint64_t packInstant(std::string_view plainInstant);

    KeyColumn() = default;
    KeyColumn(const Column& cells, const Progress& progress) { append(cells, progress); }
    void append(const Column& cells, const Progress& progress);

    [[nodiscard]] std::size_t size() const { return m_held.size(); }
    /// 0 for NULL.
    [[nodiscard]] Shape shape(std::size_t row) const { return m_groups[m_groupOfRow[row]].shape; }
    /// The text, or the bytes of a packed cell.
    [[nodiscard]] std::string_view held(std::size_t row) const { return m_held.text(row); }
    /// Only for a cell of `packedShape`. Of an integer, its value.
    [[nodiscard]] std::int64_t packed(std::size_t row) const
    {
        std::int64_t value = 0;
        std::memcpy(&value, held(row).data(), sizeof value);
        return value;
    }
    /// Empty for NULL.
    std::string_view text(std::size_t row, Digits& room) const
    {
        return (shape(row) & packedShape) != 0 ? spell(row, room) : held(row);
    }
    /// For a row that will be read soon, and not in order.
    void prefetch(std::size_t row) const
    {
        __builtin_prefetch(&m_groupOfRow[row]);
        __builtin_prefetch(held(row).begin());
        __builtin_prefetch(held(row).end());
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
    [[nodiscard]] std::size_t mostCharacters() const { return m_mostCharacters; }
    /// By magnitude, among the plain integers.
    [[nodiscard]] std::uint64_t largestInteger() const { return m_largestInteger; }

private:
    std::string_view spell(std::size_t row, Digits& room) const;
    std::uint16_t groupOf(Shape bits, std::size_t row);

    Column m_held;
    Buffer<std::uint16_t> m_groupOfRow;
    std::vector<Group> m_groups;
    std::array<std::uint16_t, 1024> m_likelyGroup{}; ///< By a hash of the shape.
    std::size_t m_mostCharacters = 0;
    std::uint64_t m_largestInteger = 0;
};

} // namespace inquest
