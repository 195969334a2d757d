#include "core/store/stored_table.h"

#include "core/base/parallel.h"
#include "core/base/problem.h"
#include "core/store/catalog.h"
#include "core/store/connections.h"

#include <fmt/format.h>

namespace inquest {
namespace {

void appendRow(const sqlite::Statement& query, Batch& batch)
{
    for (std::size_t column = 0; column < batch.size(); ++column)
        batch[column].append(query.cell(static_cast<int>(column)));
}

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

std::string StoredTable::selectSql(std::span<const std::size_t> wanted, std::string_view condition) const
{
    std::string sql = "SELECT ";
    for (std::size_t i = 0; i < (wanted.empty() ? m_info.columns.size() : wanted.size()); ++i)
        sql += (i ? ", " : "") + sqlite::quoted(m_info.columns.at(wanted.empty() ? i : wanted[i]).name);
    return fmt::format("{} FROM {} WHERE {}", sql, sqlite::quoted(m_info.name), condition);
}

void StoredTable::readRange(std::uint64_t begin, std::uint64_t end, std::span<const std::size_t> wanted,
                            Batch& batch) const
{
    batch.resize(wanted.empty() ? m_info.columns.size() : wanted.size());
    for (Column& column : batch)
        column.clear();
    m_connections->read([&](const sqlite::Database& database) {
        checkIntact(database, m_info);
        sqlite::Statement query = database.prepare(selectSql(wanted, "_rowid_ > ? AND _rowid_ <= ? ORDER BY _rowid_"));
        for (query.with(begin, end); query.step();)
            appendRow(query, batch);
    });
    if (batch.front().size() != end - begin)
        failOnMissingRows(m_info);
}

void StoredTable::scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress)
{
    // Ranges start small and then follow the size of the rows, so that wide tables use little memory and cancel soon.
    constexpr std::uint64_t bytesPerRange = 1 << 20;
    std::uint64_t rangeRows = 16;
    std::vector<Batch> batches(workerCount() * 4);
    for (std::uint64_t first = 0; first < m_info.rows;) {
        progress.report(static_cast<double>(first) / static_cast<double>(m_info.rows));
        const std::uint64_t last = std::min(m_info.rows, first + rangeRows * batches.size());
        const std::size_t ranges = (last - first + rangeRows - 1) / rangeRows;
        parallelFor(ranges, [&](std::size_t range) {
            progress.check();
            const std::uint64_t begin = first + range * rangeRows;
            readRange(begin, std::min(last, begin + rangeRows), wanted, batches[range]);
        });
        std::uint64_t bytes = 0;
        for (std::size_t range = 0; range < ranges; ++range) {
            for (const Column& column : batches[range])
                bytes += column.bytes().size() + column.size() * sizeof(std::uint32_t);
            take(batches[range]);
        }
        rangeRows = std::clamp<std::uint64_t>(bytesPerRange * (last - first) / bytes, 1, rowsPerRange);
        first = last;
    }
    progress.report(1);
}

Batch StoredTable::cells(std::span<const RowNumber> rows, std::span<const std::size_t> wanted) const
{
    Batch batch(wanted.empty() ? m_info.columns.size() : wanted.size());
    m_connections->read([&](const sqlite::Database& database) {
        checkIntact(database, m_info);
        sqlite::Statement query = database.prepare(selectSql(wanted, "_rowid_ = ?"));
        for (const RowNumber row : rows) {
            if (row >= m_info.rows)
                fail(fmt::format("The table {} has no row {}.", m_info.name, std::uint64_t{row} + 1));
            if (!query.with(std::int64_t{row} + 1).step())
                failOnMissingRows(m_info);
            appendRow(query, batch);
        }
    });
    return batch;
}

} // namespace inquest
