#include "tests/support/window.h"
#include "ui/splits/count_chart.h"
#include "ui/splits/timeline_view.h"
#include "ui/widgets/labels.h"

#include <fmt/format.h>

#include <QSpinBox>

using namespace inquest;
using namespace Qt::StringLiterals;

class SplitsPageTest : public QObject {
    Q_OBJECT
    static std::filesystem::path recorded(const std::string& name) { return test::dataPath("splits/" + name); }
    static QString sentence(const test::Window& window) { return window.text("stepSentence"); }
    static QString line(const test::Window& window) { return window.find<ui::ValueLabel>("stepLine")->text(); }

    static std::filesystem::path visitsRows(const test::Window& window)
    {
        return window.scratch.write(
            "rows.csv",
            "partition,rows\ndt=2024-11-02,1510\ndt=2024-11-01,450\ndt=2024-10-31,95\ndt=2024-10-30,2030\n");
    }

    static void clickCount(const test::Window& window, std::uint64_t count)
    {
        auto* chart = window.find<ui::CountChart>("countChart");
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->columnOf(count).center().toPoint());
        window.settle();
    }

private slots:
    void playsTheSampleToTheOverwriteAndBackAndAppliesTheFix()
    {
        const test::Window window;
        window.openSample("hospital");
        QCOMPARE(window.pageId(), "splits");
        VERIFY_CONTAINS(window.verdict(), u"was read twice");
        VERIFY_CONTAINS(window.text("evidence"), u"simulated");
        const QString finalCount = window.text("runningCount");
        window.screenshot("splits-sample");
        window.screenshot("splits-sample-dark", {1920, 1080}, true);
        auto* timeline = window.find<ui::TimelineView>("timeline");
        QVERIFY(timeline->width() > window.find("replay")->width() * 9 / 10);

        window.choose("speed", u"16×"_s);
        QTest::mouseClick(window.find("play"), Qt::LeftButton);
        QCOMPARE(window.text("position"), u"Step 0 of 8");
        QTRY_COMPARE(window.text("position"), u"Step 8 of 8");
        QCOMPARE(window.text("play"), u"Play");

        window.click("nextOverwrite");
        QCOMPARE(window.text("position"), u"Step 6 of 8");
        VERIFY_CONTAINS(sentence(window), u"has yet to read");
        VERIFY_CONTAINS(line(window), u"setInputPaths hdfs://warehouse/hospital.db");
        VERIFY_CONTAINS(window.text("runningCount"), u"so far");
        window.screenshot("splits-overwrite");
        while (window.find("back")->isEnabled())
            window.click("back");
        VERIFY_CONTAINS(window.text("runningCount"), u"so far 0 ");
        while (window.find("step")->isEnabled())
            window.click("step");
        QCOMPARE(window.text("runningCount"), finalCount);

        window.choose("fix", u"A copy for each"_s);
        VERIFY_CONTAINS(window.verdict(), u"All 2,520 schedules give");
        VERIFY_CONTAINS(line(window), u"every partition was read once");
        QVERIFY(!window.find("nextOverwrite")->isEnabled());
        window.screenshot("splits-fixed");
        window.choose("fix", u"A copy taken after"_s);
        VERIFY_CONTAINS(window.verdict(), u"still fails");
        QVERIFY(window.find("nextOverwrite")->isEnabled());
        window.screenshot("splits-false-fix");

        window.click("recorded");
        window.choose("evidence", u"recorded-hadoop.log"_s);
        VERIFY_CONTAINS(window.verdict(), u"gave 6,020, not 4,085");
        window.choose("evidence", u"simulated_wrong_run"_s);
        VERIFY_CONTAINS(window.verdict(), u"was read twice");
        QCOMPARE(window.text("runningCount"), finalCount);
        QCOMPARE(window.banners(), QString());
    }

    void aDroppedLogOpensWithItsVerdictAndKeepsItsPlace()
    {
        {
            test::Window window;
            window.drop({recorded("visits.log")});
            QCOMPARE(window.verdict(), u"The rows are wrong: dt=2024-10-30 was read twice and dt=2024-10-31 never");
            window.drop({visitsRows(window)});
            VERIFY_CONTAINS(window.verdict(), u"count(*) gave 6,020, not 4,085");
            window.choose("compare", u"a correct run"_s);
            QVERIFY(window.has("correctTimeline"));
            window.click("lists.lines");
            window.screenshot("splits-compare");
            window.clickCell("details", 0);
            VERIFY_CONTAINS(line(window), u"visits.log:21");

            window.click("chips.nextWrong");
            VERIFY_CONTAINS(window.verdict(), u"gave 4,440");
            auto* timeline = window.find<ui::TimelineView>("timeline");
            QTest::mouseClick(timeline->viewport(), Qt::LeftButton, {}, timeline->pointOf(2));
            QCOMPARE(window.text("position"), u"Step 3 of 8");
            QTest::keyClick(timeline, Qt::Key_Right);
            QTest::keyClick(timeline, Qt::Key_Plus);

            window.answers.files.push_back({window.scratch.path("out.json")});
            window.click("exportTrace");
            QCOMPARE(test::readJson(window.scratch.path("out.json"))["traceEvents"].size(), 5U + 24 * 4 * 3);
        }
        const test::Window window(test::Window::Home::Kept);
        window.click("unnamedCase");
        VERIFY_CONTAINS(window.verdict(), u"gave 4,440");
        QCOMPARE(window.text("position"), u"Step 4 of 8");
        QVERIFY(window.find<ui::TimelineView>("timeline")->isZoomed());
    }

    void catchesTheRightCountFromWrongRowsInATrace()
    {
        const test::Window window;
        window.drop({window.scratch.write("beds.csv", "ward,n\nwest,240\nsouth,240\nnorth,240\nicu,36\n"),
                     recorded("beds-equal.trace.json")});
        VERIFY_CONTAINS(window.verdict(), u"gave the right 756 from the wrong rows");
        window.screenshot("splits-trace");
    }

    void comparesPathResults()
    {
        const test::Window window;
        window.drop({recorded("labs-overlap.correct.csv"), recorded("labs-overlap.wrong_count.csv")});
        QCOMPARE(window.verdict(), u"count(*) gave 3,127, not 3,257: site=b/month=2024-11 was never read");
        VERIFY_CONTAINS(window.row("files", 0).join(u'|'), u"month=2024-11/000000_0|not read|130");
        window.screenshot("splits-paths");
    }

    void takesResultsAsTrinoPrintsThemByDefault()
    {
        test::Window window;
        window.goTo("splits");
        const auto row = [](int file, int day, int rows) {
            return fmt::format("\"s3a://lake/t/day=0{}/a.orc\",\"{}\",\"{}\"\n", file, day, rows);
        };
        window.answers.files.push_back({window.scratch.write("one.csv", row(1, 1, 70) + row(2, 2, 12)),
                                        window.scratch.write("two.csv", row(2, 1, 12) + row(2, 2, 12))});
        window.click("loadEvidence");
        QCOMPARE(window.verdict(), u"count(*) gave 24, not 82: day=02 was read twice and day=01 never");
    }

    void aLogInOtherWordsIsReadByPattern()
    {
        const test::Window window;
        window.goTo("splits");
        window.type("pathTable", u"labs"_s);
        VERIFY_CONTAINS(window.text("pathQuery"), u"FROM labs");
        VERIFY_CONTAINS(window.text("debugLines"), u"setInputPaths");
        window.screenshot("splits-empty");
        window.drop({window.scratch.write("own.log", "2024-11-02 09:15:00,123 DEBUG [a] L - start <b>k=1\n"
                                                     "2024-11-02 09:15:00,124 DEBUG [a] L - got /t/<b>k=1/f\n")});
        QCOMPARE(window.verdict(), u"There is no verdict");
        VERIFY_CONTAINS(window.text("explanation"), u"query=ID loading partition");
        window.type("patterns", u"start (?<partition>.*)\ngot (?<splits>.*)"_s);
        window.click("applyPatterns");
        QCOMPARE(window.verdict(), u"Every partition was read once");
        VERIFY_CONTAINS(sentence(window), u"a lists <b>k=1.");
    }

    void theUserIsTheScheduler()
    {
        const test::Window window;
        window.goTo("splits");
        window.click("whatIf");
        window.type("rows", u"700, 120"_s);
        VERIFY_CONTAINS(window.verdict(), u"3 different counts");
        window.click("startOver");
        window.click("move.0");
        VERIFY_CONTAINS(window.text("loaderCode"), u"getSplits(conf) ◀ T0");
        window.click("move.0");
        window.click("undoMove");
        window.click("move.1");
        VERIFY_CONTAINS(sentence(window), u"over the path that T0 has yet to read");
        window.screenshot("splits-scheduler");
        window.click("move.0");
        window.click("move.1");
        VERIFY_CONTAINS(line(window), u"gave 240, not 820");
        clickCount(window, 1400);
        VERIFY_CONTAINS(line(window), u"gave 1,400, not 820");

        window.choose("fix", u"One lock round both"_s);
        window.click("startOver");
        window.click("move.0");
        QCOMPARE(window.text("move.1"), u"T1 waits");
        window.type("rows", u"700, x"_s);
        VERIFY_CONTAINS(window.banners(), u"\"x\" is not a whole number");
    }

    void numbersAloneExplainCounts()
    {
        const test::Window window;
        window.drop({visitsRows(window)});
        window.find<QSpinBox>("threads")->setValue(4);
        window.type("seen", u"6,020, 4,440"_s);
        VERIFY_CONTAINS(window.verdict(), u"This race can give 6,020 and 4,440 in place of 4,085");
        window.click("lists.ways");
        window.clickCell("details", 1);
        VERIFY_CONTAINS(line(window), u"gave 4,440");
        window.click("runForReal");
        VERIFY_CONTAINS(window.text("realShared"), u"read wrong rows");
        VERIFY_CONTAINS(window.text("realFixed"), u"150 of 150 runs gave 4,085");
        window.screenshot("splits-numbers");
        window.type("seen", u"6021"_s);
        QCOMPARE(window.verdict(), u"This race cannot give 6,021");
    }

    void aCrowdedChartOpensDownToOneCount()
    {
        const test::Window window;
        window.goTo("splits");
        window.click("whatIf");
        window.type("rows", u"7001,1203,45,88,3112,950,16,5077"_s);
        window.screenshot("splits-crowded");
        const std::uint64_t lowest =
            splits::explore({3, {7001, 1203, 45, 88, 3112, 950, 16, 5077}}).distribution.counts.front();
        for (int click = 0; click < 3; ++click)
            clickCount(window, lowest);
        VERIFY_CONTAINS(line(window), u"gave "_s + ui::number(lowest) + u',');
    }

    void aStrangeViewDoesNoHarm()
    {
        const test::Window window;
        for (const char* view :
             {R"({"tab":"what-if","schedule":[0,99,1],"playhead":1e9,"from":-5,"to":1e300})",
              R"({"evidence":"gone.log","path_tables":["gone"],"rows_table":"gone"})", R"({"threads":"x"})"}) {
            window.workspace().goTo("splits", Json::parse(view));
            QVERIFY(window.verdict() != u"There is no verdict");
        }
    }
};

INQUEST_TEST(SplitsPageTest)
#include "page_test.moc"
