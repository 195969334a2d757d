#include "core/store/load.h"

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

#include <condition_variable>
#include <future>

namespace inquest {
namespace {

/// Scans a source on a thread of its own, a few batches ahead of the caller.
class ReadAhead {
public:
    struct Slot {
        RowBatch batch;
        std::vector<ColumnInfo> columns;
    };

    ReadAhead(RowSource& source, const Progress& progress)
        : m_thread([this, &source, progress](const std::stop_token& stop) { produce(source, progress, stop); })
    {
    }

    /// Good until the next call. Null at the end; what the scan threw is thrown here.
    const Slot* next()
    {
        std::unique_lock lock(m_mutex);
        m_released = m_taken;
        m_changed.notify_all();
        m_changed.wait(lock, [this] { return m_taken < m_filled || m_ended; });
        if (m_error)
            std::rethrow_exception(m_error);
        return m_taken < m_filled ? &m_slots[m_taken++ % m_slots.size()] : nullptr;
    }

private:
    void produce(RowSource& source, const Progress& progress, const std::stop_token& stop)
    {
        std::exception_ptr error;
        try {
            source.scan(
                {}, [&](const Batch& batch) { put(batch, source, stop); }, progress);
        } catch (...) {
            error = std::current_exception();
        }
        const std::scoped_lock lock(m_mutex);
        m_error = error;
        m_ended = true;
        m_changed.notify_all();
    }

    void put(const Batch& batch, const RowSource& source, const std::stop_token& stop)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, stop, [this] { return m_filled - m_released < m_slots.size(); });
        if (stop.stop_requested())
            throw Cancelled{};
        Slot& slot = m_slots[m_filled % m_slots.size()];
        lock.unlock();
        if (slot.columns.size() < batch.size())
            slot.columns = source.columns();
        slot.batch.assign(batch);
        lock.lock();
        ++m_filled;
        m_changed.notify_all();
    }

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::array<Slot, 4> m_slots;
    std::size_t m_filled = 0;
    std::size_t m_taken = 0;
    std::size_t m_released = 0;
    bool m_ended = false;
    std::exception_ptr m_error;
    std::jthread m_thread;
};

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
    for (ReadAhead reader(source, progress); const ReadAhead::Slot* slot = reader.next();) {
        writer.widen(slot->columns);
        writer.insert(slot->batch, progress);
        flush.poke();
    }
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
