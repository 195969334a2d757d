#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/batch_builder.h"
#include "core/read/layout.h"
#include "core/read/readers.h"
#include "core/read/tally.h"
#include "core/read/workbook.h"

#include <fmt/format.h>

namespace inquest::read {
namespace {

class SheetTable : public FileTable {
public:
    SheetTable(const Input& input, const ReadOptions& options, const Progress& progress)
        : FileTable(input.name), m_book(input, progress)
    {
        m_decisions = {"xlsx"};
        chooseSheet(options.part, progress);
        std::vector<std::vector<SheetCell>> cells;
        const auto keep = [&](std::uint64_t row, std::span<const SheetCell> found) {
            cells.resize(std::min<std::uint64_t>(row, cells.size() + maxGap));
            cells.back().assign(found.begin(), found.end());
            return cells.size() == row && row < sampleRowCount + options.titleRows.value_or(0);
        };
        m_book.readSheet(m_sheet, keep, progress.silent());

        // A table that starts in column B is judged as if it started in A.
        const Layout layout = findLayout(toSample(cells, firstColumn(cells)), options, true);
        if (layout.titleRows >= cells.size())
            fail(fmt::format("The sheet '{}' of {} holds no rows.", m_decisions.part, name()));
        m_decisions.header = layout.header;
        m_decisions.titleRows = layout.titleRows;
        adoptLayout(toSample(cells, 0), options);
        declareDates(std::span(cells).subspan(rowsAbove()));
    }

private:
    static constexpr std::uint64_t maxGap = 10'000;
    using SheetRows = std::span<const std::vector<SheetCell>>;

    [[nodiscard]] std::size_t rowsAbove() const { return *m_decisions.titleRows + (*m_decisions.header ? 1 : 0); }

    /// Offers only the sheets that hold something.
    void chooseSheet(const std::string& asked, const Progress& progress)
    {
        const std::vector<std::string> names = m_book.sheetNames();
        std::vector<std::string> filled;
        for (std::size_t sheet = 0; sheet < names.size(); ++sheet) {
            const auto found = [&](std::uint64_t, std::span<const SheetCell>) {
                filled.push_back(names[sheet]);
                return false;
            };
            m_book.readSheet(sheet, found, progress.silent());
        }
        choosePart(std::move(filled), asked, "sheet");
        m_sheet = std::ranges::find(names, m_decisions.part) - names.begin();
    }

    static std::size_t firstColumn(SheetRows rows)
    {
        std::size_t first = SIZE_MAX;
        for (const auto& row : rows)
            first = row.empty() ? first : std::min(first, row.front().column);
        return first;
    }

    /// All rows equally wide, but for the empty ones.
    static std::vector<SampleRow> toSample(SheetRows rows, std::size_t firstColumn)
    {
        std::size_t end = 0;
        for (const auto& row : rows)
            end = row.empty() ? end : std::max(end, row.back().column + 1);
        std::vector<SampleRow> sample;
        for (const auto& row : rows) {
            SampleRow& cells = sample.emplace_back(row.empty() ? 1 : end - firstColumn);
            for (const SheetCell& cell : row)
                cells[cell.column - firstColumn] = cell.text;
        }
        return sample;
    }

    void declareDates(SheetRows rows)
    {
        std::vector<std::set<NumberStyle>> styles(columnCount());
        for (const auto& row : rows) {
            for (const SheetCell& cell : row) {
                if (cell.column < styles.size())
                    styles[cell.column].insert(cell.style);
            }
        }
        for (std::size_t column = 0; column < styles.size(); ++column) {
            const std::set<NumberStyle>& seen = styles[column];
            if (!seen.empty() && !seen.contains(NumberStyle::Plain) && !seen.contains(NumberStyle::Time))
                declareType(column, seen.contains(NumberStyle::Timestamp) ? "timestamp" : "date");
        }
    }

    std::vector<Finding> readRows(std::span<const std::size_t> wanted, const BatchTaker& take,
                                  const Progress& progress) override
    {
        BatchBuilder builder(wanted, columnCount(), take);
        Tally emptyRows;
        const bool oneColumn = columnCount() == 1;
        std::uint64_t last = rowsAbove();
        const auto add = [&](std::uint64_t row, std::span<const SheetCell> cells) {
            if (row <= last)
                return true;
            while (++last < row) {
                emptyRows.add([&] { return last; });
                if (oneColumn)
                    builder.endRow();
            }
            widenTo(cells.back().column + 1);
            for (const SheetCell& cell : cells)
                builder.set(cell.column, cell.text);
            builder.endRow();
            return true;
        };
        const std::uint64_t formulas = m_book.readSheet(m_sheet, add, progress);
        builder.flush();
        std::vector<Finding> found;
        emptyRows.report(found, "empty-rows", "empty row", oneColumn ? "loaded" : "not loaded", "row");
        if (formulas > 0)
            found.push_back({"formula-without-result", Severity::Possible, 0,
                             fmt::format("{} with no stored result came out as NULL.", counted(formulas, "formula")),
                             "Open the workbook in a spreadsheet and save it again."});
        return found;
    }

    Workbook m_book;
    std::size_t m_sheet = 0;
};

} // namespace

std::unique_ptr<FileTable> openWorkbook(const Input& input, const ReadOptions& options, const Progress& progress)
{
    return std::make_unique<SheetTable>(input, options, progress);
}

} // namespace inquest::read
