#include "core/base/problem.h"
#include "core/read/open.h"
#include "core/splits/path_results.h"
#include "tests/core/splits/recordings.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::splits;

namespace {

PathComparison compareTexts(const std::vector<std::string>& texts, const PartitionSizes& sizes = {})
{
    std::vector<std::unique_ptr<RowSource>> tables;
    std::vector<RowSource*> runs;
    runs.reserve(texts.size());
    for (const std::string& text : texts)
        runs.push_back(tables.emplace_back(openTable(Input::pasted("run.csv", text))).get());
    return comparePathResults(runs, sizes);
}

PartitionSizes sizesFromText(const std::string& text)
{
    return PartitionSizes::read(*openTable(Input::pasted("rows.csv", text)));
}

std::string firstRunOf(const std::vector<std::string>& texts, const PartitionSizes& sizes = {})
{
    return test::summaryOf(compareTexts(texts, sizes).runs.front());
}

} // namespace

class PathResultsTest : public QObject {
    Q_OBJECT
private slots:
    void judgesEveryRecordedResultBySizesOrByAnotherRun()
    {
        const Json logs = test::readJson(test::dataPath("splits/expected.json"))["logs"];
        std::size_t judged = 0;
        for (const Json& log : logs) {
            std::vector<std::string> texts;
            std::vector<std::string> wanted;
            for (const auto& entry : log["path_counts"].items()) {
                texts.push_back(test::readBytes(test::dataPath("splits/" + entry.key())));
                wanted.push_back(test::summaryOfExpected(*std::ranges::find(
                    log["queries"], entry.value(), [](const Json& query) { return query["query"]; })));
            }
            for (std::size_t run = 0; run < texts.size(); ++run, ++judged) {
                const PartitionSizes sizes = test::recordedSizes(log["table"]);
                QCOMPARE(firstRunOf({texts[run]}, sizes), wanted[run]);
                QCOMPARE(firstRunOf({texts[run].substr(texts[run].find('\n') + 1)}, sizes), wanted[run]);
                QCOMPARE(test::summaryOf(compareTexts(texts).runs[run]), wanted[run]);
            }
        }
        QCOMPARE(judged, 6U);
    }

    void oneRunAloneShowsAPathBesideAnotherPartition()
    {
        QCOMPARE(firstRunOf({test::readBytes(test::dataPath("splits/visits.wrong_count.csv"))}),
                 R"(wrong_rows 6020 ["dt=2024-10-31"] {"dt=2024-10-30":2})");
    }

    void valuesAreComparedWithTheirFolderSpelling()
    {
        const std::string start =
            "\"$path\",\"k\",\"_col2\"\n\"/t/k=a%2Fb/f\",\"a/b\",\"1\"\n\"/t/k=x, y%3A1/f\",\"x, y:1\",\"2\"\n"
            "\"/t/k=50%25/f\",\"50%\",\"4\"\n";
        const std::string nulls = "\"/t/k=__HIVE_DEFAULT_PARTITION__/f\",\"\",\"8\"\n";
        QCOMPARE(firstRunOf({start + nulls}), "correct 15 [] {}");
        QCOMPARE(firstRunOf({start + "\"/t/k=a%2Fb/f\",\"\",\"1\"\n"}),
                 R"(wrong_rows 8 ["k=__HIVE_DEFAULT_PARTITION__"] {"k=a%2Fb":2})");
        QCOMPARE(firstRunOf({start + nulls + "\"/t/k=__HIVE_DEFAULT_PARTITION__/f\",\"c=d:e\",\"8\"\n"}),
                 R"(wrong_rows 23 ["k=c%3Dd%3Ae"] {"k=__HIVE_DEFAULT_PARTITION__":2})");
    }

    void anIntegerColumnDropsItsFoldersZeros()
    {
        const std::string header = "$path,day,n\n";
        QCOMPARE(firstRunOf({header + "/t/day=07/f,7,1\n/t/day=10/f,10,2\n"}), "correct 3 [] {}");
        QCOMPARE(firstRunOf({header + "/t/day=07/f,7,1\n/t/day=07/f,8,1\n"}, sizesFromText("day=07,1\nday=08,5\n")),
                 R"(wrong_count 2 ["day=08"] {"day=07":2})");
        QCOMPARE(firstRunOf({header + "/t/day=07/f,07,1\n/t/day=07/f,7,1\n"}),
                 R"(wrong_rows 2 ["day=7"] {"day=07":2})");
    }

    void anEmptyPartitionIsNeverMissing()
    {
        const std::string right = "$path,k,n\n/t/k=a/f,a,5\n/t/k=b/f,b,7\n";
        const std::string wrong = right + "/t/k=a/f,empty,5\n";
        const std::string wanted = R"(wrong_count 17 [] {"k=a":2})";
        QCOMPARE(firstRunOf({wrong, right}), wanted);
        QCOMPARE(firstRunOf({wrong}, sizesFromText("partition,rows\nk=a,5\nk=b,7\nk=empty,0\n")), wanted);
        QCOMPARE(firstRunOf({wrong}, sizesFromText("k,_col1\na,5\nb,7\n")), wanted);
    }

    void pathsAloneAreComparedFileByFile()
    {
        const std::string right = "$path,n\n/t/k=a/f,5\n/t/k=a/g,6\n/t/k=b/f,7\n";
        QCOMPARE(firstRunOf({"$path,n\n/t/k=b/f,14\n", right}), R"(wrong_count 14 ["k=a"] {"k=b":2})");
        const PathComparison oneFileLost = compareTexts({"$path,n\n/t/k=a/f,5\n/t/k=b/f,7\n", right});
        QCOMPARE(oneFileLost.files.size(), 1U);
        QCOMPARE(oneFileLost.files[0].path, "/t/k=a/g");
        QCOMPARE(verdictOf(oneFileLost, 0).headline, "count(*) gave 12, not 18: k=a gave 5 rows in place of 11");
        QVERIFY(!attempt([&] { return compareTexts({right}); }));
    }

    void foldersNeedNotBeKeyAndValue()
    {
        const std::string start = "$path,dt,n\n/t/2024/11/02/f,2024-11-01,5\n";
        QCOMPARE(firstRunOf({start + "/t/2024/11/02/f,2024-11-02,5\n"}),
                 R"(wrong_rows 10 ["dt=2024-11-01"] {"dt=2024-11-02":2})");
    }

    void sizesComeInSeveralShapes()
    {
        for (const char* text :
             {"partition,rows\nregion=eu/day=07,1510\n", "region=eu/day=07,1510\nregion=eu/day=08,1\n",
              "rows,name\n\"1,510\",region=eu/day=07/\n", "region,day,count(*)\neu,7,1510\n"}) {
            const PartitionSizes sizes = sizesFromText(text);
            QVERIFY2(sizes.find("region=eu/day=07"), text);
            QCOMPARE(sizes.find("region=eu/day=07")->rows, 1510U);
        }
        QVERIFY(attempt([] { return sizesFromText("partition,rows\nk=1,5\nk=2,many\n"); })
                    .error()
                    .what.ends_with("row 2: \"many\" is not a row count."));
        QVERIFY(!attempt([] { return sizesFromText("partition,rows\nk=1,5\nk=1,6\n"); }));
    }
};

INQUEST_TEST(PathResultsTest)
#include "path_results_test.moc"
