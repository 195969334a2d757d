#include "core/base/problem.h"
#include "core/base/sqlite.h"
#include "core/read/batch_builder.h"
#include "core/read/readers.h"
#include "core/read/value_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

namespace inquest::read {
namespace {

/// SQLite holds every integer in 64 bits and every real as a double, whatever the declaration calls them.
std::string typeInDatabase(const std::string& declared)
{
    const auto like = [&](const char* pattern) { return sqlite3_strlike(pattern, declared.c_str(), 0) == 0; };
    if (like("%INT%"))
        return "bigint";
    if (like("%CHAR%") || like("%CLOB%") || like("%TEXT%"))
        return "string";
    if (like("%REAL%") || like("%FLOA%") || like("%DOUB%"))
        return "double";
    if (like("DATETIME%") || like("TIMESTAMP%"))
        return "timestamp";
    return like("DECIMAL(%") || like("NUMERIC(%") || like("DATE") || like("BOOLEAN") ? declared : "";
}

class DatabaseTable : public FileTable {
public:
    DatabaseTable(const Input& input, const ReadOptions& options)
        : FileTable(input.name), m_database(input.path, sqlite::Database::Mode::ReadOnly)
    {
        m_decisions = {"sqlite"};
        std::vector<std::string> tables;
        sqlite::Statement list = m_database.prepare("SELECT name FROM sqlite_master WHERE type = 'table' AND "
                                                    "rootpage > 0 AND name NOT GLOB 'sqlite_*' ORDER BY rowid");
        while (list.step())
            tables.push_back(list.text(0));
        choosePart(std::move(tables), options.part, "table");
        const sqlite::Statement rows = select("*");
        for (int column = 0; column < rows.columnCount(); ++column) {
            const char* declared = sqlite3_column_decltype(rows.handle(), column);
            m_sqlNames.push_back(sqlite::quoted(rows.columnName(column)));
            addColumn(rows.columnName(column), typeInDatabase(declared ? declared : ""));
        }
    }

private:
    [[nodiscard]] sqlite::Statement select(std::string_view what) const
    {
        return m_database.prepare(fmt::format("SELECT {} FROM {} NOT INDEXED", what, sqlite::quoted(m_decisions.part)));
    }

    std::vector<Finding> readRows(std::span<const std::size_t> wanted, const BatchTaker& take,
                                  const Progress& progress) override
    {
        const sqlite::CancelScope cancel(m_database, progress);
        BatchBuilder builder(wanted, columnCount(), take);
        // An index that holds all the columns asked for would give its own order. NOT INDEXED prevents that only in a
        // table with rowids, so any other is always asked for the same.
        sqlite::Statement kind =
            m_database.prepare(fmt::format("PRAGMA table_list({})", sqlite::quoted(m_decisions.part)));
        const bool withoutRowid = kind.step() && kind.integer(4) != 0;
        std::vector<std::string_view> names(columnCount());
        for (std::size_t column = 0; column < names.size(); ++column)
            names[column] = withoutRowid || builder.wants(column) ? std::string_view(m_sqlNames[column]) : "NULL";
        sqlite::Statement rows = select(fmt::to_string(fmt::join(names, ", ")));
        const int width = rows.columnCount();
        // Counting the rows would read the table twice.
        const auto pages = static_cast<double>(m_database.integer("PRAGMA page_count"));
        const int pagesBefore = pagesRead();
        for (std::uint64_t row = 1; rows.step(); ++row) {
            for (int column = 0; column < width; ++column) {
                if (!builder.wants(column))
                    continue;
                sqlite3_value* value = sqlite3_column_value(rows.handle(), column);
                // SQLite itself prints only 15 digits of a double.
                if (sqlite3_value_type(value) == SQLITE_FLOAT)
                    builder.set(column, shortestText(sqlite3_value_double(value)));
                else
                    builder.set(column, sqlite::cellOf(value));
            }
            builder.endRow();
            if (row % 4096 == 0)
                progress.report(std::min(1.0, (pagesRead() - pagesBefore) / pages));
        }
        builder.flush();
        return {};
    }

    [[nodiscard]] int pagesRead() const
    {
        int pages = 0;
        int highest = 0;
        sqlite3_db_status(m_database.handle(), SQLITE_DBSTATUS_CACHE_MISS, &pages, &highest, 0);
        return pages;
    }

    sqlite::Database m_database;
    std::vector<std::string> m_sqlNames;
};

} // namespace

std::unique_ptr<FileTable> openDatabase(const Input& input, const ReadOptions& options, const Progress&)
{
    requirePlainFile(input, "an SQLite database");
    return std::make_unique<DatabaseTable>(input, options);
}

} // namespace inquest::read
