#pragma once

#include "core/base/column.h"

#include <nlohmann/json.hpp>

namespace inquest {

using Json = nlohmann::json;

/// Data values are always strings or null, so that no reader rounds them.
inline Json cellToJson(Cell cell)
{
    return cell ? Json(*cell) : Json();
}

/// JSON cannot hold invalid UTF-8, so such bytes come out as U+FFFD.
inline std::string jsonText(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace inquest
