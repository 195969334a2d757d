#include "core/read/preview.h"

#include "core/base/words.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>

#include <set>

namespace inquest {
namespace {

constexpr std::size_t previewBytes = std::size_t{8} << 20;

/// Ends a scan early.
struct SeenEnough {};

void readInto(Preview& preview, PreviewExtent extent, const Progress& progress)
{
    std::uint64_t rows = 0;
    std::size_t bytes = 0;
    const auto keep = [&](const Batch& batch) {
        if (extent == PreviewExtent::FirstRows && rows > preview.firstRows.size())
            throw SeenEnough();
        rows += batch.front().size();
        for (std::size_t row = 0;
             row < batch.front().size() && preview.firstRows.size() < previewRows && bytes < previewBytes; ++row) {
            std::vector<OwnedCell>& cells = preview.firstRows.emplace_back();
            for (const Column& column : batch) {
                cells.emplace_back(column[row]);
                bytes += sizeof(OwnedCell) + column.text(row).size();
            }
        }
    };
    try {
        preview.table->scan({}, keep, progress);
        preview.rows = rows;
    } catch (const SeenEnough&) {
        preview.rows.reset();
    }
}

Verdict verdictOnPreview(const Preview& preview, const ReadOptions& asked)
{
    if (preview.problem)
        return {Tone::Bad, "This cannot be loaded as it is", preview.problem->sentence()};
    const FileTable& table = *preview.table;
    const std::string columns = counted(table.columns().size(), "column");
    const std::string size = preview.rows ? fmt::format("{} and {}", counted(*preview.rows, "row"), columns)
                                          : columns + "; the rows are being counted";
    if (std::ranges::count(preview.notices, "invalid-encoding", &Finding::cause) > 0)
        return {Tone::Unsure, fmt::format("Some of this text is not {}", table.decisions().encoding),
                fmt::format("{}. Choose the encoding that makes the rows below readable, or load the bytes as they "
                            "are.",
                            size)};
    if (asked.part.empty() && table.parts().size() > 1)
        return {Tone::Neutral, fmt::format("This file holds {} tables", grouped(table.parts().size())),
                fmt::format("Choose one, or load them all. '{}' has {}.", table.decisions().part, size)};
    const bool doubtful = !preview.notices.empty() && preview.notices.front().severity != Severity::Note;
    return {doubtful ? Tone::Unsure : preview.rows ? Tone::Good : Tone::Neutral, size, {}};
}

} // namespace

Preview previewTable(const Input& input, const ReadOptions& options, PreviewExtent extent, const Progress& progress)
{
    Preview preview;
    const Result<void> done = attempt([&] {
        preview.table = openTable(input, options, progress.silent());
        readInto(preview, extent, progress);
    });
    if (!done)
        preview.problem = done.error();
    if (preview.table) {
        preview.notices = preview.table->notices();
        for (std::vector<OwnedCell>& row : preview.firstRows)
            row.resize(preview.table->columns().size());
        const std::string& encoding = preview.table->decisions().encoding;
        if (!options.encoding.empty() && !encoding.empty() && encoding != options.encoding)
            preview.notices.push_back({"byte-order-mark", Severity::Note, 0,
                                       fmt::format("The file's byte-order mark says that it is {}.", encoding)});
    }
    preview.verdict = verdictOnPreview(preview, options);
    return preview;
}

std::vector<EncodingChoice> encodingChoices()
{
    std::vector<EncodingChoice> choices{
        {"UTF-8", "Unicode"},
        {"UTF-16LE", "Unicode on Windows"},
        {"GB18030", "Chinese, also GBK"},
        {"Big5", "Traditional Chinese"},
        {"Shift_JIS", "Japanese"},
        {"windows-949", "Korean"},
        {"windows-1252", "Western European"},
        {"windows-1250", "Central European"},
        {"windows-1251", "Cyrillic"},
        {"windows-1253", "Greek"},
        {"windows-1254", "Turkish"},
        {"windows-1255", "Hebrew"},
        {"windows-1256", "Arabic"},
        {"windows-1257", "Baltic"},
        {"windows-1258", "Vietnamese"},
        {"windows-874", "Thai"},
    };
    std::set<std::string> others{"UTF-32LE", "UTF-32BE"};
    for (std::int32_t index = 0; index < ucnv_countAvailable(); ++index) {
        UErrorCode status = U_ZERO_ERROR;
        if (const char* name = ucnv_getStandardName(ucnv_getAvailableName(index), "MIME", &status))
            others.emplace(name);
    }
    for (const std::string& name : others) {
        if (std::ranges::count(choices, name, &EncodingChoice::name) == 0)
            choices.push_back({name});
    }
    return choices;
}

} // namespace inquest
