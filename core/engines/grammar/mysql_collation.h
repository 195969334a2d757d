#pragma once

#include <string>
#include <string_view>

namespace inquest {

/// One spelling for all the texts that MySQL's utf8mb4_0900_ai_ci holds equal: "Café" and "CAFE" both give "cafe".
std::string_view mysqlCollationKey(std::string_view text, std::string& scratch);

} // namespace inquest
