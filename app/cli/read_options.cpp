#include "app/cli/read_options.h"

#include "app/cli/options.h"
#include "core/base/problem.h"
#include "core/base/words.h"

#include <fmt/format.h>

namespace inquest::cli {
namespace {

char delimiterNamed(const std::string& name)
{
    if (name == "tab" || name == "\\t")
        return '\t';
    if (name == "0x01")
        return '\x01';
    if (name.size() != 1)
        fail(fmt::format("--delimiter takes one ASCII character, tab or 0x01, not '{}'.", name));
    return name.front();
}

} // namespace

std::vector<Parameter> withReadOptions(std::vector<Parameter> parameters)
{
    using Use = Parameter::Use;
    std::vector<std::string> formats;
    for (const ReadFormat& format : readFormats())
        formats.emplace_back(format.name);
    parameters.insert(parameters.end(),
                      {{"--format", Use::Optional, listed(formats, "or") + " (default: decided from the file)"},
                       {"--encoding", Use::Optional, "Such as GB18030 or Windows-1252 (default: UTF-8)"},
                       {"--delimiter", Use::Optional, "The character between cells, tab or 0x01"},
                       {"--header", Use::Flag, "The first row holds the names of the columns"},
                       {"--no-header", Use::Flag, "The first row is data"},
                       {"--skip", Use::Optional, "Rows to pass over at the top"},
                       {"--sheet", Use::Optional, "A workbook's sheet, or a database's table"}});
    return parameters;
}

ReadOptions readOptions(const Arguments& arguments)
{
    ReadOptions options{.format = arguments.optional("--format").value_or(""),
                        .encoding = arguments.optional("--encoding").value_or(""),
                        .part = arguments.optional("--sheet").value_or("")};
    if (arguments.has("--header") && arguments.has("--no-header"))
        fail("--header and --no-header cannot both be given.");
    if (arguments.has("--header") || arguments.has("--no-header"))
        options.header = arguments.has("--header");
    if (arguments.has("--delimiter"))
        options.delimiter = delimiterNamed(arguments.required("--delimiter"));
    if (const std::optional<std::int64_t> rows = numberOption(arguments, "--skip", 0))
        options.titleRows = *rows;
    return options;
}

} // namespace inquest::cli
