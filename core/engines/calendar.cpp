#include "core/engines/calendar.h"

#include "core/engines/decimal.h"
#include "core/engines/grammar/dates.h"

#include <fmt/compile.h>

namespace inquest {
namespace {

// Years are counted from March here, so that the leap day comes last. std::chrono stops at the year 32767.
constexpr std::int64_t daysPer400Years = 146'097;
constexpr std::int64_t daysFromYearZeroToEpoch = 719'468;

constexpr std::int64_t floorDivide(std::int64_t number, std::int64_t divisor)
{
    return (number >= 0 ? number : number - divisor + 1) / divisor;
}

} // namespace

bool CivilTime::dateExists() const
{
    constexpr std::array lengths{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (month < 1 || month > 12 || day < 1)
        return false;
    return day <= lengths[month - 1] ||
           (month == 2 && day == 29 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

std::int64_t CivilTime::days() const
{
    const std::int64_t marchYear = year - (month <= 2);
    const std::int64_t era = floorDivide(marchYear, 400);
    const auto yearOfEra = static_cast<unsigned>(marchYear - era * 400);
    const unsigned monthStart = (153U * (month > 2 ? month - 3 : month + 9) + 2) / 5;
    const unsigned yearStart = yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100;
    return era * daysPer400Years + yearStart + monthStart + day - 1 - daysFromYearZeroToEpoch;
}

Int128 CivilTime::nanoseconds() const
{
    const std::int64_t seconds = ((days() * 24 + hour) * 60 + minute) * 60 + second - offset;
    return Int128{seconds} * nanosecondsPerSecond + nanosecond;
}

CivilTime civilFromDays(std::int64_t days)
{
    const std::int64_t era = floorDivide(days + daysFromYearZeroToEpoch, daysPer400Years);
    const auto dayOfEra = static_cast<int>(days + daysFromYearZeroToEpoch - era * daysPer400Years);
    const int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36'524 - dayOfEra / 146'096) / 365;
    const int dayOfYear = dayOfEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100);
    const int marchMonth = (5 * dayOfYear + 2) / 153;
    const int month = marchMonth < 10 ? marchMonth + 3 : marchMonth - 9;
    return {static_cast<int>(era * 400 + yearOfEra + (month <= 2)), month, dayOfYear - (153 * marchMonth + 2) / 5 + 1};
}

std::int64_t dayOf(Int128 nanoseconds)
{
    const auto narrow = static_cast<std::int64_t>(nanoseconds);
    return narrow == nanoseconds && narrow >= 0
               ? narrow / nanosecondsPerDay
               : static_cast<std::int64_t>(divide(nanoseconds, nanosecondsPerDay, Rounding::Down));
}

CivilTime civilTime(const Value& value)
{
    if (value.form == Value::Form::Date)
        return civilFromDays(static_cast<std::int64_t>(value.digits));
    const std::int64_t days = dayOf(value.digits);
    const auto sinceMidnight = static_cast<std::int64_t>(value.digits - Int128{days} * nanosecondsPerDay);
    const auto seconds = static_cast<int>(sinceMidnight / nanosecondsPerSecond);
    CivilTime time = civilFromDays(days);
    time.hour = seconds / 3600;
    time.minute = seconds / 60 % 60;
    time.second = seconds % 60;
    time.nanosecond = static_cast<int>(sinceMidnight % nanosecondsPerSecond);
    return time;
}

std::optional<CivilTime> readUsualTime(std::string_view text)
{
    if (const std::optional<CivilTime> plain = readPlainTime(text))
        return plain;
    Scanner scanner(text);
    CivilTime time;
    if (!scanner.takeNumber(time.year, 4, 4))
        return std::nullopt;
    const char separator = scanner.peek();
    if (std::string_view("-/.").find(separator) == std::string_view::npos || !takeMonthAndDay(scanner, separator, time))
        return std::nullopt;
    if (scanner.takeAny(" T")) {
        if (takeClock(scanner, time) < 2)
            return std::nullopt;
        if (!scanner.atEnd()) {
            const std::optional<int> offset = readFixedZone(trimStart(scanner.rest(), isBlank));
            if (!offset)
                return std::nullopt;
            time.offset = *offset;
        }
    } else if (!scanner.atEnd()) {
        return std::nullopt;
    }
    return time.exists() ? std::optional(time) : std::nullopt;
}

void appendIsoTime(const Value& value, int fewestDigits, std::string& text)
{
    const CivilTime time = civilTime(value);
    if (time.year < 0)
        text += '-';
    fmt::format_to(std::back_inserter(text), FMT_COMPILE("{:04}-{:02}-{:02}"), std::abs(time.year), time.month,
                   time.day);
    if (value.form == Value::Form::Date)
        return;
    fmt::format_to(std::back_inserter(text), FMT_COMPILE(" {:02}:{:02}:{:02}.{:09}"), time.hour, time.minute,
                   time.second, time.nanosecond);
    for (int digits = 9; digits > fewestDigits && text.back() == '0'; --digits)
        text.pop_back();
    if (text.back() == '.')
        text.pop_back();
}

} // namespace inquest
