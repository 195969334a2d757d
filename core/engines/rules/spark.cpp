// Spark, as observed on 3.5.5 and on 4.1.2. Where 3.5 gives NULL or wraps around, 4 is in ANSI mode and fails.

#include "core/engines/grammar/dates.h"
#include "core/engines/grammar/real_digits.h"
#include "core/engines/rule_engine.h"
#include "core/engines/rules/engines.h"

#include <cmath>

namespace inquest {
namespace spark {
namespace {

using enum TypeKind;

constexpr int bigintDigits = 20;

std::optional<Type> legacyCommonType(Type lower, Type higher)
{
    if (lower.isText())
        return higher.isText() ? Type{String} : higher.kind == Decimal ? Type{Double} : higher;
    if (lower.isNumber() && higher.kind == Boolean)
        return lower;
    if (lower.isNumber() && higher.isReal())
        return lower.kind == Decimal ? Type{Double} : higher;
    if (higher.isNumber())
        return widerExactType(lower, higher, bigintDigits);
    return lower.isTemporal() && higher.isTemporal() ? std::optional(higher) : std::nullopt;
}

std::optional<Type> ansiCommonType(Type lower, Type higher)
{
    if (higher.isReal())
        return Type{Double};
    if (lower.isText() && higher.isInteger())
        return Type{BigInt};
    if (lower.isNumber() && higher.kind == Boolean)
        return std::nullopt;
    std::optional<Type> common = legacyCommonType(lower, higher);
    // Past 38 digits it gives up those of the fraction.
    if (common && common->kind == Decimal)
        common->scale = common->size - std::min(maxDecimalDigits, std::max(wholeDigits(lower, bigintDigits),
                                                                           wholeDigits(higher, bigintDigits)));
    return common;
}

bool ansiCanCast(Type from, Type to)
{
    if (from.isText() || to.isText() || from.isTemporal() == to.isTemporal())
        return true;
    return (from.isNumber() || to.isNumber()) && from.kind != Date && to.kind != Date;
}

std::string_view trimmed(std::string_view text)
{
    return trimEnds(text, [](char c) { return isSpaceOrControl(c) || c == '\x7F'; });
}

/// A fraction is cut off, and a lone point is 0.
Value legacyTextToInteger(std::string_view text, Type to)
{
    text = trimmed(text);
    if (isOneOf(text, {".", "+.", "-."}))
        return Value::exact(0);
    const std::optional<DecimalText> number = readDecimal(text);
    return number && !number->hasExponent ? fitWritten(number, to, Rounding::TowardZero) : Value::error();
}

Value textToDecimal(std::string_view text, Type to)
{
    const std::string ascii = withAsciiDigits(trimEnds(text, isSpaceOrControl));
    const std::optional<DecimalText> number = readDecimal(ascii);
    // Even a zero must not have too many places before its point.
    if (number && number->exponent - std::ssize(number->fraction) >= maxDecimalDigits)
        return Value::error();
    return fitWritten(number, to, Rounding::HalfAway);
}

Value textToReal(std::string_view text, Type to)
{
    const Value java = readJavaReal(text, to);
    text = trimEnds(text, isSpaceOrControl);
    const auto word = java.isPresent() || isOneOf(text, {"+nan", "-nan"}) ? std::nullopt : readRealWord(text);
    return word ? Value::ofReal(*word) : java;
}

/// [sign]yyyy[-m[-d]], and says whether a time may follow.
bool takeDate(Scanner& scanner, std::size_t yearDigits, CivilTime& time, bool& isFull)
{
    const int sign = scanner.takeSign();
    if (!scanner.takeNumber(time.year, 4, yearDigits))
        return false;
    time.year *= sign;
    if (scanner.take('-') && !scanner.takeNumber(time.month, 1, 2))
        return false;
    isFull = scanner.take('-');
    return (!isFull || scanner.takeNumber(time.day, 1, 2)) && time.dateExists();
}

Value textToDate(std::string_view text, Type /*to*/)
{
    Scanner scanner(trimmed(text));
    CivilTime time;
    bool isFull = false;
    const bool isRead = takeDate(scanner, 7, time, isFull) && (scanner.atEnd() || (isFull && scanner.takeAny(" T")));
    return isRead && fitInteger(time.days(), {Int}).isPresent() ? dateOf(time) : Value::error();
}

/// It also takes one digit for the minutes of an offset.
std::optional<int> readSparkZone(std::string_view text, const CivilTime& local)
{
    std::string zone(text);
    if (zone.size() > 2 && zone.find(':') == zone.size() - 2)
        zone.insert(zone.size() - 1, 1, '0');
    return readZone(zone, local);
}

/// A time with no date is today's.
Value textToTimestamp(std::string_view text, Type /*to*/)
{
    Scanner scanner(trimmed(text));
    const bool isTimeOnly =
        (text.starts_with('T') && scanner.take('T')) || trimStart(scanner.rest(), isAsciiDigit).starts_with(':');
    CivilTime time = isTimeOnly ? today() : CivilTime();
    bool isFull = false;
    if (isTimeOnly ? scanner.atEnd() : !takeDate(scanner, 6, time, isFull))
        return Value::error();
    if (!scanner.atEnd()) {
        const int fields = isTimeOnly || (isFull && scanner.takeAny(" T")) ? takeClock(scanner, time) : 0;
        if (fields == 3)
            scanner.take('.');
        const std::optional<int> offset = scanner.atEnd() ? 0 : readSparkZone(trimmed(scanner.rest()), time);
        if (fields < (scanner.atEnd() ? 1 : 3) || !offset || !time.exists())
            return Value::error();
        time.offset = *offset;
    }
    return fitInteger(time.nanoseconds() / 1000, {BigInt}).isPresent() ? microsecondTimestamp(time) : Value::error();
}

Value ansiRealToInteger(const Value& value, Type from, Type to)
{
    // The bounds are compared as doubles, so 2^63 passes and is then clamped.
    const bool passes = to.kind == BigInt && value.real == 0x1p63;
    return passes ? javaRealToInteger(value, from, to) : fitInteger(wholeRealToInteger(std::trunc(value.real)), to);
}

Value temporalToNumber(const Value& value, Type from, Type to)
{
    if (from.kind == Date)
        return Value::null();
    const Int128 microseconds = value.digits / 1000;
    if (!to.isInteger())
        return Value::ofReal(static_cast<double>(microseconds) / 1e6);
    return Value::exact(divide(value.digits, nanosecondsPerSecond, Rounding::Down));
}

/// A number counts seconds, and a boolean microseconds.
template <Overflow realOverflow>
Value numberToTemporal(const Value& value, Type from, Type /*to*/)
{
    Value micros = value;
    if (from.isReal()) {
        const auto whole = std::isfinite(value.real) ? wholeRealToInteger(std::trunc(value.real * 1e6)) : std::nullopt;
        micros = fitInteger(whole, {BigInt}, realOverflow);
    } else if (from.kind != Boolean) {
        const Value fraction = Value::exact(value.digits % powersOfTen[value.scale], value.scale);
        const Int128 seconds = static_cast<std::int64_t>(value.digits / powersOfTen[value.scale]);
        micros = fitInteger(seconds * 1'000'000 + *rescale(fraction, 6, Rounding::TowardZero), {BigInt},
                            from.isInteger() ? Overflow::Clamps : Overflow::Wraps);
    }
    return micros.isPresent() ? Value::timestamp(micros.digits * 1000) : micros;
}

constexpr Rules legacyRules{
    .id = "spark-3.5",
    .name = "Spark 3.5",
    .plainDecimal = {Decimal, 10},
    .padding = Rules::Padding::Kept,
    .casing = Rules::Casing::Full,

    .commonType = legacyCommonType,

    .canCast = [](Type from, Type to) { return to.kind != Date || from.isText() || from.isTemporal(); },
    .failureIsNull = true,
    .textToInteger = legacyTextToInteger,
    .textToDecimal = textToDecimal,
    .textToReal = textToReal,
    .textToDate = textToDate,
    .textToTimestamp = textToTimestamp,
    .textToBoolean =
        [](std::string_view text, Type) {
            return readBooleanWord(trimmed(text), {"t", "true", "y", "yes", "1"}, {"f", "false", "n", "no", "0"});
        },
    .exactToInteger = [](const Value& value, Type,
                         Type to) { return fitInteger(rescale(value, 0, Rounding::TowardZero), to, Overflow::Wraps); },
    .realToInteger = javaRealToInteger,
    .realToDecimal =
        [](const Value& value, Type, Type to) {
            return std::isfinite(value.real) ? javaRealToDecimal(value, {Double}, to) : Value::null();
        },
    .temporalToNumber = temporalToNumber,
    .numberToTemporal = numberToTemporal<Overflow::Clamps>,
    .realToText = appendJavaReal,
    .temporalToText = [](const Value& value, std::string& text) { appendJavaTime(value, 0, text); },
};

constexpr Rules ansiRules = [] {
    Rules rules = legacyRules;
    rules.id = "spark-4";
    rules.name = "Spark 4";
    rules.commonType = ansiCommonType;
    rules.canCast = ansiCanCast;
    rules.failureIsNull = false;
    rules.textToInteger = [](std::string_view text, Type to) { return readSignedDigits(trimmed(text), to); };
    rules.exactToInteger = [](const Value& value, Type, Type to) {
        return fitInteger(rescale(value, 0, Rounding::TowardZero), to);
    };
    rules.realToInteger = ansiRealToInteger;
    rules.numberToTemporal = numberToTemporal<Overflow::Fails>;
    return rules;
}();

constexpr Dialect legacyDialect{
    .types = {"STRING", "CHAR", "INT", "BIGINT", "DECIMAL", "FLOAT", "DOUBLE", "DATE", "TIMESTAMP", "BOOLEAN"},
    .tableOptions = " USING parquet", // Spark 3.5 would otherwise need a Hive catalog.
    .nameQuote = '`',
    .escapes = Dialect::Escapes::Java,
    .textFromHex = "CAST(X'{0}' AS STRING)",
    .concatenation = "concat({0}, {1})",
    .regexMatches = "{0} RLIKE {1}",
    .takePart = "try_element_at(split({0}, {2}), {3})",
    .utf8Bytes = "encode({0}, 'UTF-8')",
    .toHex = "lower(hex({0}))",
    .fromHex = "unhex({0})",
    .toBase64 = "replace(base64({0}), '\\r\\n', '')",
    .fromBase64 = "unbase64({0})",
    .sha1 = "sha1({0})",
    .sha256 = "sha2({0}, 256)",
    .sha512 = "sha2({0}, 512)",
    .aesEcb = "aes_encrypt({0}, {1}, 'ECB')",
    .aesCbc = "substr(aes_encrypt({0}, {1}, 'CBC', 'PKCS', {2}), 17)",
};

constexpr Dialect ansiDialect = [] {
    Dialect dialect = legacyDialect;
    dialect.tryCast = "TRY_CAST({0} AS {1})";
    return dialect;
}();

} // namespace
} // namespace spark

const Engine& spark3Engine()
{
    static const RuleEngine engine(spark::legacyRules, spark::legacyDialect);
    return engine;
}

const Engine& spark4Engine()
{
    static const RuleEngine engine(spark::ansiRules, spark::ansiDialect);
    return engine;
}

} // namespace inquest
