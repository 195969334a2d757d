#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/samples/catalogue.h"

#include <fmt/format.h>

namespace inquest::cli {
namespace {

Exit runSample(const Arguments& arguments)
{
    const Sample& sample = findSample(arguments.required("NAME"));
    const auto file = CaseFile::create(arguments.required("CASE"));
    sample.fill(*file, {});
    Json tables = Json::array();
    for (const TableInfo& table : file->tables())
        tables.push_back({{"table", table.name}, {"rows", table.rows}});
    if (arguments.has("--json"))
        printJson({{"title", sample.title}, {"tables", tables}});
    else
        printLine(fmt::format("Wrote \"{}\" to {}.", sample.title, arguments.required("CASE")));
    return Exit::Healthy;
}

const Registration sampleCommand({"sample",
                                  "Write one of the sample cases to a new file",
                                  {{"NAME", Parameter::Use::Required, "questionnaires, friends or hospital"},
                                   {"CASE", Parameter::Use::Required, "The case file, NAME.inquest"}},
                                  runSample});

} // namespace
} // namespace inquest::cli
