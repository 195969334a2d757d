#pragma once

// What a cell says to a person, whatever any engine makes of it.

#include "core/engines/value.h"

#include <optional>
#include <string>
#include <string_view>

namespace inquest {

/// A number as written: `digits` times ten to the `exponent`. The digits have no zero at either end.
struct WrittenNumber {
    bool negative = false;
    std::string digits;
    long exponent = 0;
    bool hasExponent = false;
};

/// Sign, digits, point and exponent, between any ASCII white space.
std::optional<WrittenNumber> writtenNumber(std::string_view text);

/// A present value with no zero at the end of its fraction, and midnight as just the day.
void appendShortestSpelling(const Value& value, std::string& text);

/// One spelling for each exact number, NaN and the infinities too: 007, 7.0 and 0.7e1 are all 7.
std::optional<std::string_view> exactNumber(std::string_view text, std::string& scratch);

/// 1,234,567, 1.234.567, 1 234 and 1'234 lose their separators, and 7,5 becomes 7.5. Any other text stays.
std::string_view stripSeparators(std::string_view text, std::string& scratch);

enum class Resolution { Day, Instant };

/// The shortest spelling of a day or an instant that is written in any usual way or as yyyymmdd.
std::optional<std::string_view> exactMoment(std::string_view text, Resolution resolution, std::string& scratch);

/// The day as it is written, counted from 1970.
std::optional<int> dayNumber(std::string_view text);

/// 05/01/2024, which is January in one country and May in the next.
bool hasYearLast(std::string_view text);

/// Tabs and line breaks between words become one space.
std::string_view breaksAsSpaces(std::string_view text, std::string& scratch);

/// The day of "yyyy-mm-dd hh:mm...". Any other text stays.
std::string_view dropTime(std::string_view text, std::string& scratch);

} // namespace inquest
