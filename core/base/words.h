#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace inquest {

/// "12,345"
std::string grouped(std::uint64_t number);

/// "1 row", "12,345 rows". Without `plural`, it is the singular and an s.
std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural = {});

/// "a, b and c"
std::string listed(std::span<const std::string> items, std::string_view lastJoint = "and");

/// ASCII letters only, as SQL compares names and keywords.
bool equalIgnoringCase(std::string_view a, std::string_view b);

} // namespace inquest
