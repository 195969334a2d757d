#include "app/cli/terminal.h"

#include "core/text/reveal.h"

#include <fmt/format.h>

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace inquest::cli {
namespace {

// Select Graphic Rendition parameters.
constexpr std::string_view boldStyle = "1";
constexpr std::string_view faintStyle = "2";
constexpr std::string_view redStyle = "1;31";
constexpr std::string_view greenStyle = "1;32";
constexpr std::string_view yellowStyle = "1;33";

bool usesColour()
{
    static const bool colour = [] {
        const char* refusal = std::getenv("NO_COLOR");
        const char* terminal = std::getenv("TERM");
        return isatty(STDOUT_FILENO) != 0 && (!refusal || *refusal == '\0') && terminal &&
               std::string_view(terminal) != "dumb";
    }();
    return colour;
}

/// Safe to print, with each mark as an inverse box where the terminal can draw one.
std::string styled(std::string_view text, std::string_view style = {})
{
    std::string safe = printable(text);
    if (!usesColour())
        return safe;
    std::string drawn;
    std::string_view rest = safe;
    for (std::size_t close = 0; (close = rest.find(markClose)) != std::string_view::npos;) {
        close += markClose.size();
        const std::size_t open = std::min(rest.find(markOpen), close);
        drawn += fmt::format("{}\x1b[7m{}\x1b[27m", rest.substr(0, open), rest.substr(open, close - open));
        rest.remove_prefix(close);
    }
    drawn += rest;
    return style.empty() ? drawn : fmt::format("\x1b[{}m{}\x1b[0m", style, drawn);
}

void writeLine(std::string_view line, std::FILE* stream = stdout)
{
    fmt::print(stream, "{}\n", line);
}

std::string_view toneStyle(Tone tone)
{
    return tone == Tone::Bad      ? redStyle
           : tone == Tone::Good   ? greenStyle
           : tone == Tone::Unsure ? yellowStyle
                                  : boldStyle;
}

} // namespace

std::string shown(Cell value)
{
    if (!value)
        return "NULL";
    return value->empty() || *value == "NULL" ? fmt::format("\"{}\"", *value) : marked(*value);
}

void printLine(std::string_view text)
{
    writeLine(styled(text));
}

void printHeading(std::string_view text)
{
    writeLine('\n' + styled(text, boldStyle));
}

void printBlock(std::string_view text, std::size_t indent)
{
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        writeLine(std::string(end == 0 ? 0 : indent, ' ') + styled(text.substr(0, end)));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

void printVerdict(const Verdict& verdict)
{
    writeLine(styled(verdict.headline, toneStyle(verdict.tone)));
    if (!verdict.explanation.empty())
        printLine(verdict.explanation);
}

void printFindings(std::span<const Finding> findings)
{
    constexpr std::size_t labelWidth = 10;
    for (const Finding& finding : findings) {
        const std::string_view style = finding.severity == Severity::Fault      ? redStyle
                                       : finding.severity == Severity::Possible ? yellowStyle
                                                                                : faintStyle;
        writeLine(fmt::format("{}{} {}",
                              styled(fmt::format("{:{}}", severityName(finding.severity), labelWidth), style),
                              styled(finding.summary), styled('[' + finding.cause + ']', faintStyle)));
        if (!finding.detail.empty())
            printLine(std::string(labelWidth, ' ') + finding.detail);
    }
}

std::string asciiJson(const Json& json)
{
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

void printJson(const Json& json)
{
    writeLine(asciiJson(json));
}

void printError(std::string_view sentence)
{
    std::fflush(stdout);
    writeLine("inquest-cli: " + printable(sentence), stderr);
}

Json findingsToJson(std::span<const Finding> findings)
{
    Json list = Json::array();
    for (const Finding& finding : findings) {
        list.push_back({{"cause", finding.cause},
                        {"severity", severityName(finding.severity)},
                        {"rows", finding.rows},
                        {"summary", finding.summary},
                        {"detail", finding.detail}});
    }
    return list;
}

TextTable::TextTable(std::vector<Heading> headings) : m_headings(std::move(headings)), m_widths(m_headings.size())
{
    std::vector<std::string> titles;
    titles.reserve(m_headings.size());
    for (const Heading& heading : m_headings)
        titles.push_back(heading.title);
    add(std::move(titles));
}

void TextTable::add(std::vector<std::string> cells)
{
    // One very long value must not pad every other row to its length.
    constexpr std::size_t widestColumn = 120;
    cells.resize(m_headings.size());
    for (std::size_t column = 0; column < cells.size(); ++column) {
        cells[column] = printable(cells[column]);
        m_widths[column] = std::max(m_widths[column], std::min(displayWidth(cells[column]), widestColumn));
    }
    m_rows.push_back(std::move(cells));
}

void TextTable::print() const
{
    for (const std::vector<std::string>& cells : m_rows) {
        std::string line;
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const std::size_t gap = m_widths[column] - std::min(displayWidth(cells[column]), m_widths[column]);
            const bool right = m_headings[column].align == Align::Right;
            line.append(right ? gap : 0, ' ').append(cells[column]).append((right ? 0 : gap) + 2, ' ');
        }
        line.erase(line.find_last_not_of(' ') + 1);
        writeLine(styled(line, &cells == &m_rows.front() ? faintStyle : std::string_view()));
    }
}

} // namespace inquest::cli
