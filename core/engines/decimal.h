#pragma once

#include "core/engines/value.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace inquest {

inline constexpr int maxDecimalDigits = 38;

inline constexpr auto powersOfTen = [] {
    std::array<Int128, maxDecimalDigits + 1> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i)
        powers[i] = powers[i - 1] * 10;
    return powers;
}();

constexpr Int128 magnitude(Int128 number)
{
    return number < 0 ? -number : number;
}

enum class Rounding { TowardZero, Down, HalfAway, HalfEven };

/// A number as it is written: an optional sign, ASCII digits with an optional point, and an optional exponent.
struct DecimalText {
    std::string_view spelling; ///< All of it, without the sign.
    std::string_view whole;    ///< The digits before the point, leading zeros included.
    std::string_view fraction;
    std::int64_t exponent = 0; ///< Stops growing at a billion.
    bool negative = false;
    bool hasPoint = false;
    bool hasExponent = false;

    [[nodiscard]] bool isInteger() const { return !hasPoint && !hasExponent; }
    /// The value times 10^`scale`. Nothing where that has more than 38 digits. Takes TowardZero and HalfAway.
    [[nodiscard]] std::optional<Int128> scaled(int scale, Rounding rounding) const;
    /// The fewest digits after the point that lose nothing.
    [[nodiscard]] std::int64_t scaleNeeded() const;
    /// Without rounding, at the smallest scale. Nothing where that takes more than 38 digits.
    [[nodiscard]] std::optional<Value> exact() const;
    /// The nearest double, or float; infinite where it is too large.
    [[nodiscard]] double toDouble() const;
    [[nodiscard]] float toFloat() const;
};

/// The longest number that `text` starts with.
std::optional<DecimalText> readDecimalPrefix(std::string_view text);
/// Nothing unless all of `text` is a number.
std::optional<DecimalText> readDecimal(std::string_view text);

/// `divisor` is positive.
Int128 divide(Int128 number, Int128 divisor, Rounding rounding);
/// An exact value's digits at another scale. Nothing where they would be more than 38.
std::optional<Int128> rescale(const Value& exact, int scale, Rounding rounding);
/// The same exact value without zeros at the end of its fraction.
Value withoutTrailingZeros(Value exact);

/// The nearest double, or float.
double exactToDouble(const Value& exact);
float exactToFloat(const Value& exact);

/// "-12.30": every digit of the scale.
void appendExact(const Value& exact, std::string& text);

} // namespace inquest
