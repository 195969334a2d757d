#include "app/cli/options.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/engines/plain_integer.h"

#include <fmt/format.h>

namespace inquest::cli {

std::optional<std::int64_t> numberOption(const Arguments& arguments, const std::string& name, std::int64_t least,
                                         std::int64_t most)
{
    if (!arguments.has(name))
        return std::nullopt;
    const std::optional<std::int64_t> number = plainInteger(arguments.required(name));
    if (!number || *number < least || *number > most)
        fail(fmt::format("{} takes a whole number from {}{}.", name, least,
                         most == std::numeric_limits<std::int64_t>::max() ? " up" : " to " + grouped(most)));
    return number;
}

Parameter keyFileParameter(std::string_view purpose)
{
    return {"--key-file", Parameter::Use::Optional,
            fmt::format("A file that holds the key{}; one final line break is ignored", purpose)};
}

SharedKey keyOption(const Arguments& arguments)
{
    return arguments.has("--key-file") ? readKeyFile(arguments.required("--key-file")) : nullptr;
}

std::pair<std::string, std::string> columnPair(const std::string& on)
{
    const std::size_t equals = on.find('=');
    std::pair names(on.substr(0, equals), equals == std::string::npos ? on : on.substr(equals + 1));
    if (names.first.empty() || names.second.empty())
        fail(fmt::format("--on {} lacks a column.", on), "Name one on each side of the equals sign.");
    return names;
}

} // namespace inquest::cli
