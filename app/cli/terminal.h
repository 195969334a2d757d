#pragma once

// Everything that a command prints goes through here, so that no byte of a user's file can steer the terminal.

#include "core/base/column.h"
#include "core/base/finding.h"
#include "core/base/json.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inquest::cli {

/// A data value, for a line or a table: with its invisible characters marked, or NULL, or "" for the empty string.
std::string shown(Cell value);

/// One line. A control character in it is marked, a line break too.
void printLine(std::string_view text = {});

/// A blank line, then a line that stands out.
void printHeading(std::string_view text);

/// Text of several lines, such as SQL, each of them indented.
void printBlock(std::string_view text, std::size_t indent = 2);

void printVerdict(const Verdict& verdict);
void printFindings(std::span<const Finding> findings);

/// On one line, in ASCII.
std::string asciiJson(const Json& json);
void printJson(const Json& json);

/// To standard error, after the program's name.
void printError(std::string_view sentence);

/// `cause`, `severity`, `rows`, `summary` and `detail` of each.
Json findingsToJson(std::span<const Finding> findings);

/// Rows in aligned columns. Nothing is cut off.
class TextTable {
public:
    enum class Align { Left, Right };
    struct Heading {
        std::string title;
        Align align = Align::Left;
    };

    explicit TextTable(std::vector<Heading> headings);

    /// Pass data values through `shown` first.
    void add(std::vector<std::string> cells);
    void print() const;

private:
    std::vector<Heading> m_headings;
    std::vector<std::vector<std::string>> m_rows;
    std::vector<std::size_t> m_widths;
};

} // namespace inquest::cli
