#include "core/engines/grammar/numbers.h"

#include "core/base/words.h"
#include "core/text/utf8.h"

#include <unicode/uchar.h>

#include <charconv>
#include <cmath>
#include <limits>

namespace inquest {

Value fitInteger(std::optional<Int128> number, Type type, Overflow overflow)
{
    if (!number)
        return Value::error();
    const bool narrow = type.kind == TypeKind::Int;
    const std::int64_t wrapped = narrow ? static_cast<std::int32_t>(*number) : static_cast<std::int64_t>(*number);
    if (wrapped == *number || overflow == Overflow::Wraps)
        return Value::exact(wrapped);
    const Int128 limit = Int128{1} << (narrow ? 31 : 63);
    return overflow == Overflow::Clamps ? Value::exact(*number < 0 ? -limit : limit - 1) : Value::error();
}

Value fitDecimal(std::optional<Int128> digits, Type type)
{
    return digits && magnitude(*digits) < powersOfTen[type.size] ? Value::exact(*digits, type.scale) : Value::error();
}

Value fitWritten(const std::optional<DecimalText>& number, Type type, Rounding rounding)
{
    if (!number)
        return Value::error();
    if (type.isInteger())
        return fitInteger(number->scaled(0, rounding), type);
    if (type.size == 0) {
        const std::int64_t written = std::max<std::int64_t>(std::ssize(number->fraction) - number->exponent, 0);
        const auto scale = static_cast<int>(std::min<std::int64_t>(written, maxDecimalDigits + 1));
        const auto digits = scale > maxDecimalDigits ? std::nullopt : number->scaled(scale, rounding);
        return digits ? Value::exact(*digits, scale) : number->exact().value_or(Value::error());
    }
    return fitDecimal(number->scaled(type.scale, rounding), type);
}

Value nearestWritten(const std::optional<DecimalText>& number, Type type)
{
    if (!number)
        return Value::error();
    return Value::ofReal(type.kind == TypeKind::Float ? number->toFloat() : number->toDouble());
}

Value readSignedDigits(std::string_view text, Type type)
{
    const std::optional<DecimalText> number = readDecimal(text);
    return number && number->isInteger() ? fitWritten(number, type, Rounding::TowardZero) : Value::error();
}

std::optional<double> readRealWord(std::string_view text)
{
    Scanner scanner(text);
    const int sign = scanner.takeSign();
    if (isOneOf(scanner.rest(), {"inf", "infinity"}))
        return sign * std::numeric_limits<double>::infinity();
    return isOneOf(scanner.rest(), {"nan"}) ? std::optional(std::nan("")) : std::nullopt;
}

std::optional<double> readHexReal(std::string_view text, Type type)
{
    Scanner scanner(text);
    const int sign = scanner.takeSign();
    if (!scanner.take('0') || !scanner.takeAny("xX") ||
        !(std::isxdigit(scanner.peek() & 0xFF) || scanner.peek() == '.'))
        return std::nullopt;
    const std::string_view digits = scanner.rest();
    double real = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), real, std::chars_format::hex);
    if (error != std::errc() || end != digits.data() + digits.size())
        return std::nullopt;
    return sign * (type.kind == TypeKind::Float ? static_cast<float>(real) : real);
}

std::optional<Int128> readRadixInteger(std::string_view text, std::string_view bases)
{
    Scanner scanner(text);
    if (!scanner.take('0') || !scanner.takeAny(bases))
        return std::nullopt;
    const int letter = text[1] | 0x20;
    const int base = letter == 'x' ? 16 : letter == 'o' ? 8 : 2;
    if (text.ends_with('_') || text.find("__") != std::string_view::npos)
        return std::nullopt;
    Int128 number = 0;
    for (const char c : scanner.rest()) {
        if (c == '_')
            continue;
        const int digit = isAsciiDigit(c) ? c - '0' : isAsciiLetter(c) ? (c | 0x20) - 'a' + 10 : base;
        if (digit >= base || number >= powersOfTen.back() / base)
            return std::nullopt;
        number = number * base + digit;
    }
    return text.size() > 2 ? std::optional(number) : std::nullopt;
}

Value readJavaReal(std::string_view text, Type type)
{
    text = trimEnds(text, isSpaceOrControl);
    if (text.ends_with("NaN") || text.ends_with("Infinity")) {
        const std::optional<double> word = readRealWord(text);
        return word ? Value::ofReal(*word) : Value::error();
    }
    if (text.find_last_of("dDfF") == text.size() - 1 && !text.empty())
        text.remove_suffix(1);
    if (const std::optional<DecimalText> number = readDecimal(text))
        return nearestWritten(number, type);
    const auto hex = text.find_first_of("pP") != std::string_view::npos ? readHexReal(text, type) : std::nullopt;
    return hex ? Value::ofReal(*hex) : Value::error();
}

std::string withAsciiDigits(std::string_view text)
{
    if (isAscii(text))
        return std::string(text);
    std::string ascii;
    for (std::size_t offset = 0; offset < text.size();) {
        const Decoded next = decodeUtf8(text, offset);
        // Java looks at one UTF-16 unit at a time.
        const int digit = next.code <= 0xFFFF ? u_charDigitValue(static_cast<UChar32>(next.code)) : -1;
        appendUtf8(ascii, digit >= 0 ? U'0' + digit : next.code);
        offset += next.size;
    }
    return ascii;
}

std::string withoutDigitSeparators(std::string_view text)
{
    std::string joined;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '_' || i == 0 || i + 1 == text.size() || !isAsciiDigit(text[i - 1]) ||
            !isAsciiDigit(text[i + 1]))
            joined += text[i];
    }
    return joined;
}

bool isOneOf(std::string_view text, Words words)
{
    return std::ranges::any_of(words, [&](std::string_view word) { return equalIgnoringCase(text, word); });
}

Value readBooleanWord(std::string_view text, Words trueWords, Words falseWords)
{
    return isOneOf(text, trueWords) ? Value::exact(1) : isOneOf(text, falseWords) ? Value::exact(0) : Value::error();
}

} // namespace inquest
