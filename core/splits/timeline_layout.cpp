#include "core/splits/order.h"
#include "core/splits/timeline.h"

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
        values.append(values.empty() ? "" : "/").append(spellingOf(segment));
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
