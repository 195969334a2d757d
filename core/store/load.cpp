#include "core/store/load.h"

#include "core/base/pipeline.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/limits.h"
#include "core/read/unique_names.h"
#include "core/store/batch_table.h"
#include "core/store/catalog.h"
#include "core/store/origin.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <future>

namespace inquest {
namespace {

/// Sends what a load has written to the disk while the load goes on, so that the commit has little left to wait for.
class EarlyFlush {
public:
    explicit EarlyFlush(const sqlite::Database& database) : m_database(database) {}

    void poke()
    {
        const auto now = std::chrono::steady_clock::now();
        if (now < m_due || (m_flush.valid() && m_flush.wait_until(now) != std::future_status::ready))
            return;
        finish();
        m_due = now + interval;
        sqlite::Statement mode = m_database.prepare("PRAGMA journal_mode");
        const bool toLog = mode.step() && mode.text(0) == "wal";
        sqlite3_file* file = nullptr;
        m_database.check(sqlite3_file_control(m_database.handle(), "main",
                                              toLog ? SQLITE_FCNTL_JOURNAL_POINTER : SQLITE_FCNTL_FILE_POINTER, &file));
        m_flush = std::async(std::launch::async, [file] { return file->pMethods->xSync(file, SQLITE_SYNC_NORMAL); });
    }

    /// The system reports a failed write only once, so the commit would not hear of it.
    void finish()
    {
        if (m_flush.valid())
            m_database.check(m_flush.get());
    }

private:
    static constexpr std::chrono::milliseconds interval{200};

    const sqlite::Database& m_database;
    std::chrono::steady_clock::time_point m_due = std::chrono::steady_clock::now() + interval;
    std::future<int> m_flush;
};

class TableWriter {
public:
    TableWriter(const sqlite::Database& database, TableInfo& table) : m_database(database), m_table(table)
    {
        m_names.add("_rowid_");
    }

    void widen(const std::vector<ColumnInfo>& columns)
    {
        if (columns.size() > maxColumns)
            fail(fmt::format("{} has more columns than the limit of {}.", m_table.name, grouped(maxColumns)),
                 "Export only the columns that you need.");
        const bool isNew = m_table.columns.empty();
        std::vector<std::string> definitions;
        while (m_table.columns.size() < columns.size())
            definitions.push_back(sqlite::quoted(nameColumn(columns[m_table.columns.size()].name)) + " TEXT");
        const std::string table = sqlite::quoted(m_table.name);
        if (!isNew)
            for (const std::string& definition : definitions)
                m_database.execute(fmt::format("ALTER TABLE {} ADD COLUMN {}", table, definition));
        else if (!definitions.empty())
            m_database.execute(fmt::format("CREATE TABLE {}({})", table, fmt::join(definitions, ", ")));
    }

    void insert(const RowBatch& batch, const Progress& progress)
    {
        if ((m_table.rows += batch.rows) > maxRows)
            fail(fmt::format("{} has more rows than the limit of {}.", m_table.name, grouped(maxRows)));
        if (batch.rows == 0)
            return;
        if (!m_rows || m_rows->width() != batch.width)
            prepareInsert(batch.width);
        progress.check();
        m_rows->show(batch);
        m_insert->run();
    }

private:
    std::string nameColumn(const std::string& given)
    {
        const std::size_t number = m_table.columns.size() + 1;
        std::string name = m_names.add(given.empty() ? fmt::format("column{}", number) : catalog::withoutNul(given));
        if (name != given)
            m_table.notices.push_back({"renamed-column", Severity::Note, 0,
                                       fmt::format("Column {}, '{}', is stored as {}.", number, given, name),
                                       "SQLite needs names that differ in more than letter case."});
        m_table.columns.push_back({name});
        return name;
    }

    void prepareInsert(std::size_t width)
    {
        m_insert.reset();
        m_rows.emplace(m_database, width);
        std::vector<std::string> names;
        for (std::size_t column = 0; column < width; ++column)
            names.push_back(sqlite::quoted(m_table.columns.at(column).name));
        // OR FAIL spares a journal for the statement: if it fails, the whole load is rolled back.
        m_insert =
            m_database.prepare(fmt::format("INSERT OR FAIL INTO {}({}) SELECT * FROM {}", sqlite::quoted(m_table.name),
                                           fmt::join(names, ","), BatchTable::sql));
    }

    const sqlite::Database& m_database;
    TableInfo& m_table;
    UniqueNames m_names;
    std::optional<BatchTable> m_rows;
    std::optional<sqlite::Statement> m_insert;
};

void copyRows(const sqlite::Database& database, RowSource& source, TableInfo& table, const Progress& progress)
{
    TableWriter writer(database, table);
    EarlyFlush flush(database);
    struct Piece {
        RowBatch batch;
        std::vector<ColumnInfo> columns;
    };
    const auto write = [&](const Piece& piece) {
        writer.widen(piece.columns);
        writer.insert(piece.batch, progress);
        flush.poke();
    };
    // SQLite writes on one thread, which sets the pace, so that thread is left nothing else to do.
    Pipeline<Piece> pieces([](Piece&) {}, write);
    const auto send = [&](const Batch& batch) {
        Piece& piece = pieces.next();
        if (piece.columns.size() < batch.size())
            piece.columns = source.columns();
        piece.batch.assign(batch);
        pieces.send();
    };
    pieces.run([&] { source.scan({}, send, progress); });
    flush.finish();
    const std::vector<ColumnInfo> columns = source.columns();
    if (columns.empty())
        fail(fmt::format("{} has no columns.", source.name()));
    writer.widen(columns);
    for (std::size_t column = 0; column < columns.size(); ++column)
        table.columns[column].declaredType = columns[column].declaredType;
    const std::vector<Finding> notices = source.notices();
    table.notices.insert(table.notices.begin(), notices.begin(), notices.end());
}

std::string claimName(const sqlite::Database& database, const std::string& name, NewTable::IfTaken ifTaken)
{
    for (const TableInfo& other : catalog::tables(database)) {
        if (!equalIgnoringCase(other.name, name))
            continue;
        if (ifTaken == NewTable::IfTaken::Fail)
            fail(fmt::format("The case already has a table named '{}'.", other.name),
                 "Give this one another name, or replace that one.");
        if (ifTaken == NewTable::IfTaken::Replace)
            catalog::remove(database, other.name);
    }
    return catalog::freeTableName(database, name);
}

} // namespace

TableInfo loadTable(const sqlite::Database& database, RowSource& source, const NewTable& request,
                    const Progress& progress)
{
    TableInfo table{.name = claimName(database, request.name.empty() ? source.name() : request.name, request.ifTaken)};

    std::packaged_task<Origin(std::stop_token)> hash([&request](const std::stop_token& stop) {
        return request.file.empty() ? request.origin : originOfFile(request.file, Progress(stop));
    });
    std::future<Origin> origin = hash.get_future();
    std::jthread hasher(std::move(hash));
    const std::stop_callback forwardStop(progress.stopToken(), [&hasher] { hasher.request_stop(); });

    copyRows(database, source, table, progress);
    table.origin = origin.get();
    return catalog::add(database, table);
}

} // namespace inquest
