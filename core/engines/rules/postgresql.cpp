// PostgreSQL, as observed on 18.6: it compares only within a family of types, and a cast that cannot be done fails.
// Its decimal NaN and its infinite dates are held as text.

#include "core/engines/grammar/dates.h"
#include "core/engines/grammar/real_digits.h"
#include "core/engines/rule_engine.h"
#include "core/engines/rules/engines.h"

#include <cmath>

namespace inquest {
namespace postgresql {
namespace {

using enum TypeKind;

std::optional<Type> commonType(Type lower, Type higher)
{
    if (higher.isText())
        return Type{String};
    if (lower.isNumber() && higher.isNumber())
        return higher.isReal() ? Type{Double} : Type{higher.kind};
    return lower.isTemporal() && higher.isTemporal() ? std::optional(higher) : std::nullopt;
}

bool canCast(Type from, Type to)
{
    if (from.isText() || to.isText() || from == to)
        return true;
    if (from.kind == Boolean || to.kind == Boolean)
        return from.kind == Int || to.kind == Int;
    return from.isTemporal() == to.isTemporal();
}

/// A signed 0x1F, 0o17 or 0b101.
std::optional<Int128> readSignedRadix(std::string_view text)
{
    Scanner scanner(text);
    const int sign = scanner.takeSign();
    const std::optional<Int128> number = readRadixInteger(scanner.rest(), "xXoObB");
    return number ? std::optional(sign * *number) : std::nullopt;
}

Value textToInteger(std::string_view text, Type to)
{
    text = trimEnds(text, isAsciiSpace);
    const std::optional<Int128> radix = readSignedRadix(text);
    return radix ? fitInteger(radix, to) : readSignedDigits(withoutDigitSeparators(text), to);
}

Value notFiniteDecimal(double real, Type to)
{
    if (std::isnan(real))
        return Value::ofText("NaN");
    return to.size == 0 ? Value::ofText(real < 0 ? "-Infinity" : "Infinity") : Value::error();
}

Value textToDecimal(std::string_view text, Type to)
{
    text = trimEnds(text, isAsciiSpace);
    if (const std::optional<double> word = readRealWord(text); word && !isOneOf(text, {"+nan", "-nan"}))
        return notFiniteDecimal(*word, to);
    const std::optional<Int128> radix = readSignedRadix(text);
    return fitWritten(readDecimal(radix ? valueText(Value::exact(*radix)) : withoutDigitSeparators(text)), to,
                      Rounding::HalfAway);
}

/// Both overflow and underflow to zero fail.
Value textToReal(std::string_view text, Type to)
{
    text = trimEnds(text, isAsciiSpace);
    if (const std::optional<DecimalText> number = readDecimal(text)) {
        const Value real = nearestWritten(number, to);
        return std::isinf(real.real) || (real.real == 0 && number->scaleNeeded() > 0) ? Value::error() : real;
    }
    const std::optional<double> other =
        text.find_first_of("xX") == std::string_view::npos ? readRealWord(text) : readHexReal(text, to);
    return other ? Value::ofReal(*other) : Value::error();
}

Value textToTemporal(std::string_view text, Type to)
{
    const std::string_view word = trimEnds(
        text, [](char c) { return isAsciiSpace(c) || (isAsciiPunctuation(c) && c != '+' && c != '-' && c != '.'); });
    if (isOneOf(word, {"infinity", "+infinity", "-infinity"}))
        return Value::ofText(word[0] == '-' ? "-infinity" : "infinity");
    const std::optional<CivilTime> time = isOneOf(word, {"epoch"}) ? CivilTime() : readPostgresTime(text);
    if (!time || time->year < -4712 || time->year > (to.kind == Date ? 5'874'897 : 294'276))
        return Value::error();
    return to.kind == Date ? dateOf(*time) : roundedTimestamp(*time, 1000);
}

Value textToBoolean(std::string_view text, Type /*to*/)
{
    return readBooleanWord(trimEnds(text, isAsciiSpace), {"t", "tr", "tru", "true", "y", "ye", "yes", "on", "1"},
                           {"f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0"});
}

/// A double keeps 15 digits, and a float 6.
Value realToDecimal(const Value& value, Type from, Type to)
{
    if (!std::isfinite(value.real))
        return notFiniteDecimal(value.real, to);
    return fitWritten(roundedDigits(value.real, from.kind == Float ? 6 : 15).written(), to, Rounding::HalfAway);
}

Value doubleToFloat(const Value& value, Type /*from*/, Type /*to*/)
{
    const auto narrow = static_cast<float>(value.real);
    return std::isinf(narrow) != std::isinf(value.real) || (narrow == 0) != (value.real == 0) ? Value::error()
                                                                                              : Value::ofReal(narrow);
}

/// The fewest digits, but never ones that lie exactly halfway to a neighbour.
void realToText(double real, bool isFloat, std::string& text)
{
    if (appendIfNotFinite(real, "NaN", "Infinity", text))
        return;
    RealDigits digits = shortestDigits(real, isFloat);
    for (int count = digits.count + 1; isHalfwayToNeighbour(digits, real, isFloat); ++count)
        digits = roundedDigits(real, count);
    appendDigits(digits, {.plainBelow = isFloat ? 6 : 15, .plainNeedsPoint = false}, text);
}

constexpr Rules rules{
    .id = "postgresql",
    .name = "PostgreSQL",
    .plainDecimal = {Decimal},
    .roundsToMicroseconds = true,

    .commonType = commonType,
    .exactNumbersStayExact = true,

    .canCast = canCast,
    .textToInteger = textToInteger,
    .textToDecimal = textToDecimal,
    .textToReal = textToReal,
    .textToDate = textToTemporal,
    .textToTimestamp = textToTemporal,
    .textToBoolean = textToBoolean,
    .exactToInteger = [](const Value& value, Type,
                         Type to) { return fitInteger(rescale(value, 0, Rounding::HalfAway), to); },
    .realToInteger = [](const Value& value, Type,
                        Type to) { return fitInteger(wholeRealToInteger(std::nearbyint(value.real)), to); },
    .realToDecimal = realToDecimal,
    .doubleToFloat = doubleToFloat,
    .realToText = realToText,
    .temporalToText = [](const Value& value, std::string& text) { appendTimeWithEra(value, false, text); },
};

constexpr Dialect dialect{
    .types = {"TEXT", "CHAR", "INTEGER", "BIGINT", "DECIMAL", "REAL", "DOUBLE PRECISION", "DATE", "TIMESTAMP",
              "BOOLEAN"},
    .foldsNames = true,
    .textFromHex = "convert_from(decode('{0}', 'hex'), 'UTF8')",
    .regexReplace = "regexp_replace({0}, {1}, {2}, 'g')",
    .regexMatches = "{0} ~ {1}",
    .regexEnd = "$",
    .groupMark = '\\',
    .regexHasBracedHex = false,
    .takePart = "(string_to_array({0}, {1}))[{3}]",
    .takeFirstPart = "split_part({0}, {1}, 1)",
    .normalise = "normalize({0}, NFC)",
    .foldWidth = "normalize({0}, NFKC)",
    .tryCast = "",
    .guardedCast = "CASE WHEN pg_input_is_valid(CAST({0} AS TEXT), '{1}') THEN CAST({0} AS {1}) END",
    .utf8Bytes = "convert_to({0}, 'UTF8')",
    .gbkBytes = "convert_to({0}, 'GBK')",
    .toHex = "encode({0}, 'hex')",
    .fromHex = "decode({0}, 'hex')",
    .toBase64 = "replace(encode({0}, 'base64'), chr(10), '')",
    .fromBase64 = "decode({0}, 'base64')",
    .sha1 = "encode(digest({0}, 'sha1'), 'hex')",
    .sha256 = "encode(sha256({0}), 'hex')",
    .sha512 = "encode(sha512({0}), 'hex')",
    .hmacSha256 = "encode(hmac({0}, {1}, 'sha256'), 'hex')",
    .aesEcb = "encrypt({0}, {1}, 'aes-ecb')",
    .aesCbc = "encrypt_iv({0}, {1}, {2}, 'aes-cbc')",
};

} // namespace
} // namespace postgresql

const Engine& postgresqlEngine()
{
    static const RuleEngine engine(postgresql::rules, postgresql::dialect);
    return engine;
}

} // namespace inquest
