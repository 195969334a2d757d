#pragma once

#include "core/base/rows.h"

namespace inquest::warehouse {

/// One QueryResults document of the Trino protocol.
struct ResultPage {
    std::string id;
    std::string nextUri; ///< Empty at the end.
    std::optional<std::string> error;
    std::optional<double> fraction;
    std::vector<ColumnInfo> columns; ///< With Trino's own names for the types.
    Batch cells;                     ///< Empty for a page without rows.
};

/// A number keeps the digits that the server wrote, varbinary becomes its bytes, and an array, map or row stays JSON.
/// `columns` are those of an earlier page, if it had any. Nothing if `json` is no such document.
std::optional<ResultPage> readResultPage(std::string_view json, const std::vector<ColumnInfo>& columns);

} // namespace inquest::warehouse
