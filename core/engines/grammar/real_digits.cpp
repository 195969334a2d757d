#include "core/engines/grammar/real_digits.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace inquest {
namespace {

template <typename Real, typename... Precision>
RealDigits scientificDigits(Real real, Precision... precision)
{
    std::array<char, 40> buffer{};
    const char* end =
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), real, std::chars_format::scientific, precision...)
            .ptr;
    const DecimalText written = *readDecimal({buffer.data(), static_cast<std::size_t>(end - buffer.data())});
    RealDigits number{{written.whole[0]},
                      static_cast<int>(written.fraction.size()) + 1,
                      static_cast<int>(written.exponent),
                      written.negative};
    std::ranges::copy(written.fraction, number.digits.begin() + 1);
    number.dropTrailingZeros();
    return number;
}

} // namespace

DecimalText RealDigits::written() const
{
    return {.whole = text().substr(0, 1), .fraction = text().substr(1), .exponent = exponent, .negative = negative};
}

void RealDigits::roundUp()
{
    while (count > 0 && digits[count - 1] == '9')
        --count;
    if (count > 0) {
        ++digits[count - 1];
    } else {
        digits[count++] = '1';
        ++exponent;
    }
}

void RealDigits::dropTrailingZeros()
{
    while (count > 1 && digits[count - 1] == '0')
        --count;
}

RealDigits shortestDigits(double real, bool isFloat)
{
    return isFloat ? scientificDigits(static_cast<float>(real)) : scientificDigits(real);
}

RealDigits roundedDigits(double real, int count)
{
    return scientificDigits(real, count - 1);
}

bool isHalfwayToNeighbour(const RealDigits& digits, double real, bool isFloat)
{
    // Only whole numbers have so few digits there.
    const int spareBits = real == 0 ? 0 : std::ilogb(real) - (isFloat ? 23 : 52);
    const std::optional<Int128> whole = spareBits > 0 ? digits.written().scaled(0, Rounding::TowardZero) : std::nullopt;
    return whole && magnitude(*whole - static_cast<Int128>(real)) * 2 == Int128{1} << spareBits;
}

void appendDigits(const RealDigits& number, const RealLayout& layout, std::string& text)
{
    const bool plain = number.exponent >= layout.plainFrom && number.exponent < layout.plainBelow;
    const int beforePoint = plain ? number.exponent + 1 : 1;
    if (number.negative)
        text += '-';
    if (beforePoint <= 0) {
        text.append("0.").append(-beforePoint, '0').append(number.text());
    } else if (beforePoint < number.count) {
        text.append(number.text().substr(0, beforePoint)).append(".").append(number.text().substr(beforePoint));
    } else {
        text.append(number.text()).append(beforePoint - number.count, '0');
        if (plain ? layout.plainNeedsPoint : layout.scientificNeedsPoint)
            text += ".0";
    }
    if (!plain) {
        text += number.exponent < 0 ? layout.negativeMark : layout.positiveMark;
        fmt::format_to(std::back_inserter(text), "{:0{}}", std::abs(number.exponent), layout.exponentDigits);
    }
}

bool appendIfNotFinite(double real, std::string_view nan, std::string_view infinity, std::string& text)
{
    if (std::isfinite(real))
        return false;
    text.append(real < 0 ? "-" : "").append(std::isnan(real) ? nan : infinity);
    return true;
}

void appendJavaReal(double real, bool isFloat, std::string& text)
{
    if (!appendIfNotFinite(real, "NaN", "Infinity", text))
        appendDigits(javaDigits(real, isFloat), javaLayout, text);
}

void appendShortestReal(double real, bool isFloat, std::string& text)
{
    if (!appendIfNotFinite(real, "nan", "inf", text))
        appendDigits(shortestDigits(real, isFloat), pythonLayout, text);
}

} // namespace inquest
