#pragma once

#include "core/text/steps.h"

#include <cstdint>
#include <string_view>

namespace inquest {

/// What a cell holds, as bits. A step or a cast that cannot change cells of some shape is never run on them.
using Shape = std::uint32_t;

namespace shape {

enum : Shape {
    Any = 1 << 0,         ///< Set for every cell but NULL.
    NotInteger = 1 << 1,  ///< Anything but a 64-bit integer in its shortest spelling.
    Over6Digits = 1 << 2, ///< This and the next three are set for such integers only.
    Over9Digits = 1 << 3,
    Over15Digits = 1 << 4,
    Over18Digits = 1 << 5,
    Empty = 1 << 6,
    Space = 1 << 7,
    Control = 1 << 8,
    NonAscii = 1 << 9, ///< Not counting the common Chinese characters, which no step changes.
    Upper = 1 << 10,
    Lower = 1 << 11,
    LeadingZero = 1 << 12,
    Numeral = 1 << 13,   ///< Starts and ends as a number does, with a point, a separator or a plus sign.
    LooseDate = 1 << 14, ///< Starts as a date does, and is not just yyyy-mm-dd.
    OddBase64 = 1 << 15, ///< Would not be clean Base64, by its length or an escape or URL-safe character.
};

inline constexpr std::size_t count = 1 << 16;

} // namespace shape

Shape shapeOf(std::string_view cell);

/// The two halves of `shapeOf`, for a caller that has asked `plainInteger` already.
Shape shapeOfOtherText(std::string_view cell);
inline Shape shapeOfInteger(std::string_view cell)
{
    const std::size_t digits = cell.size() - (cell[0] == '-');
    return shape::Any | (digits == 8 && isCompactDate(cell)) * shape::LooseDate | (cell[0] == '-') * shape::OddBase64 |
           (digits > 6) * shape::Over6Digits | (digits > 9) * shape::Over9Digits | (digits > 15) * shape::Over15Digits |
           (digits > 18) * shape::Over18Digits;
}

} // namespace inquest
