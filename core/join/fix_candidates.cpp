#include "core/join/fix_candidates.h"

#include "core/join/wording.h"

namespace inquest {
namespace {

std::pair<std::string, Tone> remarkOn(const JoinAnalysis& analysis, const Trial& trial)
{
    const std::uint64_t errorsAsWritten = analysis.diagnosis.errors.total();
    const bool isSound = analysis.diagnosis.written.outcome == Outcome::Ok && errorsAsWritten == 0 &&
                         trial.run.spec.kind == analysis.spec().kind;
    if (trial.run.outcome != Outcome::Ok)
        return {trial.run.outcome == Outcome::Rejected ? "refused" : "fails the query", Tone::Bad};
    if (trial.fix == analysis.recommended.fix && !isSound)
        return trial.isExact() ? std::pair("recommended", Tone::Good) : std::pair("the nearest", Tone::Unsure);
    if (trial.isExact())
        return {isSound ? "same rows" : "also exact", Tone::Neutral};
    if (trial.change.total() == 0)
        return {"no better", Tone::Bad};
    const bool helps =
        trial.errors.total() < errorsAsWritten && trial.errors.onlyFirst <= analysis.diagnosis.errors.onlyFirst;
    return helps ? std::pair("helps in part", Tone::Unsure) : std::pair("wrong rows", Tone::Bad);
}

} // namespace

FixCandidate describeTrial(const JoinAnalysis& analysis, const Trial& trial)
{
    auto [remark, tone] = remarkOn(analysis, trial);
    return {trial.fix,
            briefTrialLabel(analysis.diagnosis, trial),
            trial.run.outcome,
            trial.errors,
            trial.change,
            std::move(remark),
            tone};
}

std::vector<FixCandidate> tryUsualFixes(const JoinAnalysis& analysis, const Progress& progress)
{
    std::vector<FixCandidate> candidates{describeTrial(analysis, analysis.recommended)};
    const std::vector<Fix> fixes = usualFixes(analysis.diagnosis);
    for (std::size_t index = 0; index < fixes.size(); ++index) {
        progress.report(static_cast<double>(index) / fixes.size());
        if (fixes[index] == analysis.recommended.fix)
            continue;
        FixCandidate candidate = describeTrial(analysis, tryFix(analysis.diagnosis, fixes[index], progress.silent()));
        // The recommended steps again, only on both sides.
        if (candidate.label != candidates.front().label)
            candidates.push_back(std::move(candidate));
    }
    return candidates;
}

} // namespace inquest
