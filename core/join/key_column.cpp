#include "core/join/key_column.h"

#include "core/base/parallel.h"
#include "core/engines/plain_integer.h"

#include <fmt/compile.h>

namespace inquest {

[[gnu::flatten]] void KeyColumn::append(const Column& cells, const Progress& progress)
{
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (row % rowsPerRange == 0)
            progress.check();
        const std::string_view text = cells.text(row);
        const std::optional<std::int64_t> integer = plainInteger(text);
        const Shape bits = integer ? shapeOfInteger(text) : cells.isNull(row) ? 0 : shapeOfOtherText(text);

        std::uint16_t& group = m_groupOfShape[bits];
        if (group == 0) {
            m_groups.push_back({bits, size()});
            group = static_cast<std::uint16_t>(m_groups.size());
        }
        ++m_groups[group - 1].rows;
        m_longestBytes = std::max(m_longestBytes, text.size());
        const auto value = static_cast<std::uint64_t>(integer.value_or(0));
        m_largestInteger = std::max(m_largestInteger, integer < 0 ? 0 - value : value);

        m_shapes.push_back(static_cast<std::uint16_t>(bits));
        if ((bits & packedShape) != 0)
            m_held.appendText({reinterpret_cast<const char*>(&value), sizeof value});
        else
            m_held.append(cells[row]);
    }
}

std::string_view KeyColumn::spell(std::int64_t value, Digits& room)
{
    return {room.data(), fmt::format_to(room.data(), FMT_COMPILE("{}"), value)};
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
