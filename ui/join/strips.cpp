#include "ui/join/strips.h"

#include "core/base/words.h"
#include "ui/join/join_page.h"
#include "ui/widgets/text.h"

namespace inquest::ui {
namespace {

ChipInfo engineChip(const EngineAnswer& answer, bool faultIsInTheRows)
{
    const QString name = qs(answer.engine->name());
    const auto chip = [&](const QString& text, Tone tone, const QString& tip) {
        return ChipInfo{std::string(answer.engine->id()), text.toStdString(), tone,
                        answer.reason.empty() ? tip : tip + u' ' + shown(answer.reason)};
    };
    if (answer.outcome == Outcome::Rejected)
        return chip(JoinPage::tr("⊘ %1 refuses").arg(name), Tone::Neutral, JoinPage::tr("The query does not start."));
    if (answer.outcome == Outcome::Raises)
        return chip(JoinPage::tr("%1 fails").arg(name), Tone::Unsure,
                    JoinPage::tr("Some rows stop the query with an error."));
    if (answer.wrongRows > 0)
        return chip(JoinPage::tr("%1 · %2").arg(name, number(answer.wrongRows)), Tone::Bad,
                    JoinPage::tr("Left rows with a wrong result: %1.").arg(number(answer.wrongRows)));
    if (faultIsInTheRows)
        return chip(JoinPage::tr("= %1").arg(name), Tone::Neutral,
                    JoinPage::tr("It gives the same rows: the fault is in the tables."));
    return chip(name, Tone::Good, JoinPage::tr("Its comparison makes no false match and loses none."));
}

Advice onFanOut(const JoinState& state, const std::optional<FurtherKey>& furtherKey)
{
    Advice advice{.spec = state.view.spec};
    if (furtherKey) {
        advice.text = shown(furtherKey->sentence);
        if (!furtherKey->left.empty()) {
            advice.action = JoinPage::tr("Add it to the key");
            advice.spec.keys.push_back({{.column = furtherKey->left, .typeIsGuessed = true},
                                        {.column = furtherKey->right, .typeIsGuessed = true}});
        }
    } else if (state.analysis->diagnosis.causes->severity(Cause::DuplicateKeyFanout) == Severity::Note) {
        advice.text = JoinPage::tr("Some left rows have several matches, which is right for a one-to-many join.");
        advice.action = JoinPage::tr("I expect one match each");
        advice.spec.expectsOneMatch = true;
    }
    return advice;
}

Advice onGuessedTypes(const JoinState& state)
{
    Advice advice{JoinPage::tr("The files carry no types, so these are guessed. Choose above what the tables declare."),
                  {},
                  state.view.spec};
    if (const std::optional<TypeDoubt>& doubt = state.analysis->doubt) {
        QStringList types;
        for (std::size_t key = 0; key < advice.spec.keys.size(); ++key) {
            const KeyPair& doubted = doubt->spec.keys[key];
            if (doubted == state.analysis->spec().keys[key])
                continue;
            for (const Side side : bothSides) {
                advice.spec.keys[key][side].type = doubted[side].type;
                advice.spec.keys[key][side].typeIsGuessed = false;
            }
            types
                << JoinPage::tr("%1 against %2").arg(qs(typeName(doubted.left.type)), qs(typeName(doubted.right.type)));
        }
        advice.action = JoinPage::tr("Try %1").arg(types.join(qs(", ")));
    }
    return advice;
}

} // namespace

std::vector<ChipInfo> waitingEngineChips()
{
    std::vector<ChipInfo> chips;
    for (const Engine* engine : allEngines())
        chips.push_back({std::string(engine->id()), "… " + std::string(engine->name()), Tone::Neutral,
                         JoinPage::tr("Its answer is on the way.")});
    return chips;
}

std::vector<ChipInfo> engineChips(const JoinAnalysis& analysis, std::span<const EngineAnswer> answers)
{
    constexpr CauseSet beyondAnyEngine = lostForGood | only(Cause::DuplicateKeyFanout) | only(Cause::EmptyStringKey);
    const bool faultIsInTheRows =
        analysis.health == Health::Suspect &&
        (only(causeWithId(analysis.diagnosis.findings.front().cause).value()) & beyondAnyEngine) != 0;
    std::vector<ChipInfo> chips;
    std::ranges::transform(answers, std::back_inserter(chips),
                           [&](const EngineAnswer& answer) { return engineChip(answer, faultIsInTheRows); });
    return chips;
}

std::vector<ChipInfo> filterChips(const SideBySide& sides)
{
    const auto chip = [](std::string_view id, const QString& text, const QString& tip) {
        return ChipInfo{std::string(id), text.toStdString(), Tone::Neutral, tip};
    };
    const std::size_t changed = sides.changed().size();
    std::vector<ChipInfo> chips{
        chip(allRowsFilter, JoinPage::tr("All rows"), JoinPage::tr("Every row of the left table")),
        chip(differencesFilter, JoinPage::tr("Differences %1").arg(number(changed)),
             JoinPage::tr("Left rows whose result is not the same on the two sides"))};
    for (const Finding& finding : sides.diagnosis().findings) {
        const QString title = qs(wordsFor(causeWithId(finding.cause).value()).title);
        const QString form = finding.severity == Severity::Possible ? JoinPage::tr("%1? %2") : JoinPage::tr("%1 %2");
        if (finding.rows > 0)
            chips.push_back(chip(finding.cause, form.arg(title, number(finding.rows)), shown(finding.summary)));
    }
    chips.push_back(
        chip(sameRowsFilter,
             JoinPage::tr("Same on both sides %1").arg(number(sides.diagnosis().keys->rows(Side::Left) - changed)),
             JoinPage::tr("Left rows whose result is the same on the two sides")));
    return chips;
}

Advice adviceOn(const JoinState& state, const std::optional<FurtherKey>& furtherKey)
{
    const JoinAnalysis& analysis = *state.analysis;
    const std::vector<Finding>& findings = analysis.diagnosis.findings;
    const auto findingOf = [&](std::string_view cause) { return std::ranges::find(findings, cause, &Finding::cause); };
    const std::string_view fanOut = wordsFor(Cause::DuplicateKeyFanout).id;

    if (const auto chosen = findingOf(state.view.filter);
        chosen != findings.end() && chosen->summary != analysis.verdict.headline && chosen->cause != fanOut)
        return {shown(chosen->summary + ". " + chosen->detail)};
    if (analysis.doubt && state.view.filter != fanOut)
        return onGuessedTypes(state);
    if (findingOf(fanOut) != findings.end()) {
        if (Advice advice = onFanOut(state, furtherKey); !advice.text.isEmpty())
            return advice;
    }
    return {};
}

} // namespace inquest::ui
