#include "core/read/layout.h"

#include "core/base/ascii.h"

#include <map>

namespace inquest::read {
namespace {

constexpr std::size_t maxTitleRows = 30;

bool isFilled(const OwnedCell& cell)
{
    return cell && cell->find_first_not_of(' ') != std::string::npos;
}

bool holdsValue(const OwnedCell& cell)
{
    return cell && looksLikeValue(*cell);
}

std::size_t filledCells(const SampleRow& row)
{
    return std::ranges::count_if(row, isFilled);
}

bool looksLikePeriod(std::string_view text)
{
    return (text.size() == 4 || (text.size() == 7 && text[4] == '-')) &&
           (text.starts_with("19") || text.starts_with("20"));
}

enum class Evidence { None, Names, Data };

/// What the first row is, judged by the columns below it that hold numbers or dates.
Evidence judgeFirstRow(std::span<const SampleRow> rows)
{
    Evidence evidence = Evidence::None;
    for (std::size_t column = 0; column < rows.front().size(); ++column) {
        const OwnedCell& first = rows.front()[column];
        if (!isFilled(first))
            continue;
        std::size_t filled = 0;
        std::size_t values = 0;
        std::size_t periods = 0;
        for (const SampleRow& row : rows.subspan(1)) {
            if (column >= row.size() || !isFilled(row[column]) || *row[column] == "\\N" || *row[column] == "NULL")
                continue;
            ++filled;
            values += holdsValue(row[column]);
            periods += looksLikePeriod(*row[column]);
        }
        const bool valuesBelow = values * 2 > filled;
        // The columns of a pivot table are named 2023, 2024...
        const bool pivotName = column > 0 && looksLikePeriod(*first) && periods * 2 < filled;
        if (*first == "\\N" || (holdsValue(first) && (valuesBelow || filled == 0) && !pivotName))
            evidence = Evidence::Data;
        else if (valuesBelow && !holdsValue(first) && *first != "NULL")
            return Evidence::Names;
    }
    return evidence;
}

std::size_t usualWidth(std::span<const SampleRow> rows)
{
    std::map<std::size_t, std::size_t> rowsByWidth;
    std::size_t usual = 0;
    for (const SampleRow& row : rows) {
        if (filledCells(row) > 0 && ++rowsByWidth[row.size()] >= rowsByWidth[usual])
            usual = row.size();
    }
    return usual;
}

bool readsLikeTitle(const SampleRow& row)
{
    if (filledCells(row) == 0)
        return true;
    const std::string& text = **std::ranges::find_if(row, isFilled);
    return text.starts_with('#') || text.starts_with("--") || text.find(':') != std::string::npos ||
           std::ranges::count(text, ' ') >= 2;
}

bool couldBeNames(const SampleRow& row)
{
    return filledCells(row) >= 2 && filledCells(row) * 2 > row.size() && std::ranges::none_of(row, holdsValue);
}

std::size_t countTitleRows(std::span<const SampleRow> rows)
{
    const std::size_t width = usualWidth(rows);
    std::size_t empty = 0;
    while (empty < rows.size() && rows[empty].size() <= 1 && filledCells(rows[empty]) == 0)
        ++empty;
    if (empty == rows.size())
        return 0;

    // A title has to be sparser than the table, and names have to follow it: otherwise it is a short header.
    bool titleSeen = false;
    for (std::size_t row = empty; row < std::min(rows.size(), maxTitleRows); ++row) {
        const SampleRow& cells = rows[row];
        if (cells.size() == width && couldBeNames(cells))
            return titleSeen || judgeFirstRow(rows.subspan(row)) == Evidence::Names ? row : empty;
        const std::size_t filled = filledCells(cells);
        const bool labelled = filled > 0 && isFilled(cells[0]);
        const bool sparse = filled == 0 || (labelled && (filled == 1 || filled * 2 <= width)) ||
                            (cells.size() != width && readsLikeTitle(cells));
        if (!sparse)
            break;
        titleSeen = titleSeen || readsLikeTitle(cells);
    }
    return empty;
}

} // namespace

bool looksLikeValue(std::string_view text)
{
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" +-.")));
    const auto inValue = [](char c) {
        return isAsciiDigit(c) || std::ranges::count(std::string_view("+-.,:/ eETZ"), c) > 0;
    };
    return !text.empty() && isAsciiDigit(text.front()) && std::ranges::all_of(text, inValue);
}

bool startsWithNames(std::span<const SampleRow> rows)
{
    const auto isWordOrEmpty = [](const OwnedCell& cell) {
        constexpr std::string_view missing[] = {"NULL", "null", "NA", "N/A", "#N/A", "NaN", "nan", "None", "\\N"};
        return !isFilled(cell) ||
               (std::ranges::none_of(*cell, isAsciiDigit) && std::ranges::count(missing, *cell) == 0);
    };
    return rows.size() > 2 && rows[0].size() > 1 && std::ranges::all_of(rows[0], isWordOrEmpty) &&
           judgeFirstRow(rows) == Evidence::Names;
}

Layout findLayout(std::span<const SampleRow> rows, const ReadOptions& options, bool usualHeader)
{
    Layout layout;
    layout.titleRows = options.titleRows ? *options.titleRows : options.header == false ? 0 : countTitleRows(rows);
    const Evidence evidence =
        layout.titleRows < rows.size() ? judgeFirstRow(rows.subspan(layout.titleRows)) : Evidence::None;
    layout.header = options.header.value_or(evidence == Evidence::None ? usualHeader : evidence == Evidence::Names);
    // Without names below them, empty rows at the top are rows like any other.
    if (!layout.header && !options.titleRows)
        layout.titleRows = 0;
    return layout;
}

} // namespace inquest::read
