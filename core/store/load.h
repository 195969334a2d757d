#pragma once

#include "core/base/sqlite.h"
#include "core/store/case_file.h"

namespace inquest {

/// Makes a table of the source's rows, inside the caller's transaction. Reading, hashing and inserting overlap.
TableInfo loadTable(const sqlite::Database& database, RowSource& source, const NewTable& request,
                    const Progress& progress);

} // namespace inquest
