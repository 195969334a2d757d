// MySQL, as observed on 9.6.0 under utf8mb4_0900_ai_ci: it refuses nothing, and reads as much of a text as it can.

#include "core/engines/grammar/dates.h"
#include "core/engines/grammar/mysql_collation.h"
#include "core/engines/grammar/real_digits.h"
#include "core/engines/rule_engine.h"
#include "core/engines/rules/engines.h"

#include <cmath>

namespace inquest {
namespace mysql {
namespace {

using enum TypeKind;

std::optional<Type> commonType(Type lower, Type higher)
{
    if (higher.isText())
        return Type{String};
    if (higher.isTemporal() && !lower.isNumber())
        return higher;
    if (!lower.isNumber() || lower.isReal() || higher.isReal() || higher.isTemporal())
        return Type{Double};
    return higher.kind == Boolean ? lower : widerExactType(lower, higher);
}

std::string_view planCaveat(const Comparison& comparison)
{
    const auto isLookedUp = [](const Operand& indexed, Type other) {
        const bool isLong = indexed.type.kind == BigInt || indexed.type.kind == Decimal;
        return indexed.isColumn && indexed.type.isNumber() && !indexed.type.isReal() &&
               (other.isText() || other.isTemporal() || (other.isReal() && isLong));
    };
    return isLookedUp(comparison.left, comparison.right.type) || isLookedUp(comparison.right, comparison.left.type)
               ? "This is MySQL's answer without an index. With an index or a primary key on the integer or decimal "
                 "column, it can convert the other key to that type instead, and then finds fewer pairs."
               : "";
}

bool isSpaceOrTab(char c)
{
    return c == ' ' || c == '\t';
}

/// A sign and digits. What lies between 2^63 and 2^64 comes out negative, and anything above as -1.
Value textToInteger(std::string_view text, Type to)
{
    Scanner scanner(trimStart(text, isSpaceOrTab));
    const int sign = scanner.takeSign();
    constexpr Int128 largest = std::numeric_limits<std::uint64_t>::max();
    const Int128 size = DecimalText{.whole = scanner.takeDigits()}.scaled(0, Rounding::TowardZero).value_or(largest);
    return fitInteger(sign * std::min(size, largest), to, sign < 0 ? Overflow::Clamps : Overflow::Wraps);
}

Value textToDecimal(std::string_view text, Type to)
{
    DecimalText number = readDecimalPrefix(trimStart(text, isAsciiSpace)).value_or(DecimalText());
    // The exponent is read as an integer is, so spaces can come before it.
    const std::size_t length = number.whole.size() + number.hasPoint + number.fraction.size();
    Scanner rest(length == 0 ? "" : text.substr(number.whole.data() + length - text.data()));
    if (rest.takeAny("eE")) {
        rest.takeWhile(isSpaceOrTab);
        const int sign = rest.takeSign();
        const std::string_view digits = rest.takeDigits();
        const Int128 size = DecimalText{.whole = digits}.scaled(0, Rounding::TowardZero).value_or(powersOfTen.back());
        if (size >> 64 != 0)
            return Value::exact(0, to.scale);
        if (sign > 0 && size >> 30 != 0)
            return decimalLimit(to, false);
        number.exponent = sign * smallNumber(digits);
    }
    const Value decimal = fitWritten(number, to, Rounding::HalfAway);
    return decimal.isPresent() ? decimal : decimalLimit(to, number.negative);
}

Value doubleToFloat(const Value& value, Type /*from*/, Type /*to*/)
{
    return std::abs(value.real) > std::numeric_limits<float>::max() ? Value::error()
                                                                    : Value::ofReal(static_cast<float>(value.real));
}

Value textToReal(std::string_view text, Type to)
{
    constexpr double largest = std::numeric_limits<double>::max();
    const std::optional<DecimalText> number = readDecimalPrefix(trimStart(text, isAsciiSpace));
    const Value real = Value::ofReal(number ? std::clamp(number->toDouble(), -largest, largest) : 0);
    return to.kind == Float ? doubleToFloat(real, {Double}, to) : real;
}

Value asTemporal(const std::optional<CivilTime>& time, Type to)
{
    return !time ? Value::null() : to.kind == Date ? dateOf(*time) : Value::timestamp(time->nanoseconds());
}

Value textToTemporal(std::string_view text, Type to)
{
    return asTemporal(readMysqlTime(text), to);
}

/// 2024-01-05 is 20240105, and 10:30 on that day is 20240105103000.
Value temporalToNumber(const Value& value, Type from, Type to)
{
    const CivilTime time =
        civilTime(to.isInteger() && from.kind == Timestamp ? roundedTimestamp(civilTime(value), 1'000'000'000) : value);
    const std::int64_t date = (time.year * 100 + time.month) * 100 + time.day;
    if (from.kind == Date)
        return Value::exact(date);
    const std::int64_t whole = ((date * 100 + time.hour) * 100 + time.minute) * 100 + time.second;
    return Value::exact(Int128{whole} * 1'000'000 + time.nanosecond / 1000, 6);
}

Value numberToTemporal(const Value& value, Type from, Type to)
{
    const std::optional<Int128> nanoseconds =
        from.isReal() ? shortestDigits(value.real, false).written().scaled(9, Rounding::TowardZero)
                      : rescale(value, 9, Rounding::TowardZero);
    const Int128 whole = nanoseconds.value_or(0) / nanosecondsPerSecond;
    std::optional<CivilTime> time = mysqlTimeFromNumber(whole);
    if (time && whole > 9999'12'31) {
        time->nanosecond = static_cast<int>(*nanoseconds % nanosecondsPerSecond);
        time = civilTime(roundedTimestamp(*time, 1000));
    }
    return asTemporal(time, to);
}

/// With an exponent where it would else take more than 12 characters for a float, or 24 for a double.
void realToText(double real, bool isFloat, std::string& text)
{
    const std::size_t start = text.size();
    const RealDigits digits = isFloat ? roundedDigits(real, 6) : shortestDigits(real, false);
    appendDigits(digits, {-15, std::max(15, digits.count - 1), false, false, "e", "e-", 1}, text);
    if (text.size() - start > (isFloat ? 12 : 24)) {
        text.resize(start);
        appendDigits(digits, {0, 0, false, false, "e", "e-", 1}, text);
    }
}

/// Halves go to the even side. A float that is too large comes out as the most negative bigint.
Value realToInteger(const Value& value, Type from, Type to)
{
    const double whole = from.kind == Float && value.real >= 0x1p63 ? -0x1p63 : std::nearbyint(value.real);
    return fitInteger(wholeRealToInteger(whole), to, Overflow::Clamps);
}

constexpr Rules rules{
    .id = "mysql",
    .name = "MySQL",
    .plainDecimal = {Decimal, 10},
    .padding = Rules::Padding::DroppedOnlyInColumns,
    .hasInfinity = false,
    .roundsToMicroseconds = true,

    .commonType = commonType,
    .exactNumbersStayExact = true,
    .collation = "utf8mb4_0900_ai_ci",
    .collate = mysqlCollationKey,
    .planCaveat = planCaveat,

    .canCast = [](Type, Type to) { return to.kind != Boolean; },
    .castResult = [](Type asked) { return asked.kind == Int ? Type{BigInt} : asked; },
    .textToInteger = textToInteger,
    .textToDecimal = textToDecimal,
    .textToReal = textToReal,
    .textToDate = textToTemporal,
    .textToTimestamp = textToTemporal,
    .exactToInteger = [](const Value& value, Type,
                         Type to) { return fitInteger(rescale(value, 0, Rounding::HalfAway), to, Overflow::Clamps); },
    .realToInteger = realToInteger,
    .realToDecimal =
        [](const Value& value, Type, Type to) {
            return fitWritten(shortestDigits(value.real, false).written(), to, Rounding::HalfAway);
        },
    .doubleToFloat = doubleToFloat,
    .decimalsClamp = true,
    .temporalToNumber = temporalToNumber,
    .numberToTemporal = numberToTemporal,
    .realToText = realToText,
    .temporalToText = [](const Value& value, std::string& text) { appendIsoTime(value, 6, text); },
    .booleanText = {"0", "1"},
};

constexpr Dialect dialect{
    .types = {"VARCHAR(255)", "CHAR", "INT", "BIGINT", "DECIMAL", "FLOAT", "DOUBLE", "DATE", "DATETIME(6)", "BOOLEAN"},
    .castTypes = {"CHAR", "", "SIGNED", "SIGNED"},
    .nameQuote = '`',
    .escapes = Dialect::Escapes::Hex,
    .textFromHex = "_utf8mb4 X'{0}'",
    .concatenation = "concat({0}, {1})",
    .regexMatches = "regexp_like({0}, {1}, 'c')",
    .takePart = "if(length(substring_index({0}, {1}, {4})) < length({0}), substr(substring_index({0}, {1}, {3}), "
                "char_length(concat(substring_index({0}, {1}, {4}), {1})) + 1), NULL)",
    .takeFirstPart = "substring_index({0}, {1}, 1)",
    .emptyIsNull = "if(length({0}) = 0, NULL, {0})",
    .asBytes = "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_0900_bin",
    .gbkBytes = "CONVERT({0} USING gbk)",
    .toHex = "lower(hex({0}))",
    .fromHex = "unhex({0})",
    .toBase64 = "replace(to_base64({0}), '\\n', '')",
    .fromBase64 = "from_base64({0})",
    .sha1 = "sha1({0})",
    .sha256 = "sha2({0}, 256)",
    .sha512 = "sha2({0}, 512)",
    .aesEcb = "aes_encrypt({0}, {1})",
    .aesFoldsKey = true,
};

} // namespace
} // namespace mysql

const Engine& mysqlEngine()
{
    static const RuleEngine engine(mysql::rules, mysql::dialect);
    return engine;
}

} // namespace inquest
