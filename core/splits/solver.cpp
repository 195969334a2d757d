#include "core/splits/solver.h"

#include "core/base/words.h"
#include "core/splits/outcome.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace inquest::splits {
namespace {

/// The order in which partitions are listed, when each takes the loads of lost partitions along with it.
class ListingOrder {
public:
    ListingOrder(const Listing& listing, std::uint32_t threads) : m_listing(listing)
    {
        Hands start;
        take(start, threads);
        m_found = search(std::move(start));
    }

    [[nodiscard]] bool found() const { return m_found; }
    /// For each write that somebody reads: the lost partitions whose loads read it, and last the partition itself.
    [[nodiscard]] const std::vector<std::vector<std::uint32_t>>& groups() const { return m_groups; }

private:
    struct Hands {
        std::uint32_t taken = 0;
        std::vector<std::uint32_t> lost;
        std::vector<std::uint32_t> listed;
    };

    void take(Hands& hands, std::uint32_t partitions) const
    {
        for (; partitions > 0 && hands.taken < m_listing.size(); --partitions, ++hands.taken)
            (m_listing[hands.taken] == 0 ? hands.lost : hands.listed).push_back(hands.taken);
    }

    void list(Hands& hands, std::uint32_t partition)
    {
        const auto lostEnd = hands.lost.begin() + m_listing[partition] - 1;
        m_groups.emplace_back(hands.lost.begin(), lostEnd).push_back(partition);
        hands.lost.erase(hands.lost.begin(), lostEnd);
        std::erase(hands.listed, partition);
        take(hands, m_listing[partition]);
    }

    bool search(Hands hands)
    {
        // Listing a partition once never stands in the way of another, so only the doubled ones need a choice.
        const auto listedOnce = [&](std::uint32_t partition) { return m_listing[partition] == 1; };
        for (auto single = hands.listed.begin();
             (single = std::ranges::find_if(hands.listed, listedOnce)) != hands.listed.end();)
            list(hands, *single);
        if (hands.listed.empty())
            return hands.lost.empty();
        // Partitions that are listed equally often can stand in for each other.
        std::vector<std::uint32_t> key;
        for (const std::uint32_t partition : hands.listed)
            key.push_back(m_listing[partition]);
        std::ranges::sort(key);
        key.push_back(hands.taken);
        if (!m_visited.insert(std::move(key)).second)
            return false;
        const std::size_t depth = m_groups.size();
        for (const std::uint32_t partition : hands.listed) {
            if (m_listing[partition] > hands.lost.size() + 1)
                continue;
            Hands next = hands;
            list(next, partition);
            if (search(std::move(next)))
                return true;
            m_groups.resize(depth);
        }
        return false;
    }

    const Listing& m_listing;
    std::vector<std::vector<std::uint32_t>> m_groups;
    std::set<std::vector<std::uint32_t>> m_visited;
    bool m_found = false;
};

/// Tries every way to lose one partition and list another once more, then two, and so on.
class LossSearch {
public:
    LossSearch(const Scenario& scenario, std::size_t wanted, CountExplanation& result, const Progress& progress)
        : m_scenario(scenario),
          m_wanted(wanted),
          m_result(result),
          m_progress(progress),
          m_bySize(scenario.rows.size()),
          m_listing(scenario.rows.size(), 1)
    {
        std::iota(m_bySize.begin(), m_bySize.end(), 0U);
        std::ranges::stable_sort(m_bySize, {}, [&](std::uint32_t partition) { return scenario.rows[partition]; });
    }

    /// True if it tried them all.
    bool run()
    {
        const Rows surplus = Rows{m_result.count} - m_scenario.trueCount();
        for (m_losses = 0; m_losses < m_listing.size() && !stopped(); ++m_losses)
            lose(0, m_losses, surplus);
        return !stopped();
    }

private:
    __extension__ using Rows = __int128;
    static constexpr std::uint64_t maxTries = 40'000'000;

    [[nodiscard]] bool stopped() const { return m_tries > maxTries || m_result.listings.size() >= m_wanted; }
    [[nodiscard]] Rows sizeAt(std::size_t rank) const { return m_scenario.rows[m_bySize[rank]]; }

    void lose(std::size_t from, std::uint32_t left, Rows owed)
    {
        if (left == 0) {
            repeat(0, m_losses, owed);
            return;
        }
        for (std::size_t rank = from; rank + left <= m_bySize.size() && !stopped(); ++rank) {
            m_listing[m_bySize[rank]] = 0;
            lose(rank + 1, left - 1, owed + sizeAt(rank));
            m_listing[m_bySize[rank]] = 1;
        }
    }

    void repeat(std::size_t from, std::uint32_t left, Rows owed)
    {
        if (++m_tries % (1 << 16) == 0)
            m_progress.check();
        if (left == 0) {
            if (owed == 0)
                keepIfPossible();
            return;
        }
        const Rows atLeast = owed - (left - 1) * sizeAt(m_bySize.size() - 1);
        const auto tooSmall = [&](std::uint32_t partition) { return m_scenario.rows[partition] < atLeast; };
        std::size_t rank =
            std::max<std::size_t>(from, std::ranges::partition_point(m_bySize, tooSmall) - m_bySize.begin());
        for (; rank < m_bySize.size() && sizeAt(rank) * left <= owed && !stopped(); ++rank) {
            std::uint32_t& times = m_listing[m_bySize[rank]];
            if (times == 0 || times == m_scenario.busyThreads())
                continue;
            ++times;
            repeat(rank, left - 1, owed - sizeAt(rank));
            --times;
        }
    }

    void keepIfPossible()
    {
        m_tries += 10 * m_listing.size();
        if (ListingOrder(m_listing, m_scenario.busyThreads()).found())
            m_result.listings.push_back(m_listing);
    }

    const Scenario& m_scenario;
    std::size_t m_wanted;
    CountExplanation& m_result;
    const Progress& m_progress;
    std::vector<std::uint32_t> m_bySize;
    Listing m_listing;
    std::uint32_t m_losses = 0;
    std::uint64_t m_tries = 0;
};

bool canRace(const Scenario& scenario)
{
    const Rules& rules = infoOf(scenario.fix).rules;
    return scenario.busyThreads() > 1 && !rules.privateConf && !rules.exclusive;
}

/// There are as many listings as partitions, so a count lies in a range and moves by differences between sizes.
bool arithmeticAllows(const Scenario& scenario, std::uint64_t count)
{
    const auto [smallest, largest] = std::ranges::minmax(scenario.rows);
    std::uint64_t stride = 0;
    for (const std::uint64_t rows : scenario.rows)
        stride = std::gcd(stride, rows - smallest);
    const std::uint64_t lowest = smallest * scenario.rows.size();
    return count >= lowest && count <= largest * scenario.rows.size() &&
           (stride == 0 || (count - lowest) % stride == 0);
}

} // namespace

CountExplanation explainCount(const Scenario& scenario, std::uint64_t count, std::size_t wanted,
                              const Progress& progress)
{
    scenario.check();
    CountExplanation result{.count = count, .complete = true};
    if (!canRace(scenario)) {
        if (count == scenario.trueCount())
            result.listings.emplace_back(scenario.rows.size(), 1);
    } else if (arithmeticAllows(scenario, count)) {
        result.complete = LossSearch(scenario, wanted, result, progress).run();
    }
    if (result.listings.empty() && !result.complete) {
        const std::optional<Listing> swept = sweepForCount(scenario, count, progress);
        if (swept && !swept->empty())
            result.listings.push_back(*swept);
        result.complete = swept && swept->empty();
    }
    result.impossible = result.listings.empty() && result.complete;
    return result;
}

std::optional<Schedule> scheduleFor(const Scenario& scenario, const Listing& listing)
{
    if (!canRace(scenario) && std::ranges::count(listing, 0U) > 0)
        return std::nullopt;
    const ListingOrder order(listing, scenario.busyThreads());
    if (!order.found())
        return std::nullopt;
    Loader loader(scenario);
    Schedule schedule;
    const auto advance = [&](std::uint32_t partition) {
        const auto holder = std::ranges::find(loader.threads(), partition, &Loader::Thread::partition);
        return loader.move(schedule.emplace_back(holder - loader.threads().begin())).action;
    };
    const auto finish = [&](std::uint32_t partition) {
        if (advance(partition) == Action::Copy)
            advance(partition);
    };
    for (const std::vector<std::uint32_t>& group : order.groups()) {
        std::ranges::for_each(group, advance);
        std::for_each(group.rbegin(), group.rend(), finish);
    }
    return schedule;
}

std::string describeListing(const Scenario& scenario, const Listing& listing)
{
    Outcome outcome;
    for (std::size_t partition = 0; partition < listing.size(); ++partition)
        outcome.partitions.push_back({.name = scenario.nameOf(partition), .listed = listing[partition]});
    return describeDamage(outcome);
}

std::string describe(const Scenario& scenario, const CountExplanation& explanation)
{
    const std::string count = grouped(explanation.count);
    if (explanation.impossible)
        return fmt::format("This race cannot give {}: no schedule of {} does.", count,
                           counted(scenario.busyThreads(), "thread"));
    if (explanation.listings.empty())
        return fmt::format("No small loss explains {}, and there are too many partitions to try every large one.",
                           count);
    const std::size_t others = explanation.listings.size() - 1;
    std::string text =
        explanation.count == scenario.trueCount()
            ? fmt::format("{} is the true count.", count)
            : fmt::format("{} fits if {}.", count, describeListing(scenario, explanation.listings.front()));
    if (others > 0)
        text += fmt::format(" {}{} it too.", explanation.complete ? "" : "At least ",
                            counted(others, "other way gives", "other ways give"));
    return text;
}

Verdict verdictOf(const Scenario& scenario, std::span<const CountExplanation> explanations)
{
    std::vector<std::string> fitting;
    std::vector<std::string> impossible;
    std::vector<std::string> undecided;
    std::string sentences;
    for (const CountExplanation& explanation : explanations) {
        if (explanation.count == scenario.trueCount())
            continue;
        (explanation.impossible         ? impossible
         : explanation.listings.empty() ? undecided
                                        : fitting)
            .push_back(grouped(explanation.count));
        sentences += describe(scenario, explanation) + ' ';
    }
    if (!impossible.empty())
        return {Tone::Unsure, fmt::format("This race cannot give {}", listed(impossible, "or")),
                sentences + "Check the partition sizes and the threads, or look for another cause."};
    if (!undecided.empty())
        return {Tone::Unsure, fmt::format("No simple explanation was found for {}", listed(undecided)), sentences};
    const std::string trueCount = grouped(scenario.trueCount());
    if (fitting.empty())
        return {Tone::Good, fmt::format("Only the true count, {}, was seen", trueCount),
                "A right count can still come from wrong rows when sizes cancel."};
    return {Tone::Bad, fmt::format("This race can give {} in place of {}", listed(fitting), trueCount),
            sentences + "Numbers alone suggest the cause; a log or a \"$path\" result proves it."};
}

} // namespace inquest::splits
