#include "core/join/encrypted_chain.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/join/encrypted_preparation.h"
#include "core/join/prepared_keys.h"
#include "core/join/steps.h"
#include "core/text/reveal.h"

#include <fmt/format.h>

namespace inquest {
namespace {

struct KeyFacts {
    std::uint64_t present = 0;
    std::uint64_t empty = 0;
    std::uint64_t invisible = 0;
};

KeyFacts keyFactsOf(const Column& cells)
{
    KeyFacts facts;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        facts.present += cells.isNull(row) ? 0 : 1;
        facts.empty += cells[row] == "" ? 1 : 0;
        facts.invisible += hasInvisibles(cells.text(row)) ? 1 : 0;
    }
    return facts;
}

class ChainRunner {
public:
    ChainRunner(const JoinSpec& spec, const BySide<std::shared_ptr<const KeyColumn>>& columns, const SecretKey* key)
        : m_whole(spec),
          m_soFar(spec),
          m_key(key),
          m_sources{{columns.left}, {columns.right}},
          m_facts{keyFactsOf(columns.left->cells()), keyFactsOf(columns.right->cells())}
    {
        m_soFar.keys[0].left.steps.clear();
        m_soFar.keys[0].right.steps.clear();
    }

    ChainResult run(const Progress& progress)
    {
        m_result.sql = joinSql(withCharacters(m_whole, JoinKeys({m_sources})));
        const KeyPair& key = m_whole.keys[0];
        const auto count = static_cast<double>(key.left.steps.size() + key.right.steps.size());
        double done = 0;
        const Result<void> outcome = attempt([&] {
            for (const Side side : {Side::Right, Side::Left}) {
                for (const Step& step : key[side].steps) {
                    addStep(side, step, progress.part(done / count, (done + 1) / count));
                    ++done;
                }
            }
            if (!m_result.run)
                match(progress);
        });
        if (!outcome)
            m_result.run.reset();
        m_result.needsKey = !m_key && needsSecret(m_whole);
        m_result.verdict = m_result.needsKey
                               ? Verdict{Tone::Unsure, "Enter the key to count the matches",
                                         "A key is never saved, so a case asks for it each time that it is opened."}
                           : outcome ? verdict(*m_result.run, progress.silent())
                                     : Verdict{Tone::Unsure, "A step cannot run", outcome.error().sentence()};
        return std::move(m_result);
    }

private:
    void addStep(Side side, const Step& step, const Progress& progress)
    {
        KeySide& key = m_soFar.keys[0][side];
        JoinKeys::Source& source = m_sources[side];
        key.steps.push_back(step);
        StepOutcome outcome;
        // Casts stay with the matcher until a text step needs their result.
        if (takesText(step.kind)) {
            const KeySide pending{
                .type = source.stepsApplied == 0 ? key.type : Type(),
                .steps = {key.steps.begin() + static_cast<std::ptrdiff_t>(source.stepsApplied), key.steps.end()}};
            Column cells =
                applySteps(source.column->cells(), pending, findEngine(m_soFar.engine), m_key, progress.part(0, 0.5));
            const KeyFacts before = std::exchange(m_facts[side], keyFactsOf(cells));
            outcome.badRows = step.kind == StepKind::EmptyIsNull ? 0 : before.present - m_facts[side].present;
            source = {std::make_shared<KeyColumn>(std::move(cells), progress.silent()), key.steps.size()};
        }
        outcome.matches = match(progress.part(0.5, 1));
        m_result.steps[side].push_back(outcome);
    }

    std::optional<std::uint64_t> match(const Progress& progress)
    {
        const JoinRun& run = m_result.run.emplace(runJoin(m_soFar, JoinKeys({m_sources}), progress));
        return run.outcome == Outcome::Rejected ? std::nullopt : std::optional(run.matching->pairs());
    }

    [[nodiscard]] std::string nameOf(Side side) const
    {
        return marked(m_whole.tables[side] + '.' + m_whole.keys[0][side].column);
    }

    [[nodiscard]] bool isRandomised(Side side) const
    {
        return std::ranges::any_of(m_whole.keys[0][side].steps, [](const Step& step) {
            return step.kind == StepKind::Encrypt && !step.recipe.isDeterministic();
        });
    }

    [[nodiscard]] bool matchesOnceStripped(Side side, const Progress& progress) const
    {
        BySide<JoinKeys::Source> sources = m_sources;
        const Column stripped = afterTextSteps(sources[side].column->cells(), {{StepKind::StripInvisibles}}, progress);
        sources[side].column = std::make_shared<KeyColumn>(stripped, progress);
        return runJoin(m_soFar, JoinKeys({sources}), progress).matching->pairs() > 0;
    }

    [[nodiscard]] Verdict noMatchVerdict(const Progress& progress) const
    {
        if (isRandomised(Side::Left) || isRandomised(Side::Right))
            return {Tone::Bad, "No matches: randomised encryption can never join on equality",
                    "The same text gives another value each time."};
        for (const Side side : bothSides) {
            if (m_facts[side].invisible > 0 && m_facts[opposite(side)].invisible == 0 &&
                matchesOnceStripped(side, progress)) {
                return {
                    Tone::Bad, "No matches: only one side is clean",
                    fmt::format("Invisible characters remain in {} of {}, and {} has none. Strip them on both sides.",
                                counted(m_facts[side].invisible, "value"), nameOf(side), nameOf(opposite(side)))};
            }
        }
        return {Tone::Bad, "No matches",
                fmt::format("No value of {} equals one of {}. The Cipher tab looks for the steps that join them.",
                            nameOf(Side::Left), nameOf(Side::Right))};
    }

    [[nodiscard]] Verdict verdict(const JoinRun& run, const Progress& progress) const
    {
        if (run.outcome == Outcome::Rejected)
            return {Tone::Bad, "The engine refuses this join", run.plan.refusal};
        if (run.outcome == Outcome::Raises)
            return {Tone::Bad, "The engine would fail the query on some rows", "Open it in Join to see which."};
        const Matching& matching = *run.matching;
        if (matching.pairs() == 0)
            return noMatchVerdict(progress);
        const std::string some = matching.matchedLeftRows() == matching.pairs()
                                     ? " among"
                                     : ", for " + grouped(matching.matchedLeftRows()) + " of";
        const std::string headline =
            fmt::format("{}{} the {} of {}", counted(matching.pairs(), "match", "matches"), some,
                        counted(matching.leftRows(), "row"), marked(m_whole.tables.left));
        if (m_facts.left.empty > 0 && m_facts.right.empty > 0)
            return {Tone::Unsure, headline,
                    "Empty values on both sides all match each other. Add the step 'empty is NULL'."};
        for (const Side side : bothSides) {
            if (m_facts[side].invisible > 0) {
                return {Tone::Unsure, headline,
                        fmt::format("Invisible characters remain in {} of {}, which match only where the other side "
                                    "has the very same.",
                                    counted(m_facts[side].invisible, "value"), nameOf(side))};
            }
        }
        return {Tone::Good, headline, "Neither side has an invisible character left."};
    }

    const JoinSpec& m_whole;
    JoinSpec m_soFar;
    const SecretKey* m_key;
    BySide<JoinKeys::Source> m_sources;
    BySide<KeyFacts> m_facts;
    ChainResult m_result;
};

} // namespace

ChainResult runChain(const JoinSpec& spec, const BySide<std::shared_ptr<const KeyColumn>>& columns,
                     const SecretKey* key, const Progress& progress)
{
    return ChainRunner(spec, columns, key).run(progress);
}

} // namespace inquest
