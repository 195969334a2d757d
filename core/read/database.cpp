#include "core/base/problem.h"
#include "core/base/sqlite.h"
#include "core/read/readers.h"

#include <fmt/format.h>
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
            addColumn(rows.columnName(column), typeInDatabase(declared ? declared : ""));
        }
    }

private:
    [[nodiscard]] sqlite::Statement select(std::string_view what) const
    {
        return m_database.prepare(fmt::format("SELECT {} FROM {}", what, sqlite::quoted(m_decisions.part)));
    }

    std::vector<Finding> readRows(std::span<const std::size_t> wanted, const BatchTaker& take,
                                  const Progress& progress) override
    {
        const sqlite::CancelScope cancel(m_database, progress);
        sqlite::Statement count = select("count(*)");
        const double total = count.step() ? double(count.integer(0)) : 0;
        BatchBuilder builder(wanted, columnCount(), take);
        sqlite::Statement rows = select("*");
        for (std::uint64_t row = 1; rows.step(); ++row) {
            for (int column = 0; column < static_cast<int>(columnCount()); ++column) {
                if (!builder.wants(column))
                    continue;
                // SQLite itself prints only 15 digits of a double.
                if (sqlite3_column_type(rows.handle(), column) == SQLITE_FLOAT)
                    builder.set(column, shortestText(sqlite3_column_double(rows.handle(), column)));
                else
                    builder.set(column, rows.cell(column));
            }
            builder.endRow();
            if (row % 4096 == 0)
                progress.report(double(row) / total);
        }
        builder.flush();
        return {};
    }

    sqlite::Database m_database;
};

} // namespace

std::unique_ptr<FileTable> openDatabase(const Input& input, const ReadOptions& options, const Progress&)
{
    requirePlainFile(input, "an SQLite database");
    return std::make_unique<DatabaseTable>(input, options);
}

} // namespace inquest::read
