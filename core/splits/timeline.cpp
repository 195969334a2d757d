#include "core/splits/timeline.h"

#include "core/base/words.h"
#include "core/splits/order.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace inquest::splits {
namespace {

constexpr double widthOfLine = 0.2;

/// "eu/07" for `region=eu/day=07`.
std::string withoutKeys(std::string_view name)
{
    std::string values;
    for (const std::string_view segment : segmentsOf(name))
        values.append(values.empty() ? "" : "/").append(segment.substr(segment.find('=') + 1));
    return values;
}

std::vector<std::string> shortNamesOf(const std::vector<PartitionTally>& partitions)
{
    std::vector<std::string> names(partitions.size());
    std::ranges::transform(partitions, names.begin(), withoutKeys, &PartitionTally::name);
    std::string_view common = names.empty() ? std::string_view() : names.front();
    for (const std::string_view name : names)
        common = common.substr(0, std::ranges::mismatch(common, name.substr(0, name.size() - 1)).in1 - common.begin());
    std::size_t cut = common.find_last_of("/-_ ") + 1;
    // A day reads better with its month.
    if (cut > 3 && common[cut - 1] == '-' && common[cut - 4] == '-')
        cut -= 3;
    for (std::string& name : names)
        name.erase(0, cut);
    return names;
}

std::vector<std::uint32_t> coloursOf(const std::vector<PartitionTally>& partitions)
{
    std::vector<std::uint32_t> byName(partitions.size());
    std::iota(byName.begin(), byName.end(), 0U);
    std::ranges::sort(byName, std::greater(),
                      [&](std::uint32_t index) { return std::string_view(partitions[index].name); });
    std::vector<std::uint32_t> colours(partitions.size());
    for (std::uint32_t rank = 0; rank < byName.size(); ++rank)
        colours[byName[rank]] = rank;
    return colours;
}

/// Fills in the JobConfs' lanes, and who got in whose way.
void followConfs(Timeline& timeline, const std::vector<bool>& neverRead)
{
    std::vector<std::uint32_t> unreadWrite(timeline.lanes.size(), none);
    for (std::uint32_t index = 0; index < timeline.steps.size(); ++index) {
        Step& step = timeline.steps[index];
        if (step.confLane == none)
            continue;
        std::vector<Bar>& held = timeline.lanes[step.confLane].bars;
        const std::uint32_t last = held.empty() ? none : held.back().step;
        const std::uint32_t writer = held.empty() ? none : timeline.steps[last].lane;
        if (step.action != Action::Write) {
            step.rival = step.wrong() && writer != step.lane ? writer : none;
            unreadWrite[step.lane] = none;
            continue;
        }
        if (!held.empty()) {
            held.back().end = step.x;
            step.rival = unreadWrite[writer] == last ? writer : none;
        }
        unreadWrite[step.lane] = index < neverRead.size() && neverRead[index] ? none : index;
        held.push_back({step.x, timeline.width, index});
    }
    timeline.shortNames = shortNamesOf(timeline.outcome.partitions);
    timeline.colours = coloursOf(timeline.outcome.partitions);
}

/// So that hive-hive-2 stands above hive-hive-10.
bool namedEarlier(const std::string& a, const std::string& b)
{
    const auto key = [](std::string_view name) {
        const std::size_t digits = name.find_last_not_of("0123456789") + 1;
        return std::tuple(name.substr(0, digits), name.size(), name);
    };
    return key(a) < key(b);
}

class RecordedLayout {
public:
    RecordedLayout(const Analysis& analysis, std::size_t query)
        : m_recording(analysis.recording),
          m_loads(m_recording.queries[query].loads),
          m_facts(analysis.facts[query]),
          m_order(inferOrder(m_recording.queries[query], m_facts)),
          m_timeline{.outcome = analysis.outcomes[query], .inferred = true, .fitsEvidence = m_order.fitsEvidence}
    {
    }

    Timeline layOut()
    {
        addThreadLanes();
        rankTicks();
        for (const std::vector<Access>& accesses : m_order.confs)
            placeAccesses(accesses);
        std::ranges::stable_sort(m_placed, {}, &Placed::afterRank);
        spaceOut();
        std::vector<bool> neverRead;
        for (const Placed& placed : m_placed) {
            addStep(placed);
            neverRead.push_back(!m_loads[placed.access.load].finished());
        }
        followConfs(m_timeline, neverRead);
        return std::move(m_timeline);
    }

private:
    struct Placed {
        Access access;
        std::uint32_t confLane = none;
        std::size_t afterRank = 0;
        double x = 0;
    };

    [[nodiscard]] const Call& callOf(const Access& access) const
    {
        return access.isRead ? m_loads[access.load].read : m_loads[access.load].write;
    }

    [[nodiscard]] std::size_t rankOf(const Moment& moment) const
    {
        return std::ranges::lower_bound(m_moments, moment.tick, {}, &Moment::tick) - m_moments.begin();
    }

    void addThreadLanes()
    {
        for (const Load& load : m_loads)
            m_laneOfThread[load.thread] = 0;
        std::vector<std::uint32_t> threads;
        for (const auto& entry : m_laneOfThread)
            threads.push_back(entry.first);
        std::ranges::sort(threads, namedEarlier, [&](std::uint32_t thread) { return m_recording.threads[thread]; });
        for (const std::uint32_t thread : threads) {
            m_laneOfThread[thread] = static_cast<std::uint32_t>(m_timeline.lanes.size());
            m_timeline.lanes.push_back({m_recording.threads[thread]});
        }
    }

    void rankTicks()
    {
        for (const Load& load : m_loads) {
            m_moments.insert(m_moments.end(), {load.write.begin, load.write.end});
            if (load.finished())
                m_moments.insert(m_moments.end(), {load.read.begin, load.read.end});
        }
        std::ranges::stable_sort(m_moments, {}, &Moment::tick);
        const auto sameTick = [](const Moment& a, const Moment& b) { return a.tick == b.tick; };
        m_moments.erase(std::unique(m_moments.begin(), m_moments.end(), sameTick), m_moments.end());
    }

    /// Each access goes as late as its call and those after it allow, which is near the line that tells of it.
    void placeAccesses(const std::vector<Access>& accesses)
    {
        const bool shared = std::ranges::count(accesses, false, &Access::isRead) > 1;
        const std::uint32_t confLane = shared ? static_cast<std::uint32_t>(m_timeline.lanes.size()) : none;
        if (shared) {
            const std::size_t number = m_timeline.lanes.size() - m_laneOfThread.size() + 1;
            m_timeline.lanes.push_back(
                {number == 1 ? "shared JobConf" : fmt::format("shared JobConf {}", number), true});
        }
        const std::size_t first = m_placed.size();
        m_placed.resize(first + accesses.size());
        std::size_t latest = m_moments.size() - 1;
        for (std::size_t index = accesses.size(); index-- > 0;) {
            if (const Call& call = callOf(accesses[index]); call.line != none)
                latest = std::min(latest, std::max<std::size_t>(rankOf(call.end), 1) - 1);
            m_placed[first + index] = {accesses[index], confLane, latest};
        }
        for (std::size_t index = 0, earliest = 0; index < accesses.size(); ++index) {
            earliest = std::max(earliest, rankOf(callOf(accesses[index]).begin));
            m_placed[first + index].afterRank = std::max(m_placed[first + index].afterRank, earliest);
        }
    }

    void spaceOut()
    {
        double x = 0;
        auto placed = m_placed.begin();
        for (std::size_t rank = 0; rank < m_moments.size(); ++rank) {
            m_xOfRank.push_back(x);
            if (m_moments[rank].micros != noTime && m_moments.front().micros != noTime)
                m_timeline.clock.push_back({x, m_moments[rank].micros - m_moments.front().micros});
            const double before = x;
            for (; placed != m_placed.end() && placed->afterRank == rank; ++placed, ++x)
                placed->x = x + 0.5;
            x = std::max(x, before + widthOfLine);
        }
        m_timeline.width = x;
    }

    void addStep(const Placed& placed)
    {
        const Call& call = callOf(placed.access);
        const LoadFacts& facts = m_facts[placed.access.load];
        const std::uint32_t lane = m_laneOfThread[m_loads[placed.access.load].thread];
        std::vector<Bar>& bars = m_timeline.lanes[lane].bars;
        if (!bars.empty())
            bars.back().end = std::min(bars.back().end, placed.x - 0.5);
        bars.push_back({std::max(m_xOfRank[rankOf(call.begin)], bars.empty() ? 0 : bars.back().end),
                        std::max(m_xOfRank[rankOf(call.end)], placed.x + 0.5),
                        static_cast<std::uint32_t>(m_timeline.steps.size())});
        const bool isRead = placed.access.isRead;
        m_timeline.steps.push_back({placed.x, isRead ? Action::List : Action::Write, lane, placed.confLane, facts.meant,
                                    isRead ? facts.listed : facts.meant, none, call.line});
    }

    const Recording& m_recording;
    const std::vector<Load>& m_loads;
    const std::vector<LoadFacts>& m_facts;
    InferredOrder m_order;
    Timeline m_timeline;
    std::map<std::uint32_t, std::uint32_t> m_laneOfThread;
    std::vector<Moment> m_moments;
    std::vector<double> m_xOfRank;
    std::vector<Placed> m_placed;
};

} // namespace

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

Timeline timelineOf(const Analysis& analysis, std::size_t query)
{
    return RecordedLayout(analysis, query).layOut();
}

Timeline timelineOf(const Scenario& scenario, const Schedule& schedule)
{
    const Rules& rules = infoOf(scenario.fix).rules;
    Timeline timeline{.width = static_cast<double>(scenario.rows.size() * (rules.readsByCopying ? 3 : 2))};
    for (std::uint32_t thread = 0; thread < scenario.busyThreads(); ++thread)
        timeline.lanes.push_back({threadName(thread)});
    const std::uint32_t confLane = rules.privateConf ? none : scenario.busyThreads();
    if (confLane != none)
        timeline.lanes.push_back({"shared JobConf", true});
    Outcome& outcome = timeline.outcome;
    for (std::size_t partition = 0; partition < scenario.rows.size(); ++partition)
        outcome.partitions.push_back(
            {scenario.nameOf(partition), scenario.rows[partition], 1, 0, 1, scenario.rows[partition] == 0});

    std::vector<std::uint32_t> loaderOf(scenario.rows.size());
    for (const Move& move : play(scenario, schedule)) {
        const auto step = static_cast<std::uint32_t>(timeline.steps.size());
        const bool ownCopy = rules.readsByCopying && move.action == Action::List;
        timeline.lanes[move.thread].bars.push_back({step + 0.0, step + 1.0, step});
        timeline.steps.push_back(
            {step + 0.5, move.action, move.thread, ownCopy ? none : confLane, move.meant, move.path});
        loaderOf[move.meant] = move.thread;
        if (move.action != Action::List)
            continue;
        outcome.partitions[move.meant].pending = 0;
        ++outcome.partitions[move.path].listed;
        if (move.path != move.meant)
            outcome.misloads.push_back(
                {move.meant, move.path, threadName(move.thread), threadName(loaderOf[move.path])});
    }
    outcome.complete = static_cast<double>(timeline.steps.size()) == timeline.width;
    followConfs(timeline, {});
    return timeline;
}

} // namespace inquest::splits
