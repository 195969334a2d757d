#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/engines/plain_integer.h"
#include "core/samples/mystery.h"
#include "core/store/story.h"

#include <fmt/format.h>

namespace inquest::cli {
namespace {

Sample sampleNamed(const std::string& name)
{
    const auto seed = static_cast<std::uint32_t>(plainInteger(name.substr(name.find('-') + 1)).value_or(0));
    return name == mysteryId(seed) ? mysteryCase(seed) : findSample(name);
}

Exit runSample(const Arguments& arguments)
{
    const Sample sample = sampleNamed(arguments.required("NAME"));
    const auto file = CaseFile::create(arguments.required("CASE"));
    sample.fill(*file, {});
    file->setSetting(sampleSetting, sample.id);
    file->setSetting(pageSetting, sample.page);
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
                                  {{"NAME", Parameter::Use::Required,
                                    "questionnaires, friends, hospital, or a mystery such as mystery-4711"},
                                   {"CASE", Parameter::Use::Required, "The case file, NAME.inquest"}},
                                  runSample});

} // namespace
} // namespace inquest::cli
