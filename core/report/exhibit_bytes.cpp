#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/cipher/layers.h"
#include "core/cipher/scan_verdict.h"
#include "core/join/encrypted_scene.h"
#include "core/join/line_text.h"
#include "core/join/steps.h"
#include "core/report/exhibit.h"

#include <fmt/format.h>

#include <numeric>

namespace inquest::report {
namespace {

std::vector<RowNumber> firstRows(const StoredTable& table, std::size_t count)
{
    std::vector<RowNumber> rows(std::min<std::uint64_t>(count, table.info().rows));
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

OwnedCell cellAt(const StoredTable& table, std::size_t column, RowNumber row)
{
    if (row >= table.info().rows)
        fail(fmt::format("{} has no row {}.", table.name(), grouped(row + 1ULL)));
    return OwnedCell(table.cells({&row, 1}, {&column, 1}).front()[0]);
}

/// A row for each thing that the scan counted, with the first value that has it.
Table oddValuesTable(const Bench& bench, StoredTable& table, const TableScan& scan, std::optional<std::size_t> only,
                     const Progress& progress)
{
    std::vector<ScanFilter> filters;
    for (std::size_t column = 0; column < scan.columns.size(); ++column) {
        const bool wantsMisfits = only || scan.columns[column].redisDumps > 0;
        for (ScanFilter& filter :
             only.value_or(column) == column ? scanFilters(scan, column) : std::vector<ScanFilter>()) {
            // A dump's binary bytes are no finding of their own.
            const bool isOnlyInDumps = scan.columns[column].affectedRows <= scan.columns[column].redisDumps;
            if ((filter.kind == ScanFilter::Kind::Mark && !isOnlyInDumps) ||
                (filter.kind == ScanFilter::Kind::Misfit && wantsMisfits))
                filters.push_back(std::move(filter));
        }
    }
    std::ranges::stable_sort(filters, std::greater(), &ScanFilter::rows);
    Table result{.title = "Found in " + table.name(),
                 .columns = {{"Column"}, {"What"}, {"Rows", true}, {"First in row", true}, {"Its value"}}};
    if (filters.size() > rowsShown) {
        result.caption =
            fmt::format("{} left out.", counted(filters.size() - rowsShown, "rarer kind is", "rarer kinds are"));
        filters.resize(rowsShown);
    }
    for (const ScanFilter& filter : filters) {
        const ColumnScan& column = scan.columns[filter.column];
        const RowNumber row = filterRows(table, scan, filter, progress.silent()).at(0);
        const OwnedCell cell = cellAt(table, column.column, row);
        const std::optional<Invisible> first = nextInvisible(cell.value_or(""));
        const bool isMark = filter.kind == ScanFilter::Kind::Mark;
        result.rows.push_back(
            {words(column.name),
             words(isMark ? fmt::format("{} {}", filter.mark.name(),
                                        filter.mark.position == Position::Inside
                                            ? "inside"
                                            : fmt::format("at the {}", positionName(filter.mark.position)))
                          : "not " + column.shape.description()),
             words(grouped(filter.rows)), words(grouped(row + 1ULL)),
             // An empty mark keeps this place in view in a long value.
             bench.masker.value(cell, first ? ByteRange{first->offset, first->offset} : ByteRange())});
    }
    return result;
}

Table layersTable(const Bench& bench, const BytesView& view, RowNumber row, const StoredTable& table,
                  const ColumnScan& column)
{
    const OwnedCell cell = cellAt(table, column.column, row);
    Table layers{.title = fmt::format("Row {} of {}, layer by layer", grouped(row + 1ULL), view.subject.text()),
                 .columns = {{"Layer"}, {"What it holds"}}};
    if (view.compared) {
        const std::unique_ptr<StoredTable> other = bench.file->openTable(view.compared->column.table);
        const BySide<MarkedCell> cells =
            markDifference(cell, cellAt(*other, findColumn(*other, view.compared->column.column), view.compared->row));
        layers.rows.push_back({words("Value"), bench.masker.value(cells.left.text, cells.left.mark)});
        layers.rows.push_back(
            {words(fmt::format("Row {} of {}", grouped(view.compared->row + 1ULL), view.compared->column.text())),
             bench.masker.value(cells.right.text, cells.right.mark)});
    } else {
        layers.rows.push_back({words("Value"), bench.masker.value(cell)});
    }

    for (const Layer& layer : valueLayers(cell, column.shape, view.recipe(), bench.key.get()).layers)
        layers.rows.push_back(
            {words(layer.name), {words(layer.text), layer.tone == Tone::Good ? Tone::Neutral : layer.tone}});
    return layers;
}

Table readBackTable(const Bench& bench, const StoredTable& table, const HiveTextTable& hive, std::size_t column)
{
    const std::vector<RowNumber> rows = firstRows(table, rowsShown / 2);
    const Batch cells = table.cells(rows);

    Table result{.title = fmt::format("{}.{} through a Hive text table", table.name(), table.columns()[column].name),
                 .columns = {{rowNumbers, true}, {"Written"}, {"Read back"}, {"Result"}},
                 .caption = "Simulated on the first rows."};
    for (const RowNumber row : rows) {
        const std::vector<std::vector<OwnedCell>> read = hive.readBack(cells, row);
        for (std::size_t line = 0; line < std::min(read.size(), rowsShown / 2); ++line) {
            if (line == 0)
                result.rows.push_back({words(grouped(row + 1ULL)),
                                       bench.masker.value(cells[column][row]),
                                       bench.masker.value(read[0][column]),
                                       {}});
            else
                result.rows.push_back(
                    {{}, {}, {bench.masker.value(read[line][column]), Tone::Bad}, {words("✕ phantom row"), Tone::Bad}});
        }
    }
    return result;
}

Exhibit cipherExhibit(Bench& bench, const BytesView& view, StoredTable& subject, const Progress& progress)
{
    const std::unique_ptr<StoredTable> against = view.hasJoin() ? bench.file->openTable(view.against.table) : nullptr;
    const Identification found = identifyBytes(view, subject, against.get(), bench.key.get(), progress);
    Exhibit exhibit{.verdict = bench.card(found.verdict)};
    if (!found.findings.empty())
        exhibit.evidence.emplace_back(bench.findingsTable(found.findings));
    return exhibit;
}

Exhibit chainExhibit(Bench& bench, const BytesView& view, StoredTable& subject, Depth depth, const Progress& progress)
{
    const BytesJoin join = joinBytes(view, subject, *bench.file->openTable(view.against.table), bench.key.get(), {},
                                     progress.part(0, 0.4));
    const JoinSpec& spec = join.spec;
    const ChainResult& chain = join.chain;
    Exhibit exhibit = joinExhibit(bench, {.spec = spec}, depth, progress.part(0.4, 1));
    // With no match at all, the chain knows better why.
    if (chain.run && (chain.run->matching->pairs() == 0 || exhibit.verdict.tone == Tone::Good))
        exhibit.verdict = bench.card(chain.verdict);
    if (depth == Depth::Conclusions) {
        const ScanSummary scan =
            summariseScan(*bench.scanOf(subject.name(), progress.silent()), findColumn(subject, view.subject.column));
        if (scan.verdict.tone == Tone::Bad)
            exhibit.cause.insert(
                exhibit.cause.begin(),
                Paragraph{{strong(fmt::format("In {},", view.subject.text())),
                           words(fmt::format(" {}. {}", scan.verdict.headline, scan.verdict.explanation))}});
    }
    Table steps{.title = "Matches after each step", .columns = {{"Column"}, {"Step"}, {"Matches", true}}};
    for (const Side side : {Side::Right, Side::Left}) {
        const std::vector<Step>& written = spec.keys.front()[side].steps;
        for (std::size_t index = 0; index < written.size(); ++index) {
            const std::optional<std::uint64_t> matches =
                index < chain.steps[side].size() ? chain.steps[side][index].matches : std::nullopt;
            steps.rows.push_back({words((side == Side::Left ? view.subject : view.against).text()),
                                  words(stepLabel(written[index])),
                                  matches ? words(grouped(*matches)) : remark("not counted")});
        }
    }
    if (!steps.rows.empty())
        exhibit.evidence.insert(exhibit.evidence.begin(), std::move(steps));
    return exhibit;
}

} // namespace

Exhibit scanExhibit(Bench& bench, const std::string& table, const std::string& column, const Progress& progress)
{
    const std::unique_ptr<StoredTable> rows = bench.file->openTable(table);
    const TableScan& scan = *bench.scanOf(rows->name(), progress);
    const std::optional<std::size_t> only = column.empty() ? std::nullopt : std::optional(findColumn(*rows, column));
    const ScanSummary summary = summariseScan(scan, only);
    Exhibit exhibit{.title = rows->name(), .verdict = bench.card(summary.verdict)};
    if (scan.hasPhantomPattern())
        exhibit.evidence.emplace_back(rowsTable(bench, *rows, firstRows(*rows, rowsShown - 2)));
    if (Table odd = oddValuesTable(bench, *rows, scan, only, progress); !odd.rows.empty())
        exhibit.evidence.emplace_back(std::move(odd));
    if (!only && summary.verdict.tone == Tone::Bad && summary.findings.size() > 1)
        exhibit.evidence.emplace_back(bench.findingsTable(std::span(summary.findings).subspan(1)));
    return exhibit;
}

Exhibit bytesExhibit(Bench& bench, const Json& saved, Depth depth, const Progress& progress)
{
    const BytesView view = bytesViewFromJson(saved);
    if (view.subject.table.empty())
        return {};
    const std::unique_ptr<StoredTable> table = bench.file->openTable(view.subject.table);
    if (view.tab == BytesView::Tab::Matches && view.hasJoin())
        return chainExhibit(bench, view, *table, depth, progress);
    if (view.tab == BytesView::Tab::Cipher && !view.subject.column.empty())
        return cipherExhibit(bench, view, *table, progress);

    const BytesRows rows =
        readBytesRows(view, *table, bench.scanOf(table->name(), progress.part(0, 0.7)), progress.part(0.7, 1));
    if (view.tab == BytesView::Tab::Hive)
        return {
            .verdict = bench.card(rows.verdict),
            .evidence = {readBackTable(bench, *table, rows.hive, rows.column.value_or(table->columns().size() - 1))}};
    Exhibit exhibit = scanExhibit(bench, view.subject.table, view.subject.column, progress.silent());
    if (view.row && rows.column)
        exhibit.evidence.emplace_back(layersTable(bench, view, *view.row, *table, rows.scan->columns.at(*rows.column)));
    return exhibit;
}

} // namespace inquest::report
