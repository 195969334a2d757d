#include "core/read/value_text.h"

#include <fmt/format.h>

#include <chrono>

namespace inquest::read {
namespace {

std::string withFraction(const std::string& number)
{
    return number.find_first_not_of("-0123456789") == std::string::npos ? number + ".0" : number;
}

} // namespace

std::string shortestText(double number)
{
    return withFraction(fmt::format("{}", number));
}

std::string shortestText(float number)
{
    return withFraction(fmt::format("{}", number));
}

std::string dateText(std::int64_t days)
{
    // The calendar repeats every 400 years, which keeps any date within the range of std::chrono::year.
    constexpr std::int64_t daysPerCycle = 146'097;
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(days % daysPerCycle))};
    return fmt::format("{:04}-{:02}-{:02}", int(date.year()) + days / daysPerCycle * 400, unsigned(date.month()),
                       unsigned(date.day()));
}

std::string timeText(std::int64_t ticks, std::int64_t ticksPerSecond)
{
    const std::int64_t seconds = ticks / ticksPerSecond;
    std::string text = fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if (const std::int64_t rest = ticks % ticksPerSecond) {
        text += '.' + std::to_string(ticksPerSecond + rest).substr(1);
        text.erase(text.find_last_not_of('0') + 1);
    }
    return text;
}

} // namespace inquest::read
