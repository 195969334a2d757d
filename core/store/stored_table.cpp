#include "core/store/stored_table.h"

#include "core/base/batches.h"
#include "core/base/in_order.h"
#include "core/base/problem.h"
#include "core/store/catalog.h"
#include "core/store/connections.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <atomic>
#include <list>

namespace inquest {
namespace {

/// Appends the cells of the rows that a condition picks. They arrive through aggregate functions, which costs far less
/// than having SQLite return each row.
class CellCollector {
public:
    CellCollector(const sqlite::Database& database, const TableInfo& table, std::span<const std::size_t> wanted,
                  std::string_view condition, Batch& batch)
    {
        constexpr std::size_t mostArguments = 100;
        clearBatch(batch, wanted.empty() ? table.columns.size() : wanted.size());
        std::vector<std::string> calls;
        for (std::size_t first = 0; first < batch.size(); first += mostArguments) {
            std::vector<std::string> names;
            for (std::size_t i = first; i < std::min(batch.size(), first + mostArguments); ++i)
                names.push_back(sqlite::quoted(table.columns.at(wanted.empty() ? i : wanted[i]).name));
            const std::string function = fmt::format("collect{}", first);
            database.check(sqlite3_create_function(
                database.handle(), function.c_str(), -1, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                &m_targets.emplace_back(Target{&batch[first], &m_error}), nullptr, collect, [](sqlite3_context*) {}));
            calls.push_back(fmt::format("{}({})", function, fmt::join(names, ", ")));
        }
        m_query = database.prepare(fmt::format("SELECT {} FROM {} NOT INDEXED WHERE {}", fmt::join(calls, ", "),
                                               sqlite::quoted(table.name), condition));
    }

    template <typename... Values>
    void run(const Values&... values)
    {
        try {
            m_query->with(values...).run();
        } catch (const Failure&) {
            std::rethrow_exception(m_error ? m_error : std::current_exception());
        }
    }

private:
    struct Target {
        Column* columns;
        std::exception_ptr* error;
    };

    static void collect(sqlite3_context* context, int count, sqlite3_value** values)
    {
        const Target& target = *static_cast<Target*>(sqlite3_user_data(context));
        try {
            for (int i = 0; i < count; ++i) {
                if (const void* bytes = sqlite3_value_blob(values[i]))
                    target.columns[i].appendText(
                        {static_cast<const char*>(bytes), static_cast<std::size_t>(sqlite3_value_bytes(values[i]))});
                else
                    target.columns[i].append(sqlite::cellOf(values[i]));
            }
        } catch (...) {
            *target.error = std::current_exception();
            sqlite3_result_error(context, "", 0);
        }
    }

    std::list<Target> m_targets;
    std::exception_ptr m_error;
    std::optional<sqlite::Statement> m_query;
};

[[noreturn]] void failOnMissingRows(const TableInfo& table)
{
    fail(fmt::format("Rows of the table {} were added or deleted by another program.", table.name),
         "Remove the table and load its source again.");
}

void checkIntact(const sqlite::Database& database, const TableInfo& table)
{
    catalog::checkCurrent(database, table);
    const std::int64_t lastRow = database.integer("SELECT max(_rowid_) FROM " + sqlite::quoted(table.name));
    if (static_cast<std::uint64_t>(lastRow) != table.rows)
        failOnMissingRows(table);
}

} // namespace

StoredTable::StoredTable(std::shared_ptr<CaseConnections> connections, TableInfo info)
    : m_connections(std::move(connections)), m_info(std::move(info))
{
}

void StoredTable::readRange(std::uint64_t begin, std::uint64_t end, std::span<const std::size_t> wanted,
                            Batch& batch) const
{
    m_connections->read([&](const sqlite::Database& database) {
        checkIntact(database, m_info);
        CellCollector(database, m_info, wanted, "_rowid_ > ? AND _rowid_ <= ?", batch).run(begin, end);
    });
    if (batch.front().size() != end - begin)
        failOnMissingRows(m_info);
}

void StoredTable::scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress)
{
    // Ranges start small and then follow the size of the rows, so that wide tables use little memory and cancel soon.
    constexpr std::uint64_t bytesPerRange = 1 << 20;
    std::atomic<std::uint64_t> rangeRows = 16;
    struct Range {
        std::uint64_t begin = 0;
        std::uint64_t end = 0;
        Batch batch;
    };
    const auto read = [&](Range& range) { readRange(range.begin, range.end, wanted, range.batch); };
    const auto handOver = [&](const Range& range) {
        std::uint64_t bytes = 0;
        for (const Column& column : range.batch)
            bytes += column.bytes().size() + column.size() * sizeof(std::uint32_t);
        rangeRows = std::clamp<std::uint64_t>(bytesPerRange * (range.end - range.begin) / bytes, 1, rowsPerRange);
        take(range.batch);
    };
    std::uint64_t first = 0;
    const auto claim = [&](Range& range) {
        if (first == m_info.rows)
            return false;
        progress.report(static_cast<double>(first) / static_cast<double>(m_info.rows));
        range.begin = first;
        range.end = first = std::min(m_info.rows, first + rangeRows);
        return true;
    };
    parallelInOrder<Range>(claim, read, handOver);
    progress.report(1);
}

Batch StoredTable::cells(std::span<const RowNumber> rows, std::span<const std::size_t> wanted) const
{
    Batch batch;
    m_connections->read([&](const sqlite::Database& database) {
        checkIntact(database, m_info);
        CellCollector collector(database, m_info, wanted, "_rowid_ = ?", batch);
        for (const RowNumber row : rows) {
            if (row >= m_info.rows)
                fail(fmt::format("The table {} has no row {}.", m_info.name, std::uint64_t{row} + 1));
            collector.run(std::int64_t{row} + 1);
        }
    });
    if (batch.front().size() != rows.size())
        failOnMissingRows(m_info);
    return batch;
}

} // namespace inquest
