#include "core/store/query.h"

#include "core/base/batches.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/limits.h"
#include "core/store/connections.h"
#include "core/store/sql_functions.h"

#include <fmt/format.h>
#include <sqlite3.h>

namespace inquest {
namespace {

constexpr std::size_t bytesPerPage = std::size_t{256} << 20;
constexpr std::size_t bytesPerBatch = std::size_t{1} << 20;

/// Also notes, in `decrypts`, whether the query calls `decrypt`.
int allowOnlyReading(void* decrypts, int action, const char* first, const char* second, const char*, const char*)
{
    const auto isAmong = [](const char* name, std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(names, [name](std::string_view other) { return equalIgnoringCase(name, other); });
    };
    switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_RECURSIVE: return SQLITE_OK;
    case SQLITE_FUNCTION:
        *static_cast<bool*>(decrypts) |= isAmong(second, {"decrypt"});
        return isAmong(second, {"load_extension", "fts3_tokenizer"}) ? SQLITE_DENY : SQLITE_OK;
    case SQLITE_PRAGMA:
        return isAmong(first, {"table_info", "table_xinfo", "table_list", "function_list", "integrity_check"})
                   ? SQLITE_OK
                   : SQLITE_DENY;
    // SQLite asks this while it sets up a table-valued function, and writes nothing.
    case SQLITE_UPDATE: return isAmong(first, {"sqlite_master"}) ? SQLITE_OK : SQLITE_DENY;
    default: return SQLITE_DENY;
    }
}

[[noreturn]] void refuseChange()
{
    fail("Only a query that reads the case can run here: loaded tables never change, and no other file is reached.",
         "To make a new table, keep the result of a SELECT.");
}

/// " (line 2, column 7)"
std::string placeIn(std::string_view sql, int offset)
{
    if (offset < 0 || offset > std::ssize(sql))
        return {};
    const std::string_view before = sql.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto characters = std::ranges::count_if(line, [](char byte) { return (byte & 0xC0) != 0x80; });
    return fmt::format(" (line {}, column {})", std::ranges::count(before, '\n') + 1, characters + 1);
}

} // namespace

struct Query::Session {
    std::shared_ptr<CaseConnections> connections;
    std::string sql;
    std::vector<std::string> tableNames;
    std::unique_ptr<sqlite::Database> database;
    std::optional<sqlite::Statement> statement;
    std::string scratch;
    bool decrypts = false;

    [[nodiscard]] std::string remedyFor(std::string_view message) const
    {
        if (message.starts_with("no such table"))
            return tableNames.empty() ? "The case has no tables yet." : "The case has " + listed(tableNames) + '.';
        if (message.starts_with("no such column") && sql.find('"') != std::string::npos)
            return "Double quotes hold a name; text goes in single quotes.";
        return {};
    }

    /// Throws what the last error means for whoever wrote the query.
    [[noreturn]] void explainError() const
    {
        sqlite3* handle = database->handle();
        const int code = sqlite3_errcode(handle);
        if (code == SQLITE_AUTH)
            refuseChange();
        if (code == SQLITE_NOMEM)
            fail(fmt::format("The query needs more memory than the limit of {} MiB.", maxQueryMemory >> 20));
        if (code == SQLITE_TOOBIG)
            fail(fmt::format("The query makes a value or a row larger than the limit of {} MiB.", maxRowBytes >> 20));
        if (code == SQLITE_FULL)
            fail("The disk is too full for the query's temporary files.", "Free some space.");
        if (code != SQLITE_ERROR && code != SQLITE_MISMATCH)
            database->check(code);
        std::string_view message = sqlite3_errmsg(handle);
        message.remove_suffix(message.ends_with('.'));
        fail(fmt::format("The query failed: {}{}.", message, placeIn(sql, sqlite3_error_offset(handle))),
             remedyFor(message));
    }

    void prepare()
    {
        if (sql.find('\0') != std::string::npos)
            fail("The query holds a NUL byte.", "Write it as char(0).");
        std::string_view rest = sql;
        if (!attempt([&] { statement = database->prepare(sql, &rest); }))
            explainError();
        if (!statement->handle())
            fail("There is no query to run.");
        if (!sqlite3_stmt_readonly(statement->handle()) || statement->columnCount() == 0)
            refuseChange();
        if (!attempt([&] { return !database->prepare(rest).handle(); }).value_or(false))
            fail("There is more than one statement.", "Run them one at a time.");
        if (sqlite3_bind_parameter_count(statement->handle()) > 0)
            fail("The query has a parameter, which SQLite would take for NULL.", "Write its value in its place.");
    }

    /// Calls `visit` at each row, for as long as it returns true.
    void run(const Progress& progress, const std::function<bool()>& visit)
    {
        const sqlite::CancelScope cancellable(*database, progress);
        const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> unlock(statement->handle(), sqlite3_reset);
        int code = SQLITE_ROW;
        while ((code = sqlite3_step(statement->handle())) == SQLITE_ROW && visit()) {
        }
        if (code != SQLITE_ROW && code != SQLITE_DONE)
            explainError();
    }

    /// Gives the bytes that the row took.
    std::size_t appendRow(std::span<const std::size_t> wanted, Batch& batch)
    {
        std::size_t bytes = 0;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const int column = static_cast<int>(wanted.empty() ? i : wanted[i]);
            const Cell cell = sqlCell(sqlite3_column_value(statement->handle(), column), scratch);
            batch[i].append(cell);
            bytes += cell.value_or("").size() + sizeof(std::uint32_t);
        }
        return bytes;
    }
};

Query::Query(const CaseFile& file, std::string sql, const SharedKey& key) : m_session(std::make_unique<Session>())
{
    Session& session = *m_session;
    session.connections = file.m_connections;
    session.sql = std::move(sql);
    for (const TableInfo& table : file.tables())
        session.tableNames.push_back(sqlName(table.name));

    session.database = session.connections->connect();
    session.database->execute("PRAGMA temp_store = FILE; PRAGMA threads = 2");
    sqlite3* handle = session.database->handle();
    sqlite3_hard_heap_limit64(maxQueryMemory);
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, static_cast<int>(maxRowBytes));
    sqlite3_limit(handle, SQLITE_LIMIT_ATTACHED, 0);
    addSqlFunctions(*session.database, key);
    sqlite3_set_authorizer(handle, allowOnlyReading, &session.decrypts);
    session.prepare();
    if (session.decrypts) {
        // A large sort would otherwise put plain text on the disk.
        sqlite3_set_authorizer(handle, nullptr, nullptr);
        session.database->execute("PRAGMA temp_store = MEMORY");
        sqlite3_set_authorizer(handle, allowOnlyReading, &session.decrypts);
    }
}

Query::~Query() = default;

std::vector<ColumnInfo> Query::columns() const
{
    std::vector<ColumnInfo> columns(m_session->statement->columnCount());
    for (int column = 0; column < std::ssize(columns); ++column)
        columns[column].name = m_session->statement->columnName(column);
    return columns;
}

void Query::scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress)
{
    Batch batch(wanted.empty() ? m_session->statement->columnCount() : wanted.size());
    std::size_t bytes = 0;
    m_session->run(progress, [&] {
        if ((bytes += m_session->appendRow(wanted, batch)) >= bytesPerBatch) {
            take(batch);
            bytes = 0;
            clearBatch(batch, batch.size());
        }
        return true;
    });
    if (bytes > 0)
        take(batch);
}

Query::Page Query::page(std::uint64_t first, std::size_t count, const Progress& progress)
{
    Page page{Batch(m_session->statement->columnCount())};
    std::uint64_t row = 0;
    std::size_t bytes = 0;
    m_session->run(progress, [&] {
        if (row++ < first)
            return true;
        page.hasMore = page.cells.front().size() == count || bytes >= bytesPerPage;
        if (!page.hasMore)
            bytes += m_session->appendRow({}, page.cells);
        return !page.hasMore;
    });
    return page;
}

std::uint64_t Query::countRows(const Progress& progress)
{
    std::uint64_t rows = 0;
    m_session->run(progress, [&] { return ++rows > 0; });
    return rows;
}

NewTable Query::asTable(std::string tableName) const
{
    if (m_session->decrypts)
        fail("A query that calls decrypt cannot be kept, since plain text is never written to a case.",
             "Export the result, or encrypt the other side instead.");
    return {.name = std::move(tableName),
            .origin = {.name = "A query", .query = m_session->sql},
            .ifTaken = NewTable::IfTaken::Fail};
}

Json queryViewToJson(const QueryView& view)
{
    return {{"draft", view.draft},
            {"query", view.query},
            {"first_row", view.firstRow},
            {"top_row", view.topRow},
            {"current_row", view.currentRow ? Json(*view.currentRow) : Json()}};
}

QueryView queryViewFromJson(const Json& json)
{
    const std::string query = json.value("query", "");
    QueryView view{json.value("draft", query), query, json.value("first_row", std::uint64_t{0}),
                   json.value("top_row", std::uint64_t{0})};
    if (const Json current = json.value("current_row", Json()); !current.is_null())
        view.currentRow = current.get<std::uint64_t>();
    return view;
}

std::vector<std::string> sqlKeywords()
{
    std::vector<std::string> words;
    for (int index = 0; index < sqlite3_keyword_count(); ++index) {
        const char* word = nullptr;
        int length = 0;
        sqlite3_keyword_name(index, &word, &length);
        words.emplace_back(word, length);
    }
    return words;
}

std::vector<std::string> sqlFunctionNames()
{
    std::vector<std::string> names;
    const sqlite::Database database;
    const char* sql = "SELECT DISTINCT name FROM pragma_function_list "
                      "WHERE builtin AND name GLOB '[a-z]*' AND name NOT GLOB 'sqlite_*' AND name <> 'load_extension'";
    for (sqlite::Statement list = database.prepare(sql); list.step();)
        names.push_back(list.text(0));
    for (const SqlFunctionHelp& help : sqlFunctionHelp())
        names.push_back(help.name);
    return names;
}

std::string sqlName(std::string_view name)
{
    constexpr std::string_view digits = "0123456789";
    constexpr std::string_view plain = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const bool isPlain = !name.empty() && name.find_first_not_of(plain) == std::string_view::npos &&
                         name.find_first_of(digits) != 0 &&
                         !sqlite3_keyword_check(name.data(), static_cast<int>(name.size()));
    return isPlain ? std::string(name) : sqlite::quoted(name);
}

} // namespace inquest
