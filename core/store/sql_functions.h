#pragma once

#include "core/base/sqlite.h"
#include "core/cipher/secret_key.h"

namespace inquest {

struct SqlFunctionHelp {
    std::string name;
    std::string parameters; ///< "text, separator, n"
    std::string meaning;
};

/// The product's casts and key steps.
std::vector<SqlFunctionHelp> sqlFunctionHelp();
void addSqlFunctions(const sqlite::Database& database, const SharedKey& key);

/// A value as bytes. SQLite prints a real number with 15 digits; this gives more where it takes more to tell it apart.
Cell sqlCell(sqlite3_value* value, std::string& scratch);

} // namespace inquest
