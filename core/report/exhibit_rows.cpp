#include "core/base/words.h"
#include "core/read/sql_tokens.h"
#include "core/report/exhibit.h"
#include "core/store/query.h"
#include "core/store/table_view.h"

#include <fmt/format.h>

namespace inquest::report {
namespace {

constexpr std::size_t queryColumnsShown = 8;

/// The names of a query's columns that are nothing but a count or a length, and so give no value away.
std::set<std::string> countingColumns(std::string_view sql)
{
    std::set<std::string> names;
    std::size_t selects = 0;
    for (read::SqlTokens tokens(sql); !tokens.atEnd();) {
        const read::SqlToken& before = tokens.peek();
        // Only the outermost query names the result's columns.
        tokens.skip();
        selects += before.isAnyOf({"select", "values"}) ? 1 : 0;
        if (!before.isAnyOf({"select", ","}) || !tokens.peek().isAnyOf({"count", "length"}) || !tokens.peek(1).is("("))
            continue;
        const std::size_t start = tokens.position();
        tokens.take();
        tokens.skip();
        names.emplace(tokens.textSince(start));
        if (tokens.accept({"as"}))
            names.insert(tokens.take().name());
    }
    return selects == 1 ? names : std::set<std::string>();
}

/// Masked rows often look alike, and a third of the same says nothing. The first `skipped` columns do not count.
Table withoutRepeats(Table table, std::ptrdiff_t skipped)
{
    const auto alike = [&](const std::vector<Entry>& row) {
        return std::equal(row.begin() + skipped, row.end(), table.rows.front().begin() + skipped);
    };
    if (table.rows.size() > 3 && std::ranges::all_of(table.rows, alike)) {
        table.caption = fmt::format("The next {} look the same. {}", table.rows.size() - 2, table.caption);
        table.rows.resize(2);
    }
    return table;
}

} // namespace

Table rowsTable(const Bench& bench, const StoredTable& table, std::span<const RowNumber> rows)
{
    const std::vector<ColumnInfo> columns = table.columns();
    const auto inPlay = bench.columnsInPlay.find(table.name());
    std::vector<std::size_t> shown;
    for (std::size_t column = 0; column < columns.size() && inPlay != bench.columnsInPlay.end(); ++column) {
        if (inPlay->second.contains(columns[column].name))
            shown.push_back(column);
    }
    if (shown.empty())
        shown = {0};

    Table result{.title = "Rows of " + table.name(), .columns = {{rowNumbers, true}}};
    for (const std::size_t column : shown) {
        const ColumnInfo& info = columns.at(column);
        result.columns.push_back(
            {info.declaredType.empty() ? info.name : fmt::format("{} ({})", info.name, info.declaredType)});
    }
    const Batch cells = table.cells(rows, shown);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        std::vector<Entry>& row = result.rows.emplace_back(1, words(grouped(rows[index] + 1ULL)));
        for (const Column& column : cells)
            row.emplace_back(bench.masker.value(column[index]));
    }
    result.caption = fmt::format("It has {}.", counted(table.info().rows, "row"));
    if (const std::size_t others = columns.size() - shown.size(); others > 0)
        result.caption += fmt::format(" {} left out.", counted(others, "other column is", "other columns are"));
    return result;
}

Exhibit tableExhibit(Bench& bench, const Json& saved, const Progress& progress)
{
    const TableView view = tableViewFromJson(saved);
    if (view.table.empty())
        return {};
    const std::shared_ptr<StoredTable> table = bench.file->openTable(view.table);
    const ArrangedTable arranged(table, view, progress);
    const std::uint64_t current = view.currentRow.value_or(view.topRow);
    const std::uint64_t first = std::min(
        current >= view.topRow && current < view.topRow + rowsShown ? view.topRow : current, arranged.rowCount());
    Table rows = rowsTable(bench, *table,
                           arranged.rowNumbers(first, std::min<std::uint64_t>(rowsShown, arranged.rowCount() - first)));
    if (!view.search.empty()) {
        bench.masker.hideInProse(view.search);
        rows.title += fmt::format(": {} \"{}\"", counted(arranged.rowCount(), "holds", "hold"),
                                  bench.masker.value(view.search).bytes);
    }
    return {.evidence = {withoutRepeats(std::move(rows), 1)}};
}

Exhibit queryExhibit(Bench& bench, const Json& saved, const Progress& progress)
{
    const QueryView view = queryViewFromJson(saved);
    if (view.query.empty())
        return {};
    Query query(*bench.file, view.query, bench.key);
    const Query::Page page = query.page(view.firstRow + view.topRow, rowsShown, progress);
    const std::vector<ColumnInfo> columns = query.columns();
    const std::set<std::string> counting = countingColumns(view.query);
    const std::size_t width = std::min(columns.size(), queryColumnsShown);

    Table table;
    table.rows.resize(page.cells.empty() ? 0 : page.cells.front().size());
    for (std::size_t column = 0; column < width; ++column) {
        const std::string& name = columns[column].name;
        const bool counts = counting.contains(name) && std::ranges::count(columns, name, &ColumnInfo::name) == 1;
        table.columns.push_back({bench.masker.sql(name), counts});
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const Cell cell = page.cells[column][row];
            table.rows[row].emplace_back(counts && cell ? words(*cell) : bench.masker.value(cell));
        }
    }
    table.caption = table.rows.empty() ? "It gives no rows." : page.hasMore ? "More rows follow." : "";
    if (width < columns.size())
        table.caption +=
            fmt::format(" {} left out.", counted(columns.size() - width, "more column is", "more columns are"));
    return {.evidence = {Listing{"A query on the case, by SQLite's rules", "sql", bench.masker.sql(view.query)},
                         withoutRepeats(std::move(table), 0)}};
}

} // namespace inquest::report
