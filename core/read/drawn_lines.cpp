#include "core/read/drawn_lines.h"

#include "core/base/ascii.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/lane.h"
#include "core/read/limits.h"
#include "core/text/utf8.h"

#include <fmt/format.h>
#include <unicode/uchar.h>

namespace inquest::read {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr std::size_t maxLinesAboveRule = 40;
constexpr const char* exportInstead = "Export the rows as CSV instead.";

std::size_t characterWidth(char32_t code)
{
    if (code < 0x80 || isInvalidByte(code))
        return 1;
    const auto character = static_cast<UChar32>(code);
    if (U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK))
        return 0;
    const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

} // namespace

std::string readDrawnText(const Input& input, const std::string& encoding, const Progress& progress)
{
    std::string text;
    std::error_code unknown;
    text.reserve(input.bytes ? 0 : std::min<std::uintmax_t>(file_size(input.path, unknown), maxDrawnBytes));
    const auto keep = [&](std::string_view block) {
        if (text.size() + block.size() > maxDrawnBytes)
            fail(fmt::format("{} is a result table, and past the limit of {} MiB for those.", input.name,
                             maxDrawnBytes >> 20),
                 exportInstead);
        text += block;
        return true;
    };
    forEachBlock(*openText(input, encoding), keep, progress.silent());
    return text;
}

std::vector<std::string_view> splitAt(std::string_view text, char separator)
{
    const std::size_t count = countByte(text, separator) + 1;
    if (count > maxDrawnLines)
        fail(fmt::format("A result table has more lines, or bars in a line, than the limit of {}.",
                         grouped(maxDrawnLines)),
             exportInstead);
    std::vector<std::string_view> pieces;
    pieces.reserve(count);
    for (std::size_t end = 0; end != nowhere; text.remove_prefix(end == nowhere ? 0 : end + 1)) {
        end = text.find(separator);
        pieces.push_back(text.substr(0, end));
    }
    return pieces;
}

std::vector<std::string_view> linesOf(std::string_view text)
{
    return splitAt(text, text.find('\n') == nowhere ? '\r' : '\n');
}

bool isRule(std::string_view line)
{
    line = bareLine(line);
    return line.find("--") != nowhere ? line.find_first_not_of(line.starts_with('|') ? "-|: " : "-+") == nowhere
                                      : line.starts_with("+-+") && line.find_first_not_of("-+") == nowhere;
}

bool isRowCount(std::string_view line)
{
    return line.size() > 4 && line[0] == '(' && isAsciiDigit(line[1]) && bareLine(line).ends_with(')') &&
           line.find('|') == nowhere;
}

std::optional<Frame> findFrame(std::span<const std::string_view> lines)
{
    std::size_t quotes = 0;
    for (std::size_t i = 0; i + 2 < lines.size() && i < maxLinesAboveRule; ++i) {
        quotes += std::ranges::count(lines[i], '"');
        const std::string_view names = bareLine(lines[i]);
        const std::string_view rule = bareLine(lines[i + 1]);
        // A quoted cell of a CSV file may hold a whole drawn table.
        if (!isRule(rule) || isRule(names) || names.empty() || quotes % 2 != 0)
            continue;
        if (!rule.starts_with('-')) {
            if (names.size() > 2 && names.starts_with('|') && names.ends_with('|'))
                return Frame{i, true};
        } else if (const auto bars = std::ranges::count(names, '|'); bars == std::ranges::count(rule, '+')) {
            const bool indented = lines[i].starts_with(' ');
            const bool oneColumn = lines[i + 2].starts_with(' ') ? indented || std::ranges::any_of(lines, isRowCount)
                                                                 : indented && isRowCount(lines[i + 2]);
            if (bars > 0 || oneColumn)
                return Frame{i, false};
        }
    }
    return std::nullopt;
}

std::size_t cellsWide(std::string_view text)
{
    std::size_t width = 0;
    for (std::size_t at = 0; at < text.size();) {
        const Decoded next = decodeUtf8(text, at);
        width += characterWidth(next.code);
        at += next.size;
    }
    return width;
}

std::vector<std::string_view> splitRow(std::string_view row, std::span<const std::size_t> widths)
{
    std::vector<std::string_view> pieces = splitAt(row, '|');
    if (pieces.size() <= widths.size())
        return pieces;
    std::vector<std::string_view> cells;
    std::size_t spare = pieces.size() - widths.size();
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const char* const begin = pieces[i].data();
        const std::size_t wanted = widths[cells.size()];
        for (std::size_t width = cellsWide(pieces[i]); spare > 0; --spare) {
            const std::size_t longer = width + 1 + cellsWide(pieces[i + 1]);
            if (cells.size() + 1 < widths.size() && width + longer >= 2 * wanted)
                break;
            width = longer;
            ++i;
        }
        cells.emplace_back(begin, pieces[i].data() + pieces[i].size() - begin);
    }
    return cells;
}

} // namespace inquest::read
