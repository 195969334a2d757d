#include "core/join/row_explanation.h"

#include "core/base/words.h"
#include "core/join/engine_faults.h"
#include "core/join/key_path.h"
#include "core/join/lost_digits.h"
#include "core/join/steps.h"
#include "core/join/wording.h"

#include <fmt/format.h>

#include <cmath>

namespace inquest {
namespace {

constexpr std::size_t candidatesShown = 6;

KeyTrace::Stage stageOf(std::string step, const Value& value)
{
    if (!value.isPresent())
        return {std::move(step), std::nullopt, value.form == Value::Form::Error};
    // All the digits of a large double, since the shortest form would hide where it has moved.
    const bool isWhole =
        value.form == Value::Form::Real && std::abs(value.real) < 1e38 && std::trunc(value.real) == value.real;
    return {std::move(step), isWhole ? fmt::format("{:.0f}", value.real) : valueText(value)};
}

std::vector<KeyTrace::Stage> stagesOf(const JoinRun& run, const JoinKeys& keys, std::size_t key, Row row)
{
    const Side side = keys.sideOf(row);
    const OwnedCell cell = keys.cell(key, row);
    if (!cell || run.outcome == Outcome::Rejected)
        return {};
    const Engine& engine = findEngine(run.spec.engine);
    const KeySide& written = run.spec.keys[key][side];
    const KeyPath path(engine, written, keys.source(key, side).stepsApplied);

    std::vector<KeyTrace::Stage> stages;
    Scratch scratch;
    Value value = path.store(*cell, scratch);
    if (KeyTrace::Stage stored = stageOf("stored as " + typeName(written.type), value); stored.value != cell)
        stages.push_back(std::move(stored));
    const KeyPath::Observer note = [&](const Step& step, const Value& after) {
        stages.push_back(stageOf(stepLabel(step), after));
    };
    value = path.run(value, scratch, &note);

    const Comparison& comparison = run.plan.comparisons[key];
    if (value.isPresent() && !comparison.collated) {
        KeyTrace::Stage compared = stageOf(typeName(comparison.comparedAs),
                                           engine.key(value, side, comparison, scratch.apartFrom(value.text)));
        if (path.operand().type != comparison.comparedAs ||
            compared.value != (stages.empty() ? cell : stages.back().value))
            stages.push_back(std::move(compared));
    }
    return stages;
}

std::string causeSentence(CauseSet causes)
{
    std::string sentence;
    for (const Cause cause : causesIn(causes))
        sentence += fmt::format("{}{}: {}", sentence.empty() ? "" : " ", wordsFor(cause).title, wordsFor(cause).detail);
    return sentence;
}

RowExplanation judgePair(const SideBySide& sides, Row left, Row right)
{
    const Diagnosis& diagnosis = sides.diagnosis();
    const bool isMeant = diagnosis.intended.matching->joins(left, right);
    const CauseSet rowCauses = diagnosis.causes->of(left);
    if (diagnosis.written.outcome == Outcome::Rejected)
        return {"Why nothing is compared", diagnosis.written.plan.refusal};
    if (diagnosis.written.matching->joins(left, right)) {
        if (!isMeant)
            return {"Why these two match", causeSentence(whyJoined(diagnosis, left, right))};
        const std::uint32_t partners = diagnosis.intended.matching->partners(left);
        return {"These two match", partners > 1 ? fmt::format("They are the same key, and {} rows of {} hold it.",
                                                              grouped(partners), diagnosis.written.spec.tables.right)
                                                : "They are the same key."};
    }
    if ((rowCauses & only(Cause::NotInNull)) != 0 && !isMeant)
        return {"Why this row is dropped", causeSentence(only(Cause::NotInNull))};
    const CauseSet causes = isMeant ? whyMissed(diagnosis, left, right) : rowCauses;
    return {"Why these two do not match", causes != 0 ? causeSentence(causes) : "They are different keys."};
}

RowExplanation judgeLoneRow(const SideBySide& sides, Row row)
{
    const Diagnosis& diagnosis = sides.diagnosis();
    const CauseSet causes = diagnosis.causes->of(row);
    return {"Why this row has no match",
            causes != 0 ? causeSentence(causes)
                        : fmt::format("No key in {} is the same, or nearly so.",
                                      diagnosis.written.spec.tables[opposite(diagnosis.keys->sideOf(row))])};
}

} // namespace

RowExplanation explainLine(const SideBySide& sides, const JoinLine& line, const Progress& progress)
{
    const Diagnosis& diagnosis = sides.diagnosis();
    const JoinKeys& keys = *diagnosis.keys;
    const BySide<Row> rows{line.left, counterpartOf(sides, line)};
    const bool isPair = rows.left != noRow && rows.right != noRow;
    RowExplanation explanation =
        isPair ? judgePair(sides, rows.left, rows.right) : judgeLoneRow(sides, std::min(rows.left, rows.right));

    for (std::size_t key = 0; key < keys.width(); ++key) {
        const auto cellOf = [&](Row row) { return row == noRow ? OwnedCell() : keys.cell(key, row); };
        const BySide<MarkedCell> cells = markDifference(cellOf(rows.left), cellOf(rows.right));
        for (const Side side : bothSides) {
            if (rows[side] != noRow)
                explanation.traces.push_back({columnLabel(diagnosis.written.spec, key, side), cells[side],
                                              stagesOf(diagnosis.written, keys, key, rows[side])});
        }
        if (cells.left.text && cells.right.text && cells.left.text != cells.right.text && !explanation.numberLine &&
            diagnosis.written.outcome != Outcome::Rejected)
            explanation.numberLine =
                numberLine(*cells.left.text, *cells.right.text, diagnosis.written.plan.comparisons[key].comparedAs);
    }
    if (line.left != noRow) {
        for (const Candidate& candidate : candidatesFor(diagnosis, line.left, candidatesShown, progress))
            explanation.candidates.push_back(
                markDifference(keys.cell(candidate.key, line.left), keys.cell(candidate.key, candidate.row)).right);
    }
    return explanation;
}

} // namespace inquest
