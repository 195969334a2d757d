#include "app/cli/read_options.h"
#include "app/cli/target_case.h"
#include "app/cli/terminal.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/store/origin.h"
#include "core/store/table_argument.h"

#include <fmt/format.h>

namespace inquest::cli {
namespace {

Json loadedToJson(const TableInfo& table)
{
    Json columns = Json::array();
    for (const ColumnInfo& column : table.columns)
        columns.push_back(
            {{"name", column.name}, {"type", column.declaredType.empty() ? Json() : Json(column.declaredType)}});
    return {{"table", table.name},
            {"rows", table.rows},
            {"columns", columns},
            {"source", {{"name", table.origin.name}, {"bytes", table.origin.bytes}, {"sha256", table.origin.sha256}}},
            {"notices", findingsToJson(table.notices)}};
}

Exit runImport(const Arguments& arguments)
{
    const auto [file, part] = splitTableArgument(arguments.required("FILE"));
    if (isCaseFile(file))
        fail(fmt::format("{} is a case, not a file to load.", file),
             "The case comes first: inquest-cli import CASE FILE.");
    ReadOptions options = readOptions(arguments);
    if (!part.empty())
        options.part = part;
    const Input input = Input::file(file);
    const std::unique_ptr<FileTable> source = openTable(input, options);

    NewTable request = newTableFrom(input, *source);
    request.name = arguments.optional("--table").value_or(request.name);
    request.ifTaken = arguments.has("--replace") ? NewTable::IfTaken::Replace : NewTable::IfTaken::Fail;
    TableInfo table;
    changeCase(arguments.required("CASE"), [&](CaseFile& target) { table = target.addTable(*source, request); });

    if (arguments.has("--json")) {
        printJson(loadedToJson(table));
        return Exit::Healthy;
    }
    printLine(fmt::format("Loaded {} and {} into the table {}.", counted(table.rows, "row"),
                          counted(table.columns.size(), "column"), table.name));
    printLine(fmt::format("Source: {}, {}, SHA-256 {}", table.origin.name, counted(table.origin.bytes, "byte"),
                          table.origin.sha256));
    printFindings(table.notices);
    return Exit::Healthy;
}

const Registration
    importCommand({"import", "Load a file into a case, which is made if there is none",
                   withReadOptions({{"CASE", Parameter::Use::Required, "The case file, NAME.inquest"},
                                    {"FILE", Parameter::Use::Required, "A file, or a folder of part files"},
                                    {"--table", Parameter::Use::Optional, "The table's name (default: the file's)"},
                                    {"--replace", Parameter::Use::Flag, "Replace a table of that name"}}),
                   runImport});

} // namespace
} // namespace inquest::cli
