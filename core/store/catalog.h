#pragma once

// The tables in which a case describes itself. docs/cases.md gives the format.

#include "core/base/sqlite.h"
#include "core/store/stored_table.h"

namespace inquest::catalog {

inline constexpr std::int64_t applicationId = 0x494E5153; // "INQS"

void create(const sqlite::Database& database);
/// Fails unless `database`, which is open on `path`, is a whole case that this version can read.
void checkFormat(const sqlite::Database& database, const std::filesystem::path& path);
/// Whether the file says that it has a write-ahead log.
bool needsLog(const std::filesystem::path& path);

std::vector<TableInfo> tables(const sqlite::Database& database);
/// Fails with the names that there are.
TableInfo table(const sqlite::Database& database, std::string_view name);
/// Describes a table whose rows are in place, and gives back what was recorded.
TableInfo add(const sqlite::Database& database, const TableInfo& table);
void remove(const sqlite::Database& database, const std::string& table);
void rename(const sqlite::Database& database, const std::string& table, const std::string& newName);
/// To be called when a cell of the table has changed.
void revise(const sqlite::Database& database, const std::string& table);
/// Fails if the table has been changed or removed since `table` was read.
void checkCurrent(const sqlite::Database& database, const TableInfo& table);

/// SQL cannot spell a name that holds a NUL byte.
std::string withoutNul(std::string_view name);

/// `wanted`, changed as little as it takes for a new table to have it.
std::string freeTableName(const sqlite::Database& database, std::string_view wanted);

} // namespace inquest::catalog
