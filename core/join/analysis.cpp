#include "core/join/analysis.h"

#include "core/base/words.h"
#include "core/join/fix_search.h"
#include "core/join/prepared_keys.h"
#include "core/join/wording.h"

#include <fmt/format.h>

namespace inquest {
namespace {

void addSentence(std::string& text, std::string_view sentence)
{
    if (!sentence.empty() && text.find(sentence) == std::string::npos)
        text.append(text.empty() ? "" : " ").append(sentence);
}

/// How the engine compares the columns where that is not plain from their types.
std::string castReasons(const JoinPlan& plan)
{
    std::string reasons = plan.refusal;
    for (const Comparison& comparison : plan.comparisons) {
        if (comparison.left.type != comparison.right.type || comparison.collated)
            addSentence(reasons, comparison.reason);
    }
    return reasons;
}

std::string doubtSentence(const JoinSpec& guessed, const TypeDoubt& doubt)
{
    std::string declaration;
    for (std::size_t key = 0; key < guessed.keys.size(); ++key) {
        const KeyPair& other = doubt.spec.keys[key];
        if (other != guessed.keys[key])
            declaration =
                fmt::format("{} is {} and {} is {}", columnLabel(guessed, key, Side::Left), typeName(other.left.type),
                            columnLabel(guessed, key, Side::Right), typeName(other.right.type));
    }
    const std::string change = doubt.raises
                                   ? "fails the query"
                                   : fmt::format("gives another answer for {}", counted(doubt.changedRows, "row"));
    return fmt::format("If {}, {} {}.", declaration, findEngine(guessed.engine).name(), change);
}

std::string matchSentence(const JoinRun& run)
{
    const std::uint64_t matched = run.matching->matchedLeftRows();
    return fmt::format("{} of {} in {} {} a match", matched == 0 ? "none" : grouped(matched),
                       counted(run.matching->leftRows(), "row"), run.spec.tables.left, matched > 1 ? "have" : "has");
}

std::string whyNoPairs(const Diagnosis& diagnosis)
{
    const JoinSpec& spec = diagnosis.written.spec;
    for (const Side side : bothSides) {
        if (diagnosis.keys->rows(side) == 0)
            return fmt::format("But {} has no rows: check the export.", spec.tables[side]);
        for (std::size_t key = 0; key < spec.keys.size(); ++key) {
            if (diagnosis.keys->column(key, side).count(shape::Any) == 0)
                return fmt::format("But {} is NULL in every row: check the export.", columnLabel(spec, key, side));
        }
    }
    return "No key is even near one on the other side: check that these are the right columns, written in the same "
           "form.";
}

std::string otherCausesSentence(std::span<const Finding> findings)
{
    std::vector<std::string> others;
    for (const Finding& finding : findings.subspan(1)) {
        if (finding.severity != Severity::Note && finding.rows > 0)
            others.push_back(fmt::format("{} ({}{})", wordsFor(causeWithId(finding.cause).value()).title,
                                         finding.severity == Severity::Possible ? "possibly " : "",
                                         counted(finding.rows, "row")));
    }
    return others.empty() ? "" : fmt::format("Also found: {}.", listed(others));
}

Verdict verdictOf(const JoinAnalysis& analysis)
{
    const JoinRun& written = analysis.diagnosis.written;
    const std::string doubt = analysis.doubt ? doubtSentence(written.spec, *analysis.doubt) : std::string();
    Verdict verdict;
    if (analysis.health == Health::Suspect) {
        const Finding& first = analysis.diagnosis.findings.front();
        verdict = {first.severity == Severity::Fault ? Tone::Bad : Tone::Unsure, first.summary};
        if (causeWithId(first.cause) != Cause::TypeMismatch)
            verdict.explanation = castReasons(written.plan);
        addSentence(verdict.explanation, first.detail);
        addSentence(verdict.explanation, otherCausesSentence(analysis.diagnosis.findings));
    } else if (analysis.health == Health::Unverified) {
        verdict = {Tone::Unsure, "This join is unverified: the answer depends on types that are only guessed"};
    } else {
        verdict = {written.matching->pairs() > 0 ? Tone::Good : Tone::Unsure,
                   "This join is healthy: " + matchSentence(written), castReasons(written.plan)};
        addSentence(verdict.explanation, written.matching->pairs() == 0 ? whyNoPairs(analysis.diagnosis)
                                                                        : "No match is false and none is lost.");
        addSentence(verdict.explanation, analysis.headroom ? analysis.headroom->sentence : "");
    }
    addSentence(verdict.explanation, doubt);
    for (const Comparison& comparison : written.plan.comparisons)
        addSentence(verdict.explanation, comparison.planCaveat);
    return verdict;
}

} // namespace

std::string_view healthId(Health health)
{
    return health == Health::Healthy ? "healthy" : health == Health::Suspect ? "suspect" : "unverified";
}

JoinAnalysis analyseJoin(const JoinSpec& spec, std::shared_ptr<const JoinKeys> raw, const SecretKey* secret,
                         const Progress& progress)
{
    JoinAnalysis analysis{std::move(raw)};
    const JoinSpec typed = guessTypes(spec, *analysis.raw);
    analysis.diagnosis =
        diagnose(typed, prepareKeys(analysis.raw, typed, secret, progress.silent()), progress.part(0, 0.8));
    const Diagnosis& diagnosis = analysis.diagnosis;
    analysis.recommended = recommendFix(diagnosis, progress.part(0.8, 0.9));
    analysis.doubt = findTypeDoubt(diagnosis.written, *diagnosis.keys, progress.part(0.9, 1));

    if (!diagnosis.findings.empty() && diagnosis.findings.front().severity != Severity::Note) {
        analysis.health = Health::Suspect;
    } else {
        analysis.health = analysis.doubt ? Health::Unverified : Health::Healthy;
        analysis.headroom = findHeadroom(diagnosis);
    }
    analysis.verdict = verdictOf(analysis);
    return analysis;
}

JoinSpec withDeclaredTypes(JoinSpec spec, const RowSource& left, const RowSource& right)
{
    const BySide<const RowSource*> tables{&left, &right};
    for (KeyPair& key : spec.keys) {
        for (const Side side : bothSides) {
            const ColumnInfo column = tables[side]->columns().at(findColumn(*tables[side], key[side].column));
            key[side].column = column.name;
            if (const std::optional<Type> declared = parseType(column.declaredType);
                declared && key[side].typeIsGuessed) {
                key[side].type = *declared;
                key[side].typeIsGuessed = false;
            }
        }
    }
    return spec;
}

EngineAnswer askEngine(const Diagnosis& diagnosis, const Engine& engine, const Progress& progress)
{
    JoinSpec spec = diagnosis.written.spec;
    spec.engine = engine.id();
    const JoinRun run = spec == diagnosis.written.spec ? diagnosis.written : runJoin(spec, *diagnosis.keys, progress);
    EngineAnswer answer{&engine, run.outcome, 0, castReasons(run.plan)};
    if (run.outcome == Outcome::Ok)
        answer.wrongRows = changedRows(run, diagnosis.intended, progress).size();
    return answer;
}

} // namespace inquest
