#include "core/join/join_run.h"

#include "core/join/bit_set.h"
#include "core/join/difference.h"
#include "core/join/key_path.h"

#include <fmt/format.h>

#include <map>

namespace inquest {
namespace {

KeyRules rulesThatMatchNothing(std::size_t width)
{
    const KeyRule rule{shape::Any, [](std::string_view, Shape, Scratch&) { return Key(); }};
    return KeyRules(width, {rule, rule});
}

/// Bit k is set where column k of the key is NULL.
using NullColumns = std::uint32_t;

BySide<std::map<NullColumns, std::vector<Row>>> rowsByNullColumns(const JoinKeys& keys, const KeyRules& rules,
                                                                  const Matching& matching)
{
    BySide<std::map<NullColumns, std::vector<Row>>> groups;
    Scratch scratch;
    for (Row row = 0; row < keys.size(); ++row) {
        if (matching.label(row) > nullLabel)
            continue;
        NullColumns nulls = 0;
        for (std::size_t key = 0; matching.label(row) == nullLabel && key < keys.width(); ++key) {
            if (keys.width() == 1 || keys.keyOf(rules, key, row, scratch).form == Key::Form::Null)
                nulls |= 1U << key;
        }
        groups[keys.sideOf(row)][nulls].push_back(row);
    }
    return groups;
}

/// NOT IN keeps a row only if every right row differs from it in a column that is NULL on neither side.
std::vector<bool> unknownRows(const JoinKeys& keys, const KeyRules& rules, const Matching& matching,
                              const Progress& progress)
{
    std::vector<bool> unknown(keys.rows(Side::Left));
    const auto groups = rowsByNullColumns(keys, rules, matching);
    for (const auto& [leftNulls, leftRows] : groups.left) {
        for (const auto& [rightNulls, rightRows] : groups.right) {
            const NullColumns nulls = leftNulls | rightNulls;
            if (nulls == 0)
                continue;
            std::vector<std::size_t> known;
            KeyRules knownRules;
            for (std::size_t key = 0; key < keys.width(); ++key) {
                if ((nulls >> key & 1) == 0) {
                    known.push_back(key);
                    knownRules.push_back(rules[key]);
                }
            }
            SharedMatching onKnown;
            if (!known.empty()) {
                std::vector<Row> rows = leftRows;
                rows.insert(rows.end(), rightRows.begin(), rightRows.end());
                onKnown = keys.subset(rows, known)->match(knownRules, progress.silent());
            }
            for (std::size_t index = 0; index < leftRows.size(); ++index) {
                if (!onKnown || onKnown->isMatched(index))
                    unknown[leftRows[index]] = true;
            }
        }
    }
    return unknown;
}

std::uint64_t countRows(const JoinRun& run)
{
    const Matching& matching = *run.matching;
    if (run.outcome == Outcome::Ok && run.unknown.empty()) {
        const std::uint64_t unmatched = matching.leftRows() - matching.matchedLeftRows();
        return (keepsUnmatchedOnly(run.spec.kind) ? 0 : matching.pairs()) +
               (run.spec.kind == JoinKind::Inner ? 0 : unmatched);
    }
    std::uint64_t rows = 0;
    for (std::size_t row = 0; run.outcome != Outcome::Rejected && row < matching.leftRows(); ++row)
        rows += run.rowsOf(row);
    return rows;
}

} // namespace

std::string_view outcomeId(Outcome outcome)
{
    return outcome == Outcome::Ok ? "ok" : outcome == Outcome::Rejected ? "rejected" : "raises";
}

JoinPlan planJoin(const JoinSpec& spec, const JoinKeys& keys)
{
    const Engine& engine = findEngine(spec.engine);
    JoinPlan plan;
    for (std::size_t key = 0; key < spec.keys.size(); ++key) {
        const KeyPath left(engine, spec.keys[key].left, keys.source(key, Side::Left).stepsApplied);
        const KeyPath right(engine, spec.keys[key].right, keys.source(key, Side::Right).stepsApplied);
        std::string refusal = left.refusal().empty() ? right.refusal() : left.refusal();
        const std::optional<Comparison> comparison = engine.compare(left.operand(), right.operand());
        if (refusal.empty() && !comparison)
            refusal = fmt::format("{} does not compare {} with {}.", engine.name(), typeName(left.operand().type),
                                  typeName(right.operand().type));
        if (!refusal.empty())
            return {refusal, {}, rulesThatMatchNothing(keys.width())};
        plan.comparisons.push_back(*comparison);
        plan.rules.push_back({left.rule(Side::Left, *comparison), right.rule(Side::Right, *comparison)});
    }
    return plan;
}

SharedMatching matchPlan(const JoinPlan& plan, const JoinKeys& keys, const Progress& progress)
{
    if (plan.refusal.empty())
        return keys.match(plan.rules, progress);
    return std::make_shared<Matching>(Buffer<Label>(keys.size(), nullLabel), keys.rows(Side::Left));
}

JoinRun runJoin(const JoinSpec& spec, const JoinKeys& keys, const Progress& progress)
{
    JoinPlan plan = planJoin(spec, keys);
    SharedMatching matching = matchPlan(plan, keys, progress);
    return runJoin(spec, std::move(plan), std::move(matching), keys, progress);
}

JoinRun runJoin(const JoinSpec& spec, JoinPlan plan, SharedMatching matching, const JoinKeys& keys,
                const Progress& progress)
{
    const Outcome outcome = !plan.refusal.empty()                ? Outcome::Rejected
                            : matching->keyless(raisesLabel) > 0 ? Outcome::Raises
                                                                 : Outcome::Ok;
    JoinRun run{spec, std::move(plan), outcome, std::move(matching)};
    if (spec.kind == JoinKind::NotIn && outcome != Outcome::Rejected && run.matching->keyless(nullLabel) > 0)
        run.unknown = unknownRows(keys, run.plan.rules, *run.matching, progress);
    run.rows = countRows(run);
    return run;
}

JoinSpec safeFromNulls(JoinSpec spec, const Matching& matching)
{
    if (spec.kind == JoinKind::NotIn && matching.firstNullOnTheRight() != noRow) {
        spec.kind = JoinKind::Anti;
        spec.saysNotExists = true;
    }
    return spec;
}

std::vector<Row> changedRows(const JoinRun& first, const JoinRun& second, const Progress& progress)
{
    const std::size_t leftRows = first.matching->leftRows();
    // With as many partners in both runs, a row that loses none has the same ones.
    BitSet losesPartner(leftRows);
    const auto mark = [&](SplitClass rows) {
        const std::size_t rightRows = rightRowsIn(rows, leftRows);
        while (!rows.empty()) {
            const SplitClass part = takePart(rows);
            const std::size_t kept = rightRowsIn(part, leftRows);
            for (const Member& member : part.first(kept < rightRows ? part.size() - kept : 0))
                losesPartner.add(member.row);
        }
    };
    if (!keepsUnmatchedOnly(first.spec.kind))
        forEachSplitClass(*first.matching, *second.matching, Classes::WithPairs, mark, progress);

    std::vector<Row> changed;
    for (Row row = 0; row < leftRows; ++row) {
        const bool otherCount =
            !keepsUnmatchedOnly(first.spec.kind) && first.matching->partners(row) != second.matching->partners(row);
        const bool raisesOnce =
            (first.matching->label(row) == raisesLabel) != (second.matching->label(row) == raisesLabel);
        if (otherCount || raisesOnce || first.rowsOf(row) != second.rowsOf(row) || losesPartner.has(row))
            changed.push_back(row);
    }
    return changed;
}

} // namespace inquest
