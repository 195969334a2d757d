#pragma once

#include "core/engines/value.h"

#include <optional>
#include <string>
#include <string_view>

namespace inquest {

inline constexpr std::int64_t nanosecondsPerSecond = 1'000'000'000;
inline constexpr std::int64_t nanosecondsPerDay = 86'400 * nanosecondsPerSecond;

/// A day of the Gregorian calendar, and a time on it.
struct CivilTime {
    int year = 1970;
    int month = 1;
    int day = 1;
    int hour = 0;
    int minute = 0;
    int second = 0;
    int nanosecond = 0;
    int offset = 0; ///< Seconds ahead of UTC.

    [[nodiscard]] bool dateExists() const;
    [[nodiscard]] bool exists() const { return dateExists() && hour < 24 && minute < 60 && second < 60; }
    /// Since 1970-01-01. A day past the month's end rolls over.
    [[nodiscard]] std::int64_t days() const;
    /// Since 1970-01-01 in UTC. Every field but the month rolls over.
    [[nodiscard]] Int128 nanoseconds() const;
};

CivilTime civilFromDays(std::int64_t days);
/// Of a Date or a Timestamp.
CivilTime civilTime(const Value& value);
/// The day, since 1970-01-01, on which an instant falls.
std::int64_t dayOf(Int128 nanoseconds);

/// The spellings that everybody reads alike: year first with `-`, `/` or `.`, then perhaps a space or `T` and
/// h:m[:s[.fraction]], then perhaps `Z`, `UTC` or an offset. The day and the time exist.
std::optional<CivilTime> readUsualTime(std::string_view text);

/// A Date or a Timestamp: "2024-01-05 10:30:00.25". The fraction ends in no zero, but has `fewestDigits` or more.
void appendIsoTime(const Value& value, int fewestDigits, std::string& text);

} // namespace inquest
