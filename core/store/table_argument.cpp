#include "core/store/table_argument.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/store/case_file.h"

#include <fmt/format.h>

namespace inquest {
namespace {

std::unique_ptr<RowSource> openCaseTable(const std::string& path, const std::string& table)
{
    const auto file = CaseFile::open(path, CaseFile::Access::Read);
    if (!table.empty())
        return file->openTable(table);
    std::vector<std::string> names;
    for (const TableInfo& info : file->tables())
        names.push_back(info.name);
    if (names.empty())
        fail(fmt::format("{} has no tables.", path));
    if (names.size() > 1)
        fail(fmt::format("{} has the tables {}.", path, listed(names)),
             fmt::format("Name one, as in {}:{}.", path, names.front()));
    return file->openTable(names.front());
}

} // namespace

TableArgument splitTableArgument(const std::string& argument)
{
    // Either half may hold a colon, so the longest start that is a file wins.
    std::error_code ignored;
    if (!std::filesystem::exists(argument, ignored))
        for (std::size_t colon = argument.size();
             colon > 0 && (colon = argument.rfind(':', colon - 1)) != argument.npos;)
            if (std::filesystem::is_regular_file(argument.substr(0, colon), ignored))
                return {argument.substr(0, colon), argument.substr(colon + 1)};
    return {argument};
}

std::unique_ptr<RowSource> openTableArgument(const std::string& argument, const ReadOptions& options)
{
    const auto [file, part] = splitTableArgument(argument);
    ReadOptions withPart = options;
    if (!part.empty())
        withPart.part = part;
    if (isCaseFile(file))
        return openCaseTable(file, withPart.part);
    std::unique_ptr<FileTable> table = openTable(file, withPart);
    if (!part.empty() && table->parts().empty())
        fail(fmt::format("{} is not a case and holds only one table.", file), fmt::format("Leave out ':{}'.", part));
    return table;
}

} // namespace inquest
