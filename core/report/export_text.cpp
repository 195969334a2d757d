// CSV and JSON Lines, which load back to the same bytes.

#include "core/base/ascii.h"
#include "core/base/words.h"
#include "core/read/unique_names.h"
#include "core/report/export_writer.h"
#include "core/text/json_cell.h"
#include "core/text/utf8.h"

#include <fmt/format.h>

namespace inquest::report {
namespace {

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
        m_out.commit();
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
        m_out.commit();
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

} // namespace

std::unique_ptr<RowWriter> makeCsvWriter(const std::filesystem::path& path, PendingFile::Existing existing,
                                         const std::vector<ColumnInfo>& columns)
{
    return std::make_unique<CsvWriter>(path, existing, columns);
}

std::unique_ptr<RowWriter> makeJsonLinesWriter(const std::filesystem::path& path, PendingFile::Existing existing,
                                               const std::vector<ColumnInfo>& columns)
{
    return std::make_unique<JsonLinesWriter>(path, existing, columns);
}

} // namespace inquest::report
