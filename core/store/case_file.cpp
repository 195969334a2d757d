#include "core/store/case_file.h"

#include "core/base/pending_file.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/unique_names.h"
#include "core/store/catalog.h"
#include "core/store/connections.h"
#include "core/store/load.h"
#include "core/store/origin.h"

#include <fmt/format.h>
#include <sqlite3.h>

namespace inquest {
namespace {

using sqlite::Database;
using sqlite::Statement;

// SQLite's check bounds the nesting, which the JSON library follows by recursion when it copies or prints.
constexpr std::string_view checkedJson = "iif(json_valid(json), json, NULL)";

Json storedJson(const Database& database, Cell text)
{
    Json json = Json::parse(text.value_or(""), nullptr, false);
    if (json.is_discarded())
        database.check(SQLITE_CORRUPT);
    return json;
}

void removeJournals(const std::filesystem::path& path)
{
    std::error_code ignored;
    for (const std::string_view suffix : {"-wal", "-shm", "-journal"})
        remove(journalPath(path, suffix), ignored);
}

/// A journal left beside `target` would be played into the file that takes its place, and ruin it.
void vacate(const std::filesystem::path& target)
{
    if (exists(journalPath(target, "-wal")) || exists(journalPath(target, "-journal"))) {
        if (exists(target)) {
            const Database old(target, Database::Mode::ReadWrite);
            old.waitForLocks({});
            const char* claim = "PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE";
            if (sqlite3_exec(old.handle(), claim, nullptr, nullptr, nullptr) == SQLITE_BUSY)
                fail(fmt::format("{} is open in another window.", target.filename().string()),
                     "Close it there, or choose another name.");
        }
        removeJournals(target);
    }
}

void copyPages(const Database& from, const Database& to, const Progress& progress)
{
    const std::unique_ptr<sqlite3_backup, int (*)(sqlite3_backup*)> backup(
        sqlite3_backup_init(to.handle(), "main", from.handle(), "main"), sqlite3_backup_finish);
    if (!backup)
        to.check(sqlite3_errcode(to.handle()));
    for (int code = SQLITE_OK; code != SQLITE_DONE;) {
        code = sqlite3_backup_step(backup.get(), 128);
        if (code != SQLITE_OK && code != SQLITE_DONE)
            fail(fmt::format("The copy could not be written: {}.", sqlite3_errstr(code)),
                 "Check that the disk has room, or choose another place.");
        progress.report(1 - 1.0 * sqlite3_backup_remaining(backup.get()) / sqlite3_backup_pagecount(backup.get()));
    }
}

void checkColumn(const TableInfo& table, std::size_t column)
{
    if (column >= table.columns.size())
        fail(fmt::format("The table {} has no column {}.", table.name, column + 1));
}

void writeType(const Database& database, const TableInfo& table, std::size_t column, std::string_view type)
{
    checkColumn(table, column);
    database.prepare("UPDATE inquest_columns SET declared_type = ? WHERE table_name = ? AND position = ?")
        .with(type, table.name, column)
        .run();
}

void writeCell(const Database& database, const TableInfo& table, std::int64_t row, std::size_t column, Cell value)
{
    checkColumn(table, column);
    database
        .prepare(fmt::format("UPDATE {} SET {} = ? WHERE _rowid_ = ?", sqlite::quoted(table.name),
                             sqlite::quoted(table.columns[column].name)))
        .with(value, row + 1)
        .run();
}

} // namespace

std::shared_ptr<CaseFile> CaseFile::create(const std::filesystem::path& path, Access access)
{
    PendingFile file(path, PendingFile::Existing::Keep);
    {
        const Database database(file.path(), Database::Mode::ReadWrite);
        database.execute("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY");
        catalog::create(database);
    }
    if (!exists(path))
        removeJournals(path);
    file.commit();
    return open(path, access);
}

std::shared_ptr<CaseFile> CaseFile::open(const std::filesystem::path& path, Access access)
{
    return std::make_shared<CaseFile>(std::make_shared<CaseConnections>(path, access));
}

CaseFile::CaseFile(std::shared_ptr<CaseConnections> connections) : m_connections(std::move(connections)) {}

const std::filesystem::path& CaseFile::path() const
{
    return m_connections->path();
}

const std::string& CaseFile::readOnlyReason() const
{
    return m_connections->readOnlyReason();
}

void CaseFile::saveAs(const std::filesystem::path& target, const Progress& progress) const
{
    std::error_code absent;
    if (equivalent(target, path(), absent))
        return;
    const std::filesystem::path real = weakly_canonical(target);
    PendingFile file(real, PendingFile::Existing::Replace);
    m_connections->read([&](const Database& database) {
        database.execute("PRAGMA user_version"); // The first read fixes the state that is copied.
        const Database copy(file.path(), Database::Mode::ReadWrite);
        copy.execute("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY");
        copyPages(database, copy, progress);
    });
    Database(file.path(), Database::Mode::ReadWrite).execute("PRAGMA journal_mode = DELETE");
    vacate(real);
    file.commit();
}

std::vector<TableInfo> CaseFile::tables() const
{
    std::vector<TableInfo> tables;
    m_connections->read([&](const Database& database) { tables = catalog::tables(database); });
    return tables;
}

std::unique_ptr<StoredTable> CaseFile::openTable(std::string_view name) const
{
    TableInfo table;
    m_connections->read([&](const Database& database) { table = catalog::table(database, name); });
    return std::make_unique<StoredTable>(m_connections, std::move(table));
}

TableInfo CaseFile::addTable(RowSource& source, const NewTable& table, const Progress& progress)
{
    TableInfo added;
    m_connections->write([&](const Database& database) { added = loadTable(database, source, table, progress); },
                         progress);
    return added;
}

void CaseFile::removeTable(std::string_view name, const Progress& progress)
{
    m_connections->write(
        [&](const Database& database) { catalog::remove(database, catalog::table(database, name).name); }, progress);
}

void CaseFile::declareTypes(std::string_view table, std::span<const std::string> types)
{
    m_connections->write([&](const Database& database) {
        const TableInfo info = catalog::table(database, table);
        for (std::size_t column = 0; column < types.size(); ++column)
            writeType(database, info, column, types[column]);
    });
}

void CaseFile::declareType(std::string_view table, std::size_t column, std::string_view type)
{
    m_connections->write(
        [&](const Database& database) { writeType(database, catalog::table(database, table), column, type); });
}

void CaseFile::renameTable(std::string_view name, std::string_view newName)
{
    m_connections->write([&](const Database& database) {
        const auto alter = [&](std::string_view from, std::string_view to) {
            database.execute(fmt::format("ALTER TABLE {} RENAME TO {}", sqlite::quoted(from), sqlite::quoted(to)));
        };
        // By way of another name, because SQLite refuses a change of letter case alone.
        const std::string table = catalog::table(database, name).name;
        alter(table, "inquest_renaming");
        if (catalog::freeTableName(database, newName) != newName)
            fail(fmt::format("The name '{}' is taken or cannot be used.", newName), "Choose another.");
        alter("inquest_renaming", newName);
        catalog::rename(database, table, std::string(newName));
    });
}

void CaseFile::changeCell(std::string_view table, RowNumber row, std::size_t column, Cell value)
{
    const Column checked{value};
    m_connections->write([&](const Database& database) {
        const TableInfo info = catalog::table(database, table);
        checkColumn(info, column);
        const Batch original = StoredTable(m_connections, info).cells(std::array{row}, std::array{column});
        database.prepare("INSERT OR IGNORE INTO inquest_changes VALUES(?, ?, ?, ?)")
            .with(info.name, row, column, original[0][0])
            .run();
        writeCell(database, info, row, column, checked[0]);
        database
            .prepare("DELETE FROM inquest_changes WHERE (table_name, row_number, position, original) IS (?, ?, ?, ?)")
            .with(info.name, row, column, value)
            .run();
        catalog::revise(database, info.name);
    });
}

void CaseFile::resetCells(std::string_view table)
{
    m_connections->write([&](const Database& database) {
        const TableInfo info = catalog::table(database, table);
        Statement changes = database.prepare("SELECT row_number, position, original FROM inquest_changes "
                                             "WHERE table_name = ?1 AND row_number < ?2");
        for (changes.with(info.name, info.rows); changes.step();)
            writeCell(database, info, changes.integer(0), changes.integer(1), changes.cell(2));
        database.prepare("DELETE FROM inquest_changes WHERE table_name = ?").with(info.name).run();
        catalog::revise(database, info.name);
    });
}

Json CaseFile::setting(std::string_view key) const
{
    Json value;
    m_connections->read([&](const Database& database) {
        Statement query = database.prepare(fmt::format("SELECT {} FROM inquest_settings WHERE key = ?", checkedJson));
        if (query.with(key).step())
            value = storedJson(database, query.cell(0));
    });
    return value;
}

Json CaseFile::settings() const
{
    Json all = Json::object();
    m_connections->read([&](const Database& database) {
        Statement query = database.prepare(fmt::format("SELECT key, {} FROM inquest_settings", checkedJson));
        while (query.step())
            all[query.text(0)] = storedJson(database, query.cell(1));
    });
    return all;
}

void CaseFile::setSetting(std::string_view key, const Json& value)
{
    const std::string text = jsonText(value);
    m_connections->write([&](const Database& database) {
        if (value.is_null())
            database.prepare("DELETE FROM inquest_settings WHERE key = ?").with(key).run();
        else
            database.prepare("REPLACE INTO inquest_settings VALUES(?, ?)").with(key, text).run();
    });
}

Json CaseFile::story() const
{
    Json story;
    m_connections->read([&](const Database& database) {
        Statement query = database.prepare(fmt::format("SELECT {} FROM inquest_story", checkedJson));
        if (query.step())
            story = storedJson(database, query.cell(0));
    });
    return story;
}

void CaseFile::setStory(const Json& story)
{
    const std::string text = jsonText(story);
    m_connections->write([&](const Database& database) {
        database.execute("DELETE FROM inquest_story");
        database.prepare("INSERT INTO inquest_story VALUES(?)").with(text).run();
    });
}

std::vector<EvidenceInfo> CaseFile::evidenceFiles() const
{
    std::vector<EvidenceInfo> files;
    m_connections->read([&](const Database& database) {
        Statement query = database.prepare("SELECT name, length(content), sha256 FROM inquest_evidence ORDER BY rowid");
        while (query.step())
            files.push_back({query.text(0), static_cast<std::uint64_t>(query.integer(1)), query.text(2)});
    });
    return files;
}

std::string CaseFile::evidence(std::string_view name) const
{
    std::string bytes;
    m_connections->read([&](const Database& database) {
        Statement query = database.prepare("SELECT content FROM inquest_evidence WHERE name = ?");
        if (!query.with(name).step())
            fail(fmt::format("The case has no evidence file named '{}'.", name));
        bytes = query.text(0);
    });
    return bytes;
}

std::string CaseFile::addEvidence(std::string_view name, std::string_view bytes)
{
    if (bytes.size() > maxEvidenceBytes)
        fail(fmt::format("{} is larger than the limit of {} MiB for a file kept in a case.", name,
                         maxEvidenceBytes >> 20),
             "Cut it down to the time of the incident.");
    const std::string hash = originOfBytes({}, bytes).sha256;
    std::string kept;
    m_connections->write([&](const Database& database) {
        UniqueNames names;
        for (Statement files = database.prepare("SELECT name, sha256 FROM inquest_evidence"); files.step();) {
            kept = files.text(0);
            if (kept == name && files.text(1) == hash)
                return;
            names.add(kept);
        }
        kept = names.add(std::string(name));
        Statement insert = database.prepare("INSERT INTO inquest_evidence VALUES(?, ?, ?)");
        insert.with(kept, hash).bindBlob(3, bytes);
        insert.run();
    });
    return kept;
}

bool isCaseFile(const std::filesystem::path& path)
{
    std::error_code ignored;
    if (!is_regular_file(path, ignored))
        return false;
    const auto hasOurId = [&] {
        return Database(path, Database::Mode::Immutable).integer("PRAGMA application_id") == catalog::applicationId;
    };
    return equalIgnoringCase(path.extension().string(), caseExtension) || attempt(hasOurId).value_or(false);
}

void removeCaseFile(const std::filesystem::path& path)
{
    std::error_code ignored;
    remove(path, ignored);
    removeJournals(path);
}

} // namespace inquest
