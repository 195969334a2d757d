#include "core/warehouse/source_join.h"

#include "core/join/prepared_keys.h"
#include "core/join/steps.h"
#include "core/store/join_state.h"

namespace inquest::warehouse {
namespace {

std::size_t stepsDoneBeforehand(const KeySide& side, const Engine& dialect)
{
    std::size_t count = 0;
    for (std::size_t index = 0; index < side.steps.size(); ++index) {
        const Step& step = side.steps[index];
        if (step.kind == StepKind::Encrypt || (takesText(step.kind) && !dialect.sqlStep(step, "k", {})))
            count = index + 1;
    }
    return count;
}

} // namespace

SourceJoin joinOfCase(const CaseFile& file, const JoinView& view, const SharedKey& secret, const Progress& progress)
{
    if (needsSecret(view.spec) && !secret) {
        return {.spec = withDeclaredTypes(view.spec, *file.openTable(view.spec.tables.left),
                                          *file.openTable(view.spec.tables.right)),
                .fix = view.fix.value_or(Fix())};
    }
    const JoinState state = openJoin(file, {view.spec}, secret, progress);
    const JoinAnalysis& analysis = *state.analysis;
    SourceJoin join{.spec = withCharacters(analysis.spec(), *analysis.raw),
                    .fix = view.fix.value_or(analysis.recommended.fix),
                    .fixSaysNotExists = analysis.recommended.run.spec.kind != view.spec.kind};
    // The fix's SQL is the one that the Join page shows, which strips the characters that these rows hold.
    const JoinSpec fixed = withCharacters(withFix(join.spec, join.fix), *analysis.raw);
    join.fix.resize(fixed.keys.size());
    for (std::size_t key = 0; key < fixed.keys.size(); ++key) {
        for (const Side side : bothSides) {
            const std::vector<Step>& steps = fixed.keys[key][side].steps;
            join.fix[key][side].assign(steps.begin() + std::ssize(join.spec.keys[key][side].steps), steps.end());
        }
    }
    return join;
}

bool canBePrepared(const SourceJoin& join)
{
    const Engine& dialect = findEngine(join.dialectId());
    return std::ranges::any_of(join.spec.keys, [&](const KeyPair& key) {
        return stepsDoneBeforehand(key.left, dialect) + stepsDoneBeforehand(key.right, dialect) > 0;
    });
}

JoinSpec remainingSpec(const SourceJoin& join)
{
    JoinSpec spec = join.spec;
    for (KeyPair& key : spec.keys) {
        for (const Side side : bothSides) {
            const std::size_t done = join.isPrepared ? stepsDoneBeforehand(key[side], findEngine(join.dialectId())) : 0;
            key[side].steps.erase(key[side].steps.begin(), key[side].steps.begin() + static_cast<long>(done));
            if (done > 0 && join.columns[side].empty())
                key[side].type = {};
        }
    }
    return spec;
}

} // namespace inquest::warehouse
