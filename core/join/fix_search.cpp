#include "core/join/fix_search.h"

#include "core/base/parallel.h"
#include "core/join/bit_set.h"
#include "core/join/join_sql.h"
#include "core/join/spellings.h"
#include "core/join/steps.h"

#include <map>
#include <set>

// Chains are searched on a few telling rows, and the best is then tried on all of them. Where it fails there, the rows
// that it got wrong join the few, and the search runs again.

namespace inquest {
namespace {

using Domain = KeyMeaning::Domain;
using Chains = BySide<std::vector<Step>>;

constexpr std::size_t rowsSearchedWhole = 600;
constexpr std::size_t rowsOfEachKind = 24;
constexpr std::size_t classmatesTaken = 2;
constexpr int maxRounds = 4;

/// Adds a few rows of each side from every class that `rows` touch.
void addClassmates(std::set<Row>& rows, const Matching& matching)
{
    BitSet wanted(matching.size());
    for (const Row row : rows) {
        if (hasKey(matching.label(row)))
            wanted.add(matching.label(row));
    }
    std::vector<std::vector<Row>> found(rangeCount(matching.size()));
    const auto keepFew = [&](std::map<std::pair<Label, bool>, std::size_t>& taken, Row row) {
        return taken[{matching.label(row), row < matching.leftRows()}]++ < classmatesTaken;
    };
    parallelRanges(matching.size(), [&](std::size_t begin, std::size_t end) {
        std::map<std::pair<Label, bool>, std::size_t> taken;
        for (const Row row : rowsInClasses(matching, wanted, begin, end)) {
            if (keepFew(taken, row))
                found[begin / rowsPerRange].push_back(row);
        }
    });
    std::map<std::pair<Label, bool>, std::size_t> taken;
    for (const std::vector<Row>& range : found)
        std::ranges::copy_if(range, std::inserter(rows, rows.end()), [&](Row row) { return keepFew(taken, row); });
}

std::set<Row> tellingRows(const Diagnosis& diagnosis)
{
    const JoinKeys& keys = *diagnosis.keys;
    std::set<Row> rows;
    for (Row row = 0; row < keys.size(); row += keys.size() <= rowsSearchedWhole ? 1 : keys.size() / rowsOfEachKind)
        rows.insert(row);
    for (std::size_t key = 0; key < keys.width(); ++key) {
        for (const Side side : bothSides) {
            for (const KeyColumn::Group& group : keys.column(key, side).groups())
                rows.insert(keys.firstRow(side) + group.firstRow);
        }
    }
    for (const Row row : diagnosis.examples) {
        rows.insert(row);
        if (diagnosis.causes->witness(row) != noRow)
            rows.insert(diagnosis.causes->witness(row));
    }
    addClassmates(rows, *diagnosis.intended.matching);
    return rows;
}

void addRowsGotWrong(std::set<Row>& rows, const Diagnosis& diagnosis, const Trial& trial, const Progress& progress)
{
    const Matching& matching = *trial.run.matching;
    JoinRun asPairs = trial.run;
    JoinRun intendedPairs = diagnosis.intended;
    asPairs.spec.kind = intendedPairs.spec.kind = JoinKind::Inner;
    const std::vector<Row> wrong = changedRows(asPairs, intendedPairs, progress);
    for (std::size_t index = 0; index < wrong.size(); index += wrong.size() / rowsOfEachKind + 1)
        rows.insert(wrong[index]);
    for (Row row = 0, taken = 0; row < matching.size() && taken < rowsOfEachKind; ++row)
        taken += matching.label(row) == raisesLabel && rows.insert(row).second;
    addClassmates(rows, matching);
    addClassmates(rows, *diagnosis.intended.matching);
}

/// Less is better.
struct Score {
    int outcome = 0;
    std::uint64_t errors = 0;
    bool lacksSql = false;
    bool leavesCastImplicit = false;
    std::size_t steps = 0;

    auto operator<=>(const Score&) const = default;
};

int gravityOf(Outcome outcome)
{
    return outcome == Outcome::Ok ? 0 : outcome == Outcome::Raises ? 1 : 2;
}

class ChainSearch {
public:
    ChainSearch(const Diagnosis& diagnosis, const std::set<Row>& rows, Progress progress)
        : m_diagnosis(diagnosis),
          m_spec(diagnosis.written.spec),
          m_progress(std::move(progress)),
          m_keys(diagnosis.keys->subset(std::vector(rows.begin(), rows.end()))),
          m_intended(m_keys->match(diagnosis.intended.plan.rules, m_progress)),
          m_fix(m_keys->width())
    {
    }

    /// Column by column; those not yet searched compare as they were meant to.
    Fix run()
    {
        for (m_key = 0; m_key < m_fix.size(); ++m_key) {
            Chains best;
            Score bestScore = score(best);
            for (const Chains& casts : castChoices()) {
                if (bestScore <= Score{.steps = 1})
                    break;
                const auto [chains, chainsScore] = pruned(casts);
                if (chainsScore < bestScore)
                    std::tie(best, bestScore) = std::tie(chains, chainsScore);
            }
            m_fix[m_key] = best;
        }
        return m_fix;
    }

private:
    [[nodiscard]] Type typeOf(Side side) const
    {
        return typeAfter(m_spec.keys[m_key][side].type, m_spec.keys[m_key][side].steps);
    }

    Score score(const Chains& chains)
    {
        m_fix[m_key] = chains;
        JoinSpec spec = withFix(m_spec, m_fix);
        spec.keys.resize(m_key + 1);
        JoinPlan plan = planJoin(spec, *m_keys);
        if (!plan.refusal.empty())
            return {gravityOf(Outcome::Rejected)};
        const KeyRules& meant = m_diagnosis.intended.plan.rules;
        plan.rules.insert(plan.rules.end(), meant.begin() + m_key + 1, meant.end());
        const SharedMatching matching = m_keys->match(plan.rules, m_progress);

        std::vector<Step> unspelled;
        for (const Side side : bothSides)
            keyExpression(findEngine(spec.engine), {.type = typeOf(side), .steps = chains[side]}, "k", unspelled);
        const Comparison& comparison = plan.comparisons[m_key];
        return {gravityOf(matching->keyless(raisesLabel) > 0 ? Outcome::Raises : Outcome::Ok),
                pairDifference(*matching, *m_intended, m_progress).total(), !unspelled.empty(),
                comparison.left.type != comparison.right.type, chains.left.size() + chains.right.size()};
    }

    /// Every text step that could help on this side, to be pruned.
    [[nodiscard]] std::vector<Step> textSteps(Side side) const
    {
        const KeyMeaning& meaning = m_diagnosis.meanings[m_key];
        const Step dayOfTime{.kind = StepKind::TakePart, .separator = " "};
        // SQLite has no cast that gives a timestamp's day.
        if (!typeOf(side).isText())
            return meaning.domain() == Domain::Day && typeOf(side).kind == TypeKind::Timestamp ? std::vector{dayOfTime}
                                                                                               : std::vector<Step>();
        RepairSet repairs = m_diagnosis.repairs[m_key][side];
        if (meaning.domain() == Domain::Number)
            repairs |= repairSet(Repair::StripInvisibles, Repair::Trim, Repair::StripPointZero, Repair::StripZeros);
        else if (meaning.domain() != Domain::Text)
            repairs |= repairSet(Repair::StripInvisibles, Repair::Trim, Repair::IsoDate);
        else if (meaning.eitherIs(TypeKind::Char))
            repairs |= repairSet(Repair::Trim);
        std::vector<Step> steps = stepsFor(repairs);
        if (meaning.domain() == Domain::Day || (repairs & repairSet(Repair::DropTime)) != 0) {
            const auto beforeIsoDate = std::ranges::find(steps, StepKind::IsoDate, &Step::kind);
            steps.insert(beforeIsoDate, {dayOfTime, {.kind = StepKind::TakePart, .separator = "T"}});
        }
        if (meaning.domain() == Domain::Text)
            steps.push_back({.kind = StepKind::EmptyIsNull});
        // A stand-in, only to learn whether the dialect can spell the step.
        for (Step& step : steps)
            step.characters.append(step.kind == StepKind::StripInvisibles, U'\n');
        // Clean integers need none of them.
        if (typeOf(side) == Type() && m_keys->column(m_key, side).count(shape::NotInteger | shape::LooseDate) == 0)
            steps.clear();
        return steps;
    }

    [[nodiscard]] Type decimalForAll() const
    {
        long scale = 0;
        for (Row row = 0; row < m_keys->size(); ++row)
            scale = std::max(scale,
                             -writtenNumber(m_keys->cell(m_key, row).value_or("")).value_or(WrittenNumber()).exponent);
        return {TypeKind::Decimal, 38, static_cast<int>(std::min(scale, 18L))};
    }

    /// The most preferred first. Text cannot overflow or fail, so it wins where it is as simple and as exact.
    [[nodiscard]] std::vector<Type> targetTypes() const
    {
        switch (m_diagnosis.meanings[m_key].domain()) {
        case Domain::Number:
            return {{TypeKind::String}, {TypeKind::BigInt}, decimalForAll(), {TypeKind::Double}, {TypeKind::Float}};
        case Domain::Day: return {{TypeKind::Date}, {TypeKind::String}};
        case Domain::Instant: return {{TypeKind::Timestamp}, {TypeKind::String}};
        default: return {{TypeKind::String}};
        }
    }

    [[nodiscard]] std::vector<Chains> castChoices() const
    {
        std::vector<Chains> choices;
        const auto add = [&](Type target, StepKind cast, bool throughText) {
            Chains chains;
            for (const Side side : bothSides) {
                if (throughText && !typeOf(side).isText() && typeOf(side) != target)
                    chains[side].push_back({.kind = StepKind::Cast});
                if (typeOf(side) != target)
                    chains[side].push_back({.kind = target.isText() ? StepKind::Cast : cast, .type = target});
            }
            if (std::ranges::count(choices, chains) == 0)
                choices.push_back(chains);
            if (target.isText() && isCollated(chains)) {
                chains.right.push_back({.kind = StepKind::AsBytes});
                choices.push_back(chains);
            }
        };
        for (const bool throughText : {false, true}) {
            for (const Type target : targetTypes()) {
                add(target, StepKind::Cast, throughText && !target.isText());
                add(target, StepKind::TryCast, throughText && !target.isText());
            }
        }
        return choices;
    }

    [[nodiscard]] bool isCollated(const Chains& chains) const
    {
        const std::optional<Comparison> comparison =
            findEngine(m_spec.engine)
                .compare({typeAfter(typeOf(Side::Left), chains.left)}, {typeAfter(typeOf(Side::Right), chains.right)});
        return comparison && comparison->collated;
    }

    /// The text steps before the casts, less each one that does no good.
    std::pair<Chains, Score> pruned(const Chains& casts)
    {
        Chains chains{textSteps(Side::Left), textSteps(Side::Right)};
        const auto scoreWithCasts = [&](Chains text) {
            for (const Side side : bothSides) {
                // A text step on char(n) casts to string by itself.
                for (const Step& cast : casts[side]) {
                    if (!isCast(cast.kind) || typeAfter(typeOf(side), text[side]) != cast.type)
                        text[side].push_back(cast);
                }
            }
            const Score result = score(text);
            return std::pair(std::move(text), result);
        };
        std::pair<Chains, Score> best = scoreWithCasts(chains);
        const auto tryWithout = [&](const Step& step, std::initializer_list<Side> sides) {
            Chains fewer = chains;
            for (const Side side : sides)
                std::erase(fewer[side], step);
            if (fewer == chains)
                return;
            if (std::pair<Chains, Score> tried = scoreWithCasts(fewer); tried.second <= best.second) {
                best = std::move(tried);
                chains = std::move(fewer);
            }
        };
        for (const Side owner : bothSides) {
            for (const Step& step : textSteps(owner)) {
                tryWithout(step, {Side::Left, Side::Right});
                tryWithout(step, {Side::Right});
                tryWithout(step, {Side::Left});
            }
        }
        return best;
    }

    const Diagnosis& m_diagnosis;
    const JoinSpec& m_spec;
    Progress m_progress;
    std::shared_ptr<const JoinKeys> m_keys;
    SharedMatching m_intended;
    Fix m_fix;
    std::size_t m_key = 0;
};

std::pair<int, std::uint64_t> badness(const Trial& trial)
{
    return {gravityOf(trial.run.outcome), trial.errors.total()};
}

} // namespace

Trial recommendFix(const Diagnosis& diagnosis, const Progress& progress)
{
    Trial best = tryFix(diagnosis, Fix(diagnosis.keys->width()), progress.silent());
    const auto isImplicit = [](const Comparison& comparison) { return comparison.left.type != comparison.right.type; };
    if (best.isExact() && std::ranges::none_of(best.run.plan.comparisons, isImplicit))
        return best;

    std::set<Row> rows = tellingRows(diagnosis);
    std::vector<Fix> tried;
    for (int round = 0; round < maxRounds; ++round) {
        const Fix fix = ChainSearch(diagnosis, rows, progress.silent()).run();
        if (std::ranges::count(tried, fix) > 0)
            break;
        tried.push_back(fix);
        Trial trial = tryFix(diagnosis, fix, progress);
        if (trial.isExact())
            return trial;
        addRowsGotWrong(rows, diagnosis, trial, progress);
        if (badness(trial) < badness(best))
            best = std::move(trial);
    }
    return best;
}

} // namespace inquest
