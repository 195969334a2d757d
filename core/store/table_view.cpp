#include "core/store/table_view.h"

#include "core/base/words.h"
#include "core/store/sorting.h"
#include "core/text/searcher.h"

#include <fmt/format.h>

#include <numeric>

namespace inquest {
namespace {

std::optional<std::uint64_t> optionalIndex(const Json& json, const char* key)
{
    const auto found = json.find(key);
    if (found == json.end() || found->is_null())
        return std::nullopt;
    return found->get<std::uint64_t>();
}

std::vector<RowNumber> keepOnly(const std::vector<RowNumber>& sorted, const std::vector<RowNumber>& matching)
{
    std::vector<bool> matches(sorted.size());
    for (const RowNumber row : matching)
        matches[row] = true;
    std::vector<RowNumber> kept;
    kept.reserve(matching.size());
    std::ranges::copy_if(sorted, std::back_inserter(kept), [&](RowNumber row) { return matches[row]; });
    return kept;
}

std::string originSentence(const TableInfo& table)
{
    const Origin& origin = table.origin;
    const std::string day = table.loadedAt.substr(0, table.loadedAt.find('T'));
    if (!origin.query.empty())
        return fmt::format("Kept from a query on {}.", day);
    return origin.name.empty() ? fmt::format("Added on {}.", day)
                               : fmt::format("Loaded from {} on {}.", origin.name, day);
}

} // namespace

Json tableViewToJson(const TableView& view)
{
    const auto orNull = [](const std::optional<std::uint64_t>& index) { return index ? Json(*index) : Json(); };
    return {{"table", view.table},
            {"search", view.search},
            {"search_column", orNull(view.searchColumn)},
            {"sort_column", orNull(view.sortColumn)},
            {"descending", view.descending},
            {"top_row", view.topRow},
            {"current_row", orNull(view.currentRow)},
            {"details", view.showsDetails}};
}

TableView tableViewFromJson(const Json& json)
{
    return {.table = json.value("table", ""),
            .search = json.value("search", ""),
            .searchColumn = optionalIndex(json, "search_column"),
            .sortColumn = optionalIndex(json, "sort_column"),
            .descending = json.value("descending", false),
            .topRow = optionalIndex(json, "top_row").value_or(0),
            .currentRow = optionalIndex(json, "current_row"),
            .showsDetails = json.value("details", true)};
}

ArrangedTable::ArrangedTable(std::shared_ptr<StoredTable> table, TableView view, const Progress& progress,
                             const ArrangedTable* earlier)
    : m_table(std::move(table)), m_view(std::move(view))
{
    for (std::optional<std::size_t>* column : {&m_view.searchColumn, &m_view.sortColumn})
        if (*column >= info().columns.size())
            column->reset();
    const TableView* before = earlier && earlier->info().revision == info().revision ? &earlier->m_view : nullptr;
    const bool sameSearch = before && before->search == m_view.search && before->searchColumn == m_view.searchColumn;
    const bool sameSort = before && before->sortColumn == m_view.sortColumn && before->descending == m_view.descending;
    const double searchShare = sameSearch || m_view.search.empty() ? 0 : sameSort || !m_view.sortColumn ? 1 : 0.5;

    m_matching = sameSearch ? earlier->m_matching : search(progress.part(0, searchShare));
    m_sorted = sameSort ? earlier->m_sorted : sort(progress.part(searchShare, 1));
    if (m_sorted && m_matching)
        m_shown = std::make_shared<std::vector<RowNumber>>(keepOnly(*m_sorted, *m_matching));
    else
        m_shown = m_sorted ? m_sorted : m_matching;
}

ArrangedTable::RowList ArrangedTable::sort(const Progress& progress) const
{
    if (!m_view.sortColumn)
        return nullptr;
    const Batch cells = readColumns(*m_table, std::array{*m_view.sortColumn}, progress.part(0, 0.6));
    return std::make_shared<std::vector<RowNumber>>(sortedRows(cells.front(), m_view.descending, progress));
}

ArrangedTable::RowList ArrangedTable::search(const Progress& progress) const
{
    if (m_view.search.empty())
        return nullptr;
    auto rows = std::make_shared<std::vector<RowNumber>>();
    Searcher searcher(m_view.search);
    std::vector<char> marks;
    RowNumber next = 0;
    const auto take = [&](const Batch& batch) {
        marks.assign(batch.front().size(), 0);
        for (const Column& column : batch)
            searcher.markRows(column, marks);
        for (const char mark : marks) {
            if (mark)
                rows->push_back(next);
            ++next;
        }
    };
    m_table->scan(m_view.searchColumn ? std::vector{*m_view.searchColumn} : std::vector<std::size_t>(), take, progress);
    return rows;
}

std::vector<RowNumber> ArrangedTable::rowNumbers(std::uint64_t first, std::size_t count) const
{
    first = std::min(first, rowCount());
    std::vector<RowNumber> rows(std::min<std::uint64_t>(count, rowCount() - first));
    if (m_shown)
        std::copy_n(m_shown->begin() + static_cast<std::ptrdiff_t>(first), rows.size(), rows.begin());
    else
        std::iota(rows.begin(), rows.end(), static_cast<RowNumber>(first));
    return rows;
}

ByteRange ArrangedTable::matchIn(std::size_t column, Cell cell) const
{
    if (!cell || m_view.search.empty() || m_view.searchColumn.value_or(column) != column)
        return {};
    return Searcher(m_view.search).matchIn(*cell);
}

Verdict ArrangedTable::verdict() const
{
    const TableInfo& table = info();
    Verdict verdict{.explanation = originSentence(table)};
    if (m_matching)
        verdict.headline = fmt::format("{} of the {} of {} {} the search", grouped(rowCount()),
                                       counted(table.rows, "row"), table.name, rowCount() == 1 ? "matches" : "match");
    else
        verdict.headline = fmt::format("{} has {} and {}", table.name, counted(table.rows, "row"),
                                       counted(table.columns.size(), "column"));

    const auto doubt =
        std::ranges::find_if(table.notices, [](const Finding& f) { return f.severity != Severity::Note; });
    const auto aboutRows = std::ranges::find_if(table.notices, [](const Finding& f) { return f.rows > 0; });
    if (const auto told = doubt != table.notices.end() ? doubt : aboutRows; told != table.notices.end())
        verdict.explanation += ' ' + told->summary;
    if (table.changedCells > 0)
        verdict.explanation +=
            fmt::format(" {} been changed since.", counted(table.changedCells, "cell has", "cells have"));
    if (doubt != table.notices.end() || table.changedCells > 0)
        verdict.tone = Tone::Unsure;
    return verdict;
}

void ArrangedTable::scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress)
{
    if (!m_shown)
        return m_table->scan(wanted, take, progress);
    const std::size_t batchRows = std::max<std::size_t>(16, 20'000 / info().columns.size());
    for (std::uint64_t first = 0; first < rowCount(); first += batchRows) {
        progress.report(static_cast<double>(first) / static_cast<double>(rowCount()));
        take(m_table->cells(rowNumbers(first, batchRows), wanted));
    }
}

} // namespace inquest
