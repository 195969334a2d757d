#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/layout.h"
#include "core/read/limits.h"
#include "core/read/open.h"
#include "core/read/tally.h"
#include "core/text/utf8.h"

#include <fmt/format.h>

namespace inquest {
namespace {

constexpr const char* encodingAdvice = "The likely cause is another encoding, such as GB18030 or Windows-1252. Name it "
                                       "in the preview, or with --encoding.";

/// Cells that are valid together are valid each, unless one starts in the middle of a character.
bool holdsOnlyUtf8(const Column& column)
{
    if (isAscii(column.bytes()))
        return true;
    bool split = false;
    for (std::size_t row = 0; row < column.size(); ++row) {
        const std::string_view text = column.text(row);
        split |= !text.empty() && (text.front() & 0xC0) == 0x80;
    }
    return !split && isValidUtf8(column.bytes());
}

void tallyInvalidRows(const Batch& batch, std::uint64_t firstRow, read::Tally& tally)
{
    std::vector<const Column*> invalid;
    for (const Column& column : batch) {
        if (!holdsOnlyUtf8(column))
            invalid.push_back(&column);
    }
    for (std::size_t row = 0; !invalid.empty() && row < invalid.front()->size(); ++row) {
        if (!std::ranges::all_of(invalid, [&](const Column* column) { return isValidUtf8(column->text(row)); }))
            tally.add([&] { return firstRow + row + 1; });
    }
}

/// Whether the batch ends in a row such as `Total,,75`.
bool endsInTotal(const Batch& batch)
{
    constexpr std::string_view words[] = {"total",  "total:", "totals", "grand total", "sum",  "summe",
                                          "gesamt", "合计",   "总计",   "合計",        "Итого"};
    const std::size_t last = batch.front().size() - 1;
    const auto label = std::ranges::find_if(batch, [&](const Column& column) { return !column.text(last).empty(); });
    return label != batch.end() && std::ranges::any_of(words, [&](std::string_view word) {
               return equalIgnoringCase(label->text(last), word);
           });
}

bool isSpacedOut(const read::SampleRow& row)
{
    return row.size() > 1 && std::all_of(row.begin() + 1, row.end(),
                                         [](const OwnedCell& cell) { return !cell || cell->starts_with(' '); });
}

} // namespace

void FileTable::scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress)
{
    progress.check();
    std::uint64_t rows = 0;
    read::Tally invalid;
    bool total = false;
    const auto checkAndTake = [&](const Batch& batch) {
        if (!m_decisions.encoding.empty())
            tallyInvalidRows(batch, rows, invalid);
        rows += batch.front().size();
        if (rows > maxRows)
            fail(fmt::format("{} has more rows than the limit of {}.", m_name, grouped(maxRows)));
        total = m_decisions.header == true && endsInTotal(batch);
        take(batch);
    };
    m_scanNotices = readRows(wanted, checkAndTake, progress);
    if (invalid.count() > 0)
        m_scanNotices.push_back(
            {"invalid-encoding", Severity::Possible, invalid.count(),
             fmt::format("{} with bytes that are not valid {}, kept as they are: {}.", counted(invalid.count(), "row"),
                         m_decisions.encoding, invalid.places("row")),
             encodingAdvice});
    if (total)
        m_scanNotices.push_back({"total-row", Severity::Possible, 1, "The last row looks like a total, and was loaded.",
                                 "If it is not one of the table's rows, export them without it."});
    m_scannedInvalid = invalid.count() > 0;
}

std::vector<Finding> FileTable::notices() const
{
    std::vector<Finding> all = m_scanNotices;
    if (m_startsInvalid && !m_scannedInvalid)
        all.push_back({"invalid-encoding", Severity::Possible, 0,
                       fmt::format("Some bytes are not valid {}, and were kept as they are.", m_decisions.encoding),
                       encodingAdvice});
    all.insert(all.end(), m_decisionNotices.begin(), m_decisionNotices.end());
    if (!m_renamed.empty())
        all.push_back({"renamed-column", Severity::Note, 0,
                       fmt::format("Empty or repeated column names were replaced by {}.", listed(m_renamed))});
    std::ranges::stable_sort(all, {}, &Finding::severity);
    return all;
}

std::string FileTable::suggestedName() const
{
    if (m_parts.size() > 1 || m_decisions.format == "sqlite")
        return m_decisions.part;
    const std::filesystem::path name = m_name;
    return (name.extension() == ".gz" ? name.stem() : name).stem().string();
}

void FileTable::addColumn(std::string name, std::string declaredType)
{
    if (m_columns.size() == maxColumns)
        fail(fmt::format("{} has more columns than the limit of {}.", m_name, grouped(maxColumns)));
    const bool unnamed = name.empty();
    if (unnamed)
        name = fmt::format("column{}", m_columns.size() + 1);
    std::string unique = m_names.add(name);
    if (unnamed || unique != name)
        m_renamed.push_back(unique);
    m_columns.push_back({std::move(unique), std::move(declaredType)});
}

void FileTable::widenTo(std::size_t count)
{
    while (m_columns.size() < count)
        addColumn(fmt::format("column{}", m_columns.size() + 1));
}

void FileTable::note(std::string cause, std::string summary, std::string detail)
{
    m_decisionNotices.push_back({std::move(cause), Severity::Note, 0, std::move(summary), std::move(detail)});
}

std::size_t FileTable::choosePart(std::vector<std::string> parts, const std::string& asked, std::string_view noun)
{
    m_parts = std::move(parts);
    if (m_parts.empty())
        fail(fmt::format("{} holds no {} with rows.", m_name, noun));
    const auto chosen = asked.empty() ? m_parts.begin() : std::ranges::find(m_parts, asked);
    if (chosen == m_parts.end())
        fail(fmt::format("{} has no {} named '{}'.", m_name, noun, asked), fmt::format("It has {}.", listed(m_parts)));
    m_decisions.part = *chosen;
    if (asked.empty() && m_parts.size() > 1) {
        m_needsChoice = true;
        note("part", fmt::format("Read the {} '{}', one of {}.", noun, *chosen, m_parts.size()),
             fmt::format("The file has {}. Choose in the preview, or with --sheet.", listed(m_parts)));
    }
    return chosen - m_parts.begin();
}

void FileTable::checkEncoding(const Input& input)
{
    constexpr std::size_t checkedBytes = std::size_t{256} << 10;
    std::string start = openText(input, m_decisions.encoding)->readUpTo(checkedBytes);
    if (start.size() == checkedBytes)
        start.erase(start.find_last_of("\n\r,\t ") + 1);
    m_startsInvalid = !isValidUtf8(start);
    m_needsChoice = m_needsChoice || m_startsInvalid;
}

void FileTable::adoptLayout(std::span<const std::vector<OwnedCell>> rows, const ReadOptions& asked)
{
    const std::size_t titleRows = *m_decisions.titleRows;
    if (titleRows > 0 && !asked.titleRows)
        note("title", fmt::format("Passed over {} above the header.", counted(titleRows, "row")));
    rows = rows.subspan(titleRows);
    if (!*m_decisions.header) {
        const auto first = std::ranges::find_if(rows, [](const auto& row) { return row.size() > 1 || row[0]; });
        widenTo(first == rows.end() ? 1 : first->size());
        if (!asked.header)
            note("no-header", "The first row was read as data, so the columns are named column1 and so on.",
                 "If it holds their names, say so in the preview, or with --header.");
        return;
    }
    bool trimmed = false;
    for (const OwnedCell& cell : rows.front()) {
        std::string name = cell.value_or("");
        name.erase(name.find_last_not_of(' ') + 1).erase(0, name.find_first_not_of(' '));
        trimmed = trimmed || (cell && name != *cell);
        addColumn(std::move(name));
    }
    if (trimmed && std::ranges::all_of(rows, isSpacedOut))
        m_decisionNotices.push_back({"spaced-cells", Severity::Possible, 0,
                                     "A space follows each delimiter, and was kept as the start of the next cell.",
                                     "If the table has no such spaces, strip them with a key step."});
    else if (trimmed)
        note("renamed-column", "Spaces around the column names were left out. Cells keep theirs.");
    if (!asked.titleRows && read::startsWithNames(rows.subspan(1)))
        note("second-header", "The row below the header looks like names or units, and was read as data.",
             fmt::format("If the names are there, pass over {} in the preview, or with --skip {}.",
                         counted(titleRows + 1, "row"), titleRows + 1));
}

} // namespace inquest
