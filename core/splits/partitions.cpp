#include "core/splits/partitions.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/splits/loader.h"
#include "core/text/unescape.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <charconv>
#include <numeric>

namespace inquest::splits {
namespace {

std::string valuesOf(std::string_view name)
{
    std::string values;
    for (const std::string_view segment : segmentsOf(name))
        values += typedForm(percentDecoded(spellingOf(segment))) + '\0';
    return values;
}

std::size_t findCountColumn(const std::vector<ColumnInfo>& columns)
{
    static const RE2 countName(R"((?i)(.*_)?(rows?|count|cnt)(_.*|\(.*\))?)");
    for (std::size_t column = columns.size(); column-- > 0;) {
        if (RE2::FullMatch(columns[column].name, countName))
            return column;
    }
    return columns.size() - 1;
}

} // namespace

std::string folderSpelling(Cell value)
{
    if (!value || value->empty())
        return "__HIVE_DEFAULT_PARTITION__";
    constexpr std::string_view special = "\"#%'*/:=?\\\x7F{[]^";
    std::string spelling;
    for (const char character : *value) {
        const auto byte = static_cast<unsigned char>(character);
        if (byte < 0x20 || special.find(character) != special.npos)
            spelling += fmt::format("%{:02X}", byte);
        else
            spelling += character;
    }
    return spelling;
}

std::string typedForm(std::string_view value)
{
    static const RE2 number(R"((-?)0*(\d+?)(?:\.0*|(\.\d*[1-9])0*)?)");
    static const RE2 timestamp(R"((\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)(?:\.0*|(\.\d*[1-9])0*)?)");
    const re2::StringPiece text(value.data(), value.size());
    std::string sign;
    std::string whole;
    std::string fraction;
    if (RE2::FullMatch(text, number, &sign, &whole, &fraction) || RE2::FullMatch(text, timestamp, &whole, &fraction))
        return sign + whole + fraction;
    return std::string(value);
}

std::string_view folderOf(std::string_view path)
{
    const std::size_t slash = path.rfind('/');
    return slash == path.npos ? std::string_view() : path.substr(0, slash);
}

std::vector<std::string_view> segmentsOf(std::string_view path)
{
    std::vector<std::string_view> segments;
    for (std::size_t at = 0; at < path.size(); at += segments.back().size() + 1)
        segments.push_back(path.substr(at, path.find('/', at) - at));
    return segments;
}

std::string_view keyOf(std::string_view segment)
{
    return segment.substr(0, segment.find('='));
}

std::string_view spellingOf(std::string_view segment)
{
    return segment.substr(segment.find('=') + 1);
}

std::string_view partitionIn(std::string_view folder)
{
    const std::size_t lastEquals = folder.rfind('=');
    if (lastEquals == folder.npos)
        return {};
    const std::string_view upToEnd = folder.substr(0, folder.find('/', lastEquals));
    std::string_view above = upToEnd;
    while (above.substr(above.rfind('/') + 1).find('=') != above.npos) {
        if (above.find('/') == above.npos)
            return upToEnd;
        above = folderOf(above);
    }
    return upToEnd.substr(above.size() + 1);
}

std::optional<std::uint64_t> parseCount(Cell cell)
{
    static const RE2 form(R"(\s*(\d+|\d{1,3}(?:,\d{3})+)(?:\.0*)?\s*)");
    std::string digits;
    if (!cell || !RE2::FullMatch(re2::StringPiece(cell->data(), cell->size()), form, &digits))
        return std::nullopt;
    std::erase(digits, ',');
    std::uint64_t count = 0;
    const bool fits = std::from_chars(digits.data(), digits.data() + digits.size(), count).ec == std::errc();
    return fits && count <= maxPartitionRows ? std::optional(count) : std::nullopt;
}

CountedRows CountedRows::read(RowSource& table, const std::string& remedy, const Progress& progress)
{
    const std::vector<ColumnInfo> columns = table.columns();
    if (columns.size() < 2)
        fail(fmt::format("{} has {}, and at least two are needed.", table.name(), counted(columns.size(), "column")),
             remedy);
    std::vector<std::size_t> all(columns.size());
    std::iota(all.begin(), all.end(), std::size_t{0});
    CountedRows result{.cells = readColumns(table, all, progress), .countColumn = findCountColumn(columns)};
    const bool headerIsRow = parseCount(columns[result.countColumn].name).has_value();
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (!headerIsRow) {
            result.names.push_back(columns[column].name);
            continue;
        }
        Column whole{Cell(columns[column].name)};
        whole.appendAll(result.cells[column]);
        result.cells[column] = std::move(whole);
    }
    const Column& counts = result.cells[result.countColumn];
    for (std::size_t row = 0; row < counts.size(); ++row) {
        const std::optional<std::uint64_t> count = parseCount(counts[row]);
        if (!count)
            fail(fmt::format("{}, row {}: \"{}\" is not a row count.", table.name(), row + 1,
                             counts.text(row).substr(0, 80)),
                 remedy);
        result.counts.push_back(*count);
    }
    return result;
}

PartitionSizes PartitionSizes::read(RowSource& table, const Progress& progress)
{
    const std::string remedy = "Expected a partition and its rows on each line, such as: region=eu/day=07,1510";
    const CountedRows rows = CountedRows::read(table, remedy, progress);
    if (rows.counts.empty())
        fail(fmt::format("{} names no partition.", table.name()), remedy);
    PartitionSizes sizes;
    for (std::size_t row = 0; row < rows.counts.size(); ++row) {
        std::string name;
        for (std::size_t column = 0; column < rows.cells.size(); ++column) {
            if (column == rows.countColumn)
                continue;
            const std::string_view cell = rows.cells[column].text(row);
            if (rows.cells.size() == 2 && cell.find('=') != cell.npos) {
                name = cell.substr(0, cell.find_last_not_of('/') + 1);
            } else if (rows.cells.size() == 2 && !rows.names.empty() &&
                       equalIgnoringCase(rows.names[column], "partition")) {
                name = cell;
            } else {
                name += name.empty() ? "" : "/";
                name += (rows.names.empty() ? "" : rows.names[column] + '=') + folderSpelling(cell);
            }
        }
        sizes.add(name, rows.counts[row]);
    }
    return sizes;
}

void PartitionSizes::add(const std::string& name, std::uint64_t rows)
{
    const auto [known, added] = m_byName.emplace(name, m_entries.size());
    if (added) {
        m_byValues.emplace(valuesOf(name), m_entries.size());
        m_entries.push_back({name, rows});
    } else if (m_entries[known->second].rows != rows) {
        fail(fmt::format("{} is given both {} and {}.", name, counted(m_entries[known->second].rows, "row"),
                         grouped(rows)),
             "Keep one line for each partition.");
    }
}

bool PartitionSizes::names(const std::string& name) const
{
    const Entry* entry = find(name);
    return entry && std::ranges::equal(segmentsOf(name), segmentsOf(entry->name), {}, keyOf, keyOf);
}

const PartitionSizes::Entry* PartitionSizes::find(const std::string& name) const
{
    if (m_entries.empty())
        return nullptr;
    if (const auto exact = m_byName.find(name); exact != m_byName.end())
        return &m_entries[exact->second];
    const auto alike = m_byValues.find(valuesOf(name));
    return alike == m_byValues.end() ? nullptr : &m_entries[alike->second];
}

} // namespace inquest::splits
