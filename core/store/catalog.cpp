#include "core/store/catalog.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/limits.h"
#include "core/read/unique_names.h"
#include "core/store/case_file.h"

#include <fmt/format.h>
#include <sqlite3.h>

namespace inquest::catalog {
namespace {

using sqlite::Database;
using sqlite::Statement;

// Large pages make loads and scans faster. Auto-vacuum gives a removed table's room back.
constexpr std::string_view schema = R"(
PRAGMA page_size = 32768;
PRAGMA auto_vacuum = FULL;
BEGIN;
PRAGMA application_id = {};
PRAGMA user_version = {};
CREATE TABLE inquest_tables(
    name TEXT NOT NULL COLLATE NOCASE, row_count INTEGER NOT NULL, revision INTEGER NOT NULL, loaded_at TEXT NOT NULL,
    source_name TEXT NOT NULL, source_bytes INTEGER NOT NULL, source_sha256 TEXT NOT NULL, source_query TEXT NOT NULL);
CREATE TABLE inquest_columns(
    table_name TEXT NOT NULL, position INTEGER NOT NULL, name TEXT NOT NULL, declared_type TEXT NOT NULL,
    PRIMARY KEY(table_name, position)) WITHOUT ROWID;
CREATE TABLE inquest_notices(
    table_name TEXT NOT NULL, cause TEXT NOT NULL, severity TEXT NOT NULL, row_count INTEGER NOT NULL,
    summary TEXT NOT NULL, detail TEXT NOT NULL);
CREATE TABLE inquest_changes(
    table_name TEXT NOT NULL, row_number INTEGER NOT NULL, position INTEGER NOT NULL, original TEXT,
    PRIMARY KEY(table_name, row_number, position)) WITHOUT ROWID;
CREATE TABLE inquest_settings(key TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE inquest_story(json TEXT NOT NULL);
CREATE TABLE inquest_evidence(name TEXT NOT NULL, sha256 TEXT NOT NULL, content BLOB NOT NULL);
COMMIT;
)";

constexpr std::array tablesAboutTables{"inquest_columns", "inquest_notices", "inquest_changes"};

Severity severityNamed(std::string_view name)
{
    for (const Severity severity : {Severity::Fault, Severity::Possible})
        if (name == severityName(severity))
            return severity;
    return Severity::Note;
}

void readDetails(const Database& database, TableInfo& table)
{
    Statement columns =
        database.prepare("SELECT name, declared_type FROM inquest_columns WHERE table_name = ? ORDER BY position");
    for (columns.with(table.name); columns.step();)
        table.columns.push_back({columns.text(0), columns.text(1)});
    if (table.columns.empty() || table.columns.size() > maxColumns || table.rows > maxRows)
        database.check(SQLITE_CORRUPT);

    Statement notices = database.prepare(
        "SELECT cause, severity, row_count, summary, detail FROM inquest_notices WHERE table_name = ? ORDER BY rowid");
    for (notices.with(table.name); notices.step();)
        table.notices.push_back({notices.text(0), severityNamed(notices.text(1)),
                                 static_cast<std::uint64_t>(notices.integer(2)), notices.text(3), notices.text(4)});

    Statement changes = database.prepare("SELECT count(*) FROM inquest_changes WHERE table_name = ?");
    changes.with(table.name).step();
    table.changedCells = changes.integer(0);
}

std::vector<TableInfo> tablesNamed(const Database& database, Cell name)
{
    Statement query = database.prepare(
        "SELECT name, row_count, source_name, source_bytes, source_sha256, source_query, loaded_at, revision "
        "FROM inquest_tables WHERE ?1 IS NULL OR name = ?1 ORDER BY rowid");
    std::vector<TableInfo> found;
    for (query.with(name); query.step();) {
        found.push_back(
            {.name = query.text(0),
             .rows = static_cast<std::uint64_t>(query.integer(1)),
             .origin = {query.text(2), static_cast<std::uint64_t>(query.integer(3)), query.text(4), query.text(5)},
             .loadedAt = query.text(6),
             .revision = query.integer(7)});
        readDetails(database, found.back());
    }
    return found;
}

} // namespace

void create(const Database& database)
{
    database.execute(fmt::format(schema, applicationId, caseFormat));
}

void checkFormat(const Database& database, const std::filesystem::path& path)
{
    const std::string name = path.filename().string();
    const sqlite::Transaction snapshot(database, sqlite::Transaction::Kind::Read);
    const Result<std::int64_t> id = attempt([&] { return database.integer("PRAGMA application_id"); });
    if (!id && sqlite3_errcode(database.handle()) == SQLITE_NOTADB)
        fail(fmt::format("{} is not an Inquest case, or its start is damaged.", name));
    if (!id)
        throw Failure(id.error());
    if (*id != applicationId)
        fail(fmt::format("{} is not an Inquest case: it is {}.", name,
                         file_size(path) == 0 ? "empty" : "a database of some other program"));
    const std::int64_t format = database.integer("PRAGMA user_version");
    if (format > caseFormat)
        fail(fmt::format("{} was saved by a newer Inquest, in format {}; this one reads format {}.", name, format,
                         caseFormat),
             "Update Inquest to open it.");
    // SQLite notices missing pages, but reads the missing part of the last one as zeros.
    const bool cutOff = file_size(path) % database.integer("PRAGMA page_size") != 0;
    if (format < 1 || (cutOff && !exists(std::filesystem::path(path).concat("-wal"))))
        database.check(SQLITE_CORRUPT);
    tables(database);
}

bool needsLog(const std::filesystem::path& path)
{
    // Read through SQLite's own descriptor: closing any other would drop this process's locks on the file.
    const Database database(path, Database::Mode::Immutable);
    sqlite3_file* file = nullptr;
    database.check(sqlite3_file_control(database.handle(), "main", SQLITE_FCNTL_FILE_POINTER, &file));
    constexpr int readVersionOffset = 19;
    char readVersion = 0;
    file->pMethods->xRead(file, &readVersion, 1, readVersionOffset);
    return readVersion == 2;
}

std::vector<TableInfo> tables(const Database& database)
{
    return tablesNamed(database, std::nullopt);
}

TableInfo table(const Database& database, std::string_view name)
{
    std::vector<TableInfo> found = tablesNamed(database, name);
    if (!found.empty())
        return std::move(found.front());
    std::vector<std::string> names;
    for (const TableInfo& other : tables(database))
        names.push_back(other.name);
    fail(fmt::format("The case has no table named '{}'.", name),
         names.empty() ? "It has no tables yet." : fmt::format("It has {}.", listed(names)));
}

TableInfo add(const Database& database, const TableInfo& table)
{
    const Origin& origin = table.origin;
    database.prepare("INSERT INTO inquest_tables VALUES(?, ?, 0, strftime('%Y-%m-%dT%H:%M:%SZ'), ?, ?, ?, ?)")
        .with(table.name, table.rows, origin.name, origin.bytes, origin.sha256, origin.query)
        .run();
    revise(database, table.name);

    Statement addColumn = database.prepare("INSERT INTO inquest_columns VALUES(?, ?, ?, ?)");
    for (std::size_t position = 0; position < table.columns.size(); ++position)
        addColumn.with(table.name, position, table.columns[position].name, table.columns[position].declaredType).run();
    Statement addNotice = database.prepare("INSERT INTO inquest_notices VALUES(?, ?, ?, ?, ?, ?)");
    for (const Finding& notice : table.notices)
        addNotice
            .with(table.name, notice.cause, severityName(notice.severity), notice.rows, notice.summary, notice.detail)
            .run();
    return catalog::table(database, table.name);
}

void remove(const Database& database, const std::string& table)
{
    database.execute("DROP TABLE IF EXISTS " + sqlite::quoted(table));
    database.prepare("DELETE FROM inquest_tables WHERE name = ?").with(table).run();
    for (const char* about : tablesAboutTables)
        database.prepare(fmt::format("DELETE FROM {} WHERE table_name = ?", about)).with(table).run();
}

void rename(const Database& database, const std::string& table, const std::string& newName)
{
    database.prepare("UPDATE inquest_tables SET name = ? WHERE name = ?").with(newName, table).run();
    for (const char* about : tablesAboutTables)
        database.prepare(fmt::format("UPDATE {} SET table_name = ? WHERE table_name = ?", about))
            .with(newName, table)
            .run();
}

void revise(const Database& database, const std::string& table)
{
    // Random, so that it also differs between cases and between copies that have gone separate ways.
    database.prepare("UPDATE inquest_tables SET revision = random() WHERE name = ?").with(table).run();
}

void checkCurrent(const Database& database, const TableInfo& table)
{
    Statement query = database.prepare("SELECT 1 FROM inquest_tables WHERE name = ? AND revision = ?");
    if (!query.with(table.name, table.revision).step())
        fail(fmt::format("The table {} was changed or removed while it was being read.", table.name));
}

std::string withoutNul(std::string_view name)
{
    std::string spelled(name);
    std::ranges::replace(spelled, '\0', '_');
    return spelled;
}

std::string freeTableName(const Database& database, std::string_view wanted)
{
    UniqueNames names;
    for (Statement taken = database.prepare("SELECT name FROM sqlite_schema"); taken.step();)
        names.add(taken.text(0));
    const auto isReserved = [](std::string_view name) {
        return equalIgnoringCase(name.substr(0, 7), "sqlite_") || equalIgnoringCase(name.substr(0, 8), "inquest_");
    };
    const std::string name = names.add(withoutNul(wanted.empty() ? "rows" : wanted));
    return isReserved(name) ? names.add('_' + name) : name;
}

} // namespace inquest::catalog
