// Hive 2.3, as observed on 2.3.9: it converts whatever it can, and what it cannot becomes NULL.

#include "core/engines/grammar/dates.h"
#include "core/engines/grammar/real_digits.h"
#include "core/engines/rule_engine.h"
#include "core/engines/rules/engines.h"

#include <cmath>

namespace inquest {
namespace hive {
namespace {

using enum TypeKind;

std::optional<Type> commonType(Type lower, Type higher)
{
    if (higher.kind == Boolean)
        return std::nullopt;
    if (higher.isText())
        return Type{String};
    if (lower.isText())
        return higher.isNumber() ? Type{Double} : higher;
    if (lower.isNumber() && higher.isTemporal())
        return Type{higher.kind == Date ? String : Double};
    return higher.isReal() || higher.isTemporal() ? higher : widerExactType(lower, higher);
}

std::string_view planCaveat(const Comparison& comparison)
{
    return noDecimalHoldsBoth(comparison)
               ? "This is Hive's reduce-side join. No decimal type holds both keys, and a map join, its default for "
                 "small tables, can round the fractions away: it then matches 1 with 1.40 and loses 1 with 1.00."
               : "";
}

Value textToInteger(std::string_view text, Type to)
{
    const std::optional<DecimalText> number = readDecimal(text);
    return number && !number->hasExponent ? fitWritten(number, to, Rounding::TowardZero) : Value::error();
}

Value textToDecimal(std::string_view text, Type to)
{
    const std::string_view trimmed = trimEnds(text, isBlank);
    const bool hasBlankExponent =
        text.ends_with(' ') && trimmed.size() > 1 && isOneOf({&trimmed.back(), 1}, {"e", "+", "-"});
    const std::string digits = std::string(trimmed) + (hasBlankExponent ? "0" : "");
    const std::optional<DecimalText> number = readDecimal(digits);
    if (!number || (number->hasExponent && (number->whole.empty() || std::abs(number->exponent) > 99)))
        return Value::error();
    // It rounds to 38 digits first, and then to the type.
    for (auto scale = static_cast<int>(std::min<std::int64_t>(number->scaleNeeded(), maxDecimalDigits)); scale >= 0;
         --scale) {
        if (const std::optional<Int128> kept = number->scaled(scale, Rounding::HalfAway))
            return fitDecimal(rescale(Value::exact(*kept, scale), to.scale, Rounding::HalfAway), to);
    }
    return Value::error();
}

Value realToDecimal(const Value& value, Type from, Type to)
{
    std::string text;
    appendJavaReal(value.real, from.kind == Float, text);
    return textToDecimal(text, to);
}

/// Each field goes through `Integer.parseInt`, which takes a sign. It counts towards the field's length.
bool takeField(Scanner& scanner, int& field, std::size_t fewest, std::size_t most)
{
    const std::size_t before = scanner.rest().size();
    const int sign = scanner.takeSign();
    const bool hasDigits = scanner.takeNumber(field, 1, 9);
    field *= sign;
    const std::size_t length = before - scanner.rest().size();
    return hasDigits && length >= fewest && length <= most;
}

bool takeDate(Scanner& scanner, CivilTime& time)
{
    return takeField(scanner, time.year, 4, 4) && scanner.take('-') && takeField(scanner, time.month, 1, 2) &&
           scanner.take('-') && takeField(scanner, time.day, 1, 2) && time.year >= 0 &&
           CivilTime{time.year, time.month}.dateExists() && time.day >= 1 && time.day <= 31;
}

bool takeTime(Scanner& scanner, CivilTime& time)
{
    if (!takeField(scanner, time.hour, 1, 6) || !scanner.take(':') || !takeField(scanner, time.minute, 1, 6) ||
        !scanner.take(':') || !takeField(scanner, time.second, 1, 6))
        return false;
    const bool hasFraction = scanner.take('.');
    const std::string_view digits = scanner.takeDigits();
    time.nanosecond = fractionNanoseconds(digits);
    return hasFraction != digits.empty();
}

/// A day past the month's end, and an hour past the day's, roll over. It reads nothing past the ninth decimal.
Value textToTemporal(std::string_view text, Type to)
{
    const std::string ascii = withAsciiDigits(trimEnds(text, isSpaceOrControl));
    Scanner scanner(std::string_view(ascii).substr(0, std::min(ascii.find('.'), ascii.size()) + 10));
    CivilTime time;
    if (!takeDate(scanner, time) || (scanner.take(' ') && !takeTime(scanner, time)) || !scanner.atEnd())
        return Value::error();
    // Java's calendar has no year 0, and lacks the ten days that the Gregorian reform skipped.
    time.year = std::max(time.year, 1);
    if (time.year == 1582 && time.month == 10 && time.day > 4 && time.day < 15)
        time.day += 10;
    return to.kind == Date ? Value::date(dayOf(time.nanoseconds())) : Value::timestamp(time.nanoseconds());
}

/// The older cast functions take their argument as decimal(38,18), so more than 20 whole digits are NULL to them.
Value decimalArgument(const Value& value, Type /*from*/, Type to)
{
    if (to.kind == Decimal || to.kind == Char || to.kind == Timestamp)
        return value;
    if (value.scale <= 18)
        return magnitude(value.digits) < powersOfTen[20 + value.scale] ? value : Value::null();
    return Value::exact(*rescale(value, 18, Rounding::HalfAway), 18);
}

Value temporalToNumber(const Value& value, Type from, Type to)
{
    if (from.kind == Date)
        return Value::null();
    const Int128 seconds = divide(value.digits, nanosecondsPerSecond, Rounding::Down);
    const auto nanoseconds = static_cast<double>(value.digits - seconds * nanosecondsPerSecond);
    return to.isInteger() ? Value::exact(seconds) : Value::ofReal(static_cast<double>(seconds) + nanoseconds / 1e9);
}

/// An integer counts milliseconds, and any other number seconds.
Value numberToTemporal(const Value& value, Type from, Type /*to*/)
{
    if (from.isInteger() || from.kind == Boolean)
        return Value::timestamp(value.digits * 1'000'000);
    if (!std::isfinite(value.real))
        return Value::error();
    const RealDigits digits = javaDigits(value.real, false);
    const std::optional<Int128> nanoseconds =
        from.isReal() ? digits.written().scaled(9, Rounding::TowardZero) : rescale(value, 9, Rounding::TowardZero);
    const bool fits = nanoseconds && magnitude(*nanoseconds) / 1'000'000 <= std::numeric_limits<std::int64_t>::max();
    return fits ? Value::timestamp(*nanoseconds) : Value::error();
}

constexpr Rules rules{
    .id = "hive-2.3",
    .name = "Hive 2.3",
    .plainDecimal = {Decimal, 10},
    .casing = Rules::Casing::Full,
    .keepsNanoseconds = true,

    .commonType = commonType,
    .exactNumbersStayExact = true,
    .zerosJoin = false,
    .planCaveat = planCaveat,

    .canCast =
        [](Type from, Type to) {
            return to.kind == Date ? from.isText() || from.isTemporal() : from.kind != Date || to.kind != Decimal;
        },
    .failureIsNull = true,
    .decimalArgument = decimalArgument,
    .textToInteger = textToInteger,
    .textToDecimal = textToDecimal,
    .textToReal = readJavaReal,
    .textToDate = textToTemporal,
    .textToTimestamp = textToTemporal,
    .textToBoolean = [](std::string_view text, Type) { return Value::exact(!text.empty()); },
    .exactToInteger =
        [](const Value& value, Type from, Type to) {
            return fitInteger(rescale(value, 0, Rounding::TowardZero), to,
                              from.isInteger() ? Overflow::Wraps : Overflow::Fails);
        },
    .realToInteger = javaRealToInteger,
    .realToDecimal = realToDecimal,
    .temporalToNumber = temporalToNumber,
    .numberToTemporal = numberToTemporal,
    .realToText = appendJavaReal,
    .temporalToText = appendValueText,
    .decimalTextKeepsZeros = false,
    .booleanText = {"FALSE", "TRUE"},
};

constexpr Dialect dialect{
    .types = {"STRING", "CHAR", "INT", "BIGINT", "DECIMAL", "FLOAT", "DOUBLE", "DATE", "TIMESTAMP", "BOOLEAN"},
    .tableOptions = " STORED AS RCFILE", // The default text format would end the row at a line break.
    .nameQuote = '`',
    .escapes = Dialect::Escapes::Java,
    .textFromHex = "decode(unhex('{0}'), 'UTF-8')",
    .concatenation = "concat({0}, {1})",
    .regexMatches = "{0} RLIKE {1}",
    .takePart = "split({0}, {2})[{4}]",
    .emptyIsNull = "CASE WHEN length({0}) > 0 THEN {0} END", // NULLIF fails on a table in the text format.
    .utf8Bytes = "encode({0}, 'UTF-8')",
    .gbkBytes = "encode({0}, 'GBK')",
    .toHex = "lower(hex({0}))",
    .fromHex = "unhex({0})",
    .toBase64 = "base64({0})",
    .fromBase64 = "unbase64({0})",
    .sha1 = "sha1({0})",
    .sha256 = "sha2({0}, 256)",
    .sha512 = "sha2({0}, 512)",
    .aesEcb = "aes_encrypt({0}, {1})",
};

} // namespace
} // namespace hive

const Engine& hiveEngine()
{
    static const RuleEngine engine(hive::rules, hive::dialect);
    return engine;
}

} // namespace inquest
