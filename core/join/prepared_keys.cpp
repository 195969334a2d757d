#include "core/join/prepared_keys.h"

#include "core/base/parallel.h"
#include "core/base/problem.h"
#include "core/cipher/column_cipher.h"
#include "core/join/key_path.h"
#include "core/join/steps.h"

namespace inquest {
namespace {

Column runOnColumn(const Column& cells, KeySide side, const Engine& engine, const Progress& progress)
{
    if (typeAfter(side.type, side.steps) != Type())
        side.steps.push_back({.kind = StepKind::Cast});
    const KeyPath path(engine, side);
    if (const std::string refusal = path.refusal(); !refusal.empty())
        fail(refusal);

    std::vector<Column> ranges(rangeCount(cells.size()));
    parallelRanges(cells.size(), [&](std::size_t begin, std::size_t end) {
        progress.check();
        Scratch scratch;
        Column range;
        for (std::size_t row = begin; row < end; ++row) {
            const Value value = cells.isNull(row) ? Value() : path.run(path.store(cells.text(row), scratch), scratch);
            range.append(value.isPresent() ? Cell(value.text) : Cell());
        }
        ranges[begin / rowsPerRange] = std::move(range);
    });
    Column whole;
    for (Column& range : ranges)
        whole.appendAll(std::exchange(range, {}));
    return whole;
}

} // namespace

std::size_t stepsToPrepare(const std::vector<Step>& steps)
{
    std::size_t count = 0;
    bool converted = false;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const Step& step = steps[index];
        converted = converted || (isCast(step.kind) && step.type != Type());
        if (step.kind == StepKind::Encrypt || (takesText(step.kind) && !converted))
            count = index + 1;
    }
    return count;
}

Column applySteps(const Column& cells, const KeySide& side, const Engine& engine, const SecretKey* secret,
                  const Progress& progress)
{
    std::optional<Column> latest;
    KeySide pending{.type = side.type};
    const auto runPending = [&] {
        if (!pending.steps.empty() || pending.type != Type())
            latest = runOnColumn(latest ? *latest : cells, std::exchange(pending, {}), engine, progress);
    };
    for (const Step& step : side.steps) {
        if (step.kind != StepKind::Encrypt) {
            pending.steps.push_back(step);
            continue;
        }
        runPending();
        latest = encryptColumn(latest ? *latest : cells, step.recipe, secret, progress).values;
    }
    runPending();
    if (!latest)
        return cells;
    return std::move(*latest);
}

std::shared_ptr<const JoinKeys> prepareKeys(const std::shared_ptr<const JoinKeys>& raw, const JoinSpec& spec,
                                            const SecretKey* secret, const Progress& progress)
{
    std::vector<BySide<JoinKeys::Source>> sources(raw->width());
    bool anyPrepared = false;
    for (std::size_t key = 0; key < raw->width(); ++key) {
        for (const Side side : bothSides) {
            KeySide leading = spec.keys[key][side];
            leading.steps.resize(stepsToPrepare(leading.steps));
            sources[key][side] = raw->source(key, side);
            if (leading.steps.empty())
                continue;
            const Column cells =
                applySteps(raw->column(key, side).cells(), leading, findEngine(spec.engine), secret, progress);
            sources[key][side] = {std::make_shared<KeyColumn>(cells, progress), leading.steps.size()};
            anyPrepared = true;
        }
    }
    return anyPrepared ? std::make_shared<const JoinKeys>(std::move(sources)) : raw;
}

bool needsSecret(const JoinSpec& spec)
{
    const auto isKeyed = [](const Step& step) { return step.kind == StepKind::Encrypt && step.recipe.needsKey(); };
    return std::ranges::any_of(spec.keys, [&](const KeyPair& key) {
        return std::ranges::any_of(key.left.steps, isKeyed) || std::ranges::any_of(key.right.steps, isKeyed);
    });
}

} // namespace inquest
