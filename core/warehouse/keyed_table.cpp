#include "core/warehouse/keyed_table.h"

#include "core/base/problem.h"
#include "core/join/key_path.h"
#include "core/join/prepared_keys.h"
#include "core/join/steps.h"
#include "core/warehouse/user_sql.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace inquest::warehouse {
namespace {

Comparison comparisonOf(const Engine& engine, const KeyPair& key)
{
    const KeyPath left(engine, key.left);
    const KeyPath right(engine, key.right);
    if (const std::string refusal = left.refusal().empty() ? right.refusal() : left.refusal(); !refusal.empty())
        fail(refusal);
    const std::optional<Comparison> comparison = engine.compare(left.operand(), right.operand());
    if (!comparison)
        fail(fmt::format("{} does not compare {} with {}, so this join does not run on it.", engine.name(),
                         typeName(left.operand().type), typeName(right.operand().type)),
             "Choose the engine that runs the real query, or check the join with a fix.");
    return *comparison;
}

/// 1 where any of the conditions holds.
Term flagOf(std::span<const Term> conditions)
{
    Term flag{.layer = 1};
    for (const Term& condition : conditions) {
        flag.sql.append(flag.sql.empty() ? "" : " OR ").append(condition.sql);
        flag.layer = std::max(flag.layer, condition.layer);
    }
    return flag.into(conditions.empty() ? "0" : fmt::format("CASE WHEN {} THEN 1 ELSE 0 END", flag.sql));
}

Term firstPresent(const Term& first, const Term& second)
{
    return {fmt::format("coalesce({}, {})", first.sql, second.sql), std::max(first.layer, second.layer)};
}

} // namespace

JoinKind checkedKind(const SourceJoin& join)
{
    return join.checksFix && join.fixSaysNotExists && join.spec.kind == JoinKind::NotIn ? JoinKind::Anti
                                                                                        : join.spec.kind;
}

KeyedTable::KeyedTable(const SourceJoin& join, Side side, Speller& speller)
    : m_join(join),
      m_written(remainingSpec(join)),
      m_checked(join.checksFix ? withFix(m_written, join.fix) : m_written),
      m_side(side),
      m_speller(speller)
{
    std::vector<Term> missing;
    std::vector<Term> unconverted;
    for (std::size_t key = 0; key < m_written.keys.size(); ++key) {
        addKey(key);
        const Key& added = m_keys.back();
        missing.push_back(added.unconverted.into(added.unconverted.sql + " IS NULL"));
        if (added.converted.sql != added.unconverted.sql)
            unconverted.push_back(added.converted.into(
                fmt::format("{} IS NOT NULL AND {} IS NULL", added.unconverted.sql, added.converted.sql)));
    }
    m_layers.name(flagOf(missing), "missing");
    m_layers.name(flagOf(unconverted), "unconverted");
}

Term KeyedTable::afterStep(const Step& step, const Term& term, Type from)
{
    if (isCast(step.kind)) {
        const Term operand = m_layers.named(term);
        return operand.into(m_speller.cast(operand.sql, from, step.type));
    }
    if (step.kind == StepKind::AsBytes)
        return term;
    if (step.kind == StepKind::Encrypt && step.recipe.needsKey())
        m_speller.caveat("Put the key in place of '<key>' before you run this.");
    if ((step.kind == StepKind::Lower || step.kind == StepKind::Upper) && &m_speller.engine() != &m_speller.runner())
        m_speller.caveat(fmt::format("Trino and {} can change the case of letters beyond ASCII differently.",
                                     m_speller.engine().name()));
    const std::optional<Term> changed = afterTextStep(m_speller, m_layers, step, term);
    if (!changed)
        fail(fmt::format("{} has no SQL for the step '{}'.", m_speller.runner().name(), stepLabel(step)),
             "Name a column that holds the step's result, and say that the keys are prepared.");
    return *changed;
}

void KeyedTable::addKey(std::size_t key)
{
    const KeySide& checked = m_checked.keys[key][m_side];
    const std::vector<Step>& written = m_written.keys[key][m_side].steps;
    const std::span<const Step> steps = checked.steps;
    const std::size_t preparing = stepsToPrepare(written);
    const auto column = [&](std::string_view name) { return fmt::format("{}_{}", name, key + 1); };
    Key& added = m_keys.emplace_back(Key{comparisonOf(m_speller.engine(), m_checked.keys[key])});

    const Term cell{"t." + m_speller.runner().sqlName(checked.column)};
    Term term = m_layers.name(cell.into(identity(key, cell.sql)), column("key"));
    if (identity(key, cell.sql) != cell.sql)
        term = m_layers.named(cell);
    Type type = checked.type;
    for (const Step& step : withTextCasts(type, steps.first(preparing)))
        term = afterStep(step, term, std::exchange(type, typeAfter(type, {&step, 1})));
    added.prepared = term = m_layers.named(term);

    std::optional<Term> beforeCasts;
    for (const Step& step : withTextCasts(type, steps.subspan(preparing))) {
        if (isCast(step.kind) && !step.type.isText() && !beforeCasts)
            beforeCasts = term = m_layers.named(term);
        m_raises = m_raises || (step.kind == StepKind::Cast && !step.type.isText());
        term = afterStep(step, term, std::exchange(type, typeAfter(type, {&step, 1})));
    }
    term = m_layers.named(term);
    m_raises = (m_raises || (type.isText() && !added.comparison.comparedAs.isText())) && m_speller.engineRaises();
    added.unconverted = beforeCasts.value_or(term);
    added.converted = m_layers.named(term.into(m_speller.converted(term.sql, m_side, added.comparison)));
    m_layers.name(added.converted.into(m_speller.comparable(added.converted.sql, added.comparison)), column("written"));

    const std::span<const Step> fix = key < m_join.fix.size() ? m_join.fix[key][m_side] : std::span<const Step>();
    const Term meant = MeantKey(m_written, key, m_speller, m_layers).of(added.prepared, m_side, fix);
    added.meant = m_layers.name(meant.into(m_speller.comparable(meant.sql, {})), column("meant"));
}

void KeyedTable::flagInvisibles()
{
    std::vector<Term> conditions;
    for (std::size_t key = 0; key < m_keys.size(); ++key) {
        const Term& prepared = m_keys[key].prepared;
        const std::string condition = MeantKey(m_written, key, m_speller, m_layers).holdsInvisible(prepared, m_side);
        if (!condition.empty())
            conditions.push_back(prepared.into(condition));
    }
    m_layers.name(flagOf(conditions), "invisible");
}

Term KeyedTable::looseKey(std::size_t key)
{
    const Key& own = m_keys[key];
    MeantKey meaning(m_written, key, m_speller, m_layers);
    const Type common = own.comparison.comparedAs;
    const bool onSqlite = m_speller.runner().id() == "sqlite";
    if (meaning.domain() == KeyMeaning::Domain::Text) {
        const Term loose = meaning.loosened(own.meant);
        if (own.comparison.collated && m_speller.runner().id() == "mysql")
            return loose.into(fmt::format("hex(weight_string({} COLLATE utf8mb4_0900_ai_ci))", loose.sql));
        return loose.into(m_speller.comparable(loose.sql, own.comparison));
    }
    if (meaning.domain() != KeyMeaning::Domain::Number) {
        const Term day = firstPresent(own.converted.into(m_speller.asText(own.converted.sql, common)), own.meant);
        return day.into(fmt::format("substr({}, 1, 10)", day.sql));
    }

    // Keys that collide become one value of the coarsest type in play, and so do those that are the same.
    const auto eitherIs = [&](TypeKind kind) {
        return own.comparison.left.type.kind == kind || own.comparison.right.type.kind == kind;
    };
    const Type coarsest = eitherIs(TypeKind::Float) && !onSqlite                   ? Type{TypeKind::Float}
                          : common.isNumber() && common != Type{TypeKind::Decimal} ? common
                                                                                   : Type{TypeKind::Double};
    const auto coarse = [&](const Term& term, Type type) {
        return term.into(m_speller.asText(m_speller.runnerCast(term.sql, type, coarsest), coarsest));
    };
    const Term fromMeant = own.meant.into(m_speller.asText(m_speller.cast(own.meant.sql, {}, coarsest), coarsest));
    const Term spelled = own.prepared.into(m_speller.asText(own.prepared.sql, meaning.type(m_side)));
    return firstPresent(common.isNumber() ? firstPresent(fromMeant, coarse(own.converted, common)) : fromMeant,
                        firstPresent(own.meant, spelled));
}

void KeyedTable::addLooseKey()
{
    Term whole;
    for (std::size_t key = 0; key < m_keys.size(); ++key) {
        const Term loose = firstPresent(looseKey(key), {"''"});
        whole = {key == 0 ? loose.sql : fillPattern(m_speller.dialect().concatenation, {whole.sql, loose.sql}).value(),
                 std::max(whole.layer, loose.layer)};
    }
    m_layers.name(whole, "loose");
}

std::string KeyedTable::name() const
{
    return m_side == Side::Left ? "iq_left" : "iq_right";
}

std::string KeyedTable::identity(std::size_t key, const std::string& column) const
{
    return m_speller.runner().sqlStep({StepKind::AsBytes}, column, m_written.keys[key][m_side].type).value();
}

std::string KeyedTable::filteredTable() const
{
    const std::string filter = filterSql(m_speller.runner(), m_join.filters[m_side]);
    return tableSql(m_speller.runner(), m_written.tables[m_side]) + (filter.empty() ? " t" : " t WHERE " + filter);
}

std::vector<std::string> KeyedTable::definitions() const
{
    return m_layers.definitions(name(), filteredTable());
}

std::string KeyedTable::rowsWithKeys(const std::string& chosen, std::span<const std::string> extras) const
{
    const Engine& runner = m_speller.runner();
    std::vector<std::string> columns;
    for (const ColumnInfo& column : m_join.columns[m_side]) {
        // JSON has no way to carry a byte that is not UTF-8.
        const std::optional<Type> type = parseType(column.declaredType);
        const std::string name = runner.sqlName(column.name);
        columns.push_back(type && type->isText()
                              ? fmt::format("to_utf8({}) AS {}", m_speller.asText("t." + name, *type), name)
                              : "t." + name);
    }
    if (columns.empty())
        columns.emplace_back("t.*");
    for (const std::string& extra : extras)
        columns.push_back("c." + extra);

    std::vector<std::string> equalities;
    for (std::size_t key = 0; key < m_keys.size(); ++key) {
        const KeySide& side = m_written.keys[key][m_side];
        const std::string cell = identity(key, "t." + runner.sqlName(side.column));
        const std::string anyValue = runner.sqlLiteral(side.type.isTemporal() ? "2000-01-01" : "0", side.type);
        // Only NOT IN cares about a row whose key is NULL.
        equalities.push_back(
            m_written.kind != JoinKind::NotIn
                ? fmt::format("{} = c.key_{}", cell, key + 1)
                : fmt::format(
                      "coalesce({0}, {2}) = coalesce(c.key_{1}, {2})\n"
                      "  AND CASE WHEN {0} IS NULL THEN 1 ELSE 0 END = CASE WHEN c.key_{1} IS NULL THEN 1 ELSE 0 END",
                      cell, key + 1, anyValue));
    }
    const bool isFiltered = !filterSql(runner, m_join.filters[m_side]).empty();
    return fmt::format("SELECT {}\nFROM {}\nJOIN {} c ON {}", fmt::join(columns, ", "),
                       isFiltered ? fmt::format("(SELECT * FROM {}) t", filteredTable()) : filteredTable(), chosen,
                       fmt::join(equalities, " AND "));
}

} // namespace inquest::warehouse
