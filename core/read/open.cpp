#include "core/read/open.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/readers.h"

#include <fmt/format.h>

namespace inquest {

std::span<const ReadFormat> readFormats()
{
    static constexpr ReadFormat formats[] = {
        {"csv", "CSV, with any delimiter"},
        {"tsv", "Tab-separated, quoted as CSV"},
        {"unquoted", "Delimited, with no quotes or escapes"},
        {"hive", "Hive text file"},
        {"mysql-batch", "mysql --batch"},
        {"mysql-outfile", "MySQL INTO OUTFILE"},
        {"psql", "psql \\copy, text format"},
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
    return read::openDelimited(input, options, progress);
}

} // namespace inquest
