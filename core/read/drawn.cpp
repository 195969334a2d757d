// Result tables as clients draw them: boxed by mysql, beeline and Spark's show(), or ruled by psql and Trino.

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/drawn_lines.h"
#include "core/read/lane.h"
#include "core/read/layout.h"
#include "core/read/readers.h"

#include <fmt/format.h>
#include <re2/re2.h>

namespace inquest::read {
namespace {

class DrawnTable : public FileTable {
public:
    DrawnTable(const Input& input, const ReadOptions& options, const Progress& progress) : FileTable(input.name)
    {
        m_decisions = {"result-table", encodingOf(input, options.encoding)};
        std::string text = readDrawnText(input, options.encoding, progress);
        m_lines = linesOf(text);
        const std::optional<Frame> frame = findFrame(m_lines);
        if (!frame)
            fail(fmt::format("{} has no line of column names with a rule below it.", name()),
                 "Copy the whole result, with its header.");
        m_frame = *frame;
        // A web page keeps its columns in line this way.
        if (m_lines[m_frame.header].find("\u00A0") != std::string_view::npos) {
            RE2::GlobalReplace(&text, RE2("\u00A0", RE2::Latin1), " ");
            m_lines = linesOf(text);
            note("format", "The padding is made of no-break spaces, so every one of them was read as a space.");
            m_frame = findFrame(m_lines).value_or(m_frame);
        }
        // Where the rule ends in LF alone, a CR is part of a cell.
        if (m_lines[m_frame.header + 1].ends_with('\r')) {
            for (std::string_view& line : m_lines)
                line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        }
        readHeader();
        const std::size_t end = m_frame.boxed ? readBoxedRows(progress) : readRuledRows(progress);
        describe(std::span(m_lines).subspan(std::min(end, m_lines.size())));
        m_lines = {};
        m_table.emplace(name(), columns(), std::move(m_cells));
        checkEncoding(input);
    }

private:
    static std::string_view insideBox(std::string_view row)
    {
        row = bareLine(row);
        return row.substr(1, row.size() - 2);
    }

    void readHeader()
    {
        const std::string_view line = m_lines[m_frame.header];
        const std::vector<std::string_view> names = splitAt(m_frame.boxed ? insideBox(line) : line, '|');
        const auto hasMargins = [](std::string_view cell) { return cell.starts_with(' ') && cell.ends_with(' '); };
        m_markdown = bareLine(m_lines[m_frame.header + 1]).starts_with('|');
        m_spark = m_frame.boxed && !m_markdown && !std::ranges::all_of(names, hasMargins);

        // beeline puts the table's name before each column's.
        std::string_view prefix = bareLine(names.front());
        prefix = prefix.substr(0, prefix.find('.') + 1);
        if (!std::ranges::all_of(names, [&](std::string_view cell) { return bareLine(cell).starts_with(prefix); }))
            prefix = {};
        for (const std::string_view cell : names) {
            addColumn(std::string(bareLine(cell).substr(prefix.size())));
            m_widths.push_back(cellsWide(cell));
        }
        m_cells.resize(names.size());
        m_leftAligned = std::ranges::any_of(names, [](std::string_view cell) { return cell.ends_with(' '); });
        m_rightAligned = std::ranges::any_of(names, [](std::string_view cell) { return cell.starts_with(' '); });
    }

    [[nodiscard]] std::string_view unpadded(std::string_view cell) const
    {
        if (m_spark)
            return m_leftAligned    ? withoutEnd(cell)
                   : m_rightAligned ? withoutStart(cell)
                                    : withoutStart(withoutEnd(cell));
        // Numbers stand on the right and text on the left, so the spaces before a text are its own.
        const std::string_view bare = withoutStart(withoutEnd(cell));
        const std::string_view text = withoutEnd(cell.substr(cell.starts_with(' ') ? 1 : 0));
        if (text.size() == bare.size() || m_markdown || bare == "NULL")
            return bare;
        return looksLikeValue(bare) && !cell.ends_with("  ") ? bare : text;
    }

    /// psql and Spark spell out CR and the like but leave a backslash alone, so only the end of a cell is safe to undo.
    /// Valid until the next call.
    std::string_view withEndsUnescaped(std::string_view cell, std::string_view letters)
    {
        std::size_t plain = cell.size();
        while (plain >= 2 && cell[plain - 2] == '\\' && letters.find(cell[plain - 1]) != std::string_view::npos)
            plain -= 2;
        if (plain == cell.size())
            return cell;
        m_unescaped = true;
        m_scratch = cell.substr(0, plain);
        for (std::size_t at = plain + 1; at < cell.size(); at += 2)
            m_scratch += cell[at] == 'r' ? '\r' : cell[at] == 'n' ? '\n' : '\t';
        return m_scratch;
    }

    [[noreturn]] void refuseRow(std::size_t line) const
    {
        fail(fmt::format("{}, line {}: this row does not have the {} of the header.", name(), line + 1,
                         counted(m_widths.size(), "cell")),
             "Copy the whole result, from a window wide enough that no line wraps.");
    }

    /// These two return the line after the table.
    std::size_t readBoxedRows(const Progress& progress)
    {
        std::string row;
        std::size_t line = m_frame.header + 2;
        for (; line < m_lines.size(); ++line) {
            progress.check();
            if (isRule(m_lines[line])) {
                // beeline repeats the header every hundred rows.
                if (line + 2 < m_lines.size() && m_lines[line + 1] == m_lines[m_frame.header])
                    line += 2;
                else if (line + 1 == m_lines.size() || !bareLine(m_lines[line + 1]).starts_with('|'))
                    return line + 1;
                continue;
            }
            if (!bareLine(m_lines[line]).starts_with('|'))
                break;
            joinBoxedRow(line, row);
            const std::vector<std::string_view> cells = splitRow(insideBox(row), m_widths);
            for (std::size_t column = 0; column < cells.size(); ++column) {
                const std::string_view cell = unpadded(cells[column]);
                if (cell == "NULL" || (m_spark && cell == "null"))
                    m_cells[column].appendNull();
                else
                    m_cells[column].appendText(withEndsUnescaped(cell, m_spark ? "rnt" : ""));
                m_shortened += m_spark && cell.ends_with("...");
            }
        }
        return line;
    }

    /// A line break in a cell breaks the box. Moves `line` to the row's last.
    void joinBoxedRow(std::size_t& line, std::string& row) const
    {
        const std::size_t first = line;
        row.clear();
        for (std::size_t bars = 0;; row += '\n', ++line) {
            if (line == m_lines.size() || (line > first && isRule(m_lines[line])))
                refuseRow(first);
            row += m_lines[line];
            bars += countByte(m_lines[line], '|');
            if (bars > m_widths.size() && bareLine(m_lines[line]).ends_with('|'))
                return;
        }
    }

    std::size_t readRuledRows(const Progress& progress)
    {
        std::vector<std::string> row(m_widths.size());
        std::vector<bool> continued(m_widths.size());
        // Trino writes NULL as a word; psql leaves it empty.
        const bool nullWord = std::ranges::any_of(m_lines, [](std::string_view line) {
            return line.find("NULL") != std::string_view::npos &&
                   std::ranges::any_of(splitAt(line, '|'), [](auto cell) { return bareLine(cell) == "NULL"; });
        });
        std::size_t line = m_frame.header + 2;
        for (; line < m_lines.size() && !m_lines[line].empty() && !isRowCount(m_lines[line]); ++line) {
            progress.check();
            const std::vector<std::string_view> cells = splitRow(m_lines[line], m_widths);
            if (cells.size() < m_widths.size())
                refuseRow(line);
            for (std::size_t column = 0; column < cells.size(); ++column) {
                std::string_view cell = cells[column];
                // The + that marks a line break stands in the margin, where no text reaches.
                continued[column] =
                    cell.ends_with('+') && (column + 1 < cells.size() || cellsWide(cell) >= m_widths[column]);
                cell.remove_suffix(continued[column] ? 1 : 0);
                row[column].append(withEndsUnescaped(unpadded(cell), "r")).append(continued[column] ? "\n" : "");
            }
            if (std::ranges::count(continued, true) > 0 && line + 1 < m_lines.size())
                continue;
            for (std::size_t column = 0; column < row.size(); ++column) {
                m_cells[column].append(row[column] == (nullWord ? "NULL" : "") ? Cell() : Cell(row[column]));
                row[column].clear();
            }
        }
        return line;
    }

    void describe(std::span<const std::string_view> after)
    {
        note("padding", "Read as a drawn result table, whose padding hides spaces at the end of a cell.",
             "NULL cannot be told from text that is shown the same way. To keep every byte, export a file instead.");
        if (m_unescaped)
            note("format", "\\r, \\n or \\t at the end of a cell was read as the character that it stands for.");
        if (m_shortened > 0)
            m_doubts.push_back({"shortened-cells", Severity::Possible, 0,
                                fmt::format("show() seems to have cut {} short.", counted(m_shortened, "cell")),
                                "Call it with truncate=False."});
        if (!after.empty() && after.front().starts_with("only showing top"))
            m_doubts.push_back({"missing-rows", Severity::Possible, 0, "show() printed only the first rows.",
                                "Give it a larger number of rows, or export a file."});
        static const RE2 footer(R"( *\(?([\d,]+) rows?(?:\)| in set| selected).*)", RE2::Latin1);
        const std::size_t rows = m_cells.front().size();
        if (std::string told; !after.empty() && RE2::FullMatch(std::string(after.front()), footer, &told) &&
                              told != std::to_string(rows) && told != grouped(rows))
            m_doubts.push_back({"missing-rows", Severity::Possible, 0,
                                fmt::format("The client counted {} rows, but the table shows {}.", told, grouped(rows)),
                                "Copy the whole result, or export a file."});
        if (std::ranges::any_of(after, [](std::string_view line) { return line.find('|') != std::string_view::npos; }))
            m_doubts.push_back({"missing-rows", Severity::Possible, 0,
                                "More rows or another table follow the first table, and were not loaded.",
                                "Paste one table at a time."});
    }

    std::vector<Finding> readRows(std::span<const std::size_t> wanted, const BatchTaker& take,
                                  const Progress& progress) override
    {
        if (m_table->cells().front().size() > 0)
            m_table->scan(wanted, take, progress);
        return m_doubts;
    }

    std::vector<std::string_view> m_lines; ///< Only during construction.
    std::string m_scratch;
    Frame m_frame{};
    std::vector<std::size_t> m_widths;
    bool m_spark = false;
    bool m_markdown = false;
    bool m_leftAligned = false;
    bool m_rightAligned = false;
    bool m_unescaped = false;
    std::uint64_t m_shortened = 0;
    std::vector<Finding> m_doubts;
    Batch m_cells; ///< Only during construction.
    std::optional<MemoryTable> m_table;
};

} // namespace

std::unique_ptr<FileTable> openDrawn(const Input& input, const ReadOptions& options, const Progress& progress)
{
    return std::make_unique<DrawnTable>(input, options, progress);
}

} // namespace inquest::read
