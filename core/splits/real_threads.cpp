#include "core/splits/real_threads.h"

#include "core/base/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <random>
#include <set>
#include <thread>

namespace inquest::splits {
namespace {

constexpr std::chrono::microseconds longestLookUp{1500};
constexpr std::chrono::microseconds betweenCalls{10};

/// One query. Every access to the path is atomic, so the race is in the logic and the program is well defined.
class RealQuery {
public:
    explicit RealQuery(const Scenario& scenario) : m_scenario(scenario), m_taken(scenario.busyThreads()) {}

    RealRun run(std::mt19937& seeds, const std::stop_token& stop)
    {
        std::vector<std::jthread> threads;
        for (std::uint32_t first = 0; first < m_scenario.busyThreads(); ++first)
            threads.emplace_back([this, first, stop, seed = seeds()] { work(first, std::mt19937(seed), stop); });
        threads.clear();
        return {m_count, m_correct};
    }

private:
    void work(std::uint32_t first, std::mt19937 random, const std::stop_token& stop)
    {
        for (std::uint32_t partition = first; partition < m_scenario.rows.size() && !stop.stop_requested();
             partition = m_taken++) {
            std::this_thread::sleep_for(std::chrono::microseconds(random() % longestLookUp.count()));
            const std::uint32_t path = load(partition);
            m_count += m_scenario.rows[path];
            if (path != partition)
                m_correct = false;
        }
    }

    /// Returns the partition that was listed.
    std::uint32_t load(std::uint32_t partition)
    {
        const auto lockIf = [this](Fix fix) {
            return m_scenario.fix == fix ? std::unique_lock(m_lock) : std::unique_lock<std::mutex>();
        };
        std::atomic<std::uint32_t> copy = m_path.load();
        std::atomic<std::uint32_t>& conf = m_scenario.fix == Fix::Copy ? copy : m_path;
        const auto roundBoth = lockIf(Fix::Lock);
        {
            const auto roundWrite = lockIf(Fix::LockEachCall);
            conf = partition;
        }
        std::this_thread::sleep_for(betweenCalls);
        if (m_scenario.fix == Fix::CopyAfterWrite)
            return copy = conf.load();
        const auto roundRead = lockIf(Fix::LockEachCall);
        return conf;
    }

    const Scenario& m_scenario;
    std::mutex m_lock;
    std::atomic<std::uint32_t> m_taken;
    std::atomic<std::uint32_t> m_path = none;
    std::atomic<std::uint64_t> m_count = 0;
    std::atomic<bool> m_correct = true;
};

} // namespace

std::size_t usualRunCount(const Scenario& scenario)
{
    return std::clamp<std::size_t>(600 * scenario.busyThreads() / std::max<std::size_t>(scenario.rows.size(), 1), 5,
                                   150);
}

std::vector<RealRun> runForReal(const Scenario& scenario, std::size_t runs, const Progress& progress)
{
    scenario.check();
    std::mt19937 seeds(std::random_device{}());
    std::vector<RealRun> results;
    while (results.size() < runs) {
        results.push_back(RealQuery(scenario).run(seeds, progress.stopToken()));
        progress.report(static_cast<double>(results.size()) / static_cast<double>(runs));
    }
    return results;
}

std::string describe(std::span<const RealRun> runs)
{
    std::set<std::uint64_t> counts;
    for (const RealRun& run : runs)
        counts.insert(run.count);
    const auto wrong = static_cast<std::uint64_t>(std::ranges::count(runs, false, &RealRun::correct));
    if (wrong == 0 && !runs.empty())
        return fmt::format("{} of {} gave {}.", grouped(runs.size()), counted(runs.size(), "run"),
                           grouped(runs.front().count));
    return fmt::format("{} of {} read wrong rows; {} came up.", grouped(wrong), counted(runs.size(), "run"),
                       counted(counts.size(), "count", "different counts"));
}

} // namespace inquest::splits
