#include "app/cli/read_options.h"
#include "app/cli/terminal.h"
#include "core/base/words.h"
#include "core/cipher/scan_verdict.h"
#include "core/store/table_argument.h"
#include "core/text/reveal.h"

namespace inquest::cli {
namespace {

Json columnScanToJson(const ColumnScan& column)
{
    Json characters = Json::array();
    for (const CharacterCount& count : column.characters) {
        characters.push_back({{"code", codeText(count.code)},
                              {"abbreviation", abbreviation(count.code)},
                              {"name", characterName(count.code)},
                              {"rows", count.rows}});
    }
    Json positions = Json::array();
    for (const MarkCount& count : column.marks)
        positions.push_back(
            {{"name", count.mark.name()}, {"position", positionName(count.mark.position)}, {"rows", count.rows}});
    return {{"name", column.name},           {"affected_rows", column.affectedRows},
            {"characters", characters},      {"positions", positions},
            {"null_rows", column.nulls},     {"empty_rows", column.empties},
            {"misfit_rows", column.misfits}, {"shape", column.shape.description()}};
}

void printMarks(const TableScan& scan)
{
    TextTable table({{"Column"}, {"Character"}, {"Name"}, {"Rows", TextTable::Align::Right}});
    bool any = false;
    for (const ColumnScan& column : scan.columns) {
        for (const MarkCount& count : column.marks)
            table.add({shown(column.name), count.mark.text(), count.mark.name(), grouped(count.rows)});
        any = any || !column.marks.empty();
    }
    if (any) {
        printLine();
        table.print();
    }
}

Exit runScan(const Arguments& arguments)
{
    const std::unique_ptr<RowSource> source = openTableArgument(arguments.required("TABLE"), readOptions(arguments));
    std::vector<std::size_t> wanted;
    if (const std::optional<std::string> column = arguments.optional("--column"))
        wanted.push_back(findColumn(*source, *column));
    const TableScan scan = scanTable(*source, wanted, {});
    const ScanSummary summary = summariseScan(scan, wanted.empty() ? std::nullopt : std::optional<std::size_t>(0));
    const bool healthy = summary.verdict.tone == Tone::Good;

    if (arguments.has("--json")) {
        Json columns = Json::array();
        for (const ColumnScan& column : scan.columns)
            columns.push_back(columnScanToJson(column));
        printJson({{"summary", summary.verdict.headline},
                   {"rows", scan.rows},
                   {"columns", columns},
                   {"findings", findingsToJson(summary.findings)},
                   {"notices", findingsToJson(source->notices())}});
    } else {
        printVerdict(summary.verdict);
        printMarks(scan);
        // The verdict has told the first.
        std::vector<Finding> others(summary.findings.begin() + (summary.findings.empty() ? 0 : 1),
                                    summary.findings.end());
        std::ranges::copy(source->notices(), std::back_inserter(others));
        if (!others.empty())
            printLine();
        printFindings(others);
    }
    return healthy ? Exit::Healthy : Exit::NotHealthy;
}

const Registration scanCommand({"scan", "Count the invisible characters in a table, and flag rows that do not belong",
                                withReadOptions({{"TABLE", Parameter::Use::Required, "A file, or CASE:TABLE"},
                                                 {"--column", Parameter::Use::Optional, "Only this column"}}),
                                runScan});

} // namespace
} // namespace inquest::cli
