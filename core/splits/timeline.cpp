#include "core/splits/timeline.h"

#include "core/base/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace inquest::splits {

std::string Timeline::labelOf(const Lane& lane, const Bar& bar, bool brief) const
{
    const Step& step = steps[bar.step];
    if (lane.isConf)
        return brief ? shortNames[step.path] : outcome.partitions[step.path].name;
    const std::string_view call = step.action == Action::Write  ? "set "
                                  : step.action == Action::Copy ? "copy → "
                                                                : "getSplits → ";
    const std::string_view briefCall = step.action == Action::Write  ? "set "
                                       : step.action == Action::Copy ? "copy "
                                                                     : "get ";
    return fmt::format("{}{}{}", brief ? briefCall : call, step.path == none ? "nothing" : shortNames[step.path],
                       step.wrong() ? " ✕" : "");
}

std::string Timeline::describe(std::size_t index) const
{
    const Step& step = steps[index];
    const std::string& thread = lanes[step.lane].name;
    const std::string& meant = outcome.partitions[step.meant].name;
    if (step.overwrites())
        return fmt::format("{} writes {} over the path that {} has yet to read.", thread, meant,
                           lanes[step.rival].name);
    if (step.action == Action::Write)
        return fmt::format("{} writes the path of {} into {}.", thread, meant,
                           step.confLane == none ? "a JobConf of its own" : "the shared JobConf");
    if (step.path == none)
        return fmt::format("{} meant {}, which has rows, but gets no splits.", thread, meant);
    const PartitionTally& got = outcome.partitions[step.path];
    const std::string_view verb = step.action == Action::Copy ? "copies the path of" : "lists";
    const std::string rows = got.rows && step.action == Action::List ? ": " + counted(*got.rows, "row") : "";
    if (!step.wrong())
        return fmt::format("{} {} {}{}.", thread, verb, meant, rows);
    return fmt::format("{} meant {} but {} {}{}{}.", thread, meant, verb, got.name,
                       step.rival == none ? "" : ", written by " + lanes[step.rival].name, rows);
}

std::size_t Timeline::playheadAt(double x) const
{
    return std::ranges::upper_bound(steps, x, {}, &Step::x) - steps.begin();
}

std::optional<std::size_t> Timeline::nextOverwrite(std::size_t playhead) const
{
    for (std::size_t ahead = 0; ahead < steps.size(); ++ahead) {
        if (const std::size_t step = (playhead + ahead) % steps.size(); steps[step].overwrites())
            return step + 1;
    }
    return std::nullopt;
}

Outcome Timeline::outcomeAt(std::size_t playhead) const
{
    Outcome then = outcome;
    for (const Step& undone : std::span(steps).subspan(playhead)) {
        if (undone.action != Action::List)
            continue;
        then.complete = false;
        ++then.partitions[undone.meant].pending;
        if (undone.path != none)
            --then.partitions[undone.path].listed;
    }
    return then;
}

Schedule Timeline::scheduleUpTo(std::size_t playhead) const
{
    Schedule schedule(playhead);
    std::ranges::transform(std::span(steps).first(playhead), schedule.begin(), &Step::lane);
    return schedule;
}

std::vector<std::uint32_t> Timeline::stepsByLine() const
{
    std::vector<std::uint32_t> order;
    for (std::uint32_t step = 0; step < steps.size(); ++step) {
        if (steps[step].line != none)
            order.push_back(step);
    }
    std::ranges::sort(order, {}, [this](std::uint32_t step) { return steps[step].line; });
    return order;
}

std::span<const Bar> barsIn(const Lane& lane, double from, double to)
{
    const auto first = std::ranges::lower_bound(lane.bars, from, {}, &Bar::end);
    return {first, std::ranges::upper_bound(first, lane.bars.end(), to, {}, &Bar::begin)};
}

std::vector<Patch> patchesIn(const Timeline& timeline, const Lane& lane, double from, double to, double narrowest)
{
    const auto faulty = [&](const Bar& bar) {
        return timeline.steps[bar.step].overwrites() || timeline.steps[bar.step].wrong();
    };
    const auto narrow = [&](const Bar& bar) { return bar.end - bar.begin < narrowest; };
    const std::span<const Bar> bars = barsIn(lane, from, to);
    std::vector<Patch> patches;
    for (auto bar = bars.begin(); bar != bars.end();) {
        Patch patch{*bar, narrow(*bar), faulty(*bar)};
        for (++bar; patch.crowd && bar != bars.end() && narrow(*bar) && bar->begin < patch.bar.begin + narrowest;
             ++bar) {
            patch.bar.end = bar->end;
            patch.faulty = patch.faulty || faulty(*bar);
        }
        Patch* last = patches.empty() ? nullptr : &patches.back();
        if (patch.crowd && last && last->crowd && last->faulty == patch.faulty &&
            patch.bar.begin - last->bar.end < narrowest)
            last->bar.end = patch.bar.end;
        else
            patches.push_back(patch);
    }
    return patches;
}

} // namespace inquest::splits
