// SQLite, as observed on 3.40.1 on x86-64. A value has a type and a column has only a leaning, its affinity, so nothing
// is refused and nothing fails.

#include "core/engines/grammar/real_digits.h"
#include "core/engines/plain_integer.h"
#include "core/engines/rule_engine.h"
#include "core/engines/rules/engines.h"

#include <fmt/format.h>

#include <cmath>

namespace inquest {
namespace sqlite_rules {
namespace {

using Form = Value::Form;

/// SQLite reads 18 or 19 digits, and scales them in long double: now and then that is not the nearest double.
double toDouble(const DecimalText& number)
{
    constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
    std::int64_t digits = 0;
    std::int64_t exponent = std::clamp<std::int64_t>(number.exponent, -10'000, 10'000) + std::ssize(number.whole);
    for (const std::string_view part : {number.whole, number.fraction}) {
        for (std::size_t i = 0; i < part.size() && digits < (largest - 9) / 10; ++i, --exponent)
            digits = digits * 10 + (part[i] - '0');
    }
    for (; digits != 0 && exponent > 0 && digits < largest / 10; --exponent)
        digits *= 10;
    for (; digits != 0 && exponent < 0 && digits % 10 == 0; ++exponent)
        digits /= 10;

    const std::int64_t places = std::min<std::int64_t>(digits == 0 ? 0 : std::abs(exponent), 400);
    long double scale = 1;
    std::int64_t left = places > 307 ? places - 308 : places;
    for (; left > 0 && (places > 307 || left % 22 != 0); --left)
        scale *= 10;
    for (; left > 0; left -= 22)
        scale *= 1e22;
    auto real = static_cast<double>(exponent < 0 ? digits / scale : digits * scale);
    if (places > 307)
        real = exponent < 0 ? real / 1e308 : real * 1e308;
    return number.negative ? -real : real;
}

/// Fifteen digits, which it also finds in long double.
void appendReal(double real, std::string& text)
{
    if (appendIfNotFinite(real, "NaN", "Inf", text))
        return;
    RealDigits number{.count = 15, .negative = real < 0};
    long double rest = std::abs(real);
    if (rest > 0) {
        long double scale = 1;
        for (const auto& [step, places] : {std::pair{1e100, 100}, {1e10, 10}, {10.0, 1}}) {
            for (; rest >= step * scale; number.exponent += places)
                scale *= step;
        }
        for (rest /= scale; rest < 1e-8; number.exponent -= 8)
            rest *= 1e8;
        for (; rest < 1; --number.exponent)
            rest *= 10;
    }
    rest += 5e-5 * 1e-10;
    if (rest >= 10) {
        rest *= 0.1;
        ++number.exponent;
    }
    for (int i = 0; i < number.count; ++i) {
        const auto digit = static_cast<int>(rest);
        number.digits[i] = static_cast<char>('0' + digit);
        rest = (rest - digit) * 10;
    }
    number.dropTrailingZeros();
    appendDigits(number, {.plainBelow = 15, .scientificNeedsPoint = true}, text);
}

Value integerIfWhole(double real, double limit)
{
    return std::abs(real) < limit && real == std::trunc(real) ? Value::exact(static_cast<std::int64_t>(real))
                                                              : Value::ofReal(real);
}

/// An integer if it is written as one that fits; else a double, which becomes an integer if it is whole below `limit`.
Value toNumber(const DecimalText& number, double limit)
{
    const Value integer =
        number.isInteger() ? fitWritten(number, {TypeKind::BigInt}, Rounding::TowardZero) : Value::error();
    return integer.isPresent() ? integer : integerIfWhole(toDouble(number), limit);
}

/// Text that is wholly a number becomes one, and other text stays.
Value withNumericAffinity(std::string_view text)
{
    if (const std::optional<std::int64_t> integer = plainInteger(text))
        return Value::exact(*integer);
    const std::optional<DecimalText> number = readDecimal(trimEnds(text, isAsciiSpace));
    return number ? toNumber(*number, 0x1p63) : Value::ofText(text);
}

Value asReal(const Value& number)
{
    return number.form == Form::Exact ? Value::ofReal(exactToDouble(number)) : number;
}

/// CAST takes the longest number at the start, or 0.
Value castText(std::string_view text, Type to)
{
    if (const std::optional<std::int64_t> integer = plainInteger(text); integer && !to.isReal())
        return Value::exact(*integer);
    text = trimStart(text, isAsciiSpace);
    DecimalText number = readDecimalPrefix(text).value_or(DecimalText{.negative = text.starts_with('-')});
    if (to.isReal())
        return Value::ofReal(toDouble(number));
    if (!to.isInteger())
        return toNumber(number, 0x1p51);
    const DecimalText whole{.whole = number.whole, .negative = number.negative};
    const Int128 beyond = number.negative ? -powersOfTen.back() : powersOfTen.back();
    return fitInteger(whole.scaled(0, Rounding::TowardZero).value_or(beyond), {TypeKind::BigInt}, Overflow::Clamps);
}

constexpr Dialect dialect{
    .types = {"TEXT", "CHAR", "INT", "BIGINT", "DECIMAL", "FLOAT", "DOUBLE", "DATE", "TIMESTAMP", "BOOLEAN"},
    .character = "char({0})",
    .textFromHex = "CAST(X'{0}' AS TEXT)",
    .regexReplace = "",
    .takePart = "(WITH RECURSIVE parts_(n_, rest_) AS (SELECT 1, {0} UNION ALL SELECT n_ + 1, substr(rest_, "
                "instr(rest_, {1}) + length({1})) FROM parts_ WHERE instr(rest_, {1})) SELECT iif(instr(rest_, {1}), "
                "substr(rest_, 1, instr(rest_, {1}) - 1), rest_) FROM parts_ WHERE n_ = {3})",
    .takeFirstPart = "iif(instr({0}, {1}), substr({0}, 1, instr({0}, {1}) - 1), {0})",
    .stripZeros = "iif({0} GLOB '0*' AND {0} NOT GLOB '*[^0-9]*', coalesce(nullif(ltrim({0}, '0'), ''), '0'), {0})",
    .stripPointZero = "iif({0} GLOB '*0' AND rtrim({0}, '0') GLOB '*[0-9].' AND rtrim(substr(rtrim({0}, '0'), 1, "
                      "length(rtrim({0}, '0')) - 1), '0123456789') IN ('', '-'), rtrim(rtrim({0}, '0'), '.'), {0})",
    .isoDate = "(SELECT iif(v_ GLOB '[0-9][0-9][0-9][0-9][-/.][0-9]*[0-9]' AND trim(substr(v_, 6), '0123456789') = "
               "substr(v_, 5, 1) AND at_ <= 3 AND length(v_) - at_ <= 7, printf('%s-%02d-%02d', substr(v_, 1, 4), "
               "substr(v_, 6, at_ - 1), substr(v_, 6 + at_)), iif(length(v_) = 8 AND v_ NOT GLOB '*[^0-9]*' AND "
               "substr(v_, 1, 2) IN ('19', '20') AND substr(v_, 5, 2) BETWEEN '01' AND '12' AND substr(v_, 7) BETWEEN "
               "'01' AND '31', "
               "substr(v_, 1, 4) || '-' || substr(v_, 5, 2) || '-' || substr(v_, 7), v_)) FROM (SELECT {0} AS v_, "
               "instr(substr({0}, 6), "
               "substr({0}, 5, 1)) AS at_))",
    .stripPrefix = "(SELECT substr(v_, 1 + CASE 1 WHEN instr(v_, {1}) THEN length({1}) WHEN instr(v_, {2}) THEN "
                   "length({2}) ELSE 0 END) FROM (SELECT {0} AS v_))",
    .toHex = "nullif(lower(hex({0})), iif({0} IS NULL, '', NULL))",
    .md5 = "",
};

class SqliteEngine final : public DialectEngine {
public:
    SqliteEngine() : DialectEngine(sqlite_rules::dialect) {}

    [[nodiscard]] std::string_view id() const override { return "sqlite"; }
    [[nodiscard]] std::string_view name() const override { return "SQLite"; }

    Value store(std::string_view cell, Type type, std::string& /*scratch*/) const override
    {
        if (type.isText())
            return Value::ofText(cell);
        if (const Value truth = type.kind == TypeKind::Boolean ? readStoredBoolean(cell) : Value(); truth.isPresent())
            return truth;
        return type.isReal() ? asReal(withNumericAffinity(cell)) : withNumericAffinity(cell);
    }

    [[nodiscard]] bool canCast(Type /*from*/, Type /*to*/) const override { return true; }

    Value cast(const Value& value, Type from, Type to, std::string& scratch) const override
    {
        if (!value.isPresent())
            return value;
        if (value.form == Form::Text)
            return to.isText() ? value : castText(value.text, to);
        if (to.isText()) {
            scratch.clear();
            value.form == Form::Real ? appendReal(value.real, scratch) : appendExact(value, scratch);
            return Value::ofText(scratch);
        }
        if (to.isInteger() && value.form == Form::Real)
            return javaRealToInteger(value, from, {TypeKind::BigInt});
        return to.isReal() ? asReal(value) : value;
    }

    /// Only ASCII letters change.
    std::string_view changeCase(StepKind kind, std::string_view text, std::string& scratch) const override
    {
        scratch = text;
        for (char& c : scratch)
            c = static_cast<char>(!isAsciiLetter(c) ? c : kind == StepKind::Lower ? c | 0x20 : c & ~0x20);
        return scratch;
    }

    [[nodiscard]] std::optional<Comparison> compare(Operand left, Operand right) const override
    {
        const Type higher = left.type.kind < right.type.kind ? right.type : left.type;
        const auto isNumeric = [](Type type) { return type.isNumber() || type.kind == TypeKind::Boolean; };
        const bool bothNumeric = isNumeric(left.type) && isNumeric(right.type);
        const bool anyNumeric = isNumeric(left.type) || isNumeric(right.type);
        const std::string_view how = higher.isText() ? "byte for byte"
                                     : bothNumeric   ? "exactly, as the integers or doubles that it stored"
                                     : anyNumeric    ? "as numbers where the text is wholly a number"
                                                     : "as the text that it stored, for it has no type for dates";
        return Comparison{
            .left = left,
            .right = right,
            .comparedAs = !anyNumeric               ? Type()
                          : left.type == right.type ? higher
                                                    : Type{TypeKind::Decimal},
            .reason = fmt::format("SQLite compares {} with {} {}.", typeName(left.type), typeName(right.type), how)};
    }

    Value key(const Value& value, Side /*side*/, const Comparison& comparison, std::string& /*scratch*/) const override
    {
        const bool bothText = comparison.left.type.isText() && comparison.right.type.isText();
        const Value number = value.form == Form::Text && !bothText ? withNumericAffinity(value.text) : value;
        if (number.form != Form::Real)
            return number;
        return number.real == -0x1p63 ? Value::exact(-(Int128{1} << 63)) : integerIfWhole(number.real, 0x1p63);
    }
};

} // namespace
} // namespace sqlite_rules

const Engine& sqliteEngine()
{
    static const sqlite_rules::SqliteEngine engine;
    return engine;
}

} // namespace inquest
