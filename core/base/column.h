#pragma once

#include "core/base/buffer.h"

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace inquest {

/// Bytes, exactly as they came, or NULL. The empty string is a value.
using Cell = std::optional<std::string_view>;
using OwnedCell = std::optional<std::string>;

inline constexpr std::size_t maxCellBytes = std::size_t{16} << 20;

/// The cells of one column, packed end to end at four bytes of overhead each.
class Column {
public:
    Column() = default;
    Column(std::initializer_list<Cell> cells);

    [[nodiscard]] std::size_t size() const { return m_ends.size(); }
    [[nodiscard]] bool isNull(std::size_t row) const { return (m_ends[row] & nullBit) != 0; }
    /// Empty for NULL.
    [[nodiscard]] std::string_view text(std::size_t row) const
    {
        const std::uint32_t begin = row % groupRows == 0 ? 0 : m_ends[row - 1] & ~nullBit;
        return {m_bytes.data() + m_groupStarts[row / groupRows] + begin, (m_ends[row] & ~nullBit) - begin};
    }
    Cell operator[](std::size_t row) const { return isNull(row) ? Cell() : Cell(text(row)); }
    /// All cells, with nothing between them.
    [[nodiscard]] std::string_view bytes() const { return {m_bytes.data(), m_bytes.size()}; }

    /// Fails past `maxCellBytes`.
    void appendText(std::string_view text)
    {
        if (text.size() > maxCellBytes) [[unlikely]]
            refuseLargeCell();
        const std::size_t groupStart = openRow();
        m_bytes.append(text.data(), text.size());
        m_ends.push_back(static_cast<std::uint32_t>(m_bytes.size() - groupStart));
    }
    void appendNull()
    {
        const std::size_t groupStart = openRow();
        m_ends.push_back(static_cast<std::uint32_t>(m_bytes.size() - groupStart) | nullBit);
    }
    void append(Cell cell) { cell ? appendText(*cell) : appendNull(); }
    void appendAll(const Column& other);
    /// Keeps the memory, for the next batch.
    void clear();

private:
    // Ends count from the start of their group, so 31 bits hold a group of the largest cells.
    static constexpr std::size_t groupRows = 64;
    static constexpr std::uint32_t nullBit = 1U << 31;

    [[noreturn]] static void refuseLargeCell();
    std::size_t openRow()
    {
        if (size() % groupRows == 0)
            m_groupStarts.push_back(m_bytes.size());
        return m_groupStarts[m_groupStarts.size() - 1];
    }

    Buffer<char> m_bytes;
    Buffer<std::uint32_t> m_ends;
    Buffer<std::size_t> m_groupStarts;
};

} // namespace inquest
