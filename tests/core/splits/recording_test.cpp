#include "core/base/problem.h"
#include "core/splits/timeline.h"
#include "tests/core/splits/recordings.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <sstream>

using namespace inquest;
using namespace inquest::splits;

namespace {

/// Whether stepping through the timeline on its JobConfs gives the paths that were returned, inside the observed bars.
bool replaysTruly(const Timeline& timeline)
{
    std::map<std::uint32_t, std::uint32_t> held;
    for (const Step& step : timeline.steps) {
        std::uint32_t& conf = held[step.confLane == none ? step.lane : step.confLane];
        if (step.action == Action::Write)
            conf = step.path;
        else if (conf != step.path)
            return false;
    }
    for (const Lane& lane : timeline.lanes) {
        double end = 0;
        for (const Bar& bar : lane.bars) {
            const double x = timeline.steps[bar.step].x;
            if (bar.begin < std::exchange(end, bar.end) || x < bar.begin || x > bar.end)
                return false;
        }
    }
    return timeline.fitsEvidence && timeline.nextOverwrite(0).has_value() == !timeline.outcome.misloads.empty();
}

std::string logLine(const std::string& thread, const std::string& message)
{
    return fmt::format("2024-11-02 09:15:00,123 DEBUG [{}] a.b.Loader - {}\n", thread, message);
}

/// Two threads of which the first gets the second's path.
std::string lostAndDoubledLog(const std::string& lost, const std::string& doubled,
                              const std::string& root = "hdfs://nn/t/", const std::string& qualifier = "")
{
    const std::string splits =
        fmt::format("query=q getSplits returned 2 splits [{0}/f:0+10, {0}/f:10+5]", qualifier + root + doubled);
    return logLine("a", "query=q loading partition " + lost) + logLine("b", "query=q loading partition " + doubled) +
           logLine("a", "query=q setInputPaths " + root + lost + " conf=1") + logLine("a", splits) +
           logLine("b", "query=q setInputPaths " + root + doubled + " conf=1") + logLine("b", splits);
}

/// Runs of the model as Trino would log them: two queries at a time, each line written some time after its call.
class SimulatedLog {
public:
    SimulatedLog(const Scenario& scenario, std::uint64_t seed) : m_scenario(scenario), m_random(seed)
    {
        while (expected.size() < 30) {
            std::array runs = {start(), start()};
            while (!runs[0].over() || !runs[1].over())
                advance(runs[m_random() % 2]);
            for (const Run& run : runs)
                expected[run.id] = test::summaryOf(timelineOf(scenario, run.schedule).outcome);
        }
    }

    std::string text;
    std::map<std::string, std::string> expected;

private:
    struct Run {
        std::string id;
        Loader loader;
        Schedule schedule;
        std::map<std::uint32_t, std::vector<std::string>> unwritten;

        [[nodiscard]] bool over() const { return loader.done() && unwritten.empty(); }
    };

    Run start()
    {
        Run run{fmt::format("q{}", m_queries++), Loader(m_scenario)};
        for (std::uint32_t thread = 0; thread < m_scenario.busyThreads(); ++thread)
            run.unwritten[thread] = {"loading partition " + m_scenario.names[thread]};
        return run;
    }

    void advance(Run& run)
    {
        const std::uint32_t thread = m_random() % m_scenario.busyThreads();
        if (const auto lines = run.unwritten.extract(thread)) {
            for (const std::string& message : lines.mapped())
                text += fmt::format("2024-11-02T09:15:00.{:03}+0800\tDEBUG\thive-{}-{}\ta.b.Loader\tquery={} {}\r\n",
                                    m_random() % 1000, run.id, thread, run.id, message);
            text += m_random() % 5 ? "" : "java.io.IOException: query=x [failed]\r\n\tat a.b.C.run(C.java:12)\r\n";
        } else if (run.loader.canMove(thread)) {
            const Move move = run.loader.move(run.schedule.emplace_back(thread));
            const std::string path = "s3a://lake/t/" + m_scenario.names[move.path];
            run.unwritten[thread] = {
                move.action == Action::Write ? fmt::format("setInputPaths {} conf={}", path, run.id)
                : m_scenario.rows[move.path] ? fmt::format("getSplits returned 2 splits [{0}/f:0+9, {0}/g:0+9]", path)
                                             : "getSplits returned 0 splits []"};
            if (const std::uint32_t next = run.loader.threads()[thread].partition;
                move.action == Action::List && next != none)
                run.unwritten[thread].push_back("loading partition " + m_scenario.names[next]);
        }
    }

    const Scenario& m_scenario;
    std::mt19937_64 m_random;
    int m_queries = 0;
};

std::string traceOf(const Recording& recording)
{
    std::ostringstream trace;
    writeTrace(recording, trace);
    return trace.str();
}

std::string whyRefused(const std::string& text, const std::string& patterns = {})
{
    const auto result = attempt([&] { return test::analyzeText(text, {}, patterns); });
    return result ? "accepted" : result.error().sentence();
}

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT
private slots:
    void judgesEveryRecordedQuery_data()
    {
        QTest::addColumn<int>("log");
        QTest::addColumn<QString>("form");
        for (int log = 0; log < 4; ++log) {
            for (const char* form : {"log", "trace", "exported"})
                QTest::addRow("%d %s", log, form) << log << QString::fromLatin1(form);
        }
    }

    void judgesEveryRecordedQuery()
    {
        QFETCH(int, log);
        QFETCH(QString, form);
        const Json expected = test::readJson(test::dataPath("splits/expected.json"))["logs"][log];
        std::string text = test::readBytes(
            test::dataPath("splits/" + expected[form == u"trace" ? "trace" : "log"].get<std::string>()));
        if (form == u"exported")
            text = traceOf(test::analyzeText(text).recording);
        const Analysis analysis = test::analyzeText(text, test::recordedSizes(expected["table"]));
        const Analysis unsized = test::analyzeText(text);
        QCOMPARE(analysis.outcomes.size(), expected["queries"].size());
        for (const Json& query : expected["queries"]) {
            const std::size_t index =
                std::ranges::find(analysis.outcomes, query["query"].get<std::string>(), &Outcome::query) -
                analysis.outcomes.begin();
            const Outcome& outcome = analysis.outcomes.at(index);
            const std::string wanted = test::summaryOfExpected(query);
            QCOMPARE(test::summaryOf(outcome), wanted);
            QVERIFY(test::summaryOf(unsized.outcomes[index]).ends_with(wanted.substr(wanted.find('['))));
            QCOMPARE(outcome.trueCount(), query["true_count"].get<std::uint64_t>());
            std::set<Json> misloads;
            for (const Misload& misload : outcome.misloads)
                misloads.insert(Json{{"partition", outcome.partitions[misload.partition].name},
                                     {"listed", outcome.partitions.at(misload.listed).name},
                                     {"thread", misload.thread},
                                     {"overwritten_by", misload.overwrittenBy}});
            QVERIFY(misloads == query["misloads"].get<std::set<Json>>());
            // An exported log keeps only its millisecond clock, which can step back.
            QVERIFY2(form == u"exported" || replaysTruly(timelineOf(analysis, index)), outcome.query.c_str());
        }
    }

    void judgesRunsWithAwkwardPartitions()
    {
        const Scenario scenario{3,
                                {700, 120, 0, 45, 45, 8, 3000, 0, 19},
                                {"k=1", "k=10", "k=1 0", "k=a, hdfs", "k=x:1+2, y", "k=a%2Fb",
                                 "k=__HIVE_DEFAULT_PARTITION__", "k=b conf=7", "k=[北京]:0+1]"}};
        PartitionSizes sizes;
        for (std::size_t partition = 0; partition < scenario.rows.size(); ++partition)
            sizes.add(scenario.names[partition], scenario.rows[partition]);
        for (std::uint64_t seed = 0; seed < 5; ++seed) {
            const SimulatedLog log(scenario, seed);
            const Analysis analysis = test::analyzeText(log.text, sizes);
            const Analysis unsized = test::analyzeText(log.text);
            const Analysis reread = test::analyzeText(traceOf(analysis.recording), sizes);
            QCOMPARE(analysis.outcomes.size(), log.expected.size());
            for (std::size_t query = 0; query < analysis.outcomes.size(); ++query) {
                const std::string& wanted = log.expected.at(analysis.outcomes[query].query);
                QCOMPARE(test::summaryOf(analysis.outcomes[query]), wanted);
                QVERIFY(test::summaryOf(unsized.outcomes[query]).ends_with(wanted.substr(wanted.find('['))));
                QCOMPARE(test::summaryOf(reread.outcomes[query]), log.expected.at(reread.outcomes[query].query));
            }
        }
    }

    void findsAnOrderForAnyRun()
    {
        Scenario scenario{6};
        for (std::uint64_t partition = 0; partition < 40; ++partition) {
            scenario.rows.push_back(partition + 1);
            scenario.names.push_back(fmt::format("day={}", partition));
        }
        const Analysis analysis = test::analyzeText(SimulatedLog(scenario, 9).text);
        for (std::size_t query = 0; query < analysis.outcomes.size(); ++query)
            QVERIFY(replaysTruly(timelineOf(analysis, query)));
    }

    void aLogCutAnywhereAccusesNoCorrectQuery()
    {
        const std::string whole = test::readBytes(test::dataPath("splits/labs-overlap.log")).substr(0, 30'000);
        const PartitionSizes sizes = test::recordedSizes("labs-overlap.table.json");
        std::size_t incomplete = 0;
        for (std::size_t cut = 5000; cut < 14'000; cut += 37) {
            for (const std::string& part : {whole.substr(0, cut), whole.substr(cut)}) {
                const Analysis analysis = test::analyzeText(part, sizes);
                for (std::size_t query = 0; query < analysis.outcomes.size(); ++query) {
                    const Outcome& outcome = analysis.outcomes[query];
                    QVERIFY2(outcome.tone() != Tone::Bad, qPrintable(QString::number(cut)));
                    QVERIFY(outcome.complete || !outcome.observedCount());
                    QVERIFY(!timelineOf(analysis, query).nextOverwrite(0));
                    incomplete += outcome.complete ? 0 : 1;
                }
            }
        }
        QVERIFY(incomplete > 300);
    }

    void aWrongListingStandsInACutOffQuery()
    {
        const std::string log = lostAndDoubledLog("k=1", "k=2");
        const Analysis analysis = test::analyzeText(log.substr(0, log.find("query=q setInputPaths hdfs://nn/t/k=2")));
        QCOMPARE(test::summaryOf(analysis.outcomes.at(0)), R"(wrong_rows null ["k=1"] {})");
        QVERIFY(replaysTruly(timelineOf(analysis, 0)));
    }

    void tiesSplitsToPartitionsHoweverPathsAreSpelled()
    {
        const std::string wanted = R"(wrong_rows null ["2024/1"] {"2024/10":2})";
        QCOMPARE(test::summaryOf(
                     test::analyzeText(lostAndDoubledLog("2024/1", "2024/10", "/t/", "hdfs://nn:8020")).outcomes.at(0)),
                 wanted);
        QCOMPARE(
            test::summaryOf(test::analyzeText(lostAndDoubledLog("2024/1", "2024/10", "/t/", "file:")).outcomes.at(0)),
            wanted);
    }

    void aTableScannedTwiceIsNotDuplicated()
    {
        std::string log;
        for (const char* conf : {"1", "2"})
            log += logLine("pool[1] x", "query=q loading partition k=1") +
                   logLine("pool[1] x", fmt::format("query=q setInputPaths /t/k=1/ conf={}", conf)) +
                   logLine("pool[1] x", "query=q getSplits returned 1 splits [/t/k=1/delta_1_1/f:0+5]");
        const Analysis analysis = test::analyzeText(log);
        QCOMPARE(analysis.outcomes.at(0).judgement(), Judgement::Correct);
        QCOMPARE(analysis.recording.threads.at(0), "pool[1] x");
    }

    void saysWhenNoOrderFits()
    {
        std::string log = lostAndDoubledLog("k=1", "k=2");
        for (std::size_t at = log.rfind("[b]"); (at = log.find("k=2/f", at)) != log.npos;)
            log.replace(at, 3, "k=1");
        const Timeline swapped = timelineOf(test::analyzeText(log), 0);
        QVERIFY(!swapped.fitsEvidence);
        QCOMPARE(swapped.outcome.tone(), Tone::Bad);
    }

    void mapsOtherWordingByPattern()
    {
        std::string log;
        for (const char* second : {"k=1", "k=2"})
            log += logLine("a", "[q] begin k=1") + logLine("b", "[q] begin k=2") +
                   logLine("b", "[q] input dir is /t/k=2 on c") + logLine("a", "[q] input dir is /t/k=1 on c") +
                   logLine("a", "[q] found [/t/k=1/f, /t/k=1/g]") +
                   logLine("b", fmt::format("[q] found [/t/{}/f]", second));
        QCOMPARE(
            test::summaryOf(
                test::analyzeText(log.substr(0, log.size() / 2), {}, std::string(examplePatterns())).outcomes.at(0)),
            R"(wrong_rows null ["k=2"] {"k=1":2})");
        const Analysis runs =
            test::analyzeText(log, {}, R"(\[(?P<thread>\w)\] .*(?:begin (?<partition>.*)|found (?<splits>.*)))");
        QCOMPARE(runs.outcomes.size(), 2U);
        QCOMPARE(runs.outcomes[0].tone(), Tone::Bad);
        QCOMPARE(runs.outcomes[1].tone(), Tone::Good);
    }

    void readsBeginAndEndEventsInAnUnclosedArray()
    {
        const Analysis analysis = test::analyzeText(R"([
{"ph":"B","name":"loadPartition","ts":1.5,"pid":1,"tid":"x","args":{"query":"q","partition":"k=1"}},
{"ph":"B","name":"getSplits","ts":2,"pid":1,"tid":"x","args":{"query":"q"}},
{"ph":"E","ts":3,"pid":1,"tid":"x","args":{"splits":["/t/k=1/f:0+4"]}},
{"ph":"E","ts":3,"pid":1,"tid":"x"},
)");
        QCOMPARE(analysis.outcomes.at(0).judgement(), Judgement::Correct);
        QCOMPARE(analysis.notices.at(0).cause, "trace-cut-off");
    }

    void eachStepLeadsToItsLine()
    {
        const Analysis analysis = test::analyzeText(test::readBytes(test::dataPath("splits/visits.log")),
                                                    test::recordedSizes("visits.table.json"));
        const Timeline timeline = timelineOf(analysis, mostTelling(analysis.outcomes));
        const Step& wrong = *std::ranges::find_if(timeline.steps, &Step::wrong);
        QVERIFY(analysis.recording.lines.text(wrong.line).find("[hive-hive-2]") != std::string_view::npos);
        QCOMPARE(analysis.recording.placeOf(timeline.steps.front().line), "server.log:21");
        QCOMPARE(timeline.describe(timeline.nextOverwrite(0).value() - 1),
                 "hive-hive-1 writes dt=2024-10-30 over the path that hive-hive-2 has yet to read.");
        QCOMPARE(timeline.outcomeAt(0).countSoFar(), 0U);
        QCOMPARE(timeline.outcomeAt(8).countSoFar(), 6020U);
    }

    void aPartitionLooksTheSameInEveryRun()
    {
        std::string log;
        for (const char* load : {"1 loading partition r=eu/d=07", "1 loading partition r=us/d=07",
                                 "2 loading partition r=us/d=07", "2 loading partition r=eu/d=07"})
            log += logLine("a", fmt::format("query={}", load));
        const Analysis analysis = test::analyzeText(log, {});
        const Timeline first = timelineOf(analysis, 0);
        const Timeline second = timelineOf(analysis, 1);
        QVERIFY(first.shortNames == (std::vector<std::string>{"eu/07", "us/07"}));
        QCOMPARE(first.colours[0], second.colours[1]);
        QVERIFY(first.colours[0] != first.colours[1]);
    }

    void saysWhatWasExpected()
    {
        QVERIFY(whyRefused("").find("query=ID loading partition") != std::string::npos);
        QVERIFY(whyRefused(R"({"traceEvents":[]})").find("loadPartition") != std::string::npos);
        QCOMPARE(whyRefused("{\"traceEvents\":[\n{},\n{x}]}"), "server.log, line 3: this is not valid JSON.");
        QVERIFY(whyRefused("{\"traceEvents\":" + std::string(5000, '[')).find("levels deep") != std::string::npos);
        QVERIFY(whyRefused("query=q loading partition k=1").find("line 1: the loader's line names no thread") !=
                std::string::npos);
        QVERIFY(whyRefused("x", "(").find("not a regular expression") != std::string::npos);
        QVERIFY(whyRefused("x", "(?<dir>.)").find("group named dir") != std::string::npos);
        QVERIFY(whyRefused("x", "(?<query>.)").find("no group named partition") != std::string::npos);
        QVERIFY(whyRefused(logLine("a", "begin k=1"), "begin (?<partition>.*)\ngot (?<splits>.*)")
                    .starts_with("Pattern 2 matches no line"));
    }

    void knowsALogWhoseLoaderLinesLieFarDown()
    {
        for (const char* start : {"09:15:00.123 [main] INFO c.x.Server - Started\n", "\tat a.B.c(B.java:1)\n",
                                  "java.io.IOException: reset\n\tat a.B.c(B.java:1)\n"})
            QVERIFY2(looksLikeRecording(Input::pasted("log", start)), start);
        QVERIFY(!looksLikeRecording(Input::pasted("table", "09:15:00.123,INFO,Started\n")));
    }
};

INQUEST_TEST(RecordingTest)
#include "recording_test.moc"
