#include "core/join/join_sql.h"

#include "core/base/words.h"
#include "core/join/steps.h"
#include "core/text/steps.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace inquest {
namespace {

std::string asRow(const std::vector<std::string>& expressions)
{
    return expressions.size() == 1 ? expressions.front() : fmt::format("({})", fmt::join(expressions, ", "));
}

std::string unspelledCaveat(const Engine& engine, const std::vector<Step>& unspelled)
{
    std::vector<std::string> titles;
    for (const Step& step : unspelled) {
        if (const std::string title = fmt::format("'{}'", stepTitle(step.kind)); std::ranges::count(titles, title) == 0)
            titles.push_back(title);
    }
    return titles.empty() ? std::string()
                          : fmt::format("{} has no SQL for {}: do that to the data before this query.", engine.name(),
                                        listed(titles));
}

} // namespace

std::string keyExpression(const Engine& engine, const KeySide& side, std::string name, std::vector<Step>& unspelled)
{
    Type type = side.type;
    for (const Step& step : withTextCasts(side.type, side.steps)) {
        if (std::optional<std::string> spelled = engine.sqlStep(step, name, type))
            name = std::move(*spelled);
        else
            unspelled.push_back(step);
        type = typeAfter(type, {&step, 1});
    }
    return name;
}

JoinSql joinSql(const JoinSpec& spec)
{
    const Engine& engine = findEngine(spec.engine);
    std::vector<Step> unspelled;
    BySide<std::vector<std::string>> keys;
    std::vector<std::string> equalities;
    for (const KeyPair& key : spec.keys) {
        keys.left.push_back(keyExpression(engine, key.left, "l." + engine.sqlName(key.left.column), unspelled));
        keys.right.push_back(keyExpression(engine, key.right, "r." + engine.sqlName(key.right.column), unspelled));
        equalities.push_back(keys.left.back() + " = " + keys.right.back());
    }

    JoinSql sql{.condition = fmt::to_string(fmt::join(equalities, " AND ")),
                .caveat = unspelledCaveat(engine, unspelled)};
    const std::string right = engine.sqlName(spec.tables.right) + " r";
    std::string rest;
    if (spec.kind == JoinKind::NotIn)
        rest = fmt::format("WHERE {} NOT IN (SELECT {} FROM {})", asRow(keys.left), fmt::join(keys.right, ", "), right);
    else if (spec.kind == JoinKind::Anti && spec.saysNotExists)
        rest = fmt::format("WHERE NOT EXISTS (SELECT 1 FROM {} WHERE {})", right, sql.condition);
    else
        rest = fmt::format("{}JOIN {} ON {}", spec.kind == JoinKind::Inner ? "" : "LEFT ", right, sql.condition);
    if (spec.kind == JoinKind::Anti && !spec.saysNotExists)
        rest += fmt::format("\nWHERE r.{} IS NULL", engine.sqlName(spec.keys.front().right.column));
    sql.query = fmt::format("{}SELECT {}\nFROM {} l\n{}", sql.caveat.empty() ? "" : "-- " + sql.caveat + '\n',
                            keepsUnmatchedOnly(spec.kind) ? "l.*" : "l.*, r.*", engine.sqlName(spec.tables.left), rest);
    return sql;
}

JoinSpec withCharacters(JoinSpec spec, const JoinKeys& raw)
{
    for (std::size_t key = 0; key < spec.keys.size(); ++key) {
        for (const Side side : bothSides) {
            for (Step& step : spec.keys[key][side].steps) {
                if (step.kind != StepKind::StripInvisibles)
                    continue;
                // The usual three as well: an encoder earlier in the chain adds them, and so may tomorrow's rows.
                step.characters =
                    strippableCharacters(raw.column(key, side).cells(shapesTouched(step.kind))) + U"\t\n\r";
                std::ranges::sort(step.characters);
                step.characters.erase(std::unique(step.characters.begin(), step.characters.end()),
                                      step.characters.end());
            }
        }
    }
    return spec;
}

} // namespace inquest
