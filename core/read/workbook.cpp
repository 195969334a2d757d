#include "core/read/workbook.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/limits.h"
#include "core/read/unique_names.h"
#include "core/text/hex.h"
#include "core/text/utf8.h"

#include <fmt/format.h>

#include <charconv>
#include <map>

namespace inquest::read {
namespace {

constexpr std::uint64_t maxSheetRows = 1 << 24;

template <typename Number>
std::optional<Number> wholeTextAs(std::string_view text)
{
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Calls a function for each element, for the small parts that hold everything in attributes.
class ElementHandler : public XmlHandler {
public:
    using Visit = std::function<void(std::string_view, const Attributes&)>;
    explicit ElementHandler(Visit visit) : m_visit(std::move(visit)) {}
    void open(std::string_view name, const Attributes& attributes) override { m_visit(name, attributes); }

private:
    Visit m_visit;
};

void forEachElement(const XmlPackage& package, const std::string& part, const ElementHandler::Visit& visit,
                    const Progress& progress)
{
    ElementHandler handler(visit);
    package.parse(part, handler, progress.silent());
}

/// The targets of a part's relationships, by id and also by the last word of their type.
std::map<std::string, std::string> readLinks(const XmlPackage& package, const std::filesystem::path& part,
                                             const Progress& progress)
{
    std::map<std::string, std::string> links;
    const auto visit = [&](std::string_view name, const XmlHandler::Attributes& attributes) {
        const std::string_view type = attributes["Type"];
        if (name == "Relationship")
            links[std::string(attributes["Id"])] = links[std::string(type.substr(type.rfind('/') + 1))] =
                (part.parent_path() / attributes["Target"]).lexically_normal().relative_path().string();
    };
    const std::string list = (part.parent_path() / "_rels" / part.filename()).string() + ".rels";
    if (package.has(list))
        forEachElement(package, list, visit, progress);
    return links;
}

/// Gathers the text of a cell or a shared string, without its phonetic hints.
class TextHandler : public XmlHandler {
public:
    explicit TextHandler(const XmlPackage& package) : m_package(package) {}

    void open(std::string_view name, const Attributes&) override
    {
        m_inHint = m_inHint || name == "rPh";
        m_inText = !m_inHint && (name == "t" || name == "v");
        m_hasText = m_hasText || m_inText;
    }
    void close(std::string_view name) override
    {
        m_inHint = m_inHint && name != "rPh";
        m_inText = false;
    }
    void text(std::string_view piece) override
    {
        if (m_inText && m_text.append(piece).size() > maxCellBytes)
            m_package.refuse(fmt::format("a cell is larger than the limit of {} MiB", maxCellBytes >> 20));
    }

protected:
    /// What was gathered since the last call. Excel spells a character that XML cannot hold as _x000D_.
    OwnedCell takeText()
    {
        if (!std::exchange(m_hasText, false))
            return std::nullopt;
        if (m_text.find('_') == std::string::npos)
            return std::exchange(m_text, {});
        std::string plain;
        std::size_t copied = 0;
        for (std::size_t at = 0; (at = m_text.find("_x", at)) != std::string::npos; ++at) {
            const auto code =
                at + 7 <= m_text.size() && m_text[at + 6] == '_' ? fromHex(m_text.substr(at + 2, 4)) : std::nullopt;
            if (!code)
                continue;
            plain.append(m_text, copied, at - copied);
            appendUtf8(plain, static_cast<unsigned char>((*code)[0]) << 8 | static_cast<unsigned char>((*code)[1]));
            copied = at + 7;
            at += 6;
        }
        plain.append(m_text, copied);
        m_text.clear();
        return plain;
    }

    const XmlPackage& m_package;

private:
    std::string m_text;
    bool m_inHint = false;
    bool m_inText = false;
    bool m_hasText = false;
};

class StringsHandler : public TextHandler {
public:
    using TextHandler::TextHandler;

    void close(std::string_view name) override
    {
        TextHandler::close(name);
        if (name == itemName()) {
            m_strings.appendText(takeText().value_or(""));
            checkSize();
        }
    }

    [[nodiscard]] std::string_view itemName() const final { return "si"; }
    [[nodiscard]] std::unique_ptr<XmlHandler> fork() const override
    {
        return std::make_unique<StringsHandler>(m_package);
    }
    void absorb(XmlHandler& forked) override
    {
        m_strings.appendAll(static_cast<StringsHandler&>(forked).m_strings);
        checkSize();
    }

    Column strings() && { return std::move(m_strings); }

private:
    void checkSize() const
    {
        if (m_strings.bytes().size() + 4 * m_strings.size() > maxHeldBytes)
            m_package.refuse(fmt::format("its texts are past the limit of {} GiB", maxHeldBytes >> 30));
    }

    Column m_strings;
};

std::vector<NumberStyle> readStyles(const XmlPackage& package, const std::string& part, const Progress& progress)
{
    std::map<int, NumberStyle> custom;
    std::vector<NumberStyle> styles;
    bool forCells = false;
    const auto visit = [&](std::string_view name, const XmlHandler::Attributes& attributes) {
        const int id = wholeTextAs<int>(attributes["numFmtId"]).value_or(0);
        if (name == "numFmt")
            custom[id] = styleOfCode(attributes["formatCode"]);
        else if (name == "cellXfs" || name == "cellStyleXfs")
            forCells = name == "cellXfs";
        else if (name == "xf" && forCells)
            styles.push_back(custom.contains(id) ? custom[id] : builtInStyle(id));
    };
    forEachElement(package, part, visit, progress);
    return styles;
}

} // namespace

class SheetHandler : public TextHandler {
public:
    /// With no `take`, it keeps the rows.
    SheetHandler(const Workbook& book, const Workbook::RowTaker* take, std::uint64_t packedBytes)
        : TextHandler(book.m_package), m_book(book), m_take(take), m_packedBytes(packedBytes)
    {
    }

    void open(std::string_view name, const Attributes& attributes) override
    {
        TextHandler::open(name, attributes);
        if (name == "row") {
            m_namedRow = wholeTextAs<std::uint64_t>(attributes["r"]).value_or(0);
            startRow(m_namedRow);
        } else if (name == "c") {
            openCell(attributes);
        }
        m_formula = m_formula || name == "f";
    }

    void close(std::string_view name) override
    {
        TextHandler::close(name);
        if (name == "c") {
            closeCell();
        } else if (name == "row") {
            if (m_take) {
                endRow(m_cells);
                m_cells.clear();
            } else {
                m_keptRows.push_back({m_namedRow, m_cells.size()});
            }
            m_nextColumn = 0;
        }
    }

    [[nodiscard]] bool finished() const override { return m_finished; }
    [[nodiscard]] std::uint64_t formulasWithoutResult() const { return m_formulasWithoutResult; }

    [[nodiscard]] std::string_view itemName() const override { return "row"; }
    [[nodiscard]] std::unique_ptr<XmlHandler> fork() const override
    {
        // With no packed bytes to its name, it may hold only the least that any workbook may unpack to.
        return std::make_unique<SheetHandler>(m_book, nullptr, 0);
    }
    void absorb(XmlHandler& forked) override
    {
        const auto& rows = static_cast<SheetHandler&>(forked);
        countShared(rows.m_sharedBytes);
        m_formulasWithoutResult += rows.m_formulasWithoutResult;
        std::size_t first = 0;
        for (auto row = rows.m_keptRows.begin(); row != rows.m_keptRows.end() && !m_finished;
             first = row++->endOfCells) {
            startRow(row->named);
            endRow(std::span(rows.m_cells).subspan(first, row->endOfCells - first));
        }
    }

private:
    struct KeptRow {
        std::uint64_t named;
        std::size_t endOfCells;
    };

    void startRow(std::uint64_t named)
    {
        m_row = std::max(m_row + 1, named);
        if (m_row > maxSheetRows)
            m_package.refuse(fmt::format("a sheet has more rows than the limit of {}", grouped(maxSheetRows)));
    }

    void endRow(std::span<const SheetCell> cells) { m_finished = !cells.empty() && !(*m_take)(m_row, cells); }

    void countShared(std::uint64_t bytes)
    {
        if (unpacksTooFar(m_packedBytes, m_sharedBytes += bytes))
            refuseUnpacking(m_package.name());
    }

    void openCell(const Attributes& attributes)
    {
        std::size_t letters = 0;
        for (const char c : attributes["r"].substr(0, 4))
            letters = c >= 'A' && c <= 'Z' ? letters * 26 + (c - 'A' + 1) : letters;
        m_letters = letters;
        m_type = attributes["t"];
        m_style = wholeTextAs<std::size_t>(attributes["s"]).value_or(0);
        m_formula = false;
    }

    void closeCell()
    {
        m_nextColumn = std::max(m_nextColumn + 1, m_letters);
        OwnedCell text = takeText();
        if (!text || (text->empty() && m_type != "inlineStr" && m_type != "str")) {
            m_formulasWithoutResult += m_formula;
            return;
        }
        if (m_nextColumn > maxColumns)
            m_package.refuse(fmt::format("row {} has more columns than the limit of {}", m_row, grouped(maxColumns)));
        m_cells.push_back({m_nextColumn - 1, std::move(*text)});
        SheetCell& cell = m_cells.back();
        if (m_type == "s") {
            cell.text = sharedString(cell.text);
        } else if (m_type == "b") {
            cell.text = cell.text == "0" ? "false" : "true";
        } else if ((m_type.empty() || m_type == "n") && m_style < m_book.m_styles.size()) {
            cell.style = m_book.m_styles[m_style];
            if (cell.style != NumberStyle::Plain)
                cell.style = spellDate(wholeTextAs<double>(cell.text).value_or(-1), cell.style, m_book.m_countsFrom1904,
                                       cell.text);
        }
    }

    std::string_view sharedString(std::string_view number)
    {
        const std::size_t index = wholeTextAs<std::size_t>(number).value_or(SIZE_MAX);
        if (index >= m_book.m_strings.size())
            m_package.refuse(fmt::format("row {} refers to a text that the file lacks", m_row));
        countShared(m_book.m_strings.text(index).size());
        return m_book.m_strings.text(index);
    }

    const Workbook& m_book;
    const Workbook::RowTaker* m_take;
    std::uint64_t m_packedBytes;
    std::uint64_t m_sharedBytes = 0;
    std::vector<SheetCell> m_cells;
    std::vector<KeptRow> m_keptRows;
    std::uint64_t m_row = 0;
    std::uint64_t m_namedRow = 0; ///< The number that the open row gives itself; 0 if none.
    std::size_t m_nextColumn = 0;
    std::size_t m_letters = 0; ///< The column that the open cell names, from 1; 0 if it names none.
    std::string m_type;
    std::size_t m_style = 0;
    bool m_formula = false;
    bool m_finished = false;
    std::uint64_t m_formulasWithoutResult = 0;
};

Workbook::Workbook(const Input& input, const Progress& progress) : m_package(input)
{
    const std::string main = readLinks(m_package, "", progress)["officeDocument"];
    if (!main.ends_with("workbook.xml"))
        fail(fmt::format("{} is {}, not an .xlsx workbook.", input.name,
                         main.empty() ? "a zip archive" : "another kind of Office document"),
             main.empty() ? "Unpack it first: only gzip is read directly." : "Save the table as .xlsx or as CSV.");
    std::map<std::string, std::string> links = readLinks(m_package, main, progress);
    UniqueNames parts;
    const auto visit = [&](std::string_view name, const XmlHandler::Attributes& attributes) {
        if (name == "workbookPr" && (attributes["date1904"] == "1" || attributes["date1904"] == "true"))
            m_countsFrom1904 = true;
        if (name != "sheet")
            return;
        const std::string& part = links[std::string(attributes["id"])];
        if (!part.empty() && parts.add(part) != part)
            m_package.refuse("two of its sheets are the same part");
        if (part.find("chartsheets/") == std::string::npos)
            m_sheets.push_back({std::string(attributes["name"]), part, attributes["state"].ends_with("idden")});
    };
    forEachElement(m_package, main, visit, progress);
    std::ranges::stable_sort(m_sheets, {}, &Sheet::hidden);
    if (m_package.has(links["styles"]))
        m_styles = readStyles(m_package, links["styles"], progress);
    if (m_package.has(links["sharedStrings"])) {
        StringsHandler handler(m_package);
        m_package.parse(links["sharedStrings"], handler, progress);
        m_strings = std::move(handler).strings();
    }
}

std::vector<std::string> Workbook::sheetNames() const
{
    std::vector<std::string> names(m_sheets.size());
    std::ranges::transform(m_sheets, names.begin(), &Sheet::name);
    return names;
}

std::uint64_t Workbook::readSheet(std::size_t sheet, const RowTaker& take, const Progress& progress) const
{
    SheetHandler handler(*this, &take, m_package.packedBytes());
    m_package.parse(m_sheets[sheet].part, handler, progress);
    return handler.formulasWithoutResult();
}

} // namespace inquest::read
