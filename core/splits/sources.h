#pragma once

#include "core/base/rows.h"
#include "core/read/input.h"

namespace inquest::splits {

/// A case, as far as a scene needs it. `splitsSources` in core/store makes one.
struct Sources {
    std::function<Input(const std::string&)> evidence;
    std::function<std::unique_ptr<RowSource>(const std::string&)> table;
    std::vector<std::string> smallTables; ///< Those that may hold the rows of partitions.
    std::string revision;                 ///< Changes whenever one of the tables does.
};

} // namespace inquest::splits
