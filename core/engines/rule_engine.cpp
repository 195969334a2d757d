#include "core/engines/rule_engine.h"

#include "core/engines/grammar/dates.h"
#include "core/engines/grammar/real_digits.h"
#include "core/engines/plain_integer.h"
#include "core/text/steps.h"
#include "core/text/utf8.h"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include <cmath>

namespace inquest {
namespace {

using Form = Value::Form;
using Padding = Rules::Padding;

bool isExact(Type type)
{
    return type.isInteger() || type.kind == TypeKind::Decimal || type.kind == TypeKind::Boolean;
}

/// What every engine makes of an integer of 64 bits that fits the type. Null where an engine's own rule is needed.
[[gnu::always_inline]] inline Value ordinaryNumber(std::int64_t number, Type type)
{
    switch (type.kind) {
    case TypeKind::BigInt: return Value::exact(number);
    case TypeKind::Double: return Value::ofReal(static_cast<double>(number));
    case TypeKind::Int: return number == static_cast<std::int32_t>(number) ? Value::exact(number) : Value::null();
    case TypeKind::Decimal:
        return magnitude(number) < powersOfTen[type.size - type.scale]
                   ? Value::exact(number * powersOfTen[type.scale], type.scale)
                   : Value::null();
    default: return Value::null();
    }
}

/// `text` has at most `size` characters, and does not point into `scratch`.
Value padded(std::string_view text, int size, std::string& scratch)
{
    return Value::ofText(scratch.assign(text).append(size - characterCount(text), ' '));
}

std::string comparisonReason(const Rules& rules, const Comparison& comparison)
{
    const Type left = comparison.left.type;
    const Type right = comparison.right.type;
    const Type common = comparison.comparedAs;
    std::string how = "as " + typeName(common);
    if (comparison.collated)
        how = fmt::format("by the collation {}, which ignores case and accents", rules.collation);
    else if (common.kind == TypeKind::Char)
        how = "without their trailing spaces";
    else if (left.isText() && right.isText())
        how = left == right || rules.padding == Padding::NoSuchType ? "byte for byte"
              : rules.padding == Padding::Kept                      ? "byte for byte, with the char's padding"
                                                                    : "byte for byte, without the char's padding";
    else if (isExact(left) && isExact(right) && (left == right || rules.exactNumbersStayExact))
        how = "exactly";
    return fmt::format("{} compares {} with {} {}.", rules.name, typeName(left), typeName(right), how);
}

} // namespace

Value RuleEngine::store(std::string_view cell, Type type, std::string& scratch) const
{
    switch (type.kind) {
    case TypeKind::String: return Value::ofText(cell);
    case TypeKind::Char: return storeChar(cell, type, scratch);
    case TypeKind::Date:
    case TypeKind::Timestamp: return storeTemporal(cell, type);
    case TypeKind::Boolean: return readStoredBoolean(cell);
    default: break;
    }
    if (const std::optional<std::int64_t> number = plainInteger(cell)) {
        if (const Value value = ordinaryNumber(*number, type); value.form != Form::Null)
            return value;
    }
    return storeSpelledNumber(cell, sized(type));
}

Value RuleEngine::storeChar(std::string_view cell, Type type, std::string& scratch) const
{
    if (m_rules.padding == Padding::NoSuchType)
        return Value::ofText(cell);
    const std::string_view text = trimEnd(cell, isBlank);
    if (std::ssize(text) > type.size && characterCount(text) > static_cast<std::size_t>(type.size))
        return Value::error();
    return m_rules.padding == Padding::Kept ? padded(text, type.size, scratch) : Value::ofText(text);
}

Value RuleEngine::storeSpelledNumber(std::string_view cell, Type type) const
{
    const std::string_view text = trimEnds(cell, isAsciiSpace);
    const std::optional<DecimalText> number = readDecimal(text);
    if (type.isReal()) {
        const std::optional<double> word = !number && m_rules.hasInfinity ? readRealWord(text) : std::nullopt;
        const Value real = nearestWritten(number, type);
        return word ? Value::ofReal(*word) : std::isfinite(real.real) ? real : Value::error();
    }
    if (!number) {
        const Value word = type.isInteger() || !readRealWord(text) ? Value::error() : m_rules.textToDecimal(cell, type);
        return word.form == Form::Text ? word : Value::error();
    }
    // The cell must be a value of the type, with no digit to lose, in a spelling that the engine reads as that value.
    if ((type.isInteger() || type.size > 0) && number->scaleNeeded() > type.scale)
        return Value::error();
    const Value meant = fitWritten(number, type, Rounding::TowardZero);
    if (text == cell && !number->hasExponent && (!number->hasPoint || !type.isInteger()))
        return meant;
    const Value read = fromText(cell, type);
    return read.form == meant.form && read.digits == meant.digits ? meant : Value::error();
}

Value RuleEngine::storeTemporal(std::string_view cell, Type type) const
{
    std::optional<CivilTime> time = readPlainTime(cell);
    if (!time)
        time = readUsualTime(trimEnds(cell, isAsciiSpace));
    if (!time) {
        const bool isPacked = cell.size() == 8 && plainInteger(cell);
        return isPacked || readRealWord(cell) ? fromText(cell, type) : Value::error();
    }
    if (type.kind == TypeKind::Date)
        return (time->hour | time->minute | time->second | time->nanosecond) == 0 ? dateOf(*time) : Value::error();
    if (m_rules.keepsNanoseconds)
        return Value::timestamp(time->nanoseconds());
    return m_rules.roundsToMicroseconds ? roundedTimestamp(*time, 1000) : microsecondTimestamp(*time);
}

Value RuleEngine::cast(const Value& value, Type from, Type to, std::string& scratch) const
{
    return value.isPresent() ? convert(value, from, m_rules.castResult ? m_rules.castResult(to) : to, scratch) : value;
}

Value RuleEngine::convert(const Value& given, Type from, Type to, std::string& scratch) const
{
    const bool isAltered = from.kind == TypeKind::Decimal && m_rules.decimalArgument;
    Value altered;
    const Value& value = isAltered ? altered = m_rules.decimalArgument(given, from, to) : given;
    if (!value.isPresent())
        return value;
    if (to.isText())
        return toText(value, from, to, scratch);

    const auto narrow = static_cast<std::int64_t>(value.digits);
    const std::optional<std::int64_t> whole = value.form == Form::Text ? plainInteger(value.text)
                                              : value.form == Form::Exact && value.scale == 0 && narrow == value.digits
                                                  ? std::optional(narrow)
                                                  : std::nullopt;
    const bool roundsItsOwnWay = from.kind == TypeKind::Decimal && to.isReal() && m_rules.exactToReal;
    if (whole && !roundsItsOwnWay) {
        if (const Value number = ordinaryNumber(*whole, to); number.form != Form::Null)
            return number;
    }

    // Changed in place: a copy of a value that was just written stalls the processor.
    return [&] {
        Value result = value.form == Form::Text ? fromText(value.text, sized(to))
                       : from.isTemporal()      ? fromTemporal(value, from, sized(to))
                                                : fromNumber(value, sized(from), sized(to));
        if (result.form == Form::Error && m_rules.failureIsNull)
            result = Value::null();
        return result;
    }();
}

Value RuleEngine::toText(const Value& value, Type from, Type to, std::string& scratch) const
{
    std::string_view text = value.text;
    if (from.kind == TypeKind::Boolean) {
        text = m_rules.booleanText[value.digits != 0];
    } else if (value.form != Form::Text) {
        scratch.clear();
        if (value.form == Form::Exact)
            appendExact(m_rules.decimalTextKeepsZeros ? value : withoutTrailingZeros(value), scratch);
        else if (value.form == Form::Real)
            m_rules.realToText(value.real, from.kind == TypeKind::Float, scratch);
        else
            m_rules.temporalToText(value, scratch);
        text = scratch;
    }
    if (to.kind == TypeKind::Char && m_rules.padding == Padding::DroppedOnlyInColumns)
        return Value::ofText(firstCharacters(text, to.size));
    if (to.kind == TypeKind::Char && m_rules.padding != Padding::Kept && m_rules.padding != Padding::NoSuchType)
        return Value::ofText(trimEnd(firstCharacters(text, to.size), isBlank));
    if (from.kind == TypeKind::Char && m_rules.padding == Padding::ShownInCasts)
        return padded(text, from.size, scratch);
    return Value::ofText(text);
}

Value RuleEngine::fromText(std::string_view text, Type to) const
{
    if (to.isTemporal()) {
        const std::optional<CivilTime> time = readPlainTime(text);
        if (time && to.kind == TypeKind::Timestamp)
            return Value::timestamp(time->nanoseconds());
        if (time && text.size() == 10)
            return dateOf(*time);
    }
    switch (to.kind) {
    case TypeKind::Decimal: return m_rules.textToDecimal(text, to);
    case TypeKind::Date: return m_rules.textToDate(text, to);
    case TypeKind::Timestamp: return m_rules.textToTimestamp(text, to);
    case TypeKind::Boolean: return m_rules.textToBoolean ? m_rules.textToBoolean(text, to) : Value::error();
    default: return to.isInteger() ? m_rules.textToInteger(text, to) : m_rules.textToReal(text, to);
    }
}

Value RuleEngine::fromNumber(const Value& value, Type from, Type to) const
{
    const bool isReal = value.form == Form::Real;
    const bool toFloat = to.kind == TypeKind::Float;
    if (to.isTemporal())
        return m_rules.numberToTemporal ? m_rules.numberToTemporal(value, from, to) : Value::error();
    if (to.kind == TypeKind::Boolean)
        return Value::exact(isReal ? value.real != 0 : value.digits != 0);
    if (to.isInteger())
        return (isReal ? m_rules.realToInteger : m_rules.exactToInteger)(value, from, to);
    if (to.isReal() && isReal) {
        if (toFloat && m_rules.doubleToFloat)
            return m_rules.doubleToFloat(value, from, to);
        return toFloat ? Value::ofReal(static_cast<float>(value.real)) : value;
    }
    if (to.isReal()) {
        if (m_rules.exactToReal)
            return m_rules.exactToReal(value, from, to);
        return Value::ofReal(toFloat ? exactToFloat(value) : exactToDouble(value));
    }
    const Value decimal = isReal         ? m_rules.realToDecimal(value, from, to)
                          : to.size == 0 ? value
                                         : fitDecimal(rescale(value, to.scale, Rounding::HalfAway), to);
    return decimal.form == Form::Error && m_rules.decimalsClamp ? decimalLimit(to, value.real < 0 || value.digits < 0)
                                                                : decimal;
}

Value RuleEngine::fromTemporal(const Value& value, Type from, Type to) const
{
    if (to.kind == from.kind)
        return value;
    if (to.isTemporal())
        return to.kind == TypeKind::Date ? Value::date(dayOf(value.digits))
                                         : Value::timestamp(value.digits * nanosecondsPerDay);
    const Value number = m_rules.temporalToNumber ? m_rules.temporalToNumber(value, from, to) : Value::error();
    if (!number.isPresent())
        return number;
    return fromNumber(number, {number.form == Form::Real ? TypeKind::Double : TypeKind::BigInt}, to);
}

std::string_view RuleEngine::changeCase(StepKind kind, std::string_view text, std::string& scratch) const
{
    const bool lower = kind == StepKind::Lower;
    if (m_rules.casing == Rules::Casing::Full || isAscii(text))
        return lower ? lowerCase(text, scratch) : upperCase(text, scratch);
    scratch.clear();
    for (std::size_t offset = 0; offset < text.size();) {
        const Decoded next = decodeUtf8(text, offset);
        const auto code = static_cast<UChar32>(next.code);
        if (!lower && next.code == U'ß' && m_rules.casing == Rules::Casing::WithCapitalSharpS)
            appendUtf8(scratch, U'ẞ');
        else
            appendUtf8(scratch, isInvalidByte(next.code) ? code : lower ? u_tolower(code) : u_toupper(code));
        offset += next.size;
    }
    return scratch;
}

std::optional<Comparison> RuleEngine::compare(Operand left, Operand right) const
{
    Type lower = sized(left.type);
    Type higher = sized(right.type);
    if (higher.kind < lower.kind)
        std::swap(lower, higher);
    const bool bothChar = lower.kind == TypeKind::Char && higher.kind == TypeKind::Char;
    std::optional<Type> common = lower == higher ? lower
                                 : bothChar      ? Type{TypeKind::Char, std::max(lower.size, higher.size)}
                                                 : m_rules.commonType(lower, higher);
    if (!common)
        return std::nullopt;
    // Spark and MySQL take the result of a cast to char for a string.
    const bool castsGiveStrings = m_rules.padding == Padding::Kept || m_rules.padding == Padding::DroppedOnlyInColumns;
    if (common->isText() &&
        (m_rules.padding == Padding::NoSuchType || (castsGiveStrings && !(left.isColumn && right.isColumn))))
        common = Type{};

    Comparison comparison{left, right, *common};
    comparison.collated = m_rules.collate && common->isText() && !left.asBytes && !right.asBytes;
    comparison.reason = comparisonReason(m_rules, comparison);
    if (m_rules.planCaveat)
        comparison.planCaveat = m_rules.planCaveat(comparison);
    return comparison;
}

Value RuleEngine::key(const Value& value, Side side, const Comparison& comparison, std::string& scratch) const
{
    const Type common = comparison.comparedAs;
    if (value.form == Form::Text && common.isText()) {
        const std::string_view text = common.kind == TypeKind::Char ? trimEnd(value.text, isBlank) : value.text;
        return Value::ofText(comparison.collated ? m_rules.collate(text, scratch) : text);
    }
    return convertedKey(value, (side == Side::Left ? comparison.left : comparison.right).type, common, scratch);
}

Value RuleEngine::convertedKey(const Value& value, Type from, Type common, std::string& scratch) const
{
    const bool unchanged =
        !value.isPresent() || from == common || (m_rules.exactNumbersStayExact && isExact(from) && isExact(common));
    Value key = unchanged ? value : convert(value, from, common, scratch);
    if (key.form == Form::Real && std::isnan(key.real))
        key = m_rules.nansJoin ? Value::ofReal(std::numeric_limits<double>::quiet_NaN()) : Value::null();
    else if (key.form == Form::Real && key.real == 0 && m_rules.zerosJoin)
        key.real = 0;
    return key;
}

Value readStoredBoolean(std::string_view cell)
{
    return readBooleanWord(trimEnds(cell, isAsciiSpace), {"true", "t", "1"}, {"false", "f", "0"});
}

int wholeDigits(Type type, int bigintDigits)
{
    return type.kind == TypeKind::Int ? 10 : type.kind == TypeKind::BigInt ? bigintDigits : type.size - type.scale;
}

Type widerExactType(Type lower, Type higher, int bigintDigits)
{
    if (higher.isInteger())
        return higher;
    const int scale = std::max(lower.scale, higher.scale);
    const int whole = std::max(wholeDigits(lower, bigintDigits), wholeDigits(higher, bigintDigits));
    return {TypeKind::Decimal, std::min(whole + scale, maxDecimalDigits), scale};
}

bool noDecimalHoldsBoth(const Comparison& comparison)
{
    const int whole = std::max(wholeDigits(comparison.left.type), wholeDigits(comparison.right.type));
    return comparison.comparedAs.kind == TypeKind::Decimal && whole + comparison.comparedAs.scale > maxDecimalDigits;
}

std::optional<Int128> wholeRealToInteger(double whole)
{
    return std::isnan(whole) ? std::nullopt : std::optional(static_cast<Int128>(std::clamp(whole, -1.5e38, 1.5e38)));
}

Value javaRealToInteger(const Value& value, Type /*from*/, Type to)
{
    return fitInteger(wholeRealToInteger(std::trunc(value.real)).value_or(0), to, Overflow::Clamps);
}

Value javaRealToDecimal(const Value& value, Type from, Type to)
{
    if (!std::isfinite(value.real))
        return Value::error();
    return fitWritten(javaDigits(value.real, from.kind == TypeKind::Float).written(), to, Rounding::HalfAway);
}

Value decimalLimit(Type type, bool negative)
{
    return Value::exact((powersOfTen[type.size] - 1) * (negative ? -1 : 1), type.scale);
}

} // namespace inquest
