#include "core/cipher/scan_verdict.h"

#include "core/base/words.h"
#include "core/cipher/encoders.h"
#include "core/text/reveal.h"

#include <fmt/format.h>

#include <algorithm>

namespace inquest {
namespace {

std::string wrappingSentence(const ColumnScan& column)
{
    if (column.shape.kind != ColumnShape::Kind::Base64)
        return {};
    std::string text;
    if (const std::vector<std::string> encoders = encodersWriting(column.brokenValues); !encoders.empty()) {
        const Mark mark = std::ranges::find_if(column.marks, [](const MarkCount& count) {
                              return count.mark.code == Mark::crLf || count.mark.code == '\n';
                          })->mark;
        text = fmt::format(" {} {} is what {} write{}.", mark.position == Position::End ? "A closing" : "Wrapping with",
                           mark.code == Mark::crLf ? "CR LF" : "LF", listed(encoders), encoders.size() == 1 ? "s" : "");
    }
    if (std::ranges::count(column.characters, U'\t', &CharacterCount::code) > 0)
        text += " No known encoder writes a tab.";
    return text;
}

std::string valuesOf(std::uint64_t count, std::uint64_t all)
{
    return fmt::format("{} of {}", grouped(count), counted(all, "value"));
}

void addColumnFindings(std::vector<Finding>& findings, const TableScan& scan, const ColumnScan& column, bool named)
{
    const std::string place = named ? " in " + marked(column.name) : "";
    if (column.redisDumps > 0) {
        findings.push_back(
            {"redis-dump", Severity::Fault, column.redisDumps,
             fmt::format("{}{} {} not data but {}", counted(column.redisDumps, "row"), place,
                         column.redisDumps == 1 ? "is" : "are", column.redisDescription),
             "A dump file probably lies among the table's files. It matches nothing, and does no harm to "
             "the other rows."});
    }
    if (column.affectedRows > column.redisDumps) {
        const std::string why =
            column.shape.isEncoded()
                ? fmt::format("They are no part of the {}: they came after any encryption, so no key "
                              "is needed to remove them.",
                              column.shape.description())
                : "A join compares them like any other character, so these values do not match their "
                  "clean twins.";
        findings.push_back(
            {"invisible-character", Severity::Fault, column.affectedRows,
             fmt::format("{}{} {} characters that you cannot see", valuesOf(column.affectedRows, scan.rows), place,
                         column.affectedRows == 1 ? "carries" : "carry"),
             why + wrappingSentence(column)});
    }
    if (const std::uint64_t others = column.misfits - column.redisDumps; others > 0) {
        findings.push_back({"shape-misfit", Severity::Note, others,
                            fmt::format("{}{} {} not fit the column's shape", valuesOf(others, scan.rows), place,
                                        others == 1 ? "does" : "do"),
                            fmt::format("The others are {}.", column.shape.description())});
    }
}

Finding phantomPatternFinding(const TableScan& scan)
{
    const std::uint64_t filled = scan.rows - scan.blankRows;
    const bool every = scan.blankRowsAfterFilled + 1 >= filled;
    return {"phantom-rows", Severity::Fault, scan.blankRows,
            every ? fmt::format("Every other row is empty: {} of {}", grouped(scan.blankRows), grouped(scan.rows))
                  : fmt::format("{} of {} are followed by an empty one", grouped(scan.blankRowsAfterFilled),
                                counted(filled, "row")),
            "This is what a line break at the end of the last column leaves once Hive has written the rows as text and "
            "read them back. The break itself is gone, so look at the values before they are written."};
}

} // namespace

void sortByGravity(std::vector<Finding>& findings)
{
    std::ranges::stable_sort(findings, [](const Finding& a, const Finding& b) {
        return a.severity != b.severity ? a.severity < b.severity : a.rows > b.rows;
    });
}

Verdict phantomVerdict(const TableScan& scan)
{
    if (scan.phantomRows() == 0)
        return {Tone::Good, "Saved in a Hive text table, it would gain no phantom rows",
                "No value has a line break that ends a row early."};
    return {
        Tone::Bad,
        fmt::format("Saved in a Hive text table, {} would read back as {}", counted(scan.rows, "row"),
                    grouped(scan.rows + scan.phantomRows())),
        "Hive ends a row at every CR, LF or CR LF. A closing line break leaves an empty row behind it, and any other "
        "moves what follows to a new row. The break itself is lost: the evidence goes as the symptom appears."};
}

ScanSummary summariseScan(const TableScan& scan, std::optional<std::size_t> column)
{
    ScanSummary summary;
    std::vector<Finding>& findings = summary.findings;
    if (scan.hasPhantomPattern())
        findings.push_back(phantomPatternFinding(scan));
    const std::span<const ColumnScan> all = scan.columns;
    for (const ColumnScan& each : column ? all.subspan(*column, 1) : all)
        addColumnFindings(findings, scan, each, !column);
    if ((!column || all[*column].lineBreaks > 0) && scan.phantomRows() > 0) {
        const Verdict split = phantomVerdict(scan);
        findings.push_back({"would-split-rows", Severity::Note, scan.phantomRows(), split.headline, split.explanation});
    }
    sortByGravity(findings);

    const std::string subject = marked(column ? scan.name + '.' + all[*column].name : scan.name);
    if (!findings.empty() && findings[0].severity == Severity::Fault) {
        summary.verdict = {Tone::Bad, findings[0].summary, findings[0].detail};
    } else {
        summary.verdict = {Tone::Good, fmt::format("No invisible characters in {}", subject),
                           findings.empty() ? fmt::format("Checked {}.", counted(scan.rows, "row"))
                                            : findings[0].summary + ". " + findings[0].detail};
    }
    for (Finding& finding : findings)
        finding.summary += '.';
    return summary;
}

} // namespace inquest
