#include "core/report/export.h"

#include "core/base/batches.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/open.h"
#include "core/report/export_writer.h"

namespace inquest {
namespace {

bool hasExtension(const std::filesystem::path& path, std::string_view extension)
{
    return equalIgnoringCase(path.extension().string(), extension);
}

/// CSV has no way to say how it is read, and a few tables look like something else: one whose names are 1,5 and 2,5.
std::optional<Finding> checkReadsBack(const std::filesystem::path& csv)
{
    const Result<ReadOptions> decided = attempt([&] { return openTable(csv)->decisions(); });
    if (decided == ReadOptions{"csv", "UTF-8", true, ',', 0})
        return std::nullopt;
    return Finding{"needs-options", Severity::Note, 0, "These names or cells make the file look like another kind.",
                   "To load it back, give --format csv --delimiter , --header --skip 0, or the same in the preview."};
}

std::unique_ptr<report::RowWriter> makeWriter(std::filesystem::path& path, PendingFile::Existing& existing,
                                              const std::vector<ColumnInfo>& columns)
{
    if (hasExtension(path, ".csv"))
        return report::makeCsvWriter(path, existing, columns);
    if (hasExtension(path, ".jsonl") || hasExtension(path, ".ndjson"))
        return report::makeJsonLinesWriter(path, existing, columns);
    if (!hasExtension(path, ".xlsx")) {
        path += ".xlsx";
        existing = PendingFile::Existing::Keep;
    }
    return report::makeWorkbookWriter(path, existing, columns);
}

} // namespace

ExportResult exportRows(RowSource& source, const std::filesystem::path& path, PendingFile::Existing existing,
                        const Progress& progress)
{
    ExportResult result{path};
    const std::vector<ColumnInfo> columns = source.columns();
    std::unique_ptr<report::RowWriter> writer = makeWriter(result.path, existing, columns);
    const auto write = [&](const Batch& batch) {
        for (std::size_t row = 0; batch.size() == columns.size() && row < batch.front().size(); ++row) {
            if (++result.rows % 4096 == 0)
                progress.check();
            writer->add(batch, row);
        }
    };
    scanAhead(source, write, progress.part(0, 0.7));
    if (source.columns().size() > columns.size()) {
        // A ragged row added columns, which the header lacks.
        writer.reset();
        return exportRows(source, result.path, existing, progress);
    }
    progress.check();
    result.notices = writer->finish(progress.part(0.7, 1));
    if (const auto advice = hasExtension(result.path, ".csv") ? checkReadsBack(result.path) : std::nullopt)
        result.notices.push_back(*advice);
    return result;
}

void writeWholeFile(const std::filesystem::path& path, std::string_view bytes, PendingFile::Existing existing)
{
    report::PendingText out(path, existing);
    out.text() = bytes;
    out.commit();
}

} // namespace inquest
