#pragma once

#include "core/engines/grammar/numbers.h"
#include "core/engines/sql/dialect.h"

namespace inquest {

/// All that sets one statically typed engine apart from another. A rule gives Error for a value that it cannot convert.
struct Rules {
    using Reader = Value (*)(std::string_view text, Type to);
    using Converter = Value (*)(const Value& value, Type from, Type to);

    /// What char(n) does with the spaces that fill it up.
    enum class Padding { Dropped, DroppedOnlyInColumns, ShownInCasts, Kept, NoSuchType };
    /// Which letters LOWER and UPPER change: one into one, that and ß into ẞ, or also one into several, as ß into SS.
    enum class Casing { Simple, WithCapitalSharpS, Full };

    std::string_view id;
    std::string_view name;

    // Columns
    Type plainDecimal; ///< What DECIMAL means without a size.
    Padding padding = Padding::Dropped;
    Casing casing = Casing::Simple;
    bool hasInfinity = true;
    bool roundsToMicroseconds = false;
    bool keepsNanoseconds = false;

    // Joins
    /// Nothing where the engine refuses. `higher` does not come before `lower` in TypeKind, and is another type.
    std::optional<Type> (*commonType)(Type lower, Type higher) = nullptr;
    bool exactNumbersStayExact = false; ///< No digit is lost, whatever the common type is called.
    bool zerosJoin = true;              ///< 0.0 and -0.0
    bool nansJoin = true;
    std::string_view collation;
    std::string_view (*collate)(std::string_view text, std::string& scratch) = nullptr;
    std::string_view (*planCaveat)(const Comparison& comparison) = nullptr;

    // Casts
    bool (*canCast)(Type from, Type to) = nullptr;
    /// Where CAST(x AS T) gives a type other than T.
    Type (*castResult)(Type asked) = nullptr;
    bool failureIsNull = false;
    /// What becomes of a decimal before it is cast.
    Converter decimalArgument = nullptr;

    Reader textToInteger = nullptr;
    Reader textToDecimal = nullptr;
    Reader textToReal = nullptr;
    Reader textToDate = nullptr;
    Reader textToTimestamp = nullptr;
    Reader textToBoolean = nullptr;

    Converter exactToInteger = nullptr;
    Converter exactToReal = nullptr; ///< Only where it is not the nearest.
    Converter realToInteger = nullptr;
    Converter realToDecimal = nullptr;
    Converter doubleToFloat = nullptr; ///< Only where a double that is too large does not become infinite.
    bool decimalsClamp = false;
    /// To any number, which is then cast as usual.
    Converter temporalToNumber = nullptr;
    Converter numberToTemporal = nullptr;

    void (*realToText)(double real, bool isFloat, std::string& text) = nullptr;
    void (*temporalToText)(const Value& value, std::string& text) = nullptr;
    bool decimalTextKeepsZeros = true;
    std::array<std::string_view, 2> booleanText{"false", "true"};
};

class RuleEngine final : public DialectEngine {
public:
    RuleEngine(const Rules& rules, const Dialect& dialect) : DialectEngine(dialect), m_rules(rules) {}

    [[nodiscard]] std::string_view id() const override { return m_rules.id; }
    [[nodiscard]] std::string_view name() const override { return m_rules.name; }
    Value store(std::string_view cell, Type type, std::string& scratch) const override;
    [[nodiscard]] bool canCast(Type from, Type to) const override { return m_rules.canCast(from, to); }
    Value cast(const Value& value, Type from, Type to, std::string& scratch) const override;
    std::string_view changeCase(StepKind kind, std::string_view text, std::string& scratch) const override;
    [[nodiscard]] std::optional<Comparison> compare(Operand left, Operand right) const override;
    Value key(const Value& value, Side side, const Comparison& comparison, std::string& scratch) const override;

private:
    [[nodiscard]] Type sized(Type type) const
    {
        return type.kind == TypeKind::Decimal && type.size == 0 ? m_rules.plainDecimal : type;
    }
    Value storeChar(std::string_view cell, Type type, std::string& scratch) const;
    [[nodiscard]] Value storeSpelledNumber(std::string_view cell, Type type) const;
    [[nodiscard]] Value storeTemporal(std::string_view cell, Type type) const;

    Value convert(const Value& given, Type from, Type to, std::string& scratch) const;
    Value convertedKey(const Value& value, Type from, Type common, std::string& scratch) const;
    Value toText(const Value& value, Type from, Type to, std::string& scratch) const;
    [[nodiscard]] Value fromText(std::string_view text, Type to) const;
    [[nodiscard]] Value fromNumber(const Value& value, Type from, Type to) const;
    [[nodiscard]] Value fromTemporal(const Value& value, Type from, Type to) const;

    Rules m_rules;
};

/// A boolean as exports spell it: true, t or 1, and false, f or 0.
Value readStoredBoolean(std::string_view cell);

/// The narrowest of int, bigint and decimal that holds both, with at most 38 digits. `bigintDigits` is 19 or 20.
Type widerExactType(Type lower, Type higher, int bigintDigits = 19);
/// The digits that an exact type has before its point.
int wholeDigits(Type type, int bigintDigits = 19);
/// Whether two exact keys are compared as a decimal that is too narrow for the whole digits of one.
bool noDecimalHoldsBoth(const Comparison& comparison);

/// From a whole double, which can lie beyond 128 bits. Nothing for NaN.
std::optional<Int128> wholeRealToInteger(double whole);

/// Java's `(long)` and `(int)`: cut off, clamped, and 0 for NaN.
Value javaRealToInteger(const Value& value, Type from, Type to);
/// From the digits that Java prints.
Value javaRealToDecimal(const Value& value, Type from, Type to);

/// The largest or the smallest value of a decimal type.
Value decimalLimit(Type type, bool negative);

} // namespace inquest
