#pragma once

// The pieces of which the engines' number and boolean grammars are made. Text that is not read gives Error.

#include "core/engines/decimal.h"
#include "core/engines/grammar/scanner.h"
#include "core/engines/type.h"

#include <initializer_list>

namespace inquest {

enum class Overflow { Fails, Wraps, Clamps };

/// Into int or bigint.
Value fitInteger(std::optional<Int128> number, Type type, Overflow overflow = Overflow::Fails);
/// Into decimal(p,s), from digits that are already at its scale.
Value fitDecimal(std::optional<Int128> digits, Type type);

/// Into an integer or a decimal. A decimal of no stated size keeps the scale that is written.
Value fitWritten(const std::optional<DecimalText>& number, Type type, Rounding rounding);
/// Into float or double.
Value nearestWritten(const std::optional<DecimalText>& number, Type type);
/// Only a sign and digits.
Value readSignedDigits(std::string_view text, Type type);

/// `inf`, `infinity` and `nan`, in any case and with any sign.
std::optional<double> readRealWord(std::string_view text);
/// A signed 0x1.8p3.
std::optional<double> readHexReal(std::string_view text, Type type);
/// 0x1F, 0o17 or 0b101, where the second character is one of `bases`. An underscore can stand before a digit.
std::optional<Int128> readRadixInteger(std::string_view text, std::string_view bases);
/// Java's `Double.parseDouble` and `Float.parseFloat`.
Value readJavaReal(std::string_view text, Type type);

/// With the decimal digits of every script as ASCII ones, as Java reads them.
std::string withAsciiDigits(std::string_view text);
/// Without each underscore that stands between two digits.
std::string withoutDigitSeparators(std::string_view text);

using Words = std::initializer_list<std::string_view>;
/// In any case.
bool isOneOf(std::string_view text, Words words);
Value readBooleanWord(std::string_view text, Words trueWords, Words falseWords);

} // namespace inquest
