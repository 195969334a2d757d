#include "core/base/rows.h"

#include "core/base/problem.h"
#include "core/base/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace inquest {

MemoryTable::MemoryTable(std::string name, std::vector<ColumnInfo> columns, Batch cells)
    : m_name(std::move(name)), m_columns(std::move(columns)), m_cells(std::move(cells))
{
}

void MemoryTable::scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress)
{
    progress.check();
    Batch chosen;
    for (const std::size_t column : wanted)
        chosen.push_back(m_cells.at(column));
    take(wanted.empty() ? m_cells : chosen);
}

std::size_t findColumn(const RowSource& source, std::string_view name)
{
    std::vector<std::string> names;
    std::vector<std::size_t> alike;
    for (const ColumnInfo& column : source.columns()) {
        if (column.name == name)
            return names.size();
        if (equalIgnoringCase(column.name, name))
            alike.push_back(names.size());
        names.push_back(column.name);
    }
    if (alike.size() == 1)
        return alike.front();
    // The cause is often in how the file was read: another sheet, or a header that was taken for data.
    std::string remedy = fmt::format("Its columns are {}.", listed(names));
    for (const Finding& notice : source.notices()) {
        if (notice.rows == 0)
            remedy += fmt::format(" {}{}{}", notice.summary, notice.detail.empty() ? "" : " ", notice.detail);
    }
    fail(fmt::format("{} has no column named '{}'.", source.name(), name), remedy);
}

Batch readColumns(RowSource& source, std::span<const std::size_t> wanted, const Progress& progress)
{
    std::vector<std::size_t> distinct(wanted.begin(), wanted.end());
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());

    Batch whole(wanted.size());
    const auto keep = [&](const Batch& batch) {
        for (std::size_t i = 0; i < wanted.size(); ++i)
            whole[i].appendAll(batch[std::ranges::lower_bound(distinct, wanted[i]) - distinct.begin()]);
    };
    source.scan(distinct, keep, progress);
    return whole;
}

} // namespace inquest
