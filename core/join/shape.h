#pragma once

#include "core/text/steps.h"

#include <cstdint>
#include <string_view>

namespace inquest {

/// What a cell holds, as bits. A step or a cast that cannot change cells of some shape is never run on them.
using Shape = std::uint32_t;

namespace shape {

enum : Shape {
    // Every cell but NULL is of one of these five kinds.
    Integer = 1 << 0,      ///< Of 64 bits, in its shortest spelling.
    PlainDay = 1 << 1,     ///< yyyy-mm-dd, from 1900 to 2099.
    PlainInstant = 1 << 2, ///< Such a day, a space and hh:mm:ss, but not midnight.
    PlainAmount = 1 << 3,  ///< Up to eight digits, a point and up to two, in the shortest spelling.
    OtherText = 1 << 4,
    NotInteger = PlainDay | PlainInstant | PlainAmount | OtherText,
    Any = Integer | NotInteger,

    Over6Digits = 1 << 5, ///< This and the next three are for an `Integer` only.
    Over9Digits = 1 << 6,
    Over15Digits = 1 << 7,
    Over18Digits = 1 << 8,

    Empty = 1 << 9,
    Space = 1 << 10,
    EndSpace = 1 << 11,
    Control = 1 << 12,
    NonAscii = 1 << 13,
    Unsettled = 1 << 14, ///< Beyond ASCII, a character that is invisible, or that a normal form might change.
    Upper = 1 << 15,
    Lower = 1 << 16,
    LeadingZero = 1 << 17,
    Numeral = 1 << 18,   ///< Starts and ends as a number does, with a point, a separator or a plus sign.
    LooseDate = 1 << 19, ///< Starts as a date does, and is not just yyyy-mm-dd.
    OddBase64 = 1 << 20, ///< Would not be clean Base64, by its length or an escape or URL-safe character.

    Unknown = ~Shape{},
};

} // namespace shape

Shape shapeOf(std::string_view cell);

struct TextShape {
    Shape bits = 0;
    std::size_t characters = 0;
};

/// The two halves of `shapeOf`, for a caller that has asked `plainInteger` already.
TextShape shapeOfOtherText(std::string_view cell);
inline Shape shapeOfInteger(std::string_view cell)
{
    const std::size_t digits = cell.size() - (cell[0] == '-');
    const bool isDate = digits == 8 && cell[0] <= '2' && isCompactDate(cell);
    return shape::Integer | isDate * shape::LooseDate | (cell[0] == '-') * shape::OddBase64 |
           (digits > 6) * shape::Over6Digits | (digits > 9) * shape::Over9Digits | (digits > 15) * shape::Over15Digits |
           (digits > 18) * shape::Over18Digits;
}

} // namespace inquest
