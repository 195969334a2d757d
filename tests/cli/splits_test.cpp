#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suites.h"

using namespace inquest;

class SplitsCommandTest : public QObject {
    Q_OBJECT
    static std::string recorded(const std::string& name) { return test::dataPath("splits/" + name).string(); }

    std::string rowsOf(const std::string& tableFile) const
    {
        std::string rows = "partition,rows\n";
        const Json table = test::readJson(recorded(tableFile));
        for (const Json& partition : table["partitions"])
            rows += fmt::format("{},{}\n", partition["name"].get<std::string>(), partition["rows"].dump());
        return m_folder.write("rows.csv", rows).string();
    }

    static bool agrees(const Json& found, const Json& wanted)
    {
        return std::ranges::all_of(std::array{"verdict", "observed_count", "true_count", "missing", "duplicated"},
                                   [&](const char* field) { return found[field] == wanted[field]; });
    }

    test::ScratchFolder m_folder;

private slots:
    void analyzesEveryRecording()
    {
        const Json logs = test::readJson(recorded("expected.json"))["logs"];
        for (const Json& log : logs) {
            const std::string rows = rowsOf(log["table"]);
            std::map<std::string, Json> wanted;
            for (const Json& query : log["queries"])
                wanted[query["query"]] = query;
            for (const char* form : {"log", "trace"}) {
                const test::CliRun run =
                    test::runCli({"splits", "analyze", recorded(log[form]), "--rows", rows, "--json"});
                QCOMPARE(run.status, log["conf"] == "shared" ? 1 : 0);
                const Json queries = run.json()["queries"];
                QCOMPARE(queries.size(), wanted.size());
                for (const Json& query : queries)
                    QVERIFY(agrees(query, wanted.at(query["query"])));
            }
            for (const auto& entry : log["path_counts"].items()) {
                const test::CliRun run =
                    test::runCli({"splits", "analyze", recorded(entry.key()), "--rows", rows, "--json"});
                QVERIFY(agrees(run.json()["queries"][0], wanted.at(entry.value())));
            }
        }
    }

    void opensWithTheVerdictAndWritesATrace()
    {
        const std::string trace = m_folder.path("out.json").string();
        const std::string rows = rowsOf("visits.table.json");
        const test::CliRun run =
            test::runCli({"splits", "analyze", recorded("visits.log"), "--rows", rows, "--trace", trace});
        QVERIFY(run.out.find("count(*) gave 6,020, not 4,085: dt=2024-10-30 was read twice and dt=2024-10-31 never") <
                10);
        QCOMPARE(test::runCli({"splits", "analyze", trace, "--rows", rows}).out, run.out);
        QCOMPARE(test::runCli({"splits", "analyze", recorded("visits.log"), "--trace", trace}).status, 2);
    }

    void readsGzip()
    {
        const std::string plain = m_folder.write("server.log", test::readBytes(recorded("visits.log"))).string();
        const std::string wanted = test::runCli({"splits", "analyze", plain, "--json"}).out;
        QCOMPARE(test::Program({"gzip", plain}).wait(), 0);
        QCOMPARE(test::runCli({"splits", "analyze", plain + ".gz", "--json"}).out, wanted);
    }

    void comparesTwoRuns()
    {
        const Json found = test::runCli({"splits", "analyze", recorded("labs-overlap.correct.csv"),
                                         recorded("labs-overlap.wrong_count.csv"), "--json"})
                               .json();
        QCOMPARE(found["queries"][1]["missing"].dump(), R"(["site=b/month=2024-11"])");
        QCOMPARE(found["files"].at(0)["rows"].dump(), "[130,0]");
    }

    void aFileWithNoEvidenceShowsWhatWasExpected()
    {
        for (const char* text : {"", "hello\n", "id,name\n1,a\n"}) {
            const test::CliRun run = test::runCli({"splits", "analyze", m_folder.write("other.txt", text).string()});
            QCOMPARE(run.status, 2);
            QVERIFY(run.err.find("query=ID loading partition") != std::string::npos);
        }
    }

    void explores()
    {
        const test::CliRun shared =
            test::runCli({"splits", "explore", "--threads", "2", "--rows", "700,120", "--json"});
        QCOMPARE(shared.status, 1);
        QCOMPARE(shared.json()["exact"].dump(), "true");
        QCOMPARE(shared.json()["schedules"].dump(), "\"6\"");
        QCOMPARE(shared.json()["counts"].dump(), R"({"1400":"2","240":"2","820":"2"})");
        const test::CliRun fixed =
            test::runCli({"splits", "explore", "--threads", "3", "--rows", "700,120,45", "--fix", "copy", "--json"});
        QCOMPARE(fixed.status, 0);
        QCOMPARE(fixed.json()["counts"].dump(), R"({"865":"90"})");
    }

    void explainsCountsFromNumbersAlone()
    {
        const test::CliRun run = test::runCli(
            {"splits", "explore", "--threads", "4", "--rows", rowsOf("visits.table.json"), "--seen", "4440,4441"});
        QVERIFY(run.out.find("dt=2024-11-01 was read twice and dt=2024-10-31 never") != std::string::npos);
        QVERIFY(run.out.find("This race cannot give 4,441") != std::string::npos);
    }

    void refusesBadScenarios()
    {
        for (const auto& [threads, rows] :
             {std::pair{"0", "1,2"}, {"two", "1,2"}, {"2", "1,x"}, {"2", ""}, {"4294967298", "1,2"}})
            QCOMPARE(test::runCli({"splits", "explore", "--threads", threads, "--rows", rows}).status, 2);
        QVERIFY(
            test::runCli({"splits", "explore", "--threads", "2", "--rows", "1", "--fix", "x"}).err.find("one-thread") !=
            std::string::npos);
    }
};

INQUEST_TEST(SplitsCommandTest)
#include "splits_test.moc"
