#include "core/base/column.h"

#include "core/base/problem.h"

#include <fmt/format.h>

namespace inquest {

Column::Column(std::initializer_list<Cell> cells)
{
    for (const Cell& cell : cells)
        append(cell);
}

void Column::appendAll(const Column& other)
{
    const std::size_t first = size();
    const std::size_t offset = m_bytes.size();
    m_bytes.append(other.m_bytes.data(), other.m_bytes.size());
    m_ends.resize(first + other.size());
    std::size_t end = offset;
    for (std::size_t row = 0; row < other.size(); ++row) {
        if ((first + row) % groupRows == 0)
            m_groupStarts.push_back(end);
        end = offset + other.m_groupStarts[row / groupRows] + (other.m_ends[row] & ~nullBit);
        m_ends[first + row] =
            static_cast<std::uint32_t>(end - m_groupStarts[(first + row) / groupRows]) | (other.m_ends[row] & nullBit);
    }
}

void Column::clear()
{
    m_bytes.clear();
    m_ends.clear();
    m_groupStarts.clear();
}

void Column::refuseLargeCell()
{
    fail(fmt::format("A cell is larger than the limit of {} MiB.", maxCellBytes >> 20));
}

} // namespace inquest
