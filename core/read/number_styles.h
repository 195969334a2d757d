#pragma once

// A workbook holds a date as a number, and only the format of its cell says so.

#include <string>
#include <string_view>

namespace inquest::read {

/// What a cell's number format makes of its number.
enum class NumberStyle { Plain, Date, Timestamp, Time };

NumberStyle builtInStyle(int id);
/// For a format such as yyyy-mm-dd.
NumberStyle styleOfCode(std::string_view code);

/// Writes a serial number into `text` as a date or time, where it is one. Gives the style that it turned out to have.
NumberStyle spellDate(double serial, NumberStyle style, bool countsFrom1904, std::string& text);

} // namespace inquest::read
