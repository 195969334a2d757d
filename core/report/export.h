#pragma once

#include "core/base/pending_file.h"
#include "core/base/rows.h"

namespace inquest {

struct ExportResult {
    std::filesystem::path path; ///< Where it went.
    std::uint64_t rows = 0;
    std::vector<Finding> notices; ///< What the format could not hold as it was. Show these.
};

/// Writes every row, whole or not at all. A name that ends in .csv, or in .jsonl or .ndjson, gets those formats, which
/// load back to the same bytes. Any other gets a workbook of text cells, which a spreadsheet neither rounds nor runs;
/// where .xlsx has to be added to the name, no file is replaced.
ExportResult exportRows(RowSource& source, const std::filesystem::path& path, PendingFile::Existing existing,
                        const Progress& progress);

/// Whole or not at all.
void writeWholeFile(const std::filesystem::path& path, std::string_view bytes, PendingFile::Existing existing);

} // namespace inquest
