#pragma once

// The pieces of a query that the user types. None of them can end the query or change what kind it is.

#include "core/engines/engine.h"

#include <vector>

namespace inquest::warehouse {

/// The parts of a.b."c.d", or of a list with another separator, without their quotes. Fails on an empty one.
std::vector<std::string> splitNames(std::string_view names, char separator);

/// A dotted name with the dialect's quotes, or dbt's {{ ref('orders') }} as it is.
std::string tableSql(const Engine& dialect, std::string_view name);
std::string tableSql(const Engine& dialect, std::span<const std::string> parts);

/// In parentheses; empty for none. Fails unless it is a single condition.
std::string filterSql(const Engine& dialect, std::string_view filter);

} // namespace inquest::warehouse
