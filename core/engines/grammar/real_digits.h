#pragma once

// How doubles and floats are printed: which digits are chosen, and how they are laid out.

#include "core/engines/decimal.h"

namespace inquest {

/// The digits of a finite number, with no zeros at their end. Zero is "0".
struct RealDigits {
    std::array<char, 24> digits{'0'};
    int count = 1;
    int exponent = 0; ///< Of the first digit.
    bool negative = false;

    [[nodiscard]] std::string_view text() const { return {digits.data(), static_cast<std::size_t>(count)}; }
    /// Points into this object.
    [[nodiscard]] DecimalText written() const;
    /// Adds one in the last place.
    void roundUp();
    void dropTrailingZeros();
};

/// The fewest digits that read back as the same double, or float.
RealDigits shortestDigits(double real, bool isFloat);
/// Correctly rounded to `count` digits, at most 20.
RealDigits roundedDigits(double real, int count);
/// As `Double.toString` and `Float.toString` choose them up to JDK 18, which is not always the fewest.
RealDigits javaDigits(double real, bool isFloat);

/// Whether `digits` lie exactly halfway between `real` and a neighbour, so that they read back only by the tie rule.
bool isHalfwayToNeighbour(const RealDigits& digits, double real, bool isFloat);

struct RealLayout {
    int plainFrom = -4;                ///< The lowest exponent that is written out in full,
    int plainBelow = 16;               ///< and the first that is not.
    bool plainNeedsPoint = true;       ///< "1.0"
    bool scientificNeedsPoint = false; ///< "1.0e+16"
    std::string_view positiveMark = "e+";
    std::string_view negativeMark = "e-";
    int exponentDigits = 2;
};

inline constexpr RealLayout pythonLayout;
inline constexpr RealLayout javaLayout{-3, 7, true, true, "E", "E-", 1};

void appendDigits(const RealDigits& number, const RealLayout& layout, std::string& text);

/// Appends a word and says so, unless the number is finite.
bool appendIfNotFinite(double real, std::string_view nan, std::string_view infinity, std::string& text);

void appendJavaReal(double real, bool isFloat, std::string& text);
/// As Python's `repr` does.
void appendShortestReal(double real, bool isFloat, std::string& text);

} // namespace inquest
