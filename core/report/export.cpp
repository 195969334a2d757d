#include "core/report/export.h"

#include "core/base/ascii.h"
#include "core/base/batches.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/open.h"
#include "core/report/export_writer.h"
#include "core/text/json_cell.h"
#include "core/text/utf8.h"

#include <fmt/format.h>

#include <cerrno>

namespace inquest {
namespace report {

PendingText::PendingText(const std::filesystem::path& target, PendingFile::Existing existing)
    : m_name(target.filename().string()), m_file(target, existing), m_stream(m_file.path(), std::ios::binary)
{
    check();
}

void PendingText::writeIfFull()
{
    if (m_text.size() >= std::size_t{256} << 10)
        write();
}

void PendingText::close()
{
    write();
    m_stream.close();
    check();
}

void PendingText::write()
{
    m_stream << m_text;
    check();
    m_text.clear();
}

void PendingText::check() const
{
    if (!m_stream)
        fail(fmt::format("{} could not be written: {}.", m_name, std::generic_category().message(errno)));
}

} // namespace report

namespace {

using report::PendingText;
using report::RowWriter;

class CsvWriter : public RowWriter {
public:
    CsvWriter(const std::filesystem::path& path, PendingFile::Existing existing, const std::vector<ColumnInfo>& columns)
        : m_out(path, existing)
    {
        // Quotes tell a reader that unusual names are names, and not data or a title.
        const bool plain = std::ranges::all_of(columns, [](const ColumnInfo& column) {
            const auto inWord = [](char c) { return isAsciiLetterOrDigit(c) || c == '_' || c == '.'; };
            return !column.name.empty() && column.name.front() >= 'A' && std::ranges::all_of(column.name, inWord);
        });
        for (const ColumnInfo& column : columns) {
            appendField(column.name, !plain);
            m_out.text() += &column == &columns.back() ? '\n' : ',';
        }
    }

    void add(const Batch& batch, std::size_t row) override
    {
        for (const Column& column : batch) {
            if (!column.isNull(row))
                appendField(column.text(row), false);
            m_out.text() += &column == &batch.back() ? '\n' : ',';
        }
        m_out.writeIfFull();
    }

    std::vector<Finding> finish(const Progress&) override
    {
        m_out.close();
        m_out.file().commit();
        return {};
    }

private:
    void appendField(std::string_view text, bool quoted)
    {
        const auto flagSpecial = [](std::uint64_t word) {
            const std::uint64_t low = word & 0x7F7F7F7F7F7F7F7F;
            const auto is = [&](unsigned char c) { return bytesWithin(low, c, c); };
            return ~word & (bytesWithin(low, 0, ' ' - 1) | is(',') | is('"') | is(';') | is('|'));
        };
        std::string& out = m_out.text();
        if (!quoted && !text.empty() && text != "\\N" && text != "NULL" && !anyByteFlagged(text, flagSpecial)) {
            out += text;
            return;
        }
        out += '"';
        for (std::size_t quote = 0; (quote = text.find('"')) != std::string_view::npos; text.remove_prefix(quote + 1))
            out.append(text, 0, quote + 1) += '"';
        out.append(text) += '"';
    }

    PendingText m_out;
};

class JsonLinesWriter : public RowWriter {
public:
    JsonLinesWriter(const std::filesystem::path& path, PendingFile::Existing existing,
                    const std::vector<ColumnInfo>& columns)
        : m_out(path, existing)
    {
        UniqueNames names;
        for (const ColumnInfo& column : columns) {
            std::string key = m_keys.empty() ? "{" : ",";
            appendJsonCell(key, names.add(column.name), JsonSpelling::Exact);
            m_keys.push_back(key + ':');
        }
    }

    void add(const Batch& batch, std::size_t row) override
    {
        std::string& out = m_out.text();
        bool valid = true;
        for (std::size_t column = 0; column < batch.size(); ++column) {
            out += m_keys[column];
            valid = appendJsonCell(out, batch[column][row], JsonSpelling::Exact) && valid;
        }
        out += "}\n";
        m_invalidRows += !valid;
        m_out.writeIfFull();
    }

    std::vector<Finding> finish(const Progress&) override
    {
        m_out.close();
        m_out.file().commit();
        if (m_invalidRows == 0)
            return {};
        return {{"invalid-encoding", Severity::Note, m_invalidRows,
                 fmt::format("In {}, bytes that are not UTF-8 were written as \\udc80 to \\udcff.",
                             counted(m_invalidRows, "row")),
                 "Inquest reads them back as the same bytes, as Python's surrogateescape does."}};
    }

private:
    PendingText m_out;
    std::vector<std::string> m_keys;
    std::uint64_t m_invalidRows = 0;
};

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

std::unique_ptr<RowWriter> makeWriter(std::filesystem::path& path, PendingFile::Existing& existing,
                                      const std::vector<ColumnInfo>& columns)
{
    if (hasExtension(path, ".csv"))
        return std::make_unique<CsvWriter>(path, existing, columns);
    if (hasExtension(path, ".jsonl") || hasExtension(path, ".ndjson"))
        return std::make_unique<JsonLinesWriter>(path, existing, columns);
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
    std::unique_ptr<RowWriter> writer = makeWriter(result.path, existing, columns);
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
    PendingText out(path, existing);
    out.text() = bytes;
    out.close();
    out.file().commit();
}

} // namespace inquest
