// DuckDB, as observed on 1.5.1: it casts text to the other key's type, and one bad value fails the query.
// Its infinite dates are held as text.

#include "core/engines/grammar/dates.h"
#include "core/engines/grammar/real_digits.h"
#include "core/engines/rule_engine.h"
#include "core/engines/rules/engines.h"

#include <cmath>

namespace inquest {
namespace duckdb {
namespace {

using enum TypeKind;

std::optional<Type> commonType(Type lower, Type higher)
{
    if (higher.kind == Boolean && !lower.isText())
        return lower;
    return lower.isNumber() && higher.kind == Decimal ? widerExactType(lower, higher) : higher;
}

/// It rounds away one digit at a time and stops at zero, so that the first digit decides however small the number is.
Value withNegativeExponent(Int128 digits, std::int64_t exponent, Type to)
{
    const auto count = std::ranges::upper_bound(powersOfTen, magnitude(digits)) - powersOfTen.begin();
    return Value::exact(divide(digits, powersOfTen[std::min<std::int64_t>(-exponent, count)], Rounding::HalfAway),
                        to.scale);
}

/// The digits before the exponent must fit the type. Of the zeros that the exponent then adds it checks only the
/// count, so a result can be too large for its type.
Value textToDecimal(DecimalText number, Type to)
{
    const std::int64_t whole = std::ssize(trimStart(number.whole, [](char c) { return c == '0'; }));
    const std::int64_t exponent = number.exponent;
    if (whole > to.size - to.scale)
        return Value::error();
    if (exponent != 0) {
        const int heldDigits = to.size <= 4 ? 4 : to.size <= 9 ? 9 : to.size <= 18 ? 18 : maxDecimalDigits;
        number.fraction = number.fraction.substr(0, heldDigits - whole);
    }
    number.exponent = std::max<std::int64_t>(std::min(exponent, std::ssize(number.fraction) - to.scale), 0);
    Value value = fitWritten(number, to, exponent < 0 ? Rounding::TowardZero : Rounding::HalfAway);
    if (value.digits == 0)
        return value;
    if (exponent < 0)
        return withNegativeExponent(value.digits, exponent, to);
    const std::int64_t zeros = exponent - number.exponent;
    const bool fits =
        whole + zeros <= to.size - to.scale && !__builtin_mul_overflow(value.digits, powersOfTen[zeros], &value.digits);
    return fits ? value : Value::error();
}

Value textToExact(std::string_view text, Type to)
{
    text = trimStart(text, isAsciiSpace);
    if (to.isInteger() && text.size() > 2 && text[0] == '0' && isOneOf(text.substr(1, 1), {"x", "b"}))
        return fitInteger(text[2] == '_' ? std::nullopt : readRadixInteger(text, "xXbB"), to);
    std::string digits = withoutDigitSeparators(trimEnd(text, isAsciiSpace));
    // White space passes for the digits after a sign or an e.
    if (!digits.empty() && isAsciiSpace(text.back()) && isOneOf({&digits.back(), 1}, {"e", "+", "-"}))
        digits += '0';
    // The exponent is read as a number is, so a point can follow it.
    if (digits.ends_with('.') && digits.find_first_of("eE") != std::string::npos)
        digits.pop_back();
    const std::optional<DecimalText> number = readDecimal(digits);
    return number && !to.isInteger() ? textToDecimal(*number, to) : fitWritten(number, to, Rounding::HalfAway);
}

Value textToReal(std::string_view text, Type to)
{
    text = trimEnds(text, isAsciiSpace);
    text.remove_prefix(text.starts_with("+-"));
    if (const std::optional<double> word = readRealWord(text))
        return Value::ofReal(*word);
    const std::string digits = withoutDigitSeparators(text);
    const std::optional<DecimalText> number = readDecimal(digits);
    // It reads the first 16 digits of a fraction eight at a time, and expects no underscore after such a run.
    Scanner fraction(text.substr(std::min(text.find('.'), text.size())));
    if (const std::size_t run = fraction.take('.') ? fraction.takeDigits().size() : 0;
        (run == 8 || run == 16) && fraction.take('_'))
        return Value::error();
    // Past the nineteenth digit an underscore counts as one more.
    const std::size_t first = std::min(text.find_first_of("123456789"), text.size());
    const std::string_view whole =
        Scanner(text.substr(first)).takeWhile([](char c) { return isAsciiDigit(c) || c == '_'; });
    if (const std::size_t place = whole.find('_'); number && place >= 19 && place != std::string_view::npos) {
        std::string longer(text);
        longer[first + place] = '0';
        return nearestWritten(readDecimal(withoutDigitSeparators(longer)), to);
    }
    return nearestWritten(number, to);
}

bool takeDate(Scanner& scanner, CivilTime& time)
{
    const int sign = scanner.take('-') ? -1 : 1;
    if (!scanner.takeNumber(time.year, 2, 7) ||
        std::string_view("-/\\ ").find(scanner.peek()) == std::string_view::npos)
        return false;
    time.year *= sign;
    return takeMonthAndDay(scanner, scanner.peek(), time) && !isAsciiDigit(scanner.peek()) && time.dateExists();
}

/// +hh, and perhaps minutes and seconds, with or without colons.
bool takeOffset(Scanner& scanner)
{
    int number = 0;
    if (!scanner.takeAny("+-") || !scanner.takeNumber(number, 2, 2))
        return false;
    for (int field = 0; field < 2 && (scanner.take(':') || isAsciiDigit(scanner.peek())); ++field) {
        if (!scanner.atEnd() && !scanner.takeNumber(number, 2, 2))
            return false;
    }
    return true;
}

/// h:m[:s[.fraction]], then perhaps UTC or an offset, which is dropped.
bool takeTime(Scanner& scanner, CivilTime& time)
{
    scanner.takeAny(" T");
    scanner.takeWhile(isAsciiSpace);
    // The hour can have up to nine digits.
    for (int zeros = 0; zeros < 7 && scanner.peek() == '0' && Scanner(scanner).takeDigits().size() > 2; ++zeros)
        scanner.take('0');
    const int fields = takeClock(scanner, time);
    const bool endsOpen = fields > 0 && fields < 4 && scanner.take(fields == 3 ? '.' : ':');
    const bool endsDay = time.hour == 24 && (time.minute | time.second | time.nanosecond / 1000) == 0;
    if (fields + (endsOpen && fields == 1) < (scanner.atEnd() ? 2 : 3) || !(time.exists() || endsDay))
        return false;
    if (scanner.atEnd() || scanner.peek() == ' ')
        return isOneOf(trimEnd(scanner.rest(), isAsciiSpace), {"", " utc"});
    return (scanner.take('Z') || takeOffset(scanner)) && trimStart(scanner.rest(), isAsciiSpace).empty();
}

Value textToTemporal(std::string_view text, Type to)
{
    const std::string_view word = trimEnds(text, isAsciiSpace);
    if (isOneOf(word, {"inf", "infinity", "-inf", "-infinity"}))
        return Value::ofText(word[0] == '-' ? "-infinity" : "infinity");
    Scanner scanner(isOneOf(word, {"epoch"}) ? "1970-01-01" : trimStart(text, isAsciiSpace));
    CivilTime time;
    if (!takeDate(scanner, time))
        return Value::error();
    if (to.kind == Date)
        return fitInteger(time.days(), {Int}).isPresent() ? dateOf(time) : Value::error();
    const bool isRead =
        (scanner.atEnd() || takeTime(scanner, time)) && fitInteger(time.nanoseconds() / 1000, {BigInt}).isPresent();
    return isRead ? microsecondTimestamp(time) : Value::error();
}

/// The two halves of a 128-bit number are rounded each on its own.
double wideToDouble(Int128 number)
{
    const auto low = static_cast<std::uint64_t>(number);
    const auto high = static_cast<std::int64_t>(number >> 64);
    return high == -1 ? -static_cast<double>(~low) - 1 : static_cast<double>(low) + static_cast<double>(high) * 0x1p64;
}

/// The whole part and the fraction are rounded each on its own, unless the type holds all the digits.
template <typename Real>
Real decimalToReal(const Value& value, Type from)
{
    const auto rounded = [&](Int128 number) {
        return from.size > 18 ? static_cast<Real>(wideToDouble(number))
                              : static_cast<Real>(static_cast<std::int64_t>(number));
    };
    const Int128 unit = powersOfTen[value.scale];
    const auto divisor = static_cast<Real>(static_cast<double>(unit));
    if (magnitude(value.digits) <= Int128{1} << std::numeric_limits<Real>::digits)
        return rounded(value.digits) / divisor;
    return rounded(value.digits / unit) + rounded(value.digits % unit) / divisor;
}

Value realToDecimal(const Value& value, Type from, Type to)
{
    const double scaled = std::round(value.real * static_cast<double>(powersOfTen[to.scale]));
    if (std::abs(scaled) >= static_cast<double>(powersOfTen[to.size]))
        return Value::error();
    // A float is rounded again after that check, which can carry it past the type's largest value.
    const std::optional<Int128> digits = wholeRealToInteger(from.kind == Float ? static_cast<float>(scaled) : scaled);
    return digits ? Value::exact(*digits, to.scale) : Value::error();
}

/// Where the fewest digits of a float rest on a tie, it prints those of the same number as a double.
void realToText(double real, bool isFloat, std::string& text)
{
    if (isFloat && std::isfinite(real)) {
        const RealDigits fewest = shortestDigits(real, true);
        const RealDigits exact = roundedDigits(real, 20);
        isFloat = !isHalfwayToNeighbour(fewest, real, true) &&
                  !(exact.count == fewest.count + 1 && exact.text().ends_with('5'));
    }
    appendShortestReal(real, isFloat, text);
}

constexpr Rules rules{
    .id = "duckdb",
    .name = "DuckDB",
    .plainDecimal = {Decimal, 18, 3},
    .padding = Rules::Padding::NoSuchType,
    .casing = Rules::Casing::WithCapitalSharpS,

    .commonType = commonType,

    .canCast = [](Type, Type) { return true; },
    .textToInteger = textToExact,
    .textToDecimal = textToExact,
    .textToReal = textToReal,
    .textToDate = textToTemporal,
    .textToTimestamp = textToTemporal,
    .textToBoolean =
        [](std::string_view text, Type) {
            return readBooleanWord(text, {"t", "true", "y", "yes", "1"}, {"f", "false", "n", "no", "0"});
        },
    .exactToInteger = [](const Value& value, Type,
                         Type to) { return fitInteger(rescale(value, 0, Rounding::HalfAway), to); },
    .exactToReal =
        [](const Value& value, Type from, Type to) {
            return Value::ofReal(to.kind == Float ? decimalToReal<float>(value, from)
                                                  : decimalToReal<double>(value, from));
        },
    .realToInteger = [](const Value& value, Type,
                        Type to) { return fitInteger(wholeRealToInteger(std::nearbyint(value.real)), to); },
    .realToDecimal = realToDecimal,
    .doubleToFloat =
        [](const Value& value, Type, Type) {
            const auto narrow = static_cast<float>(value.real);
            return std::isinf(narrow) != std::isinf(value.real) ? Value::error() : Value::ofReal(narrow);
        },
    .realToText = realToText,
    .temporalToText = [](const Value& value, std::string& text) { appendTimeWithEra(value, true, text); },
};

constexpr Dialect dialect{
    .types = {"VARCHAR", "CHAR", "INTEGER", "BIGINT", "DECIMAL", "FLOAT", "DOUBLE", "DATE", "TIMESTAMP", "BOOLEAN"},
    .textFromHex = "decode(from_hex('{0}'))",
    .regexReplace = "regexp_replace({0}, {1}, {2}, 'g')",
    .regexMatches = "regexp_matches({0}, {1})",
    .regexEnd = "$",
    .groupMark = '\\',
    .takePart = "string_split({0}, {1})[{3}]",
    .trim = "trim({0}, ' ')",
    .normalise = "nfc_normalize({0})",
    .tryCast = "TRY_CAST({0} AS {1})",
    .utf8Bytes = "encode({0})",
    .toHex = "lower(hex({0}))",
    .fromHex = "unhex({0})",
    .toBase64 = "to_base64({0})",
    .fromBase64 = "from_base64({0})",
    .sha1 = "sha1({0})",
    .sha256 = "sha256({0})",
};

} // namespace
} // namespace duckdb

const Engine& duckdbEngine()
{
    static const RuleEngine engine(duckdb::rules, duckdb::dialect);
    return engine;
}

} // namespace inquest
