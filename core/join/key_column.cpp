#include "core/join/key_column.h"

#include "core/base/parallel.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <map>
#include <mutex>

namespace inquest {

KeyColumn::KeyColumn(Column cells, const Progress& progress) : m_cells(std::move(cells)), m_shapes(m_cells.size())
{
    std::map<Shape, Group> groups;
    std::mutex mutex;
    parallelRanges(size(), [&](std::size_t begin, std::size_t end) {
        progress.check();
        boost::unordered_flat_map<Shape, Group> found;
        Group* current = nullptr;
        std::size_t longest = 0;
        for (std::size_t row = begin; row < end; ++row) {
            const std::string_view text = m_cells.text(row);
            const Shape bits = m_cells.isNull(row) ? 0 : shapeOf(text);
            m_shapes[row] = static_cast<std::uint16_t>(bits);
            longest = std::max(longest, text.size());
            if (!current || current->shape != bits)
                current = &found.try_emplace(bits, Group{bits, row}).first->second;
            ++current->rows;
        }
        const std::scoped_lock lock(mutex);
        m_longestBytes = std::max(m_longestBytes, longest);
        for (const auto& [bits, group] : found) {
            Group& total = groups.try_emplace(bits, Group{bits, group.firstRow}).first->second;
            total.firstRow = std::min(total.firstRow, group.firstRow);
            total.rows += group.rows;
        }
    });
    for (const auto& entry : groups)
        m_groups.push_back(entry.second);
}

std::size_t KeyColumn::count(Shape bits) const
{
    std::size_t rows = 0;
    for (const Group& group : m_groups)
        rows += (group.shape & bits) != 0 ? group.rows : 0;
    return rows;
}

} // namespace inquest
