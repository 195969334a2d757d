#include "core/base/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace inquest {

std::string grouped(std::uint64_t number)
{
    return fmt::format("{}", fmt::group_digits(number));
}

std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural)
{
    if (number != 1 && plural.empty())
        return fmt::format("{} {}s", grouped(number), singular);
    return fmt::format("{} {}", grouped(number), number == 1 ? singular : plural);
}

std::string listed(std::span<const std::string> items, std::string_view lastJoint)
{
    if (items.size() < 2)
        return items.empty() ? std::string() : items.front();
    return fmt::format("{} {} {}", fmt::join(items.first(items.size() - 1), ", "), lastJoint, items.back());
}

bool equalIgnoringCase(std::string_view a, std::string_view b)
{
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

} // namespace inquest
