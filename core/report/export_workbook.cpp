#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/report/export_writer.h"
#include "core/text/hex.h"
#include "core/text/utf8.h"

#include <fmt/format.h>
#include <zip.h>

#include <deque>

namespace inquest::report {
namespace {

// Excel's limits. A sheet's rows include the header, and a cell is counted in UTF-16 units.
constexpr std::uint64_t sheetRows = 1'048'576;
constexpr std::size_t cellUnits = 32'767;

constexpr std::string_view xmlStart = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
constexpr std::string_view schemas = "http://schemas.openxmlformats.org";

/// Style 1 is Text, so that a cell stays text when it is edited; style 2 is the same in bold.
constexpr std::string_view workbookStyles =
    R"(<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>)"
    R"(<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
    R"(<fills count="2"><fill><patternFill patternType="none"/></fill>)"
    R"(<fill><patternFill patternType="gray125"/></fill></fills>)"
    R"(<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>)"
    R"(<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>)"
    R"(<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>)"
    R"(<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>)"
    R"(<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>)"
    R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)";

std::string columnLetters(std::size_t column)
{
    return (column < 26 ? "" : columnLetters(column / 26 - 1)) + static_cast<char>('A' + column % 26);
}

/// What stands for a character in a cell's XML; empty where it stands for itself.
std::string replacementInCell(char32_t code, std::string_view after)
{
    const auto number = static_cast<std::uint32_t>(code);
    if (isInvalidByte(code))
        return fmt::format("\\x{:02X}", number - invalidByteBase);
    if (code == '<' || code == '>' || code == '&' || code == '\r')
        return fmt::format("&#{};", number);
    const bool opensEscape =
        code == '_' && after.size() >= 6 && after[0] == 'x' && isHexDigits(after.substr(1, 4)) && after[5] == '_';
    if (opensEscape || (code < ' ' && code != '\t' && code != '\n') || code == 0xFFFE || code == 0xFFFF)
        return fmt::format("_x{:04X}_", number);
    return {};
}

std::string relationship(std::size_t id, std::string_view type, std::string_view target)
{
    return fmt::format(R"(<Relationship Id="rId{}" Type="{}/officeDocument/2006/relationships/{}" Target="{}"/>)", id,
                       schemas, type, target);
}

std::string contentType(std::string_view part, std::string_view type)
{
    return fmt::format(R"(<Override PartName="/xl/{}" )"
                       R"(ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
                       part, type);
}

std::string xmlDocument(std::string_view root, std::string_view schema, std::string_view content)
{
    return fmt::format(R"({0}<{1} xmlns="{2}/{3}">{4}</{1}>)", xmlStart, root, schemas, schema, content);
}

/// The name and text of every part but the sheets.
std::vector<std::pair<std::string, std::string>> packageParts(std::size_t sheetCount)
{
    std::string types =
        R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
        R"(<Default Extension="xml" ContentType="application/xml"/>)" +
        contentType("workbook.xml", "sheet.main") + contentType("styles.xml", "styles");
    std::string links = relationship(sheetCount + 1, "styles", "styles.xml");
    std::string sheets;
    for (std::size_t sheet = 1; sheet <= sheetCount; ++sheet) {
        const std::string part = fmt::format("worksheets/sheet{}.xml", sheet);
        types += contentType(part, "worksheet");
        links += relationship(sheet, "worksheet", part);
        sheets += fmt::format(
            R"(<sheet xmlns:r="{0}/officeDocument/2006/relationships" name="Rows{2}" sheetId="{1}" r:id="rId{1}"/>)",
            schemas, sheet, sheetCount > 1 ? fmt::format(" {}", sheet) : "");
    }
    const char* linksSchema = "package/2006/relationships";
    const char* mainSchema = "spreadsheetml/2006/main";
    return {
        {"[Content_Types].xml", xmlDocument("Types", "package/2006/content-types", types)},
        {"_rels/.rels",
         xmlDocument("Relationships", linksSchema, relationship(1, "officeDocument", "xl/workbook.xml"))},
        {"xl/workbook.xml", xmlDocument("workbook", mainSchema, "<sheets>" + sheets + "</sheets>")},
        {"xl/_rels/workbook.xml.rels", xmlDocument("Relationships", linksSchema, links)},
        {"xl/styles.xml", xmlDocument("styleSheet", mainSchema, workbookStyles)},
    };
}

class WorkbookWriter : public RowWriter {
public:
    WorkbookWriter(const std::filesystem::path& path, PendingFile::Existing existing,
                   const std::vector<ColumnInfo>& columns)
        : m_path(path), m_file(path, existing), m_columns(columns)
    {
        for (std::size_t column = 0; column < columns.size(); ++column)
            m_cellStarts.push_back("<c r=\"" + columnLetters(column));
        startSheet();
    }

    void add(const Batch& batch, std::size_t row) override
    {
        if (m_sheetRow == sheetRows) {
            endSheet();
            startSheet();
        }
        ++m_rows;
        addRow([&](std::size_t column) { return batch[column][row]; });
    }

    std::vector<Finding> finish(const Progress& progress) override
    {
        endSheet();
        pack(progress);
        m_file.commit();
        std::vector<Finding> notices;
        if (m_sheets.size() > 1)
            notices.push_back({"several-sheets", Severity::Note, m_rows,
                               fmt::format("A sheet holds {} rows, so these fill {}.", grouped(sheetRows - 1),
                                           counted(m_sheets.size(), "sheet")),
                               "Export as CSV to have them in one piece."});
        if (m_invalidRows > 0)
            notices.push_back({"invalid-encoding", Severity::Note, m_invalidRows,
                               fmt::format("In {}, bytes that are not UTF-8 were spelled out, as in \\xE9.",
                                           counted(m_invalidRows, "row")),
                               "A workbook cannot hold them. Export as CSV to keep them."});
        return notices;
    }

private:
    void startSheet()
    {
        // Scratch space beside the target: it is never committed.
        m_sheets.emplace_back(m_path, PendingFile::Existing::Replace).text() = fmt::format(
            R"({}<worksheet xmlns="{}/spreadsheetml/2006/main"><sheetViews><sheetView workbookViewId="0">)"
            R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>)"
            R"(<cols><col min="1" max="{}" width="24" style="1" customWidth="1"/></cols><sheetData>)",
            xmlStart, schemas, m_columns.size());
        m_sheetRow = 0;
        addRow([&](std::size_t column) { return Cell(m_columns[column].name); });
    }

    void endSheet()
    {
        m_sheets.back().text() += "</sheetData></worksheet>";
        m_sheets.back().close();
    }

    template <typename CellAt>
    void addRow(const CellAt& cellAt)
    {
        std::string& out = m_sheets.back().text();
        const std::string number = std::to_string(++m_sheetRow);
        out.append("<row r=\"").append(number).append("\">");
        bool valid = true;
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            const Cell cell = cellAt(column);
            if (!cell)
                continue;
            out.append(m_cellStarts[column]).append(number).append(m_sheetRow == 1 ? "\" s=\"2" : "\" s=\"1");
            out += R"(" t="inlineStr"><is><t xml:space="preserve">)";
            valid = appendText(out, *cell, column) && valid;
            out += "</t></is></c>";
        }
        out += "</row>";
        m_invalidRows += !valid;
        m_sheets.back().writeIfFull();
    }

    /// Returns whether the text is valid UTF-8.
    bool appendText(std::string& out, std::string_view text, std::size_t column) const
    {
        bool valid = true;
        std::size_t units = 0;
        std::size_t copied = 0;
        for (std::size_t at = 0; at < text.size();) {
            const Decoded next = decodeUtf8(text, at);
            at += next.size;
            units += isInvalidByte(next.code) ? 4 : next.code > 0xFFFF ? 2 : 1;
            if (next.code > '&' && next.code < 0xFFFE && next.code != '<' && next.code != '>' && next.code != '_')
                continue;
            if (const std::string replacement = replacementInCell(next.code, text.substr(at)); !replacement.empty()) {
                out.append(text.substr(copied, at - next.size - copied)).append(replacement);
                copied = at;
                valid = valid && !isInvalidByte(next.code);
            }
        }
        if (units > cellUnits)
            fail(fmt::format("Row {}, column {}, is longer than the {} characters that a spreadsheet's cell holds.",
                             m_rows, m_columns[column].name, grouped(cellUnits)),
                 "Export as CSV or JSON Lines instead.");
        out += text.substr(copied);
        return valid;
    }

    void pack(const Progress& progress)
    {
        const auto parts = packageParts(m_sheets.size());
        Progress watched = progress;
        std::unique_ptr<zip_t, void (*)(zip_t*)> zip(zip_open(m_file.path().c_str(), ZIP_TRUNCATE, nullptr),
                                                     zip_discard);
        const auto check = [&](bool done) {
            progress.check();
            if (!done)
                fail(fmt::format("{} could not be written: {}.", m_path.filename().string(),
                                 zip ? zip_strerror(zip.get()) : "it cannot be opened"));
        };
        check(zip != nullptr);
        const auto addPart = [&](const std::string& name, zip_source_t* source) {
            const zip_int64_t index = source ? zip_file_add(zip.get(), name.c_str(), source, 0) : -1;
            if (index < 0)
                zip_source_free(source);
            check(index >= 0 && zip_set_file_compression(zip.get(), index, ZIP_CM_DEFLATE, 1) == 0);
        };
        for (const auto& [name, text] : parts)
            addPart(name, zip_source_buffer(zip.get(), text.data(), text.size(), 0));
        for (std::size_t sheet = 0; sheet < m_sheets.size(); ++sheet)
            addPart(fmt::format("xl/worksheets/sheet{}.xml", sheet + 1),
                    zip_source_file(zip.get(), m_sheets[sheet].file().path().c_str(), 0, 0));
        const auto stopped = [](zip_t*, void* state) -> int {
            return static_cast<Progress*>(state)->stopToken().stop_requested();
        };
        zip_register_cancel_callback_with_state(zip.get(), stopped, nullptr, &watched);
        const bool closed = zip_close(zip.get()) == 0;
        if (closed)
            std::ignore = zip.release();
        check(closed);
    }

    std::filesystem::path m_path;
    PendingFile m_file;
    std::vector<ColumnInfo> m_columns;
    std::vector<std::string> m_cellStarts;
    std::deque<PendingText> m_sheets;
    std::uint64_t m_sheetRow = 0;
    std::uint64_t m_rows = 0;
    std::uint64_t m_invalidRows = 0;
};

} // namespace

std::unique_ptr<RowWriter> makeWorkbookWriter(const std::filesystem::path& path, PendingFile::Existing existing,
                                              const std::vector<ColumnInfo>& columns)
{
    return std::make_unique<WorkbookWriter>(path, existing, columns);
}

} // namespace inquest::report
