#include "core/warehouse/speller.h"

#include "core/base/problem.h"
#include "core/engines/rule_engine.h"

#include <fmt/format.h>

#include <cmath>

namespace inquest::warehouse {
namespace {

using enum TypeKind;

bool isExactNumber(Type type)
{
    return type.isInteger() || type.kind == Decimal;
}

/// Every engine gives the same result, and none can fail.
bool isWidening(Type from, Type to)
{
    if (isExactNumber(from) && to.kind == Decimal)
        return wholeDigits(from) <= wholeDigits(to) && from.scale <= to.scale;
    return (from.kind == Int && to.kind == BigInt) || (from.isInteger() && to.isReal()) ||
           (from.kind == Float && to.kind == Double) || (from.kind == Date && to.kind == Timestamp);
}

} // namespace

Speller::Speller(const SourceJoin& join)
    : m_engine(findEngine(join.spec.engine)), m_runner(dynamic_cast<const DialectEngine&>(findEngine(join.dialectId())))
{
    if (standsIn() && m_runner.id() != "trino")
        fail(fmt::format("{} cannot stand in for {}.", m_runner.name(), m_engine.name()),
             "The SQL is written for the join's own engine, or for Trino.");
}

bool Speller::engineRaises() const
{
    std::string scratch;
    return m_engine.cast(Value::ofText("x"), {}, {BigInt}, scratch).form == Value::Form::Error;
}

void Speller::caveat(const std::string& sentence)
{
    if (std::ranges::count(m_caveats, sentence) == 0)
        m_caveats.push_back(sentence);
}

std::string Speller::asText(const std::string& operand, Type type) const
{
    std::string text = operand;
    if (type.kind == Boolean)
        text = fmt::format("CASE WHEN {0} THEN '1' WHEN NOT {0} THEN '0' END", operand);
    else if (type.kind == Decimal && m_runner.id() == "hive-2.3") // Its cast to string is NULL past 20 whole digits.
        text = fmt::format("CAST(CAST({} AS VARCHAR(41)) AS STRING)", operand);
    else if (type.isNumber() && !type.isInteger() && m_runner.id() == "sqlite") // It prints 15 digits of a double.
        text = fmt::format("CAST(iif({0} = CAST({0} AS INTEGER), CAST({0} AS INTEGER), {0}) AS TEXT)", operand);
    else if (type != Type())
        text = runnerCast(operand, type, {});
    return fillPattern(dialect().asBytes, {text}).value();
}

std::string Speller::runnerCast(const std::string& operand, Type from, Type to) const
{
    const Sql plain = m_runner.sqlStep({StepKind::Cast, to}, operand, from);
    if (!plain)
        return runnerCast(runnerCast(operand, from, {}), {}, to);
    return isWidening(from, to) ? *plain : m_runner.sqlStep({StepKind::TryCast, to}, operand, from).value_or(*plain);
}

Sql Speller::readNumberOnTrino(const std::string& text, Type to) const
{
    const std::string_view id = m_engine.id();
    const bool isSpark = id.starts_with("spark");
    const auto extract = [&](std::string_view regex) {
        return fmt::format("regexp_extract({}, '{}', 1)", text, regex);
    };
    if (to.isReal() && id == "hive-2.3")
        return runnerCast(text, {}, to);
    if (to.isReal() && isSpark) {
        const Sql infinite = regexReplace(dialect(), text, "(?i)inf(inity)?", "Infinity");
        return runnerCast(regexReplace(dialect(), infinite, R"((?i)^[\x00-\x20]*nan)", "NaN").value(), {}, to);
    }
    if (to.kind == Double && id == "mysql") {
        const std::string prefix = extract(R"(^[\t-\r ]*([+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?))");
        return fmt::format("coalesce({}, IF({} IS NOT NULL, 0E0))", runnerCast(prefix, {}, to), text);
    }
    if (!to.isInteger())
        return std::nullopt;
    if (id == "spark-4")
        return runnerCast(extract(R"(^[\x00-\x20\x7F]*([+-]?[0-9]+)[\x00-\x20\x7F]*\z)"), {}, to);
    if (id != "hive-2.3" && !isSpark)
        return std::nullopt;
    // Both cut a fraction off, and need no digit before the point.
    const std::string whole =
        extract(isSpark ? R"(^[\x00-\x20\x7F]*([+-]?([0-9]+|(?=\.)))(\.[0-9]*)?[\x00-\x20\x7F]*\z)"
                        : R"(^([+-]?([0-9]+|(?=\.[0-9])))(\.[0-9]*)?\z)");
    return runnerCast(regexReplace(dialect(), whole, R"(^[+-]?\z)", "0").value(), {}, to);
}

Sql Speller::exactCastOnTrino(const std::string& operand, Type from, Type to) const
{
    const std::string_view id = m_engine.id();
    if (from.kind == Char) {
        const std::string padded = runnerCast(operand, from, {});
        const Sql text = id.starts_with("spark") ? padded : regexReplace(dialect(), padded, R"( +\z)", "");
        return to == Type() ? text : exactCastOnTrino(text.value(), {}, to);
    }
    if (from.isText())
        return readNumberOnTrino(operand, to);
    if (id == "sqlite" && !from.isInteger())
        return std::nullopt;
    if (isWidening(from, to) || (to == Type() && (from.isInteger() || from.kind == Date)))
        return runnerCast(operand, from, to);
    if (from.kind != Decimal || (to.kind != Double && to != Type()) || id == "duckdb")
        return std::nullopt;
    std::string text = runnerCast(operand, from, {});
    if (id == "hive-2.3") {
        if (from.scale > 18 || (to == Type() && from.scale > 0))
            return std::nullopt;
        if (wholeDigits(from) > 20)
            text = fmt::format("IF(abs({}) < DECIMAL '1{:020}', {})", operand, 0, text);
    }
    // Trino's own cast of a short decimal rounds twice.
    return to == Type() ? text : runnerCast(text, {}, to);
}

std::string Speller::cast(const std::string& operand, Type from, Type to)
{
    if (from == to)
        return operand;
    if (!standsIn())
        return runnerCast(operand, from, to);
    if (const Sql exact = exactCastOnTrino(operand, from, to))
        return *exact;
    caveat(fmt::format("Trino cannot convert {} to {} exactly as {} does. Its own cast stands in, so the counts can "
                       "differ where the two read a value differently.",
                       typeName(from), typeName(to), m_engine.name()));
    return runnerCast(operand, from, to.kind == Decimal && to.size == 0 ? Type{Decimal, 38, 18} : to);
}

std::string Speller::converted(const std::string& operand, Side side, const Comparison& comparison)
{
    const Type from = (side == Side::Left ? comparison.left : comparison.right).type;
    const Type other = (side == Side::Left ? comparison.right : comparison.left).type;
    const Type common = comparison.comparedAs;
    if (m_runner.id() == "sqlite") {
        return from.isText() && !other.isText()
                   ? fmt::format("CASE WHEN {0} = CAST({0} AS NUMERIC) THEN CAST({0} AS NUMERIC) ELSE {0} END", operand)
                   : operand;
    }
    if (common.kind == Char && from != other)
        return regexReplace(dialect(), cast(operand, from, {}), fmt::format(" +{}", dialect().regexEnd), "").value();
    if (common.kind == Char || (common == Type{Decimal} && isExactNumber(from) && isExactNumber(other)))
        return standsIn() && comparison.collated ? cast(operand, from, {}) : operand;
    if (m_runner.id() == "mysql" && common.isText() && !comparison.collated)
        return asText(operand, from);
    // A cast would swap the column's collation for the connection's.
    return m_runner.id() == "mysql" && from.isText() && common.isText() ? operand : cast(operand, from, common);
}

std::string Speller::comparable(const std::string& operand, const Comparison& comparison)
{
    if (standsIn() && comparison.collated) {
        caveat("Trino has no collations. Keys that differ only in case and accents stand in for those that MySQL's "
               "collation joins.");
        return fmt::format(R"(lower(regexp_replace(normalize({}, NFKD), '[\p{{Mn}}\p{{Cf}}]', '')))", operand);
    }
    if (m_runner.id() == "sqlite") // The sign drops a column's affinity. Where two differ, it joins without an index.
        return '+' + operand;
    if (m_runner.id() == "mysql" && comparison.comparedAs.isReal()) // Its GROUP BY keeps -0 apart from 0.
        return operand + " + 0E0";
    if (!standsIn() || !comparison.comparedAs.isReal())
        return operand;
    // Trino never joins NaN, and the others do; only Hive keeps -0 apart from 0.
    const Comparison doubles = m_engine.compare({{Double}}, {{Double}}).value();
    std::string scratch;
    const bool zerosJoin = !std::signbit(m_engine.key(Value::ofReal(-0.0), Side::Left, doubles, scratch).real);
    return fmt::format("to_ieee754_64({}{})", operand, zerosJoin ? " + 0E0" : "");
}

} // namespace inquest::warehouse
