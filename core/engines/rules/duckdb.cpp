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

Value textToExact(std::string_view text, Type to)
{
    text = trimEnds(text, isAsciiSpace);
    const std::string digits = withoutDigitSeparators(text);
    const std::optional<Int128> radix = to.isInteger() ? readRadixInteger(digits, "xXbB") : std::nullopt;
    return radix ? fitInteger(radix, to) : fitWritten(readDecimal(digits), to, Rounding::HalfAway);
}

Value textToReal(std::string_view text, Type to)
{
    text = trimEnds(text, isAsciiSpace);
    const std::optional<double> word = readRealWord(text);
    return word ? Value::ofReal(*word) : nearestWritten(readDecimal(withoutDigitSeparators(text)), to);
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

/// h:m[:s[.fraction]], then perhaps UTC or an offset, which is dropped.
bool takeTime(Scanner& scanner, CivilTime& time)
{
    scanner.takeAny(" T");
    scanner.takeWhile(isAsciiSpace);
    const int fields = takeClock(scanner, time);
    if (fields == 3)
        scanner.take('.');
    const bool endsDay = time.hour == 24 && (time.minute | time.second | time.nanosecond / 1000) == 0;
    if (fields < (scanner.atEnd() ? 2 : 3) || !(time.exists() || endsDay))
        return false;
    const std::string_view zone = trimEnd(scanner.rest(), isAsciiSpace);
    return zone.empty() || isOneOf(zone, {" utc"}) || zone == "Z" ||
           (zone.size() > 2 && !isAsciiLetter(zone[0]) && readFixedZone(zone));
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
    return fitDecimal(wholeRealToInteger(from.kind == Float ? static_cast<float>(scaled) : scaled), to);
}

constexpr Rules rules{
    .id = "duckdb",
    .name = "DuckDB",
    .plainDecimal = {Decimal, 18, 3},
    .padding = Rules::Padding::NoSuchType,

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
    .realToText = appendShortestReal,
    .temporalToText = appendValueText,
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
