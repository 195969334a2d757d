#pragma once

// The lines of a drawn result table: its rules, its frame and the bars between its cells.

#include "core/read/input.h"

#include <optional>
#include <span>
#include <vector>

namespace inquest::read {

inline std::string_view withoutEnd(std::string_view text)
{
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

inline std::string_view withoutStart(std::string_view text)
{
    return text.substr(std::min(text.size(), text.find_first_not_of(' ')));
}

inline std::string_view bareLine(std::string_view line)
{
    while (line.ends_with(' ') || line.ends_with('\r'))
        line.remove_suffix(1);
    return withoutStart(line);
}

/// Fails past `maxDrawnBytes`.
std::string readDrawnText(const Input& input, const std::string& encoding, const Progress& progress);
std::vector<std::string_view> splitAt(std::string_view text, char separator);
std::vector<std::string_view> linesOf(std::string_view text);

bool isRule(std::string_view line);
/// "(12 rows)", in any language.
bool isRowCount(std::string_view line);

struct Frame {
    std::size_t header; ///< The line of the names. A rule follows it.
    bool boxed;
};

std::optional<Frame> findFrame(std::span<const std::string_view> lines);

/// In a terminal.
std::size_t cellsWide(std::string_view text);
/// Splits a row into padded cells. Where it has more bars than borders, those nearest the header's are the borders.
std::vector<std::string_view> splitRow(std::string_view row, std::span<const std::size_t> widths);

} // namespace inquest::read
