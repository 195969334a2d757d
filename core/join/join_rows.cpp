#include "core/join/join_rows.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/join/spellings.h"

#include <fmt/format.h>

#include <numeric>

namespace inquest {
namespace {

constexpr std::size_t resultRowsInBatch = 8192;

/// Rows that are made by one pass over other tables.
class DerivedRows : public RowSource {
public:
    using Producer = std::function<void(const BatchTaker&, const Progress&)>;

    DerivedRows(std::string name, std::vector<ColumnInfo> columns, Producer produce)
        : m_name(std::move(name)), m_columns(std::move(columns)), m_produce(std::move(produce))
    {
    }

    [[nodiscard]] std::string name() const override { return m_name; }
    [[nodiscard]] std::vector<ColumnInfo> columns() const override { return m_columns; }
    void scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress) override
    {
        const auto takeWanted = [&](const Batch& batch) { MemoryTable({}, {}, batch).scan(wanted, take, progress); };
        m_produce(wanted.empty() ? take : takeWanted, progress);
    }

private:
    std::string m_name;
    std::vector<ColumnInfo> m_columns;
    Producer m_produce;
};

std::vector<std::size_t> allColumnsOf(const RowSource& table)
{
    std::vector<std::size_t> columns(table.columns().size());
    std::iota(columns.begin(), columns.end(), 0);
    return columns;
}

int rangeEnd(const std::string& text, int open)
{
    const std::optional<int> day = text.empty() ? open : dayNumber(text);
    if (!day)
        fail(fmt::format("'{}' is not a day.", text), "Write it as 2024-01-05.");
    return *day;
}

std::string causeList(CauseSet causes)
{
    std::string list;
    for (const Cause cause : causesIn(causes))
        list.append(list.empty() ? "" : " ").append(wordsFor(cause).id);
    return list;
}

} // namespace

std::vector<Row> affectedRows(const SideBySide& sides)
{
    std::vector<Row> rows;
    auto changed = sides.changed().begin();
    for (Row row = 0; row < sides.diagnosis().keys->rows(Side::Left); ++row) {
        const bool isChanged = changed != sides.changed().end() && *changed == row;
        changed += isChanged;
        if (isChanged || (sides.diagnosis().causes->of(row) & lostForGood) != 0)
            rows.push_back(row);
    }
    return rows;
}

std::shared_ptr<RowSource> rowsWithCauses(std::shared_ptr<const JoinAnalysis> analysis, std::vector<Row> rows,
                                          Side side, std::shared_ptr<RowSource> table,
                                          const std::optional<DayRange>& range)
{
    const std::optional<std::size_t> dayColumn =
        range ? std::optional(findColumn(*table, range->column)) : std::nullopt;
    const int firstDay = rangeEnd(range ? range->from : "", std::numeric_limits<int>::min());
    const int lastDay = rangeEnd(range ? range->to : "", std::numeric_limits<int>::max());
    std::vector<ColumnInfo> columns = table->columns();
    columns.push_back({"inquest_cause"});
    const std::string name = table->name();

    auto produce = [=, analysis = std::move(analysis), rows = std::move(rows),
                    table = std::move(table)](const BatchTaker& take, const Progress& progress) {
        Row first = analysis->diagnosis.keys->firstRow(side);
        auto next = std::ranges::lower_bound(rows, first);
        const auto pick = [&](const Batch& batch) {
            Batch picked(batch.size() + 1);
            for (; next != rows.end() && *next - first < batch.front().size(); ++next) {
                const int day = dayColumn ? dayNumber(batch[*dayColumn].text(*next - first)).value_or(firstDay) : 0;
                if (day < firstDay || day > lastDay)
                    continue;
                for (std::size_t column = 0; column < batch.size(); ++column)
                    picked[column].append(batch[column][*next - first]);
                picked.back().appendText(causeList(analysis->diagnosis.causes->of(*next)));
            }
            first += batch.front().size();
            take(picked);
        };
        table->scan(allColumnsOf(*table), pick, progress);
    };
    return std::make_shared<DerivedRows>(name, std::move(columns), std::move(produce));
}

std::shared_ptr<RowSource> resultRows(const JoinRun& run, std::shared_ptr<RowSource> left,
                                      std::shared_ptr<RowSource> right)
{
    if (run.rows > maxResultRowsExported)
        fail(fmt::format("The result has {}, and at most {} can be exported.", counted(run.rows, "row"),
                         grouped(maxResultRowsExported)));
    const bool showsRight = !keepsUnmatchedOnly(run.spec.kind);
    std::vector<ColumnInfo> columns = left->columns();
    for (ColumnInfo column : showsRight ? right->columns() : std::vector<ColumnInfo>()) {
        if (std::ranges::any_of(columns,
                                [&](const ColumnInfo& other) { return equalIgnoringCase(other.name, column.name); }))
            column.name = run.spec.tables.right + '.' + column.name;
        columns.push_back(std::move(column));
    }

    auto produce = [=, left = std::move(left), right = std::move(right)](const BatchTaker& take,
                                                                         const Progress& progress) {
        const Batch rightCells =
            showsRight ? readColumns(*right, allColumnsOf(*right), progress.part(0, 0.2)) : Batch();
        const Partners partners(*run.matching);
        Batch result(columns.size());
        Row row = 0;
        const auto join = [&](const Batch& batch) {
            for (std::size_t at = 0; at < batch.front().size(); ++at, ++row) {
                const std::span<const Row> matches = partners.of(row);
                for (std::size_t line = 0; line < run.rowsOf(row); ++line) {
                    for (std::size_t column = 0; column < batch.size(); ++column)
                        result[column].append(batch[column][at]);
                    for (std::size_t column = 0; column < rightCells.size(); ++column)
                        result[batch.size() + column].append(
                            matches.empty() ? Cell() : rightCells[column][matches[line] - run.matching->leftRows()]);
                    if (result.front().size() == resultRowsInBatch) {
                        progress.check();
                        take(std::exchange(result, Batch(columns.size())));
                    }
                }
            }
        };
        left->scan(allColumnsOf(*left), join, progress.part(0.2, 1));
        take(result);
    };
    return std::make_shared<DerivedRows>("result", columns, std::move(produce));
}

std::string firstDayColumn(std::span<const ColumnInfo> columns, const Batch& firstRows)
{
    for (std::size_t column = 0; column < firstRows.size(); ++column) {
        std::size_t days = 0;
        std::size_t others = 0;
        for (std::size_t row = 0; row < firstRows[column].size(); ++row) {
            if (!firstRows[column].isNull(row))
                ++(dayNumber(firstRows[column].text(row)) ? days : others);
        }
        if (days > 0 && others == 0)
            return columns[column].name;
    }
    return {};
}

} // namespace inquest
