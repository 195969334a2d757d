#include "core/splits/sweep.h"

#include <boost/multiprecision/cpp_int.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

// The sweep runs from the end of a schedule to its start. A write then matters only through the number of reads that
// saw it, and which partition it wrote is settled late, on reaching the step at which that partition left the queue. So
// a state holds no set of partitions, and schedules that differ only in who did what share their states.

namespace inquest::splits {
namespace {

using BigCount = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
__extension__ using WideCount = unsigned __int128;

constexpr double maxSweepWork = 2e8;
constexpr double workPerState = 60;

/// In place of a number of schedules: the best way found to reach a partial count.
struct Witness {
    std::uint32_t lost = 0;
    std::u16string timesListed; ///< From the last partition backwards.
};

struct SweepState {
    std::uint32_t writes = 0;
    std::uint32_t reads = 0;
    std::uint32_t finished = 0;
    std::uint32_t unsettled = 0; ///< Partitions below this have no write yet.
    std::uint32_t readsSinceWrite = 0;
    std::u16string openWrites; ///< Sorted: for each later write with no partition yet, the reads that saw it.

    // NOLINTNEXTLINE(modernize-use-nullptr): clang 14 takes the 0 that it compares with for a pointer.
    auto operator<=>(const SweepState&) const = default;
};

struct SweepEdge {
    SweepState to;
    std::uint32_t ways = 1;
    std::uint32_t timesListed = none; ///< Of partition `to.unsettled`, if this edge settles it.
};

void addSettlingEdges(SweepState state, std::uint32_t ways, std::vector<SweepEdge>& edges)
{
    const std::u16string open = state.openWrites;
    --state.unsettled;
    for (std::size_t first = 0, next = 0; first < open.size(); first = next) {
        next = std::min(open.find_first_not_of(open[first], first), open.size());
        state.openWrites = std::u16string(open).erase(first, 1);
        edges.push_back({state, ways * static_cast<std::uint32_t>(next - first), open[first]});
    }
}

/// Every step that can have led to `state`; before the first step, the handing out of the first partitions.
std::vector<SweepEdge> edgesBefore(const SweepState& state, const Scenario& scenario, const Rules& rules)
{
    std::vector<SweepEdge> edges;
    if (state.writes == 0) {
        addSettlingEdges(state, 1, edges);
        return edges;
    }
    if (state.writes > state.reads) {
        SweepState before = state;
        --before.writes;
        const auto seenBy = static_cast<char16_t>(rules.privateConf ? 1 : std::exchange(before.readsSinceWrite, 0));
        before.openWrites.insert(std::ranges::lower_bound(before.openWrites, seenBy), seenBy);
        edges.push_back({before});
    }
    const auto addFinish = [&](SweepState before, std::uint32_t ways) {
        if (scenario.busyThreads() + --before.finished < scenario.rows.size())
            addSettlingEdges(std::move(before), ways, edges);
        else
            edges.push_back({std::move(before), ways});
    };
    if (rules.readsByCopying && state.finished > 0)
        addFinish(state, state.reads - state.finished + 1);
    const bool canUndoRead = rules.readsByCopying ? state.reads > state.finished : state.reads > 0;
    if (canUndoRead && !(rules.exclusive && state.writes > state.reads)) {
        SweepState before = state;
        const std::uint32_t readers = before.writes - --before.reads;
        before.readsSinceWrite += rules.privateConf ? 0 : 1;
        if (rules.readsByCopying)
            edges.push_back({before, readers});
        else
            addFinish(before, readers);
    }
    return edges;
}

template <typename Weight>
Weight along(const Weight& weight, const SweepEdge& edge)
{
    return weight * edge.ways;
}

Witness along(Witness witness, const SweepEdge& edge)
{
    if (edge.timesListed != none)
        witness.timesListed.push_back(static_cast<char16_t>(edge.timesListed));
    witness.lost += edge.timesListed == 0 ? 1 : 0;
    return witness;
}

Witness& operator+=(Witness& best, const Witness& other)
{
    return other.lost < best.lost ? best = other : best;
}

template <typename Weight>
struct Partial {
    std::uint64_t count = 0;
    Weight weight;
};

template <typename Weight>
using Partials = std::vector<Partial<Weight>>;

template <typename Weight>
void mergeAlong(Partials<Weight>& into, std::span<const Partial<Weight>> from, std::uint64_t added,
                const SweepEdge& edge, Partials<Weight>& scratch)
{
    scratch.clear();
    scratch.reserve(into.size() + from.size());
    auto kept = into.begin();
    for (const Partial<Weight>& source : from) {
        const std::uint64_t count = source.count + added;
        while (kept != into.end() && kept->count < count)
            scratch.push_back(std::move(*kept++));
        scratch.push_back({count, along(source.weight, edge)});
        if (kept != into.end() && kept->count == count)
            scratch.back().weight += (kept++)->weight;
    }
    std::move(kept, into.end(), std::back_inserter(scratch));
    into.assign(std::move_iterator(scratch.begin()), std::move_iterator(scratch.end()));
}

/// The partial counts that the reads still unsettled after `edge` can bring to `target`.
template <typename Weight>
std::span<const Partial<Weight>> withinReach(const Partials<Weight>& partials, std::uint64_t added,
                                             const SweepEdge& edge, const Scenario& scenario, std::uint64_t target)
{
    std::uint64_t reads = edge.to.reads + edge.to.readsSinceWrite;
    for (const char16_t seenBy : edge.to.openWrites)
        reads += seenBy;
    std::uint64_t least = added;
    std::uint64_t most = added;
    if (edge.to.unsettled > 0) {
        const auto [smallest, largest] = std::ranges::minmax(std::span(scenario.rows).first(edge.to.unsettled));
        least += reads * smallest;
        most += reads * largest;
    }
    const auto first = std::ranges::partition_point(partials, [&](const auto& p) { return p.count + most < target; });
    const auto last = std::ranges::partition_point(partials, [&](const auto& p) { return p.count + least <= target; });
    return {first, std::max(first, last)};
}

std::size_t stepsOf(const Scenario& scenario)
{
    return scenario.rows.size() * (infoOf(scenario.fix).rules.readsByCopying ? 3 : 2);
}

/// `cost` is the work that one weight takes, where a machine word takes 1.
template <typename Weight>
std::optional<Partials<Weight>> sweep(const Scenario& scenario, const Rules& rules, const Weight& one, double cost,
                                      std::optional<std::uint64_t> target, const Progress& progress)
{
    const auto partitions = static_cast<std::uint32_t>(scenario.rows.size());
    std::map<SweepState, Partials<Weight>> layer;
    layer[{partitions, partitions, partitions, partitions}] = {{0, one}};
    Partials<Weight> scratch;
    double work = 0;
    const std::size_t layers = stepsOf(scenario) + scenario.busyThreads();
    for (std::size_t depth = 0; depth < layers; ++depth) {
        std::map<SweepState, Partials<Weight>> earlier;
        std::size_t held = 0;
        for (; !layer.empty(); layer.erase(layer.begin())) {
            const auto& [state, partials] = *layer.begin();
            for (const SweepEdge& edge : edgesBefore(state, scenario, rules)) {
                const std::uint64_t added =
                    edge.timesListed == none ? 0 : edge.timesListed * scenario.rows[edge.to.unsettled];
                const std::span<const Partial<Weight>> from =
                    target ? withinReach(partials, added, edge, scenario, *target) : std::span(partials);
                if (from.empty())
                    continue;
                Partials<Weight>& into = earlier[edge.to];
                held -= into.size();
                mergeAlong(into, from, added, edge, scratch);
                held += into.size();
                work += workPerState + cost * static_cast<double>(into.size());
            }
            if (held > maxPartialCounts || work > maxSweepWork)
                return std::nullopt;
            progress.check();
        }
        layer = std::move(earlier);
        progress.report(static_cast<double>(depth) / static_cast<double>(layers));
    }
    return layer.empty() ? Partials<Weight>() : std::move(layer.begin()->second);
}

std::string decimal(const BigCount& number)
{
    return number.str();
}

std::string decimal(WideCount number)
{
    return fmt::format("{}", number);
}

std::string decimal(std::uint64_t number)
{
    return fmt::format_int(number).str();
}

template <typename Weight>
double shareOf(const Weight& part, const Weight& whole)
{
    if constexpr (std::is_same_v<Weight, BigCount>) {
        const std::size_t bits = msb(whole);
        const std::size_t excess = bits > 900 ? bits - 900 : 0;
        return static_cast<double>(part >> excess) / static_cast<double>(whole >> excess);
    } else {
        return static_cast<double>(part) / static_cast<double>(whole);
    }
}

template <typename Weight>
std::optional<Distribution> distributionWith(const Scenario& scenario, double cost, const Progress& progress)
{
    const Rules& rules = infoOf(scenario.fix).rules;
    const auto all = sweep<Weight>(scenario, rules, 1, cost, {}, progress);
    if (!all)
        return std::nullopt;
    Weight total = 0;
    Weight rightCount = 0;
    const std::uint64_t trueCount = scenario.trueCount();
    for (const Partial<Weight>& partial : *all) {
        total += partial.weight;
        if (partial.count == trueCount)
            rightCount = partial.weight;
    }
    // On a shared JobConf the correct schedules are those that a lock round both calls would allow.
    Weight correct = rightCount;
    if (!rules.privateConf && !rules.exclusive) {
        const Rules locked{.exclusive = true, .readsByCopying = rules.readsByCopying};
        const auto undisturbed = sweep<Weight>(scenario, locked, 1, cost, {}, progress.silent());
        if (!undisturbed)
            return std::nullopt;
        correct = undisturbed->front().weight;
    }

    Distribution result{
        .total = decimal(total), .correct = decimal(correct), .rightCountWrongRows = decimal(rightCount - correct)};
    result.counts.reserve(all->size());
    result.shares.reserve(all->size());
    for (const Partial<Weight>& partial : *all) {
        result.counts.push_back(partial.count);
        result.schedules.appendText(decimal(partial.weight));
        result.shares.push_back(shareOf(partial.weight, total));
    }
    return result;
}

} // namespace

std::optional<Distribution> sweepCounts(const Scenario& scenario, const Progress& progress)
{
    // At each step at most every thread can move, and at each thread's last step one fewer than at the one before.
    double bits = static_cast<double>(stepsOf(scenario) - scenario.busyThreads()) * std::log2(scenario.busyThreads());
    for (std::uint32_t left = scenario.busyThreads(); left > 1; --left)
        bits += std::log2(left);
    if (bits < 64)
        return distributionWith<std::uint64_t>(scenario, 1, progress);
    if (bits < 128)
        return distributionWith<WideCount>(scenario, 1.5, progress);
    return distributionWith<BigCount>(scenario, 8 + bits / 1024, progress);
}

std::optional<Listing> sweepForCount(const Scenario& scenario, std::uint64_t count, const Progress& progress)
{
    // Reading by a copy gives the same listings through more states.
    Scenario plain = scenario;
    plain.fix = infoOf(scenario.fix).rules.readsByCopying ? Fix::None : scenario.fix;
    const double cost = 1 + static_cast<double>(plain.rows.size()) / 64;
    const auto found = sweep(plain, infoOf(plain.fix).rules, Witness(), cost, count, progress);
    if (!found)
        return std::nullopt;
    if (found->empty())
        return Listing();
    const std::u16string& times = found->front().weight.timesListed;
    return Listing(times.rbegin(), times.rend());
}

} // namespace inquest::splits
