#include "core/join/diagnosis.h"

#include "core/join/engine_faults.h"
#include "core/join/lost_digits.h"
#include "core/join/twins.h"
#include "core/join/wording.h"

#include <algorithm>
#include <bit>

namespace inquest {
namespace {

constexpr std::size_t examplesOfEachCause = 24;
constexpr CauseSet causesInSingleCells = only(Cause::FailedCast) | only(Cause::DoesNotFitType) | only(Cause::NullKey);

void findFanOut(const Diagnosis& diagnosis, RowCauses& causes)
{
    const Matching& intended = *diagnosis.intended.matching;
    if (keepsUnmatchedOnly(diagnosis.written.spec.kind) || intended.pairs() == intended.matchedLeftRows())
        return;
    const CauseSet fanOut = only(Cause::DuplicateKeyFanout);
    for (Row row = 0; row < intended.leftRows(); ++row) {
        if (intended.partners(row) < 2)
            continue;
        causes.add(row, fanOut);
        if (diagnosis.written.spec.expectsOneMatch)
            causes.rate(fanOut, Severity::Fault);
        else if (intended.label(row) != row)
            causes.rate(fanOut, Severity::Possible);
    }
}

void findEmptiedNotIn(const Diagnosis& diagnosis, RowCauses& causes)
{
    const JoinRun& written = diagnosis.written;
    const Row firstNull = written.matching->firstNullOnTheRight();
    if (written.unknown.empty() || firstNull == noRow)
        return;
    const CauseSet cause = only(Cause::NotInNull);
    causes.add(firstNull, cause);
    causes.rate(cause, Severity::Possible);
    for (Row row = 0; row < written.unknown.size(); ++row) {
        if (written.unknown[row] && !written.matching->isMatched(row) && hasKey(written.matching->label(row))) {
            causes.add(row, cause, firstNull);
            causes.rate(cause, Severity::Fault);
        }
    }
}

using Impacts = std::array<Impact, causeCount>;

void addImpact(const Diagnosis& diagnosis, Row row, Impact& impact)
{
    ++impact.rows[diagnosis.keys->sideOf(row)];
    if (diagnosis.keys->sideOf(row) == Side::Right)
        return;
    const std::uint32_t written = diagnosis.written.rowsOf(row);
    const std::uint32_t intended = diagnosis.intended.rowsOf(row);
    const Row witness = diagnosis.causes->witness(row);
    impact.dropped += (written == 0) & (intended > 0);
    impact.added += (written > 0) & (intended == 0);
    impact.falselyJoined += diagnosis.written.matching->isMatched(row) && witness != noRow &&
                            diagnosis.written.matching->joins(row, witness);
}

Impacts measureImpacts(const Diagnosis& diagnosis, std::vector<Row>& examples)
{
    struct Range {
        Impacts impacts{};
        std::vector<Row> firstRows;
    };
    std::vector<Range> ranges(rangeCount(diagnosis.keys->size()));
    const RowCauses& causes = *diagnosis.causes;
    const auto add = [&](Row row, Impacts& impacts, std::vector<Row>& firstRows) {
        for (CauseSet rest = causes.of(row); rest != 0; rest &= rest - 1) {
            Impact& impact = impacts.at(std::countr_zero(rest));
            addImpact(diagnosis, row, impact);
            if (impact.rows[diagnosis.keys->sideOf(row)] <= examplesOfEachCause &&
                (firstRows.empty() || firstRows.back() != row))
                firstRows.push_back(row);
        }
    };
    parallelRanges(diagnosis.keys->size(), [&](std::size_t begin, std::size_t end) {
        Range& range = ranges[begin / rowsPerRange];
        if (!causes.hasAnyNear(begin))
            return;
        for (const Row row : rowsWhere(begin, end, [&](Row each) { return causes.of(each) != 0; }))
            add(row, range.impacts, range.firstRows);
    });

    Impacts total{};
    Impacts ofFirstRows{};
    for (const Range& range : ranges) {
        std::ranges::transform(total, range.impacts, total.begin(), std::plus());
        for (const Row row : range.firstRows)
            add(row, ofFirstRows, examples);
    }
    return total;
}

std::vector<Finding> collectFindings(const Diagnosis& diagnosis, const Impacts& impacts)
{
    std::vector<Finding> findings;
    for (std::size_t index = 0; index < causeCount; ++index) {
        const auto cause = static_cast<Cause>(index);
        const BySide<std::uint64_t> rows = impacts.at(index).rows;
        const Severity severity = diagnosis.causes->severity(cause);
        if (rows.left + rows.right == 0 && (cause != Cause::TypeMismatch || severity == Severity::Note))
            continue;
        const bool countsBoth = (only(cause) & causesInSingleCells) != 0 || rows.left == 0;
        findings.push_back({std::string(wordsFor(cause).id), severity, rows.left + (countsBoth ? rows.right : 0),
                            findingSummary(diagnosis, cause, impacts.at(index)),
                            findingDetail(diagnosis, cause, impacts.at(index))});
    }
    std::ranges::stable_sort(findings, [](const Finding& a, const Finding& b) {
        return std::pair(a.severity, b.rows) < std::pair(b.severity, a.rows);
    });
    return findings;
}

} // namespace

KeyRules meaningRules(const std::vector<KeyMeaning>& meanings, const Repairs& repairs)
{
    KeyRules rules;
    for (std::size_t key = 0; key < meanings.size(); ++key)
        rules.push_back({meanings[key].rule(repairs[key].left), meanings[key].rule(repairs[key].right)});
    return rules;
}

Diagnosis diagnose(const JoinSpec& spec, std::shared_ptr<const JoinKeys> joinKeys, const Progress& progress)
{
    Diagnosis diagnosis{std::move(joinKeys)};
    const JoinKeys& keys = *diagnosis.keys;
    for (std::size_t key = 0; key < keys.width(); ++key)
        diagnosis.meanings.emplace_back(spec, keys, key);
    diagnosis.written = runJoin(spec, keys, progress.part(0, 0.3));

    const Repairs none(keys.width());
    const SharedMatching same = keys.match(meaningRules(diagnosis.meanings, none), progress.part(0.3, 0.55));
    const auto causes = std::make_shared<RowCauses>(keys.size(), keys.rows(Side::Left));
    diagnosis.causes = causes;
    diagnosis.repairs = findTwins(diagnosis, *same, *causes, progress.part(0.55, 0.8));

    JoinPlan meant{.rules = meaningRules(diagnosis.meanings, diagnosis.repairs)};
    SharedMatching intended = diagnosis.repairs == none ? same : keys.match(meant.rules, progress.part(0.8, 0.95));
    diagnosis.intended = runJoin(safeFromNulls(spec, *intended), std::move(meant), intended, keys, progress);

    std::uint64_t falsePairs = 0;
    findLostDigits(diagnosis, *causes, progress);
    if (diagnosis.written.outcome == Outcome::Rejected) {
        causes->rate(only(Cause::TypeMismatch), Severity::Fault);
    } else {
        falsePairs = findFalseMatches(diagnosis, *causes, progress);
        // Where the pairs add up, none is lost, and there is nothing to look for.
        if (diagnosis.written.matching->pairs() - falsePairs < intended->pairs())
            findMissedMatches(diagnosis, *same, *causes, progress);
        findKeylessRows(diagnosis, *causes);
        findEmptiedNotIn(diagnosis, *causes);
    }
    findFanOut(diagnosis, *causes);
    diagnosis.errors = PairDifference::of(*diagnosis.written.matching, *intended, falsePairs);
    diagnosis.findings = collectFindings(diagnosis, measureImpacts(diagnosis, diagnosis.examples));
    return diagnosis;
}

std::vector<Row> rowsWithCause(const Diagnosis& diagnosis, Cause cause)
{
    std::vector<Row> rows;
    for (Row row = 0; row < diagnosis.keys->size(); ++row) {
        if (row == diagnosis.keys->rows(Side::Left) && !rows.empty() && (only(cause) & causesInSingleCells) == 0)
            break;
        if ((diagnosis.causes->of(row) & only(cause)) != 0)
            rows.push_back(row);
    }
    return rows;
}

} // namespace inquest
