#include "core/read/open.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/limits.h"
#include "core/read/readers.h"

#include <fmt/format.h>

namespace inquest {
namespace {

std::string formatNamed(const std::string& name)
{
    if (equalIgnoringCase(name, "jsonl") || equalIgnoringCase(name, "ndjson"))
        return "json";
    std::vector<std::string> names;
    for (const ReadFormat& format : readFormats()) {
        names.emplace_back(format.name);
        if (equalIgnoringCase(name, format.name))
            return names.back();
    }
    fail(fmt::format("'{}' is not the name of a format.", name), fmt::format("The formats are {}.", listed(names)));
}

read::Opener* openerOf(std::string_view format)
{
    static constexpr std::pair<std::string_view, read::Opener*> openers[] = {
        {"result-table", read::openDrawn}, {"json", read::openJson},       {"xlsx", read::openWorkbook},
        {"sqlite", read::openDatabase},    {"parquet", read::openParquet}, {"orc", read::openOrc},
    };
    const auto found = std::ranges::find(openers, format, [](const auto& opener) { return opener.first; });
    return found == std::end(openers) ? read::openDelimited : found->second;
}

/// Rows that were copied from a chat or a ticket stand between two lines of ```.
Input withoutFence(const Input& input)
{
    constexpr std::string_view fence = "```";
    if (openBytes(input)->readUpTo(fence.size()) != fence)
        return input;
    const std::string text = openBytes(input)->readAll(input.name);
    const std::size_t first = text.find('\n');
    const std::size_t last = text.rfind("\n```");
    if (last == std::string::npos || text.find_first_not_of("` \r\n", last) != std::string::npos)
        return input;
    return Input::pasted(input.name, text.substr(first + 1, last - first));
}

} // namespace

void read::requirePlainFile(const Input& input, std::string_view kind)
{
    if (input.bytes || isGzip(input))
        fail(fmt::format("{} is {}, which is read only from a file of its own.", input.name, kind),
             "Save or unpack it first.");
}

std::span<const ReadFormat> readFormats()
{
    static constexpr ReadFormat formats[] = {
        {"csv", "any delimiter, with quotes"},
        {"tsv", "tabs, with quotes"},
        {"unquoted", "no quotes or escapes"},
        {"hive", "Hive text file"},
        {"mysql-batch", "mysql --batch"},
        {"mysql-outfile", "INTO OUTFILE"},
        {"psql", "\\copy, text format"},
        {"result-table", "drawn by a client"},
        {"json", "lines or an array"},
        {"xlsx", "Excel workbook"},
        {"sqlite", "SQLite database"},
        {"parquet", "Apache Parquet"},
        {"orc", "Apache ORC"},
    };
    return formats;
}

std::unique_ptr<FileTable> openTable(const std::filesystem::path& path, const ReadOptions& options,
                                     const Progress& progress)
{
    return openTable(Input::file(path), options, progress);
}

std::unique_ptr<FileTable> openTable(const Input& input, const ReadOptions& options, const Progress& progress)
{
    ReadOptions settled = options;
    if (!options.format.empty())
        settled.format = formatNamed(options.format);
    if (options.delimiter && std::string_view("\"\r\n\\").find(*options.delimiter) != std::string_view::npos)
        fail("A quote, a backslash or a line break cannot be the delimiter.");
    if (input.isFolder())
        return read::openFolder(input, settled, progress);
    checkUnpacking(input);
    const Input bare = withoutFence(input);
    if (settled.format.empty())
        settled.format = read::recogniseFormat(bare, options.encoding);
    return openerOf(settled.format)(bare, settled, progress);
}

} // namespace inquest
