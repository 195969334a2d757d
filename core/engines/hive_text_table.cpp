#include "core/engines/hive_text_table.h"

#include "core/engines/engine.h"

#include <algorithm>

namespace inquest {
namespace {

constexpr std::string_view hiveNull = "\\N";

void appendEscaped(std::string& line, std::string_view text, const HiveTextTable& table)
{
    for (const char c : text) {
        const bool lineEnd = table.escapesLineEnds && (c == '\r' || c == '\n');
        if (lineEnd || c == table.escape || c == table.delimiter)
            line += *table.escape;
        line += !lineEnd ? c : c == '\r' ? 'r' : 'n';
    }
}

/// Takes one field off the front of `line`, and leaves its delimiter there.
OwnedCell takeField(std::string_view& line, const HiveTextTable& table)
{
    std::string text;
    std::size_t end = 0;
    for (; end < line.size() && line[end] != table.delimiter; ++end) {
        const bool escaped = line[end] == table.escape && end + 1 < line.size();
        const char c = line[escaped ? ++end : end];
        text += escaped && c == 'r' ? '\r' : escaped && c == 'n' ? '\n' : c;
    }
    const bool null = line.substr(0, end) == hiveNull;
    line.remove_prefix(end);
    return null ? OwnedCell() : OwnedCell(std::move(text));
}

OwnedCell asDeclared(OwnedCell cell, Type type)
{
    if (!cell || type == Type())
        return cell;
    std::string scratch;
    const Value value = findEngine("hive-2.3").store(*cell, type, scratch);
    return value.isPresent() ? OwnedCell(valueText(value, type)) : OwnedCell();
}

} // namespace

HiveTextTable HiveTextTable::with(std::span<const ColumnInfo> columns, std::string_view format)
{
    HiveTextTable table{.delimiter = format == "tab"     ? '\t'
                                     : format == "comma" ? ','
                                                         : '\x01',
                        .escapesLineEnds = format == "escaped"};
    if (table.escapesLineEnds)
        table.escape = '\\';
    for (const ColumnInfo& column : columns)
        table.types.push_back(parseType(column.declaredType).value_or(Type()));
    return table;
}

std::string HiveTextTable::write(const Batch& batch, std::size_t row) const
{
    std::string line;
    for (const Column& column : batch) {
        if (escape && !column.isNull(row))
            appendEscaped(line, column.text(row), *this);
        else
            line += column[row].value_or(hiveNull);
        line += &column == &batch.back() ? '\n' : delimiter;
    }
    return line;
}

std::vector<OwnedCell> HiveTextTable::read(std::string_view line) const
{
    // Fields beyond the last column are dropped, and missing ones are NULL.
    std::vector<OwnedCell> cells(types.size());
    for (std::size_t column = 0; column < types.size(); ++column) {
        cells[column] = asDeclared(takeField(line, *this), types[column]);
        if (line.empty())
            break;
        line.remove_prefix(1);
    }
    return cells;
}

std::vector<std::vector<OwnedCell>> HiveTextTable::readBack(const Batch& batch, std::size_t row, std::size_t skip,
                                                            std::size_t most) const
{
    const std::string written = write(batch, row);
    std::vector<std::vector<OwnedCell>> rows;
    const std::vector<std::string_view> lines = hadoopLines(written, false);
    for (std::size_t line = skip; line < lines.size() && rows.size() < most; ++line)
        rows.push_back(read(lines[line]));
    return rows;
}

std::vector<std::string_view> hadoopLines(std::string_view text, bool startsFile)
{
    if (startsFile && text.starts_with("\uFEFF"))
        text.remove_prefix(3);
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.emplace_back(text.begin(), std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }));
        text.remove_prefix(lines.back().size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    }
    return lines;
}

std::vector<std::uint64_t> hiveRowEnds(RowSource& source, const HiveTextTable& table, const Progress& progress)
{
    std::vector<std::uint64_t> ends;
    std::uint64_t rows = 0;
    const auto count = [&](const Batch& batch) {
        for (std::size_t row = 0; !batch.empty() && row < batch[0].size(); ++row)
            ends.push_back(rows += hadoopLines(table.write(batch, row), false).size());
    };
    source.scan({}, count, progress);
    return ends;
}

} // namespace inquest
