#include "core/join/encrypted_scene.h"

#include "core/cipher/scan_verdict.h"
#include "core/text/invisible.h"

#include <numeric>

namespace inquest {
namespace {

Column wholeColumn(RowSource& source, const std::string& name, const Progress& progress)
{
    return std::move(readColumns(source, std::array{findColumn(source, name)}, progress).front());
}

Verdict hiveVerdict(const BytesRows& rows)
{
    if (rows.hive.escapesLineEnds && rows.scan->phantomRows() > 0) {
        return {Tone::Unsure, "With line breaks escaped, every row reads back as one",
                "The table sets escape.delim and serialization.escape.crlf. The line breaks stay in the values, and so "
                "still keep them from matching clean ones."};
    }
    return phantomVerdict(*rows.scan);
}

} // namespace

std::vector<std::uint32_t> BytesRows::shownRows(std::uint64_t first, std::size_t count) const
{
    std::vector<std::uint32_t> rows(std::min<std::uint64_t>(count, shownCount() - std::min(first, shownCount())));
    std::iota(rows.begin(), rows.end(), static_cast<std::uint32_t>(first));
    for (std::uint32_t& row : rows)
        row = filter ? filtered[row] : row;
    return rows;
}

std::optional<std::uint64_t> BytesRows::positionOf(std::uint32_t row) const
{
    if (!filter)
        return row < scan->rows ? std::optional<std::uint64_t>(row) : std::nullopt;
    const auto found = std::ranges::lower_bound(filtered, row);
    if (found == filtered.end() || *found != row)
        return std::nullopt;
    return found - filtered.begin();
}

std::size_t BytesRows::telling(const Batch& cells, std::size_t row) const
{
    if (column || filter)
        return column ? *column : filter->column;
    const auto marked = std::ranges::find_if(cells, [&](const Column& each) { return hasInvisibles(each.text(row)); });
    return marked == cells.end() ? cells.size() - 1 : static_cast<std::size_t>(marked - cells.begin());
}

std::string_view BytesRows::flag(const Batch& cells, std::size_t row) const
{
    if (scan->hasPhantomPattern() && isBlankRow(cells, row))
        return "empty row";
    std::string scratch;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const std::string_view value = cells[index].text(row);
        if (column.value_or(index) == index && scan->columns[index].isMisfit(value, scratch))
            return isRedisDump(value) ? "Redis dump" : "does not fit";
    }
    return {};
}

BytesRows readBytesRows(const BytesView& view, RowSource& subject, std::shared_ptr<const TableScan> known,
                        const Progress& progress)
{
    const Progress rest = progress.part(known ? 0 : 0.7, 1);
    BytesRows rows{.scan = known ? std::move(known)
                                 : std::make_shared<const TableScan>(scanTable(subject, {}, progress.part(0, 0.7))),
                   .hive = HiveTextTable::with(subject.columns(), view.hiveFormat)};
    if (!view.subject.column.empty())
        rows.column = findColumn(subject, view.subject.column);
    rows.filters = scanFilters(*rows.scan, rows.column);
    if (view.tab == BytesView::Tab::Hive) {
        rows.hiveEnds = hiveRowEnds(subject, rows.hive, rest);
        rows.verdict = hiveVerdict(rows);
        return rows;
    }
    if (const auto found = std::ranges::find(rows.filters, view.filter, &ScanFilter::id); found != rows.filters.end()) {
        rows.filter = *found;
        rows.filtered = filterRows(subject, *rows.scan, *found, rest);
    }
    rows.verdict = summariseScan(*rows.scan, rows.column).verdict;
    return rows;
}

BytesJoin joinBytes(const BytesView& view, RowSource& subject, RowSource& against, const SecretKey* key,
                    const BySide<std::shared_ptr<const KeyColumn>>& known, const Progress& progress)
{
    const BySide<RowSource*> tables{&subject, &against};
    BytesJoin join{.spec = view.joinSpec(subject.columns(), against.columns()), .keys = known};
    for (const Side side : bothSides) {
        const Progress reading = side == Side::Left ? progress.part(0, 0.1) : progress.part(0.1, 0.2);
        if (!join.keys[side]) {
            join.keys[side] = std::make_shared<KeyColumn>(
                wholeColumn(*tables[side], join.spec.keys[0][side].column, reading), progress.silent());
        }
    }
    join.chain = runChain(join.spec, join.keys, key, progress.part(0.2, 1));
    if (join.chain.run && join.chain.run->outcome == Outcome::Ok)
        join.matches.emplace(*join.chain.run, BySide<std::vector<ColumnInfo>>{subject.columns(), against.columns()},
                             view.matchTitles);
    return join;
}

Identification identifyBytes(const BytesView& view, RowSource& subject, RowSource* against, const SecretKey* key,
                             const Progress& progress)
{
    const Column encrypted = wholeColumn(subject, view.subject.column, progress.part(0, 0.1));
    std::optional<Column> plain;
    if (against)
        plain = wholeColumn(*against, view.against.column, progress.part(0.1, 0.2));
    return identifyCipher(plain ? &*plain : nullptr, encrypted, key, ivFromHex(view.iv), view.stepsBeforeCipher(),
                          progress.part(0.2, 1));
}

ColumnName suggestSubject(std::span<MemoryTable> firstRows)
{
    ColumnName best;
    std::pair<bool, std::uint64_t> mostTelling;
    for (MemoryTable& table : firstRows) {
        if (best.table.empty())
            best.table = table.name();
        for (const ColumnScan& column : scanTable(table, {}, {}).columns) {
            if (const std::pair telling(column.shape.isEncoded(), column.affectedRows); telling > mostTelling) {
                mostTelling = telling;
                best = {table.name(), column.name};
            }
        }
    }
    return best;
}

} // namespace inquest
