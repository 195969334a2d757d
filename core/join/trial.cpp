#include "core/join/trial.h"

#include "core/join/steps.h"

namespace inquest {
namespace {

std::vector<Type> usualTypes(KeyMeaning::Domain domain)
{
    switch (domain) {
    case KeyMeaning::Domain::Text: return {};
    case KeyMeaning::Domain::Number:
        return {{TypeKind::String}, {TypeKind::BigInt}, {TypeKind::Decimal, 38, 0}, {TypeKind::Double}};
    default: return {{TypeKind::Date}, {TypeKind::Timestamp}, {TypeKind::String}};
    }
}

} // namespace

Trial tryFix(const Diagnosis& diagnosis, const Fix& fix, const Progress& progress, std::string_view engine)
{
    JoinSpec spec = withFix(diagnosis.written.spec, fix);
    if (!engine.empty())
        spec.engine = engine;
    JoinPlan plan = planJoin(spec, *diagnosis.keys);
    const SharedMatching matching =
        spec == diagnosis.written.spec ? diagnosis.written.matching : matchPlan(plan, *diagnosis.keys, progress);
    // Another engine runs the query as it stands; a fix must not leave a NULL to empty a NOT IN.
    if (engine.empty())
        spec = safeFromNulls(spec, *matching);

    Trial trial{fix, runJoin(spec, std::move(plan), matching, *diagnosis.keys, progress)};
    if (matching == diagnosis.written.matching) {
        trial.errors = diagnosis.errors;
        return trial;
    }
    trial.errors = pairDifference(*matching, *diagnosis.intended.matching, progress);
    trial.change =
        trial.errors.total() == 0 ? diagnosis.errors : pairDifference(*diagnosis.written.matching, *matching, progress);
    return trial;
}

Fix castingFix(const JoinSpec& spec, Type type)
{
    Fix fix(spec.keys.size());
    for (std::size_t key = 0; key < fix.size(); ++key) {
        for (const Side side : bothSides) {
            if (typeAfter(spec.keys[key][side].type, spec.keys[key][side].steps) != type)
                fix[key][side].push_back({.kind = StepKind::Cast, .type = type});
        }
    }
    return fix;
}

std::vector<Fix> usualFixes(const Diagnosis& diagnosis)
{
    const JoinSpec& spec = diagnosis.written.spec;
    std::vector<Fix> fixes;
    for (std::size_t key = 0; key < spec.keys.size(); ++key) {
        const auto add = [&](const BySide<std::vector<Step>>& steps) {
            if (!steps.left.empty() || !steps.right.empty())
                fixes.emplace_back(spec.keys.size())[key] = steps;
        };
        for (const Type type : usualTypes(diagnosis.meanings[key].domain()))
            add(castingFix(spec, type)[key]);
        if (diagnosis.meanings[key].domain() != KeyMeaning::Domain::Text)
            continue;
        const RepairSet repairs = diagnosis.repairs[key].left | diagnosis.repairs[key].right;
        const bool foldsCase = (repairs & repairSet(Repair::Upper)) != 0;
        const RepairSet reflexes = repairSet(Repair::Trim) | (foldsCase ? 0 : repairSet(Repair::Lower));
        for (const Step& step : stepsFor(repairs | (reflexes & diagnosis.meanings[key].usableRepairs())))
            add({{step}, {step}});
    }
    return fixes;
}

} // namespace inquest
