#include "core/engines/decimal.h"

#include "core/engines/grammar/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

namespace inquest {
namespace {

/// Digit `index` of the whole part and the fraction, read as one run.
int digitAt(const DecimalText& number, std::int64_t index)
{
    const auto place = static_cast<std::size_t>(index);
    return (place < number.whole.size() ? number.whole[place] : number.fraction[place - number.whole.size()]) - '0';
}

template <typename Real>
Real nearestReal(const DecimalText& number)
{
    Real real = 0;
    const std::string_view text = number.spelling;
    if (std::from_chars(text.data(), text.data() + text.size(), real).ec == std::errc::result_out_of_range)
        real = number.scaled(0, Rounding::TowardZero) == 0 ? 0 : std::numeric_limits<Real>::infinity();
    return number.negative ? -real : real;
}

template <typename Real>
Real nearestReal(const Value& exact, int largestExactPowerOfTen)
{
    const auto narrow = static_cast<std::int64_t>(exact.digits);
    if (exact.scale == 0)
        return narrow == exact.digits ? static_cast<Real>(narrow) : static_cast<Real>(exact.digits);
    // One division of two numbers that are held exactly rounds correctly.
    if (magnitude(exact.digits) >> std::numeric_limits<Real>::digits == 0 && exact.scale <= largestExactPowerOfTen)
        return static_cast<Real>(narrow) / static_cast<Real>(powersOfTen[exact.scale]);
    std::string text;
    appendExact(exact, text);
    return nearestReal<Real>(*readDecimal(text));
}

} // namespace

std::optional<Int128> DecimalText::scaled(int scale, Rounding rounding) const
{
    const std::int64_t written = std::ssize(whole) + std::ssize(fraction);
    const std::int64_t kept = std::ssize(whole) + exponent + scale;
    Int128 digits = 0;
    for (std::int64_t index = 0; index < kept && (index < written || digits != 0); ++index) {
        if (digits >= powersOfTen[maxDecimalDigits - 1])
            return std::nullopt;
        digits = digits * 10 + (index < written ? digitAt(*this, index) : 0);
    }
    if (rounding == Rounding::HalfAway && kept >= 0 && kept < written && digitAt(*this, kept) >= 5)
        ++digits;
    if (digits == powersOfTen[maxDecimalDigits])
        return std::nullopt;
    return negative ? -digits : digits;
}

std::int64_t DecimalText::scaleNeeded() const
{
    std::int64_t end = std::ssize(whole) + std::ssize(fraction);
    while (end > 0 && digitAt(*this, end - 1) == 0)
        --end;
    return end == 0 ? 0 : std::max<std::int64_t>(0, end - std::ssize(whole) - exponent);
}

std::optional<Value> DecimalText::exact() const
{
    const std::int64_t needed = scaleNeeded();
    const auto scale = static_cast<int>(needed);
    const std::optional<Int128> digits = needed > maxDecimalDigits ? std::nullopt : scaled(scale, Rounding::TowardZero);
    return digits ? std::optional(Value::exact(*digits, scale)) : std::nullopt;
}

double DecimalText::toDouble() const
{
    return nearestReal<double>(*this);
}

float DecimalText::toFloat() const
{
    return nearestReal<float>(*this);
}

std::optional<DecimalText> readDecimalPrefix(std::string_view text)
{
    Scanner scanner(text);
    DecimalText number;
    number.negative = scanner.takeSign() < 0;
    const std::string_view start = scanner.rest();
    number.whole = scanner.takeDigits();
    number.hasPoint = scanner.take('.');
    number.fraction = scanner.takeDigits();
    if (number.whole.empty() && number.fraction.empty())
        return std::nullopt;

    if (Scanner ahead = scanner; ahead.takeAny("eE")) {
        const int sign = ahead.takeSign();
        if (const std::string_view digits = ahead.takeDigits(); !digits.empty()) {
            number.exponent = sign * smallNumber(digits);
            number.hasExponent = true;
            scanner = ahead;
        }
    }
    number.spelling = start.substr(0, start.size() - scanner.rest().size());
    return number;
}

std::optional<DecimalText> readDecimal(std::string_view text)
{
    std::optional<DecimalText> number = readDecimalPrefix(text);
    if (number && number->spelling.end() != text.end())
        number.reset();
    return number;
}

Int128 divide(Int128 number, Int128 divisor, Rounding rounding)
{
    const Int128 quotient = number / divisor;
    const Int128 rest = magnitude(number - quotient * divisor);
    const Int128 away = quotient + (number < 0 ? -1 : 1);
    switch (rounding) {
    case Rounding::TowardZero: break;
    case Rounding::Down: return number < 0 && rest != 0 ? away : quotient;
    case Rounding::HalfAway: return rest >= divisor - rest ? away : quotient;
    case Rounding::HalfEven: return rest + (quotient & 1) > divisor - rest ? away : quotient;
    }
    return quotient;
}

std::optional<Int128> rescale(const Value& exact, int scale, Rounding rounding)
{
    if (scale < exact.scale)
        return divide(exact.digits, powersOfTen[exact.scale - scale], rounding);
    const int added = scale - exact.scale;
    if (magnitude(exact.digits) >= powersOfTen[maxDecimalDigits - added])
        return std::nullopt;
    return exact.digits * powersOfTen[added];
}

Value withoutTrailingZeros(Value exact)
{
    for (; exact.scale > 0 && exact.digits % 10 == 0; --exact.scale)
        exact.digits /= 10;
    return exact;
}

double exactToDouble(const Value& exact)
{
    return nearestReal<double>(exact, 22);
}

float exactToFloat(const Value& exact)
{
    return nearestReal<float>(exact, 10);
}

void appendExact(const Value& exact, std::string& text)
{
    const fmt::format_int narrow(static_cast<std::uint64_t>(magnitude(exact.digits)));
    const std::string wide = magnitude(exact.digits) >> 64 != 0 ? fmt::to_string(magnitude(exact.digits)) : "";
    const std::string_view digits = wide.empty() ? std::string_view(narrow.data(), narrow.size()) : wide;
    const auto scale = static_cast<std::size_t>(exact.scale);
    if (exact.digits < 0)
        text += '-';
    if (digits.size() <= scale)
        text.append(scale + 1 - digits.size(), '0');
    text += digits;
    if (scale > 0)
        text.insert(text.size() - scale, 1, '.');
}

} // namespace inquest
