#include "core/base/sqlite.h"

#include "core/base/problem.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <cstring>

namespace inquest::sqlite {
namespace {

constexpr std::chrono::minutes longestWait(1);

std::string fileUri(const std::filesystem::path& path)
{
    std::string uri = "file://";
    for (const char byte : std::filesystem::absolute(path).string())
        uri += byte == '%' || byte == '?' || byte == '#' ? fmt::format("%{:02X}", byte) : std::string(1, byte);
    return uri;
}

void distrustFile(sqlite3* handle)
{
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    for (const int feature :
         {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW,
          SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, SQLITE_DBCONFIG_DQS_DML})
        sqlite3_db_config(handle, feature, 0, nullptr);
    const char* keptModules[] = {"json_each", "json_tree", nullptr};
    sqlite3_drop_modules(handle, keptModules);
    sqlite3_exec(handle, "PRAGMA cell_size_check = ON", nullptr, nullptr, nullptr);
}

Problem describeError(int code, sqlite3* handle, const std::string& file)
{
    const int systemError = sqlite3_system_errno(handle);
    const std::string reason = systemError ? std::strerror(systemError) : sqlite3_errstr(code);
    switch (code) {
    case SQLITE_FULL: return {fmt::format("The disk is full, so {} cannot grow.", file), "Free some space."};
    case SQLITE_IOERR:
        return {fmt::format("{} could not be read or written: {}.", file, reason),
                "Check that the disk has room and is still there."};
    case SQLITE_CORRUPT: return {fmt::format("{} is damaged or cut off.", file), "Get a new copy of it."};
    case SQLITE_NOTADB: return {fmt::format("{} is not an SQLite database, or its start is damaged.", file)};
    case SQLITE_CANTOPEN: return {fmt::format("{} cannot be opened: {}.", file, reason)};
    case SQLITE_READONLY: return {fmt::format("{} or its folder is read-only.", file), "Work on a copy elsewhere."};
    case SQLITE_BUSY: return {fmt::format("Another program is busy with {}.", file), "Try again when it has finished."};
    default: return {fmt::format("{}: {}.", file, sqlite3_errmsg(handle))};
    }
}

} // namespace

std::string quoted(std::string_view name)
{
    std::string sql = "\"";
    for (const char byte : name)
        sql.append(byte == '"' ? 2 : 1, byte);
    return sql + '"';
}

void Statement::Finalize::operator()(sqlite3_stmt* statement) const
{
    sqlite3_finalize(statement);
}

void Statement::bind(int parameter, Cell text)
{
    // SQLite takes a null pointer for NULL, and an empty view may hold one.
    const char* bytes = !text ? nullptr : text->empty() ? "" : text->data();
    m_database->check(
        sqlite3_bind_text64(handle(), parameter, bytes, text ? text->size() : 0, SQLITE_STATIC, SQLITE_UTF8));
}

void Statement::bind(int parameter, std::int64_t number)
{
    m_database->check(sqlite3_bind_int64(handle(), parameter, number));
}

void Statement::bindBlob(int parameter, std::string_view bytes)
{
    m_database->check(
        sqlite3_bind_blob64(handle(), parameter, bytes.empty() ? "" : bytes.data(), bytes.size(), SQLITE_STATIC));
}

bool Statement::step()
{
    const int code = sqlite3_step(handle());
    m_database->check(code);
    return code == SQLITE_ROW;
}

void Statement::run()
{
    while (step()) {
    }
    reset();
}

void Statement::reset()
{
    sqlite3_reset(handle());
}

int Statement::columnCount() const
{
    return sqlite3_column_count(handle());
}

std::string Statement::columnName(int column) const
{
    const char* name = sqlite3_column_name(handle(), column);
    if (!name)
        throw std::bad_alloc();
    return name;
}

Cell Statement::cell(int column) const
{
    return cellOf(sqlite3_column_value(handle(), column));
}

Cell cellOf(sqlite3_value* value)
{
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_NULL)
        return std::nullopt;
    const void* bytes = type == SQLITE_BLOB ? sqlite3_value_blob(value) : sqlite3_value_text(value);
    if (!bytes && type != SQLITE_BLOB)
        throw std::bad_alloc();
    return std::string_view(static_cast<const char*>(bytes), sqlite3_value_bytes(value));
}

std::int64_t Statement::integer(int column) const
{
    return sqlite3_column_int64(handle(), column);
}

Database::Database(const std::filesystem::path& path, Mode mode)
    : Database(path.filename().string(), fileUri(path) + (mode == Mode::Immutable ? "?immutable=1" : ""),
               mode == Mode::ReadWrite ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY)
{
}

Database::Database() : Database("A database in memory", ":memory:", SQLITE_OPEN_READWRITE) {}

Database::Database(std::string fileName, const std::string& uri, int access) : m_fileName(std::move(fileName))
{
    const int code = sqlite3_open_v2(uri.c_str(), &m_handle, access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    if (code != SQLITE_OK) {
        const std::unique_ptr<sqlite3, int (*)(sqlite3*)> closer(m_handle, sqlite3_close);
        check(code);
    }
    distrustFile(m_handle);
    waitForLocks(longestWait);
}

Database::~Database()
{
    sqlite3_close_v2(m_handle);
}

void Database::execute(const std::string& sql) const
{
    check(sqlite3_exec(m_handle, sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::executeInTurn(const std::string& sql, const Progress& progress) const
{
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + m_lockWait;
    for (;;) {
        progress.check();
        const auto wait = waitForLocks(std::chrono::milliseconds(50));
        const int code = sqlite3_exec(m_handle, sql.c_str(), nullptr, nullptr, nullptr);
        waitForLocks(wait);
        if (code != SQLITE_BUSY || Clock::now() >= deadline)
            return check(code);
        sqlite3_sleep(5);
    }
}

Statement Database::prepare(std::string_view sql, std::string_view* rest) const
{
    sqlite3_stmt* statement = nullptr;
    const char* end = nullptr;
    check(sqlite3_prepare_v2(m_handle, sql.data(), static_cast<int>(sql.size()), &statement, &end));
    if (rest)
        *rest = sql.substr(end - sql.data());
    return {*this, statement};
}

std::int64_t Database::integer(std::string_view sql) const
{
    Statement query = prepare(sql);
    return query.step() ? query.integer(0) : 0;
}

std::chrono::milliseconds Database::waitForLocks(std::chrono::milliseconds time) const
{
    sqlite3_busy_timeout(m_handle, static_cast<int>(time.count()));
    return std::exchange(m_lockWait, time);
}

void Database::check(int code) const
{
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) [[likely]]
        return;
    if (code == SQLITE_INTERRUPT)
        throw Cancelled{};
    if (code == SQLITE_NOMEM)
        throw std::bad_alloc();
    throw Failure(describeError(code & 0xFF, m_handle, m_fileName));
}

Transaction::Transaction(const Database& database, Kind kind, const Progress& progress) : m_database(database)
{
    database.executeInTurn(kind == Kind::Write ? "BEGIN IMMEDIATE" : "BEGIN", progress);
}

Transaction::~Transaction()
{
    if (!sqlite3_get_autocommit(m_database.handle()))
        sqlite3_exec(m_database.handle(), "ROLLBACK", nullptr, nullptr, nullptr);
}

CancelScope::CancelScope(const Database& database, const Progress& progress)
    : m_database(database), m_stop(progress.stopToken())
{
    const auto poll = [](void* stop) { return static_cast<std::stop_token*>(stop)->stop_requested() ? 1 : 0; };
    sqlite3_progress_handler(database.handle(), 1000, poll, &m_stop);
}

CancelScope::~CancelScope()
{
    sqlite3_progress_handler(m_database.handle(), 0, nullptr, nullptr);
}

} // namespace inquest::sqlite
