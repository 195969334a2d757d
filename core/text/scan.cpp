#include "core/text/scan.h"

#include "core/base/batches.h"
#include "core/base/pipeline.h"
#include "core/text/invisible.h"
#include "core/text/steps.h"

#include <algorithm>
#include <map>

namespace inquest {
namespace {

constexpr std::size_t shapeSampleRows = 1000;
constexpr std::size_t brokenSampleRows = 64;
constexpr std::size_t longestSampled = 4096;

/// Calls `take(codes, position)` for each run of invisible characters.
template <typename Take>
void forEachRun(std::string_view value, std::u32string& run, Take take)
{
    for (std::optional<Invisible> next = nextInvisible(value); next;) {
        const std::size_t begin = next->offset;
        std::size_t end = begin;
        run.clear();
        for (; next && next->offset == end; next = nextInvisible(value, end)) {
            run += next->code;
            end = next->end();
        }
        take(run, end == value.size() ? Position::End : begin == 0 ? Position::Start : Position::Inside);
    }
}

template <typename Take>
void forEachMark(std::u32string_view run, Position position, Take take)
{
    while (!run.empty()) {
        const bool crLf = run.starts_with(U"\r\n");
        take(Mark{crLf ? Mark::crLf : isInvalidByte(run[0]) ? invalidByteBase : run[0], position});
        run.remove_prefix(crLf ? 2 : 1);
    }
}

/// Counts rows, however often each of them has the thing.
struct RowTally {
    std::uint64_t rows = 0;
    std::uint64_t lastValue = 0;

    void add(std::uint64_t value, std::uint64_t weight)
    {
        rows += std::exchange(lastValue, value) == value ? 0 : weight;
    }
};

/// The counts of one column, or of some of its rows.
class ColumnTally {
public:
    void addRows(const Column& cells, const ColumnShape& shape)
    {
        for (std::size_t row = 0; row < cells.size(); ++row) {
            const std::string_view value = cells.text(row);
            if (value.empty()) {
                ++(cells.isNull(row) ? m_scan.nulls : m_scan.empties);
                continue;
            }
            if (isRedisDump(value)) [[unlikely]]
                addRedisDumps(1, describeRedisDump(value));
            else if (!shape.fits(value, m_scratch))
                ++m_scan.misfits;
            const std::string_view body = withoutClosingControls(value);
            if (!allBytesWithin(body, '!', '~'))
                addValues(value, 1);
            else if (body.size() < value.size())
                addEnding(value, value.substr(body.size()));
        }
        for (const Ending& ending : std::exchange(m_endings, {}))
            addValues(ending.firstValue, ending.rows);
    }

    void addNulls(std::uint64_t rows) { m_scan.nulls += rows; }

    void merge(const ColumnTally& other)
    {
        for (const auto field : {&ColumnScan::nulls, &ColumnScan::empties, &ColumnScan::affectedRows,
                                 &ColumnScan::misfits, &ColumnScan::lineBreaks, &ColumnScan::endingInCr})
            m_scan.*field += other.m_scan.*field;
        addRedisDumps(other.m_scan.redisDumps, other.m_scan.redisDescription);
        for (const std::string& value : other.m_scan.brokenValues)
            keepBroken(value);
        for (const auto& [code, tally] : other.m_characters)
            m_characters[code].rows += tally.rows;
        for (const auto& [mark, tally] : other.m_marks)
            m_marks[mark].rows += tally.rows;
    }

    [[nodiscard]] ColumnScan finish(const ColumnShape& shape, std::uint64_t rows) const
    {
        ColumnScan scan = m_scan;
        for (const auto& [code, tally] : m_characters)
            scan.characters.push_back({code, tally.rows});
        for (const auto& [mark, tally] : m_marks)
            scan.marks.push_back({mark, tally.rows});
        std::ranges::stable_sort(scan.characters, std::greater(), &CharacterCount::rows);
        std::ranges::stable_sort(scan.marks, std::greater(), &MarkCount::rows);
        // The first rows, which the shape was taken from, were not like the rest.
        const bool shapeHolds = scan.misfits * 3 <= rows - scan.nulls - scan.empties;
        scan.shape = shapeHolds ? shape : ColumnShape();
        scan.misfits = (shapeHolds ? scan.misfits : 0) + scan.redisDumps;
        return scan;
    }

private:
    /// Values that are plain but for the same closing controls count alike, so only the first is looked into.
    struct Ending {
        std::string_view controls;
        std::string_view firstValue;
        std::uint64_t rows = 0;
    };

    void addEnding(std::string_view value, std::string_view controls)
    {
        for (Ending& ending : m_endings) {
            if (std::ranges::equal(ending.controls, controls, [](char a, char b) { return a == b; })) {
                ++ending.rows;
                return;
            }
        }
        if (m_endings.size() < 8)
            m_endings.push_back({controls, value, 1});
        else
            addValues(value, 1);
    }

    void addValues(std::string_view value, std::uint64_t rows)
    {
        const std::uint64_t breaksBefore = m_scan.lineBreaks;
        bool affected = false;
        ++m_valueNumber;
        forEachRun(value, m_run, [&](std::u32string_view run, Position position) {
            affected = true;
            for (const char32_t code : run)
                m_characters[code].add(m_valueNumber, rows);
            forEachMark(run, position, [&](Mark mark) {
                m_marks[mark].add(m_valueNumber, rows);
                m_scan.lineBreaks += mark.code == Mark::crLf || mark.code == '\r' || mark.code == '\n' ? rows : 0;
            });
        });
        m_scan.affectedRows += affected ? rows : 0;
        m_scan.endingInCr += value.ends_with('\r') ? rows : 0;
        if (m_scan.lineBreaks > breaksBefore)
            keepBroken(value);
    }

    void keepBroken(std::string_view value)
    {
        if (m_scan.brokenValues.size() < brokenSampleRows && value.size() <= longestSampled)
            m_scan.brokenValues.emplace_back(value);
    }

    void addRedisDumps(std::uint64_t count, const std::string& description)
    {
        if (m_scan.redisDumps == 0)
            m_scan.redisDescription = description;
        m_scan.redisDumps += count;
    }

    ColumnScan m_scan;
    std::map<char32_t, RowTally> m_characters;
    std::map<Mark, RowTally> m_marks;
    std::vector<Ending> m_endings;
    std::uint64_t m_valueNumber = 0;
    std::u32string m_run;
    std::string m_scratch;
};

/// Nothing until the column has had a value.
std::optional<ColumnShape> shapeFromBatch(const Column& cells)
{
    if (cells.bytes().empty())
        return std::nullopt;
    std::vector<std::string_view> values;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (const std::string_view value = cells.text(row); !value.empty() && value.size() <= longestSampled)
            values.push_back(value);
    }
    Column sample;
    // An odd stride does not fall into step with rows that alternate.
    for (std::size_t at = 0; at < values.size(); at += values.size() / shapeSampleRows | 1)
        sample.appendText(values[at]);
    return guessShape(sample);
}

/// A batch on its way to being counted.
struct ScanPiece {
    Batch batch;
    std::vector<std::optional<ColumnShape>> shapes;
    std::vector<ColumnTally> tallies;

    void count()
    {
        tallies.assign(batch.size(), {});
        for (std::size_t column = 0; column < batch.size(); ++column)
            tallies[column].addRows(batch[column], shapes[column].value_or(ColumnShape()));
    }
};

class TableTally {
public:
    explicit TableTally(bool allColumns) : m_allColumns(allColumns) {}

    /// Touches only the shapes, so it can run beside `add`.
    void prepare(const Batch& batch, ScanPiece& piece)
    {
        m_shapes.resize(std::max(m_shapes.size(), batch.size()));
        for (std::size_t column = 0; column < batch.size(); ++column) {
            if (!m_shapes[column])
                m_shapes[column] = shapeFromBatch(batch[column]);
        }
        copyBatch(batch, piece.batch);
        piece.shapes = m_shapes;
    }

    void add(const ScanPiece& piece)
    {
        const std::size_t rows = piece.batch.empty() ? 0 : piece.batch[0].size();
        widenTo(piece.batch.size());
        for (std::size_t column = 0; column < piece.tallies.size(); ++column)
            m_columns[column].merge(piece.tallies[column]);
        for (std::size_t row = 0; m_allColumns && row < rows; ++row) {
            const bool blank = isBlankRow(piece.batch, row);
            m_scan.blankRows += blank ? 1 : 0;
            m_scan.blankRowsAfterFilled += std::exchange(m_afterFilled, !blank) && blank ? 1 : 0;
        }
        m_scan.rows += rows;
    }

    TableScan finish(const RowSource& source, std::span<const std::size_t> wanted)
    {
        const std::vector<ColumnInfo> columns = source.columns();
        widenTo(wanted.empty() ? columns.size() : wanted.size());
        m_shapes.resize(m_columns.size());
        m_scan.name = source.name();
        for (std::size_t index = 0; index < m_columns.size(); ++index) {
            ColumnScan& scan = m_scan.columns.emplace_back(
                m_columns[index].finish(m_shapes[index].value_or(ColumnShape()), m_scan.rows));
            scan.column = wanted.empty() ? index : wanted[index];
            scan.name = columns[scan.column].name;
        }
        return std::move(m_scan);
    }

private:
    void widenTo(std::size_t count)
    {
        while (m_columns.size() < count)
            m_columns.emplace_back().addNulls(m_scan.rows);
    }

    bool m_allColumns;
    bool m_afterFilled = false;
    TableScan m_scan;
    std::vector<ColumnTally> m_columns;
    std::vector<std::optional<ColumnShape>> m_shapes;
};

} // namespace

std::string_view positionName(Position position)
{
    return position == Position::Start ? "start" : position == Position::Inside ? "inside" : "end";
}

std::string Mark::id() const
{
    return std::string(positionName(position)) + ':' +
           (code == crLf          ? "CRLF"
            : isInvalidByte(code) ? "invalid"
                                  : codeText(code));
}

std::string Mark::text() const
{
    std::string text = code == crLf ? "\r\n" : isInvalidByte(code) ? "invalid bytes" : code == ' ' ? "spaces" : "";
    if (text.empty())
        appendUtf8(text, code);
    return text + (position == Position::Inside ? " " : " at the ") + std::string(positionName(position));
}

std::string Mark::name() const
{
    return code == crLf          ? "carriage return and line feed"
           : isInvalidByte(code) ? "bytes that are not UTF-8"
                                 : characterName(code);
}

bool hasMark(std::string_view value, Mark mark)
{
    bool found = false;
    std::u32string codes;
    forEachRun(value, codes, [&](std::u32string_view run, Position position) {
        forEachMark(run, position, [&](Mark other) { found = found || other == mark; });
    });
    return found;
}

std::uint64_t TableScan::phantomRows() const
{
    std::uint64_t count = 0;
    for (const ColumnScan& column : columns)
        count += column.lineBreaks;
    // A closing CR in the last column makes one line break with the LF that ends the row.
    return columns.empty() ? 0 : count - columns.back().endingInCr;
}

bool TableScan::hasPhantomPattern() const
{
    // In a single column NULLs make blank rows too, but then they would also come in runs.
    const std::uint64_t percentFollowed = columns.size() == 1 ? 90 : 50;
    return blankRowsAfterFilled >= (columns.size() == 1 ? 3 : 2) &&
           blankRowsAfterFilled * 100 >= (rows - blankRows - 1) * percentFollowed &&
           blankRowsAfterFilled * 10 >= blankRows * 9;
}

TableScan scanTable(RowSource& source, std::span<const std::size_t> wanted, const Progress& progress)
{
    TableTally tally(wanted.empty());
    Pipeline<ScanPiece> pieces(&ScanPiece::count, [&](const ScanPiece& piece) { tally.add(piece); });
    const auto send = [&](const Batch& batch) {
        progress.check();
        tally.prepare(batch, pieces.next());
        pieces.send();
    };
    pieces.run([&] { source.scan(wanted, send, progress); });
    return tally.finish(source, wanted);
}

bool isBlankRow(const Batch& batch, std::size_t row)
{
    return std::ranges::all_of(batch, [&](const Column& column) { return column.text(row).empty(); });
}

} // namespace inquest
