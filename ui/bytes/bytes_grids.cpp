#include "ui/bytes/bytes_grids.h"

#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <numeric>

namespace inquest::ui {
namespace {

struct GridWords {
    Q_DECLARE_TR_FUNCTIONS(BytesGrids)
};

Value flagValue(const QString& words, Tone tone)
{
    return Value::words(words.isEmpty() ? words : withSign(tone, words), tone);
}

/// The subject comes second at the latest, so that it is on screen however wide the table is.
std::vector<std::size_t> columnOrder(const BytesRows& rows)
{
    std::vector<std::size_t> order(rows.scan->columns.size());
    std::iota(order.begin(), order.end(), 0);
    if (const auto subject = order.begin() + static_cast<std::ptrdiff_t>(rows.column.value_or(0)); rows.column > 1U)
        std::rotate(order.begin() + 1, subject, subject + 1);
    return order;
}

} // namespace

void fillValues(Grid& grid, const SharedCase& file, const std::shared_ptr<const BytesRows>& rows)
{
    const std::vector<std::size_t> order = columnOrder(*rows);
    std::vector<GridColumn> columns{{GridWords::tr("row")}};
    for (const std::size_t column : order)
        columns.push_back({shown(rows->scan->columns[column].name)});
    const bool flagged = std::ranges::any_of(rows->filters, [](const ScanFilter& filter) {
        return filter.kind == ScanFilter::Kind::Misfit || filter.kind == ScanFilter::Kind::Blank;
    });
    if (flagged)
        columns.insert(columns.begin() + 1, GridColumn());

    grid.setRows(std::move(columns), rows->shownCount(), [=](std::uint64_t first, std::size_t count) {
        const std::vector<RowNumber> numbers = rows->shownRows(first, count);
        const Batch cells = file->openTable(rows->scan->name)->cells(numbers);
        std::vector<GridRow> fetched;
        for (std::size_t row = 0; row < numbers.size(); ++row) {
            const std::string_view flag = rows->flag(cells, row);
            GridRow line{{Value::remark(number(numbers[row] + 1ULL))}, flag.empty() ? Tone::Neutral : Tone::Bad};
            if (flagged)
                line.cells.push_back(flagValue(qs(flag), Tone::Bad));
            for (const std::size_t column : order)
                line.cells.push_back(Value::data(cells[column][row]));
            fetched.push_back(std::move(line));
        }
        return fetched;
    });
}

GridRow readBackRow(const std::vector<OwnedCell>& cells, bool phantom)
{
    GridRow line{.tone = phantom ? Tone::Bad : Tone::Neutral};
    for (const OwnedCell& cell : cells)
        line.cells.push_back(Value::data(cell));
    line.cells.push_back(flagValue(phantom ? GridWords::tr("phantom row") : QString(), Tone::Bad));
    return line;
}

RowNumber writtenRow(const BytesRows& rows, std::uint64_t hiveRow)
{
    return static_cast<RowNumber>(std::ranges::upper_bound(rows.hiveEnds, hiveRow) - rows.hiveEnds.begin());
}

std::uint64_t firstHiveRow(const BytesRows& rows, RowNumber row)
{
    return row == 0 ? 0 : rows.hiveEnds.at(row - 1);
}

void fillHiveRows(Grid& grid, const SharedCase& file, const std::shared_ptr<const BytesRows>& rows)
{
    std::vector<GridColumn> columns;
    for (const ColumnScan& column : rows->scan->columns)
        columns.push_back({shown(column.name)});
    columns.emplace_back();

    const std::uint64_t total = rows->hiveEnds.empty() ? 0 : rows->hiveEnds.back();
    grid.setRows(std::move(columns), total, [=](std::uint64_t first, std::size_t count) {
        const RowNumber start = writtenRow(*rows, first);
        std::vector<RowNumber> numbers(writtenRow(*rows, first + count - 1) - start + 1);
        std::iota(numbers.begin(), numbers.end(), start);
        const Batch cells = file->openTable(rows->scan->name)->cells(numbers);
        std::vector<GridRow> fetched;
        for (std::size_t row = 0; row < numbers.size(); ++row) {
            std::size_t line = row == 0 ? first - firstHiveRow(*rows, start) : 0;
            for (const std::vector<OwnedCell>& read : rows->hive.readBack(cells, row, line, count - fetched.size()))
                fetched.push_back(readBackRow(read, line++ > 0));
        }
        return fetched;
    });
}

void fillMatches(Grid& grid, const SharedCase& file, const std::shared_ptr<const BytesJoin>& join)
{
    std::vector<GridColumn> columns;
    for (const ColumnInfo& column : join->matches->columns())
        columns.push_back({shown(column.name)});

    grid.setRows(std::move(columns), join->matches->size(), [=](std::uint64_t first, std::size_t count) {
        const BySide<std::vector<RowNumber>> numbers = join->matches->rows(first, count);
        std::vector<GridRow> fetched(count);
        for (const Side side : bothSides) {
            const auto table = file->openTable(join->spec.tables[side]);
            for (const Column& column : table->cells(numbers[side], join->matches->columnsOf(side))) {
                for (std::size_t row = 0; row < count; ++row)
                    fetched[row].cells.push_back(Value::data(column[row]));
            }
        }
        return fetched;
    });
}

} // namespace inquest::ui
