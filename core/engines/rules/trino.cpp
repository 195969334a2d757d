// Trino, as observed on 434: it refuses to compare text with anything else, and a cast that cannot be done fails.

#include "core/engines/grammar/dates.h"
#include "core/engines/grammar/real_digits.h"
#include "core/engines/rule_engine.h"
#include "core/engines/rules/engines.h"
#include "core/text/utf8.h"

#include <unicode/uchar.h>

#include <cmath>

namespace inquest {
namespace trino {
namespace {

using enum TypeKind;

std::optional<Type> commonType(Type lower, Type higher)
{
    if (higher.isText())
        return Type{Char, 65'536};
    if (lower.isNumber() && higher.isNumber())
        return higher.isReal() ? higher : widerExactType(lower, higher);
    return lower.isTemporal() && higher.isTemporal() ? std::optional(higher) : std::nullopt;
}

std::string_view planCaveat(const Comparison& comparison)
{
    return noDecimalHoldsBoth(comparison)
               ? "No decimal type holds both keys. A key that is too long fails the query, unless Trino's dynamic "
                 "filter has already left its row out."
               : "";
}

bool canCast(Type from, Type to)
{
    if (from.kind == String || to.kind == String)
        return true;
    return from.isText() == to.isText() && from.isTemporal() == to.isTemporal();
}

/// Without Java's white space, which includes that of other scripts but no no-break space.
std::string_view trimmed(std::string_view text)
{
    std::size_t begin = text.size();
    std::size_t end = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const Decoded next = decodeUtf8(text, offset);
        if (isInvalidByte(next.code) || !u_isWhitespace(static_cast<UChar32>(next.code))) {
            begin = std::min(begin, offset);
            end = offset + next.size;
        }
        offset += next.size;
    }
    return begin < end ? text.substr(begin, end - begin) : std::string_view();
}

bool takeDate(Scanner& scanner, std::size_t fewestYearDigits, CivilTime& time)
{
    const int sign = scanner.takeSign();
    const bool isRead = scanner.takeNumber(time.year, fewestYearDigits, 9) && takeMonthAndDay(scanner, '-', time);
    time.year *= sign;
    return isRead && time.dateExists();
}

Value textToDate(std::string_view text, Type /*to*/)
{
    Scanner scanner(trimmed(text));
    CivilTime time;
    return takeDate(scanner, 1, time) && scanner.atEnd() && fitInteger(time.days(), {Int}).isPresent() ? dateOf(time)
                                                                                                       : Value::error();
}

/// A zone must be one, and is then dropped.
Value textToTimestamp(std::string_view text, Type /*to*/)
{
    Scanner scanner(trimmed(text));
    CivilTime time;
    if (!takeDate(scanner, 4, time))
        return Value::error();
    if (!scanner.atEnd() && (!scanner.take(' ') || takeClock(scanner, time) == 1))
        return Value::error();
    const std::string_view zone = trimStart(scanner.rest(), isAsciiSpace);
    const bool isAbbreviation =
        zone.size() == 3 && isAsciiLetter(zone[0]) && !isOneOf(zone, {"UTC", "GMT", "CET", "EET", "MET", "WET"});
    const bool fits = time.exists() && fitInteger(time.nanoseconds() / 1000, {BigInt}).isPresent();
    return fits && (zone.empty() || (!isAbbreviation && readZone(zone, time))) ? roundedTimestamp(time, 1'000'000)
                                                                               : Value::error();
}

/// A decimal of up to 18 digits is divided by its scale after it was rounded.
Value exactToReal(const Value& value, Type from, Type to)
{
    const Value digits = Value::exact(value.digits);
    const Value divisor = Value::exact(powersOfTen[value.scale]);
    if (from.size > 18)
        return Value::ofReal(to.kind == Float ? exactToFloat(value) : exactToDouble(value));
    return Value::ofReal(to.kind == Float ? exactToFloat(digits) / exactToFloat(divisor)
                                          : exactToDouble(digits) / exactToDouble(divisor));
}

Value realToInteger(const Value& value, Type from, Type to)
{
    const std::optional<Int128> whole = wholeRealToInteger(std::round(value.real));
    // A real is first clamped to 64 bits.
    return fitInteger(whole, to, from.kind == Float && to.kind == BigInt ? Overflow::Clamps : Overflow::Fails);
}

/// The digits that Java prints for a float, cut to seven. A whole number that ends on a half goes up.
RealDigits floatDigits(double real)
{
    RealDigits digits = javaDigits(real, true);
    if (digits.count <= 7)
        return digits;
    if (digits.count == 8 && digits.digits[7] == '5' && digits.exponent >= 7 && std::abs(real) < 0x1p63) {
        digits.count = 7;
        digits.roundUp();
        return digits;
    }
    std::string text;
    appendDigits(digits, javaLayout, text);
    return roundedDigits(readDecimal(text)->toDouble(), 7);
}

void realToText(double real, bool isFloat, std::string& text)
{
    if (!appendIfNotFinite(real, "NaN", "Infinity", text))
        appendDigits(isFloat ? floatDigits(real) : javaDigits(real, false), {0, 0, true, real != 0, "E", "E-", 1},
                     text);
}

constexpr Rules rules{
    .id = "trino",
    .name = "Trino",
    .plainDecimal = {Decimal, 38},
    .padding = Rules::Padding::ShownInCasts,
    .keepsNanoseconds = true,

    .commonType = commonType,
    .nansJoin = false,
    .planCaveat = planCaveat,

    .canCast = canCast,
    .textToInteger = [](std::string_view text, Type to) { return readSignedDigits(withAsciiDigits(text), to); },
    .textToDecimal = [](std::string_view text,
                        Type to) { return fitWritten(readDecimal(withAsciiDigits(text)), to, Rounding::HalfAway); },
    .textToReal = readJavaReal,
    .textToDate = textToDate,
    .textToTimestamp = textToTimestamp,
    .textToBoolean =
        [](std::string_view text, Type) {
            return readBooleanWord(text, {"t", "true", "1"}, {"f", "false", "0"});
        },
    .exactToInteger = [](const Value& value, Type,
                         Type to) { return fitInteger(rescale(value, 0, Rounding::HalfAway), to); },
    .exactToReal = exactToReal,
    .realToInteger = realToInteger,
    .realToDecimal = javaRealToDecimal,
    .realToText = realToText,
    .temporalToText =
        [](const Value& value, std::string& text) {
            value.form == Value::Form::Date ? appendValueText(value, text) : appendJavaTime(value, 3, text);
        },
};

constexpr Dialect dialect{
    .types = {"VARCHAR", "CHAR", "INTEGER", "BIGINT", "DECIMAL", "REAL", "DOUBLE", "DATE", "TIMESTAMP(3)", "BOOLEAN"},
    .textFromHex = "from_utf8(X'{0}')",
    .regexMatches = "regexp_like({0}, {1})",
    .takePart = "split_part({0}, {1}, {3})",
    .trim = "trim({0}, ' ')", // Presto and openLooKeng have no BOTH.
    .normalise = "normalize({0}, NFC)",
    .foldWidth = "normalize({0}, NFKC)",
    .tryCast = "TRY_CAST({0} AS {1})",
    .utf8Bytes = "to_utf8({0})",
    .toHex = "lower(to_hex({0}))",
    .fromHex = "from_hex({0})",
    .toBase64 = "to_base64({0})",
    .fromBase64 = "from_base64({0})",
    .md5 = "lower(to_hex(md5({0})))",
    .sha1 = "lower(to_hex(sha1({0})))",
    .sha256 = "lower(to_hex(sha256({0})))",
    .sha512 = "lower(to_hex(sha512({0})))",
    .hmacSha256 = "lower(to_hex(hmac_sha256({0}, {1})))",
};

} // namespace
} // namespace trino

const Engine& trinoEngine()
{
    static const RuleEngine engine(trino::rules, trino::dialect);
    return engine;
}

} // namespace inquest
