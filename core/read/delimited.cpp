#include "core/base/batches.h"
#include "core/base/in_order.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/batch_builder.h"
#include "core/read/dialect.h"
#include "core/read/limits.h"
#include "core/read/readers.h"
#include "core/read/tally.h"

#include <fmt/format.h>

namespace inquest::read {
namespace {

/// What a scan found odd.
struct Oddities {
    Tally shortRows;
    Tally longRows;
    Tally splitRows;
    Tally emptyLines;
    Tally nullRows;
    Tally brokenQuotes;
    std::uint64_t endsInCrLf = 0;
    std::uint64_t endsInLf = 0;
    std::uint64_t footers = 0;
};

/// A chunk on its way to becoming a batch.
struct Chunk {
    Records records;
    bool regular = false; ///< Its rows need no second look, so `batch` was made ahead of its turn.
    Batch batch;
    std::size_t endsInCrLf = 0;
};

class DelimitedTable : public FileTable {
public:
    DelimitedTable(const Input& input, const ReadOptions& options, const DelimitedPlan& plan)
        : FileTable(input.name),
          m_input(input),
          m_dialect(plan.dialect),
          m_rowsAbove(plan.layout.titleRows + (plan.layout.header ? 1 : 0))
    {
        m_decisions = {plan.format, encodingOf(input, options.encoding), plan.layout.header, m_dialect.delimiter,
                       plan.layout.titleRows};
        if (plan.sample.size() <= plan.layout.titleRows) {
            // The sample ends at an error, which a reading to the end raises.
            Records records;
            for (RecordReader reader = openReader(); reader.next(records);) {
            }
            fail(fmt::format("{} holds no rows.", name()));
        }
        adoptLayout(plan.sample, options);
        m_width = columnCount();
        checkEncoding(m_input);
        noteDialect(plan);
    }

private:
    RecordReader openReader() const { return {openText(m_input, m_decisions.encoding), m_dialect, name()}; }

    void noteDialect(const DelimitedPlan& plan)
    {
        if (!m_dialect.nullMark.empty())
            note("format",
                 fmt::format("Read as '{}': {} is NULL{}.", plan.format, m_dialect.nullMark,
                             m_dialect.backslashes ? ", and backslash escapes were undone" : ""),
                 "If they are ordinary text, choose the format 'csv' or 'unquoted'.");
        if (plan.spellsNull)
            note("null-as-text", "Cells that read \\N or NULL were kept as text.",
                 "If they stand for NULL, choose the format 'mysql-outfile', 'mysql-batch', 'psql' or 'hive'.");
    }

    std::vector<Finding> readRows(std::span<const std::size_t> wanted, const BatchTaker& take,
                                  const Progress& progress) override
    {
        m_odd = {};
        m_rowsRead = 0;
        m_lastShortRow = {};
        const std::size_t width = wanted.empty() ? columnCount() : wanted.size();
        const auto work = [&](Chunk& chunk) {
            chunk.records.split();
            chunk.endsInCrLf = countCrLf(chunk.records);
            chunk.regular = width <= m_width && isRegular(chunk.records);
            if (chunk.regular) {
                clearBatch(chunk.batch, width);
                appendRows(chunk.records, 0, chunk.records.rows(), wanted, chunk.batch);
            }
        };
        std::size_t above = m_rowsAbove;
        const auto handOver = [&](Chunk& chunk) {
            Records& records = chunk.records;
            countLineEnds(records, chunk.endsInCrLf);
            const std::size_t first = std::min(above, records.rows());
            above -= first;
            if (chunk.regular && first == 0 && (!wanted.empty() || width == columnCount())) {
                m_rowsRead += records.rows();
                return take(chunk.batch);
            }
            if (records.hasBrokenQuotes())
                checkQuotes(records);
            for (std::size_t row = first; row < records.rows();) {
                row = fillBatch(records, row, wanted, chunk.batch);
                if (chunk.batch.front().size() > 0)
                    take(chunk.batch);
            }
        };
        RecordReader reader = openReader();
        const auto fetch = [&](Chunk& chunk) {
            progress.report(reader.fraction());
            return reader.next(chunk.records);
        };
        parallelInOrder<Chunk>(fetch, work, handOver);
        return describeOddities();
    }

    static void appendRows(Records& records, std::size_t first, std::size_t last, std::span<const std::size_t> wanted,
                           Batch& batch)
    {
        for (std::size_t i = 0; i < batch.size(); ++i)
            records.appendCells(first, last, wanted.empty() ? i : wanted[i], batch[i]);
    }

    /// Takes rows from `row` on until the chunk ends or the batch is full, and returns the next one.
    std::size_t fillBatch(Records& records, std::size_t row, std::span<const std::size_t> wanted, Batch& batch)
    {
        if (wanted.empty()) {
            for (std::size_t ahead = row; ahead < std::min(records.rows(), row + cellsPerBatch / columnCount());
                 ++ahead)
                widenFor(records, ahead);
        }
        clearBatch(batch, wanted.empty() ? columnCount() : wanted.size());
        const std::size_t last = std::min(records.rows(), row + cellsPerBatch / batch.size());
        while (row < last) {
            std::size_t end = row;
            for (; end < last && (isOrdinary(records, end) || inspectOddRow(records, end)); ++end)
                ++m_rowsRead;
            appendRows(records, row, end, wanted, batch);
            row = end + 1;
        }
        return last;
    }

    void widenFor(const Records& records, std::size_t row)
    {
        if (records.width(row) > maxColumns)
            fail(fmt::format("{}, line {}: this row has more cells than the limit of {}.", name(),
                             records.lineOf(records.field(row, 0)), grouped(maxColumns)));
        widenTo(records.width(row));
    }

    /// As wide as the header, and not empty.
    [[nodiscard]] bool isOrdinary(const Records& records, std::size_t row) const
    {
        if (records.width(row) != m_width)
            return false;
        std::size_t column = 0;
        while (column < m_width && records.field(row, column).empty())
            ++column;
        return column < m_width;
    }

    [[nodiscard]] bool isRegular(const Records& records) const
    {
        std::size_t row = 0;
        while (row < records.rows() && isOrdinary(records, row))
            ++row;
        return row == records.rows() && !records.hasBrokenQuotes();
    }

    /// Whether the row is one of the table's.
    [[gnu::noinline]] bool inspectOddRow(const Records& records, std::size_t row)
    {
        const std::size_t width = records.width(row);
        const std::string_view first = records.field(row, 0);
        const auto line = [&] { return records.lineOf(first); };
        if (width == m_width) {
            m_odd.nullRows.add(line);
        } else if (width > m_width) {
            widenFor(records, row);
            m_odd.longRows.add(line);
        } else if (width == 1 && first.find_first_not_of(" \r") == std::string_view::npos) {
            m_odd.emptyLines.add(line);
            return false;
        } else if (width == 1 && first.starts_with('(') &&
                   first == fmt::format("({} row{})", m_rowsRead, m_rowsRead == 1 ? "" : "s")) {
            ++m_odd.footers;
            return false;
        } else {
            m_odd.shortRows.add(line);
            if (m_lastShortRow == std::pair(m_rowsRead, m_width + 1 - width))
                m_odd.splitRows.add(line);
            m_lastShortRow = {m_rowsRead + 1, width};
        }
        return true;
    }

    void checkQuotes(const Records& records)
    {
        for (std::size_t row = 0; row < records.rows(); ++row) {
            for (std::size_t column = 0; column < records.width(row); ++column) {
                const std::string_view field = records.field(row, column);
                if (!field.starts_with('"') || isWellQuoted(field, m_dialect.backslashes))
                    continue;
                // The quote that seemed to close it opens a cell of a later row.
                if (field.find(m_dialect.newline) != std::string_view::npos)
                    records.refuseOpenQuote(field);
                m_odd.brokenQuotes.add([&] { return records.lineOf(field); });
            }
        }
    }

    static std::size_t countCrLf(const Records& records)
    {
        std::size_t count = 0;
        for (std::size_t row = 0; row < records.rows(); ++row)
            count += records.carriageReturns(row) > 0;
        return count;
    }

    void countLineEnds(const Records& records, std::size_t inCrLf)
    {
        if (m_dialect.carriageReturns == 0 || m_dialect.newline != '\n')
            return;
        m_odd.endsInCrLf += inCrLf;
        m_odd.endsInLf += records.rows() - inCrLf - (records.carriageReturns(records.rows() - 1) < 0);
    }

    [[nodiscard]] std::vector<Finding> describeOddities() const
    {
        std::vector<Finding> found;
        const auto add = [&](const Tally& tally, const char* cause, std::string_view noun, std::string_view what,
                             const char* detail) { tally.report(found, cause, noun, what, "line", detail); };
        const std::string cells = counted(m_width, "cell");
        add(m_odd.shortRows, "ragged-row", "row", "with fewer than " + cells, "The missing cells are NULL.");
        add(m_odd.longRows, "ragged-row", "row", "with more than " + cells, "The extra cells are in added columns.");
        add(m_odd.splitRows, "split-row", "row", "that would complete the row before",
            "A line break inside a cell, written without quotes or escapes, splits a row in two. Both were loaded.");
        add(m_odd.emptyLines, "empty-rows", "empty line", "not loaded",
            "An empty line after each row is a sign that the last column ends in a line break.");
        add(m_odd.nullRows, "empty-rows", "empty row", "loaded", "");
        add(m_odd.brokenQuotes, "broken-quote", "cell", "with text after the closing quote",
            "Such a cell was kept as written, quotes included.");
        if (m_odd.endsInCrLf > 0 && m_odd.endsInLf > 0)
            found.push_back(
                {"mixed-line-ends", Severity::Note, m_odd.endsInCrLf,
                 fmt::format("Line ends are mixed: {} in CR LF and {} in LF alone.", grouped(m_odd.endsInCrLf),
                             grouped(m_odd.endsInLf)),
                 "Each CR was read as part of the line end. The format 'unquoted' keeps it in the last cell."});
        if (m_odd.footers > 0)
            found.push_back({"footer", Severity::Note, m_odd.footers, "The row count at the end was not loaded."});
        return found;
    }

    Input m_input;
    Dialect m_dialect;
    std::size_t m_rowsAbove;
    std::size_t m_width = 0;
    Oddities m_odd;
    std::uint64_t m_rowsRead = 0;
    std::pair<std::uint64_t, std::size_t> m_lastShortRow; ///< The number of the row after it, and its width.
};

} // namespace

std::unique_ptr<FileTable> openDelimited(const Input& input, const ReadOptions& options, const Progress& progress)
{
    return std::make_unique<DelimitedTable>(input, options, planDelimited({&input, 1}, options, progress));
}

} // namespace inquest::read
