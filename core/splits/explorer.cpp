#include "core/splits/explorer.h"

#include "core/base/words.h"
#include "core/splits/solver.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>

namespace inquest::splits {
namespace {

/// Draws schedules in which each step picks evenly among the threads that can move.
class Sampler {
public:
    Sampler(const Scenario& scenario, std::uint64_t seed) : m_scenario(scenario), m_random(seed) {}

    [[nodiscard]] std::size_t sampleSize() const
    {
        return std::clamp<std::size_t>(4'000'000 / m_scenario.rows.size(), 1'000, 100'000);
    }

    void draw()
    {
        Loader loader(m_scenario);
        const bool exclusive = infoOf(m_scenario.fix).rules.exclusive;
        std::vector<std::uint32_t> busy(m_scenario.busyThreads());
        std::iota(busy.begin(), busy.end(), 0U);
        schedule.clear();
        count = 0;
        correct = true;
        for (std::size_t pick = 0; !loader.done();) {
            if (!exclusive || pick >= busy.size() || loader.threads()[busy[pick]].next == Action::Write)
                pick = m_random() % busy.size();
            const Move move = loader.move(schedule.emplace_back(busy[pick]));
            if (move.action != Action::List)
                continue;
            count += m_scenario.rows[move.path];
            correct = correct && move.path == move.meant;
            if (loader.threads()[move.thread].partition == none)
                busy.erase(busy.begin() + static_cast<std::ptrdiff_t>(pick));
        }
    }

    Schedule schedule;
    std::uint64_t count = 0;
    bool correct = true;

private:
    const Scenario& m_scenario;
    std::mt19937_64 m_random;
};

Distribution sampleCounts(const Scenario& scenario, std::uint64_t seed, const Progress& progress)
{
    Sampler sampler(scenario, seed);
    const auto size = static_cast<double>(sampler.sampleSize());
    std::map<std::uint64_t, std::uint64_t> byCount;
    std::uint64_t correct = 0;
    for (std::size_t drawn = 0; drawn < sampler.sampleSize(); ++drawn) {
        if (drawn % 128 == 0)
            progress.report(static_cast<double>(drawn) / size);
        sampler.draw();
        ++byCount[sampler.count];
        correct += sampler.correct ? 1 : 0;
    }
    const auto rightCount = byCount.find(scenario.trueCount());
    Distribution result{.total = std::to_string(sampler.sampleSize()),
                        .correct = std::to_string(correct),
                        .rightCountWrongRows =
                            std::to_string(rightCount == byCount.end() ? 0 : rightCount->second - correct)};
    for (const auto& [count, schedules] : byCount) {
        result.counts.push_back(count);
        result.schedules.appendText(std::to_string(schedules));
        result.shares.push_back(static_cast<double>(schedules) / size);
    }
    return result;
}

std::string describeWrongSchedules(const Exploration& exploration)
{
    const Distribution& all = exploration.distribution;
    std::string text = fmt::format("{} of {} schedules list every partition once", readableSchedules(all.correct),
                                   readableSchedules(all.total));
    if (all.rightCountWrongRows != "0")
        text += fmt::format(", and {} more give the right count from wrong rows",
                            readableSchedules(all.rightCountWrongRows));
    return text + ". A share of schedules is not a probability.";
}

} // namespace

Exploration explore(const Scenario& scenario, const Progress& progress, std::uint64_t seed)
{
    scenario.check();
    if (std::optional<Distribution> exact = sweepCounts(scenario, progress.part(0, 0.7)))
        return {scenario, true, seed, std::move(*exact)};
    return {scenario, false, seed, sampleCounts(scenario, seed, progress.part(0.7, 1))};
}

std::string readableSchedules(std::string_view decimal)
{
    if (decimal.size() <= 15)
        return grouped(std::stoull(std::string(decimal)));
    return fmt::format("about {}.{}e{}", decimal[0], decimal.substr(1, 2), decimal.size() - 1);
}

Verdict verdictOf(const Exploration& exploration)
{
    const Distribution& all = exploration.distribution;
    const FixInfo& fix = infoOf(exploration.scenario.fix);
    const std::string trueCount = grouped(exploration.scenario.trueCount());
    const std::string sampled =
        exploration.exact ? std::string()
                          : fmt::format("Too large to compute exactly: this is a sample of {} schedules, drawn with "
                                        "seed {}. ",
                                        readableSchedules(all.total), exploration.seed);
    if (!exploration.anyWrong()) {
        const std::string schedules = all.total == "1"
                                          ? std::string("The only schedule gives")
                                          : fmt::format("All {}{} schedules give", readableSchedules(all.total),
                                                        exploration.exact ? "" : " sampled");
        return {exploration.exact ? Tone::Good : Tone::Unsure,
                fmt::format("{} {}, with every partition read once", schedules, trueCount),
                sampled + std::string(fix.fix == Fix::None ? "A race needs two threads and two partitions."
                                                           : fix.explanation)};
    }
    const std::string subject = fix.fix == Fix::None ? "This race" : fmt::format("{} still fails: it", fix.title);
    const std::string truth = fix.fix == Fix::None ? "; the true one is " + trueCount : "";
    const std::string headline =
        all.counts.size() == 1
            ? fmt::format("{} gives {} every time, but can read the wrong rows", subject, grouped(all.counts.front()))
            : fmt::format("{} can give {}{} different counts, from {} to {}{}", subject,
                          exploration.exact ? "" : "at least ", grouped(all.counts.size()), grouped(all.counts.front()),
                          grouped(all.counts.back()), truth);
    return {Tone::Bad, headline, fmt::format("{}{} {}", sampled, fix.explanation, describeWrongSchedules(exploration))};
}

Schedule simplestSchedule(const Exploration& exploration, std::uint64_t count, const Progress& progress)
{
    const Scenario& scenario = exploration.scenario;
    const CountExplanation explanation = explainCount(scenario, count, 1, progress);
    if (!explanation.listings.empty())
        return *scheduleFor(scenario, explanation.listings.front());
    if (explanation.impossible)
        return {};
    Sampler sampler(scenario, exploration.seed);
    for (std::size_t drawn = 0; drawn < sampler.sampleSize(); ++drawn) {
        progress.check();
        sampler.draw();
        if (sampler.count == count)
            return sampler.schedule;
    }
    return {};
}

Schedule counterExample(const Scenario& scenario)
{
    Scenario shared = scenario;
    shared.fix = Fix::None;
    Listing listing(scenario.rows.size(), 1);
    if (shared.busyThreads() > 1) {
        // A partition of another size, where there is one, makes the fault show in the count.
        const auto other =
            std::ranges::find_if(scenario.rows, [&](std::uint64_t rows) { return rows != scenario.rows[0]; });
        listing[0] = 0;
        listing[other == scenario.rows.end() ? 1 : other - scenario.rows.begin()] = 2;
    }
    return adaptSchedule(shared, *scheduleFor(shared, listing), scenario.fix);
}

std::vector<CountBar> countBars(const Distribution& distribution, std::size_t first, std::size_t last,
                                std::size_t maxBars)
{
    const std::uint64_t lowest = distribution.counts[first];
    const std::uint64_t range = last - first < maxBars ? 1 : (distribution.counts[last] - lowest) / maxBars + 1;
    std::vector<CountBar> bars;
    for (std::size_t at = first; at <= last;) {
        const std::uint64_t start = distribution.counts[at] - (distribution.counts[at] - lowest) % range;
        CountBar& bar = bars.emplace_back(CountBar{at, at, at});
        for (; at <= last && distribution.counts[at] - start < range; ++at) {
            bar.last = at;
            bar.share += distribution.shares[at];
            if (distribution.shares[at] > distribution.shares[bar.commonest])
                bar.commonest = at;
        }
    }
    return bars;
}

} // namespace inquest::splits
