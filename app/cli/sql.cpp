#include "app/cli/options.h"
#include "app/cli/terminal.h"
#include "core/base/batches.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/report/export.h"
#include "core/store/query.h"
#include "core/text/json_cell.h"

#include <fmt/format.h>

#include <iostream>

namespace inquest::cli {
namespace {

constexpr std::size_t rowsForPeople = 10'000;

void printResultAsJson(Query& query)
{
    Json names = Json::array();
    for (const ColumnInfo& column : query.columns())
        names.push_back(column.name);

    // A long result goes out as it comes. Any other is printed whole, or not at all if the query fails.
    std::size_t heldBytes = std::size_t{32} << 20;
    std::string text = fmt::format(R"({{"columns":{},"rows":[)", asciiJson(names));
    std::string_view separator;
    const auto take = [&](const Batch& batch) {
        for (std::size_t row = 0; row < batch.front().size(); ++row) {
            text += std::exchange(separator, ",");
            for (const Column& column : batch) {
                text += &column == &batch.front() ? '[' : ',';
                appendJsonCell(text, column[row], JsonSpelling::Ascii);
            }
            text += ']';
        }
        if (text.size() > heldBytes) {
            fmt::print("{}", text);
            text.clear();
            heldBytes = 0;
        }
    };
    scanAhead(query, take, {});
    fmt::print("{}]}}\n", text);
}

void printResult(Query& query)
{
    const Query::Page page = query.page(0, rowsForPeople, {});
    std::vector<TextTable::Heading> headings;
    for (const ColumnInfo& column : query.columns())
        headings.push_back({column.name});
    TextTable table(headings);
    const std::size_t rows = page.cells.front().size();
    for (std::size_t row = 0; row < rows; ++row) {
        std::vector<std::string> cells;
        for (const Column& column : page.cells)
            cells.push_back(shown(column[row]));
        table.add(std::move(cells));
    }
    table.print();
    printLine(page.hasMore ? fmt::format("The first {}; --json and --output give them all.", counted(rows, "row"))
                           : counted(rows, "row"));
}

void printWritten(const Arguments& arguments, const char* kind, const std::string& name, std::uint64_t rows,
                  const std::vector<Finding>& notices)
{
    if (arguments.has("--json"))
        return printJson({{kind, name}, {"row_count", rows}, {"notices", findingsToJson(notices)}});
    printLine(fmt::format("Wrote {} to the {} {}.", counted(rows, "row"), kind, name));
    printFindings(notices);
}

Exit runSql(const Arguments& arguments)
{
    const std::optional<std::string> table = arguments.optional("--keep");
    const std::optional<std::string> output = arguments.optional("--output");
    if (table && output)
        fail("--keep and --output cannot both be given.");
    std::string sql = arguments.required("QUERY");
    if (sql == "-")
        sql.assign(std::istreambuf_iterator<char>(std::cin), {});

    const auto file =
        CaseFile::open(arguments.required("CASE"), table ? CaseFile::Access::Shared : CaseFile::Access::Read);
    Query query(*file, sql, keyOption(arguments));
    if (table) {
        const TableInfo kept = file->addTable(query, query.asTable(*table));
        printWritten(arguments, "table", kept.name, kept.rows, kept.notices);
    } else if (output) {
        using enum PendingFile::Existing;
        const ExportResult written = exportRows(query, *output, arguments.has("--replace") ? Replace : Keep, {});
        printWritten(arguments, "file", written.path.string(), written.rows, written.notices);
    } else if (arguments.has("--json")) {
        printResultAsJson(query);
    } else {
        printResult(query);
    }
    return Exit::Healthy;
}

const Registration
    sqlCommand({"sql",
                "Query the tables of a case, by SQLite's rules",
                {{"CASE", Parameter::Use::Required, "The case file"},
                 {"QUERY", Parameter::Use::Required, "One SELECT, or - to read it from standard input"},
                 {"--keep", Parameter::Use::Optional, "Keep the result in the case, as a table of this name"},
                 {"--output", Parameter::Use::Optional, "Write the result to this .xlsx, .csv or .jsonl file"},
                 {"--replace", Parameter::Use::Flag, "Replace the file of --output if there is one"},
                 keyFileParameter(" for encrypt() and decrypt()")},
                runSql});

} // namespace
} // namespace inquest::cli
