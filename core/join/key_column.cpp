#include "core/join/key_column.h"

#include "core/base/parallel.h"
#include "core/engines/plain_integer.h"

#include <fmt/compile.h>

namespace inquest {
namespace {

constexpr std::string_view instantPattern = "0000-00-00 00:00:00";

} // namespace

std::uint64_t KeyColumn::packInstant(std::string_view plainInstant)
{
    std::uint64_t digits = 0;
#pragma GCC unroll 19
    for (std::size_t at = 0; at < instantPattern.size(); ++at)
        digits = instantPattern[at] == '0' ? digits << 4 | (plainInstant[at] & 0xF) : digits;
    return digits;
}

std::uint16_t KeyColumn::groupOf(Shape bits, std::size_t row)
{
    std::uint16_t& group = m_likelyGroup[bits * 0x9e3779b1 >> 22];
    if (m_groups.empty() || m_groups[group].shape != bits) [[unlikely]] {
        group = static_cast<std::uint16_t>(std::ranges::find(m_groups, bits, &Group::shape) - m_groups.begin());
        if (group == m_groups.size())
            m_groups.push_back({bits, row});
    }
    ++m_groups[group].rows;
    return group;
}

[[gnu::flatten]] void KeyColumn::append(const Column& cells, const Progress& progress)
{
    const std::size_t firstRow = size();
    m_groupOfRow.resize(firstRow + cells.size());
    std::uint16_t* groups = m_groupOfRow.data() + firstRow;
    std::size_t mostCharacters = m_mostCharacters;
    std::uint64_t largestInteger = m_largestInteger;
    // Cells are copied one by one only from the first that is packed.
    std::size_t copied = 0;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (row % rowsPerRange == 0)
            progress.check();
        const std::string_view text = cells.text(row);
        TextShape found;
        std::uint64_t value = 0;
        if (const std::optional<std::int64_t> integer = plainInteger(text)) {
            found = {shapeOfInteger(text), text.size()};
            value = *integer;
            largestInteger = std::max(largestInteger, *integer < 0 ? 0 - value : value);
        } else if (!cells.isNull(row)) {
            found = shapeOfOtherText(text);
            value = (found.bits & shape::PlainInstant) != 0 ? packInstant(text) : 0;
        }
        if ((found.bits & packedShape) != 0) {
            while (copied++ < row)
                m_held.append(cells[copied - 1]);
            m_held.appendText({reinterpret_cast<const char*>(&value), sizeof value});
        }
        groups[row] = groupOf(found.bits, firstRow + row);
        mostCharacters = std::max(mostCharacters, found.characters);
    }
    if (copied == 0)
        m_held.appendAll(cells);
    while (size() < m_groupOfRow.size())
        m_held.append(cells[copied++]);
    m_mostCharacters = mostCharacters;
    m_largestInteger = largestInteger;
}

std::string_view KeyColumn::spell(std::size_t row, Digits& room) const
{
    std::int64_t value = packed(row);
    if ((shape(row) & shape::Integer) != 0)
        return {room.data(), fmt::format_to(room.data(), FMT_COMPILE("{}"), value)};
    for (std::size_t at = instantPattern.size(); at-- > 0;) {
        const bool isDigit = instantPattern[at] == '0';
        room[at] = static_cast<char>(instantPattern[at] + (isDigit ? value & 0xF : 0));
        value >>= isDigit ? 4 : 0;
    }
    return {room.data(), instantPattern.size()};
}

OwnedCell KeyColumn::cell(std::size_t row) const
{
    Digits room;
    return shape(row) == 0 ? OwnedCell() : std::string(text(row, room));
}

Column KeyColumn::cells(Shape bits) const
{
    if (bits == 0 && count(packedShape) == 0)
        return m_held;
    Column chosen;
    Digits room;
    for (std::size_t row = 0; row < size(); ++row) {
        if (bits == 0 || (shape(row) & bits) != 0)
            chosen.append(shape(row) == 0 ? Cell() : text(row, room));
    }
    return chosen;
}

std::size_t KeyColumn::count(Shape bits) const
{
    std::size_t rows = 0;
    for (const Group& group : m_groups)
        rows += (group.shape & bits) != 0 ? group.rows : 0;
    return rows;
}

} // namespace inquest
