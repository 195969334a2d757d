#include "core/engines/grammar/real_digits.h"

#include <boost/multiprecision/cpp_int.hpp>
#include <fmt/format.h>

#include <bit>
#include <cmath>

namespace inquest {
namespace {

using WideInteger =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// odd * 2^power, from a type that holds `precision` bits at this size.
struct BinaryReal {
    std::uint64_t odd = 0;
    int power = 0;
    int precision = 0;

    [[nodiscard]] int bits() const { return static_cast<int>(std::bit_width(odd)); }
    [[nodiscard]] int topBit() const { return power + bits() - 1; }
};

BinaryReal toBinary(double positive, bool isFloat)
{
    int exponent = 0;
    const auto whole = static_cast<std::uint64_t>(std::ldexp(std::frexp(positive, &exponent), 53));
    const int zeros = std::countr_zero(whole);
    return {whole >> zeros, exponent - 53 + zeros,
            isFloat ? std::min(24, exponent + 149) : std::min(53, exponent + 1074)};
}

/// A whole number below 2^63 is printed in full, but for the digits that lie well below its precision.
RealDigits wholeNumberDigits(const BinaryReal& real)
{
    const int spareBits = real.topBit() - real.precision - 1;
    const int dropped = spareBits > 1 ? static_cast<int>(spareBits * std::log10(2.0)) : 0;
    const fmt::format_int text(
        static_cast<std::uint64_t>(divide(real.odd << real.power, powersOfTen[dropped], Rounding::HalfAway)));
    RealDigits number{{}, static_cast<int>(text.size()), static_cast<int>(text.size()) - 1 + dropped};
    std::copy_n(text.data(), text.size(), number.digits.begin());
    return number;
}

/// The fraction rest / unit is the number over 10^exponent, and margin / unit is half the gap to its neighbours.
/// Each is a product of powers of five and of two.
struct DigitScales {
    int exponent = 0;
    int restFives = 0;
    int restTwos = 0;
    int unitFives = 0;
    int unitTwos = 0;
    int marginTwos = 0;
};

DigitScales digitScales(const BinaryReal& real)
{
    // The JDK's own estimate of log10, which is sometimes one too high.
    const double mantissa = std::ldexp(static_cast<double>(real.odd), 1 - real.bits());
    const auto exponent =
        static_cast<int>(std::floor((mantissa - 1.5) * 0.289529654 + 0.176091259 + real.topBit() * 0.301029995663981));
    const int restTwos = real.power - exponent;
    const int marginTwos = real.topBit() - real.precision - (real.odd == 1) - exponent;
    const int lowest = std::min({restTwos, marginTwos, 0});
    return {exponent, std::max(0, -exponent), restTwos - lowest, std::max(0, exponent), -lowest, marginTwos - lowest};
}

/// Takes digits until they tell the number from its neighbours. The JDK works in `wordBits` bits where the start fits
/// them, and its overflow there ends some numbers a digit early or rounds them down.
template <typename Integer>
RealDigits generateDigits(const BinaryReal& real, const DigitScales& scales, int wordBits)
{
    const auto product = [](int fives, int twos) {
        Integer result = 1;
        for (int i = 0; i < fives; ++i)
            result *= 5;
        return result << twos;
    };
    const auto wrapped = [&](const Integer& number) -> Integer {
        if (wordBits == 0)
            return number;
        const auto word = static_cast<std::uint64_t>(number & Integer(~std::uint64_t{0}));
        return wordBits == 32 ? static_cast<std::int32_t>(word) : static_cast<std::int64_t>(word);
    };
    Integer rest = product(scales.restFives, scales.restTwos) * real.odd;
    Integer margin = product(scales.restFives, scales.marginTwos);
    const Integer unit = product(scales.unitFives, scales.unitTwos);
    const Integer tenUnits = unit * 10;

    RealDigits number{{}, 0, scales.exponent};
    bool low = false;
    bool high = false;
    for (bool first = true; !low && !high; first = false) {
        const auto digit = static_cast<int>(rest / unit);
        rest = (rest - unit * digit) * 10;
        margin = wrapped(margin * 10);
        const bool overflowed = !first && margin <= 0;
        low = overflowed || rest < margin;
        high = overflowed || (wordBits == 0 ? rest + margin >= tenUnits : wrapped(rest + margin) > tenUnits);
        if (first && digit == 0 && !high)
            --number.exponent;
        else
            number.digits[number.count++] = static_cast<char>('0' + digit);
        // The form with an exponent always has a second digit.
        if (first && (number.exponent < -3 || number.exponent >= 8))
            low = high = false;
    }
    const bool pastHalf = rest * 2 > tenUnits || (rest * 2 == tenUnits && number.digits[number.count - 1] % 2 != 0);
    if (high && (!low || pastHalf))
        number.roundUp();
    return number;
}

RealDigits fractionDigits(const BinaryReal& real)
{
    const DigitScales scales = digitScales(real);
    const auto bitsOfFives = [](int fives) {
        return fives < 27 ? static_cast<int>(std::ceil(fives * std::log2(5.0))) : fives * 3;
    };
    const int bits = std::max(real.bits() + scales.restTwos + bitsOfFives(scales.restFives),
                              scales.unitTwos + 1 + bitsOfFives(scales.unitFives + 1));
    const int wordBits = bits < 32 ? 32 : bits < 64 ? 64 : 0;
    RealDigits number = bits < 116 ? generateDigits<Int128>(real, scales, wordBits)
                                   : generateDigits<WideInteger>(real, scales, wordBits);
    if (number.digits[0] == '0') {
        std::shift_left(number.digits.begin(), number.digits.end(), 1);
        --number.count;
        --number.exponent;
    }
    return number;
}

} // namespace

RealDigits javaDigits(double real, bool isFloat)
{
    RealDigits number;
    if (real != 0) {
        const BinaryReal binary = toBinary(std::abs(real), isFloat);
        number = binary.power >= 0 && binary.topBit() <= 62 ? wholeNumberDigits(binary) : fractionDigits(binary);
        number.dropTrailingZeros();
    }
    number.negative = std::signbit(real);
    return number;
}

} // namespace inquest
