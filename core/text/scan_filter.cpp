#include "core/text/scan_filter.h"

#include "core/text/invisible.h"

namespace inquest {
namespace {

using FilterKind = ScanFilter::Kind;

/// A binary column has hundreds of marks. The rest are still found among the affected rows.
constexpr std::size_t mostMarkFilters = 8;

void addColumnFilters(std::vector<ScanFilter>& filters, const ColumnScan& scan, std::size_t column, bool alone)
{
    const auto add = [&](FilterKind kind, const std::string& id, const std::string& text, std::string tip,
                         std::uint64_t rows, Tone tone, Mark mark = {}) {
        if (rows > 0)
            filters.push_back({alone ? id : scan.name + '/' + id, alone ? text : scan.name + ": " + text,
                               std::move(tip), rows, tone, kind, column, mark});
    };
    const std::size_t shown = scan.affectedRows <= scan.redisDumps ? 0 : alone ? mostMarkFilters : 2;
    for (std::size_t index = 0; index < std::min(scan.marks.size(), shown); ++index) {
        const MarkCount& count = scan.marks[index];
        add(FilterKind::Mark, count.mark.id(), count.mark.text(), count.mark.name(), count.rows, Tone::Bad, count.mark);
    }
    if (shown > 0 && scan.marks.size() > shown)
        add(FilterKind::Affected, "affected", "any invisible character", {}, scan.affectedRows, Tone::Bad);
    add(FilterKind::Misfit, "misfit", scan.misfits == scan.redisDumps ? "Redis dump" : "does not fit",
        "The other values are " + scan.shape.description(), scan.misfits,
        scan.redisDumps > 0 ? Tone::Bad : Tone::Unsure);
    if (alone) {
        add(FilterKind::Null, "null", "NULL", {}, scan.nulls, Tone::Neutral);
        add(FilterKind::Empty, "empty", "empty", {}, scan.empties, Tone::Neutral);
    }
}

bool passes(const ScanFilter& filter, const ColumnScan& scan, const Batch& batch, std::size_t row, std::string& scratch)
{
    const std::string_view value = batch[0].text(row);
    switch (filter.kind) {
    case FilterKind::Mark: return !allBytesWithin(value, '!', '~') && hasMark(value, filter.mark);
    case FilterKind::Affected: return hasInvisibles(value);
    case FilterKind::Misfit: return scan.isMisfit(value, scratch);
    case FilterKind::Null: return batch[0].isNull(row);
    case FilterKind::Empty: return value.empty() && !batch[0].isNull(row);
    case FilterKind::Blank: break;
    }
    return isBlankRow(batch, row);
}

} // namespace

std::vector<ScanFilter> scanFilters(const TableScan& scan, std::optional<std::size_t> column)
{
    std::vector<ScanFilter> filters;
    if (scan.hasPhantomPattern())
        filters.push_back(
            {"blank", "empty rows", {}, scan.blankRows, Tone::Bad, FilterKind::Blank, column.value_or(0)});
    for (std::size_t index = 0; index < scan.columns.size(); ++index) {
        if (column.value_or(index) == index)
            addColumnFilters(filters, scan.columns[index], index, column.has_value());
    }
    return filters;
}

std::vector<std::uint32_t> filterRows(RowSource& source, const TableScan& scan, const ScanFilter& filter,
                                      const Progress& progress)
{
    std::vector<std::uint32_t> rows;
    std::uint32_t next = 0;
    std::string scratch;
    const auto pick = [&](const Batch& batch) {
        for (std::size_t row = 0; row < batch[0].size(); ++row, ++next) {
            if (passes(filter, scan.columns[filter.column], batch, row, scratch))
                rows.push_back(next);
        }
    };
    source.scan({&filter.column, filter.kind == FilterKind::Blank ? 0U : 1U}, pick, progress);
    return rows;
}

} // namespace inquest
