#pragma once

#include "core/read/open.h"

namespace inquest {

struct TableArgument {
    std::string file;
    std::string part; ///< What follows the colon; may be empty.
};

TableArgument splitTableArgument(const std::string& argument);

/// A file or a folder of parts; `CASE:TABLE`; a case that has one table; or `FILE:PART` for a sheet or a database's
/// table.
std::unique_ptr<RowSource> openTableArgument(const std::string& argument, const ReadOptions& options = {});

} // namespace inquest
