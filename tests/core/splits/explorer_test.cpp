#include "core/base/problem.h"
#include "core/splits/explorer.h"
#include "core/splits/real_threads.h"
#include "core/splits/solver.h"
#include "core/splits/timeline.h"
#include "core/splits/typed_counts.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <sstream>

using namespace inquest;
using namespace inquest::splits;

namespace {

/// What stepping through every schedule, one by one, finds.
struct Enumeration {
    std::map<std::uint64_t, std::uint64_t> counts;
    std::map<std::uint64_t, std::set<Listing>> listings;
    std::uint64_t correct = 0;

    explicit Enumeration(const Scenario& scenario)
    {
        walk(scenario, Loader(scenario), Listing(scenario.rows.size()), 0, true);
    }

    void walk(const Scenario& scenario, const Loader& loader, const Listing& listing, std::uint64_t count, bool right)
    {
        if (loader.done()) {
            ++counts[count];
            listings[count].insert(listing);
            correct += right ? 1 : 0;
        }
        for (std::uint32_t thread = 0; thread < scenario.threads; ++thread) {
            if (!loader.canMove(thread))
                continue;
            Loader next = loader;
            Listing listed = listing;
            const Move move = next.move(thread);
            const bool lists = move.action == Action::List;
            listed[move.path] += lists ? 1 : 0;
            walk(scenario, next, listed, count + (lists ? scenario.rows[move.path] : 0),
                 right && move.path == move.meant);
        }
    }
};

Json countsAsJson(const Distribution& distribution)
{
    Json counts;
    for (std::size_t index = 0; index < distribution.counts.size(); ++index)
        counts[std::to_string(distribution.counts[index])] =
            std::stoull(std::string(distribution.schedules.text(index)));
    return counts;
}

Scenario randomScenario(std::uint32_t threads, std::size_t partitions, std::uint64_t largest, std::uint64_t seed)
{
    std::mt19937_64 random(seed);
    Scenario scenario{.threads = threads};
    while (scenario.rows.size() < partitions)
        scenario.rows.push_back(random() % (largest + 1));
    return scenario;
}

std::optional<std::uint64_t> countOfSchedule(const Scenario& scenario, const Schedule& schedule)
{
    return timelineOf(scenario, schedule).outcome.observedCount();
}

std::vector<Json> eagerConfigurations()
{
    std::vector<Json> eager = test::readJson(test::dataPath("splits/forced.json"))["configurations"];
    std::erase_if(eager, [](const Json& configuration) { return configuration["model"] != "eager"; });
    return eager;
}

Scenario forcedScenario(const Json& configuration)
{
    return {
        configuration["threads"], configuration["rows"], {}, configuration["conf"] == "copied" ? Fix::Copy : Fix::None};
}

} // namespace

class ExplorerTest : public QObject {
    Q_OBJECT
private slots:
    void givesTheNumbersOfTheForcedRuns()
    {
        QCOMPARE(eagerConfigurations().size(), 10U);
        for (const Json& forced : eagerConfigurations()) {
            const Exploration found = explore(forcedScenario(forced));
            QVERIFY(found.exact);
            QCOMPARE(found.distribution.total, forced["schedules"].dump());
            QCOMPARE(found.distribution.correct, forced["correct_schedules"].dump());
            QCOMPARE(found.distribution.rightCountWrongRows, forced["right_count_wrong_rows_schedules"].dump());
            QCOMPARE(countsAsJson(found.distribution).dump(), forced["counts"].dump());
        }
    }

    void replaysEveryForcedSchedule()
    {
        std::size_t replayed = 0;
        for (const Json& forced : eagerConfigurations()) {
            if (!forced.value("file", Json()).is_string())
                continue;
            std::istringstream lines(test::readBytes(test::dataPath("splits/" + forced["file"].get<std::string>())));
            std::string line;
            for (std::getline(lines, line); std::getline(lines, line); ++replayed) {
                Schedule schedule;
                for (std::size_t at = line.find('T'); at != line.npos; at = line.find('T', at + 1))
                    schedule.push_back(line[at + 1] - '0');
                QCOMPARE(countOfSchedule(forcedScenario(forced), schedule), std::stoull(line.substr(line.rfind('\t'))));
            }
        }
        QVERIFY(replayed > 1000);
    }

    void agreesWithListingEveryScheduleUnderEveryFix()
    {
        for (const FixInfo& fix : fixes()) {
            for (const auto& [threads, partitions] : {std::pair{1U, 2U}, {2U, 1U}, {2U, 5U}, {3U, 4U}, {5U, 3U}}) {
                Scenario scenario = randomScenario(threads, partitions, 9, threads);
                scenario.fix = fix.fix;
                const Enumeration all(scenario);
                const Exploration found = explore(scenario);
                Json expected;
                for (const auto& [count, schedules] : all.counts)
                    expected[std::to_string(count)] = schedules;
                QCOMPARE(countsAsJson(found.distribution).dump(), expected.dump());
                QCOMPARE(found.distribution.correct, std::to_string(all.correct));
                const Outcome example = timelineOf(scenario, counterExample(scenario)).outcome;
                QVERIFY(example.complete);
                QCOMPARE(example.misloads.size(), found.anyWrong() ? 1U : 0U);
            }
        }
    }

    void onlyTheTrueFixesHold()
    {
        std::string failing;
        for (const FixInfo& fix : fixes())
            failing += explore({4, {700, 120, 45, 8, 3}, {}, fix.fix}).anyWrong() ? std::string(fix.id) + ' ' : "";
        QCOMPARE(failing, "none lock-each-call copy-after-write ");
    }

    void explainsExactlyTheCountsThatSchedulesGive()
    {
        for (const auto& [threads, partitions] : {std::pair{2U, 6U}, {3U, 5U}, {4U, 4U}}) {
            const Scenario scenario = randomScenario(threads, partitions, 20, partitions);
            Enumeration all(scenario);
            const Exploration exploration = explore(scenario);
            for (std::uint64_t count = 0; count <= 20 * partitions + 1; ++count) {
                const CountExplanation found = explainCount(scenario, count, 1000);
                QVERIFY(found.complete);
                QVERIFY(std::set(found.listings.begin(), found.listings.end()) == all.listings[count]);
                QCOMPARE(found.impossible, !all.counts.contains(count));
                const Listing swept = sweepForCount(scenario, count, {}).value();
                QCOMPARE(swept.empty(), found.impossible);
                if (found.impossible)
                    continue;
                QVERIFY(all.listings[count].contains(swept));
                const Outcome simplest = timelineOf(scenario, simplestSchedule(exploration, count)).outcome;
                QCOMPARE(simplest.observedCount(), count);
                QCOMPARE(std::ssize(simplest.misloads), std::ranges::count(swept, 0U));
            }
        }
    }

    void namesThePartitionsBehindACount()
    {
        const Scenario scenario{4, {1510, 450, 95, 2030}, {"a", "b", "c", "d"}};
        QCOMPARE(describe(scenario, explainCount(scenario, 6020, 5)), "6,020 fits if d was read twice and c never.");
        QCOMPARE(describe(scenario, explainCount(scenario, 6025, 5)),
                 "This race cannot give 6,025: no schedule of 4 threads does.");
        Scenario year = randomScenario(4, 365, 50'000'000, 1);
        const CountExplanation found = explainCount(year, year.trueCount() - year.rows[200] + year.rows[202], 1);
        QCOMPARE(describeListing(year, found.listings.at(0)), "p202 was read twice and p200 never");
    }

    void countsPastSixtyFourBitsExactly()
    {
        // Two threads have 6 schedules for two partitions, and each further partition makes that four times as many.
        QCOMPARE(explore(randomScenario(2, 40, 50, 1)).distribution.total, "453347182355485940514816");
        QCOMPARE(explore(randomScenario(2, 70, 5, 1)).distribution.total, "522673715590561479879743397015195972796416");
    }

    void replaysTheExtremeCountsOfALargeScenario()
    {
        const Exploration found = explore(randomScenario(3, 22, 300, 2));
        QVERIFY(found.exact);
        for (const std::uint64_t count : {found.distribution.counts.front(), found.distribution.counts.back()})
            QCOMPARE(countOfSchedule(found.scenario, simplestSchedule(found, count)), count);
    }

    void twelvePartitionsAreExact()
    {
        for (const Fix fix : {Fix::None, Fix::CopyAfterWrite}) {
            for (const std::uint32_t threads : {4U, 12U}) {
                Scenario scenario = randomScenario(threads, 12, 1'000'000'000'000, 3);
                scenario.fix = fix;
                QVERIFY2(explore(scenario).exact, qPrintable(QString::number(threads)));
            }
        }
    }

    void samplesPastTheLimitAndSaysSo()
    {
        const Exploration found = explore(randomScenario(16, 200, 10'000'000, 4), {}, 7);
        QVERIFY(!found.exact);
        QVERIFY(verdictOf(found).explanation.find("sample of 20,000 schedules, drawn with seed 7") !=
                std::string::npos);
        const std::uint64_t count = found.distribution.counts[5];
        QCOMPARE(countOfSchedule(found.scenario, simplestSchedule(found, count)), count);
    }

    void barsCoverEveryCountOnce()
    {
        const Distribution all = explore(randomScenario(4, 7, 100'000, 5)).distribution;
        const std::vector<CountBar> bars = countBars(all, 0, all.counts.size() - 1, 50);
        QVERIFY(bars.size() <= 50);
        std::size_t next = 0;
        double share = 0;
        for (const CountBar& bar : bars) {
            QCOMPARE(std::exchange(next, bar.last + 1), bar.first);
            share += bar.share;
        }
        QCOMPARE(next, all.counts.size());
        QVERIFY(std::abs(share - 1) < 1e-9);
    }

    void realThreadsFlipAndThenHoldStill()
    {
        for (const FixInfo& fix : fixes()) {
            const Scenario scenario{8, {700, 120, 45, 8, 9000, 31, 2, 77}, {}, fix.fix};
            const Exploration model = explore(scenario);
            const std::vector<RealRun> runs = runForReal(scenario, model.anyWrong() ? 100 : 30);
            QCOMPARE(!std::ranges::all_of(runs, &RealRun::correct), model.anyWrong());
            for (const RealRun& run : runs)
                QVERIFY(std::ranges::binary_search(model.distribution.counts, run.count));
        }
    }

    void refusesWhatItCannotExplore()
    {
        QVERIFY(!attempt([] { return explore({0, {1, 2}}); }));
        QVERIFY(!attempt([] { return explore({2, {}}); }));
        QVERIFY(!attempt([] { return explore({2, {1, maxPartitionRows + 1}}); }));
        for (const char* text : {"1,-2", "1.5", "4,085", "99999999999999999999"})
            QVERIFY(!attempt([&] { return parseNumbers(text, "rows"); }));
        QVERIFY(parseNumbers(" 700, 0;45\n", "rows") == (std::vector<std::uint64_t>{700, 0, 45}));
    }

    void readsCountsAsThePageWritesThem()
    {
        using Numbers = std::vector<std::uint64_t>;
        QVERIFY(parseNumbers("1,510, 450 95;2,030", "rows") == (Numbers{1510, 450, 95, 2030}));
        QVERIFY(parseNumbers("700,120,450 ", "rows") == (Numbers{700, 120, 450}));
        QVERIFY(parseSeenCounts("4,440", "seen", {4, {1510, 450, 95, 2030}}) == Numbers{4440});
        QVERIFY(parseSeenCounts("790,285", "seen", {3, {700, 120, 45}}) == (Numbers{790, 285}));
    }
};

INQUEST_TEST(ExplorerTest)
#include "explorer_test.moc"
