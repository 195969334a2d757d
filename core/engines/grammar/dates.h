#pragma once

// The pieces of which the engines' date grammars are made.

#include "core/engines/calendar.h"
#include "core/engines/grammar/scanner.h"

namespace inquest {

/// Exactly "2024-01-05" or "2024-01-05 10:30:00", existing and after 1582: what every engine reads alike.
std::optional<CivilTime> readPlainTime(std::string_view text);

/// The separator, one or two digits, the separator, one or two digits.
bool takeMonthAndDay(Scanner& scanner, char separator, CivilTime& time);

/// h[:m[:s[.fraction]]] with one or two digits each, and says how many of the four it took.
int takeClock(Scanner& scanner, CivilTime& time);

/// The first nine digits of a fraction of a second.
int fractionNanoseconds(std::string_view digits);

/// `Z`, `UTC`, `GMT`, or a sign with h, hh, hhmm, hh:mm or hh:mm:ss, which may follow `UTC` or `GMT`. In seconds.
std::optional<int> readFixedZone(std::string_view text);

/// As `readFixedZone`, or the offset that a zone such as Asia/Shanghai has at that local time.
std::optional<int> readZone(std::string_view text, const CivilTime& local);

/// Midnight of the present day in UTC, for the texts whose meaning depends on it.
CivilTime today();

Value dateOf(const CivilTime& time);
/// Rounded to a multiple of `unit` nanoseconds, halves up.
Value roundedTimestamp(const CivilTime& time, int unit);
/// Cut to whole microseconds.
Value microsecondTimestamp(CivilTime time);

/// As `appendIsoTime`, but a year past 9999 has a plus sign.
void appendJavaTime(const Value& value, int fewestDigits, std::string& text);
/// As `appendIsoTime`, but the year 0 is 0001, with " (BC)" after the date or " BC" at the end.
void appendTimeWithEra(const Value& value, bool inBrackets, std::string& text);

/// MySQL's grammar, rounded to microseconds and in UTC.
std::optional<CivilTime> readMysqlTime(std::string_view text);
/// MySQL's reading of 20240105 and 240105103000.
std::optional<CivilTime> mysqlTimeFromNumber(Int128 number);
/// PostgreSQL's grammar under DateStyle MDY. The zone is checked and dropped, and the time can be 24:00:00.
std::optional<CivilTime> readPostgresTime(std::string_view text);

} // namespace inquest
