#pragma once

#include <cstdint>
#include <string_view>

namespace inquest {

/// What a cell holds, as bits. A step or a cast that cannot change cells of some shape is never run on them.
using Shape = std::uint32_t;

namespace shape {

enum : Shape {
    NotInteger = 1 << 0, ///< Anything but a 64-bit integer in its shortest spelling.
    Over6Digits = 1 << 1,
    Over9Digits = 1 << 2,
    Over15Digits = 1 << 3,
    Empty = 1 << 4,
    Space = 1 << 5,
    Control = 1 << 6,
    NonAscii = 1 << 7,
    Upper = 1 << 8,
    Lower = 1 << 9,
    LeadingZero = 1 << 10,
    Numeral = 1 << 11, ///< Starts and ends as a number does, with a point, a separator or a plus sign.
    Over18Digits = 1 << 12,
    LooseDate = 1 << 13, ///< Starts as a date does, and is not just yyyy-mm-dd.
    OddBase64 = 1 << 14, ///< Would not be clean Base64, by its length or an escape or URL-safe character.
    Any = 1 << 15,       ///< Set for every cell but NULL.
};

} // namespace shape

Shape shapeOf(std::string_view cell);

} // namespace inquest
