#include "core/base/words.h"
#include "core/text/hex.h"
#include "tests/support/window.h"
#include "ui/widgets/chips.h"
#include "ui/widgets/grid.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>

#include <latch>
#include <set>

using namespace inquest;
using namespace inquest::test;

class JoinPageTest : public QObject {
    Q_OBJECT
private slots:
    void saysWhatItNeedsWhileThereAreNoTables()
    {
        const Window window;
        window.goTo("join");
        QCOMPARE(window.verdict(), "A join needs two tables");
        window.screenshot("join-empty");
    }

    void oneClickShowsTheFirstIncident()
    {
        const Window window;
        window.openSample("questionnaires");
        const std::uint64_t dropped = wronglyDropped(window);
        QVERIFY(dropped > 9'000 && dropped < 11'000);
        const QString count = QString::fromStdString(grouped(dropped));
        VERIFY_CONTAINS(window.verdict(), count);
        QCOMPARE(chipText(window, "hive-2.3"), "Hive 2.3 · " + count);
        QCOMPARE(chipText(window, "spark-4"), "Spark 4");
        VERIFY_CONTAINS(chipText(window, "trino"), "refuses");
        VERIFY_CONTAINS(window.text("trace1"), "double");
        VERIFY_CONTAINS(window.text("numberLine"), "integers round to this double");
        window.screenshot("join");
        window.screenshot("join-dark", {1280, 720}, true);
        window.screenshot("join-large", {1920, 1080});

        window.click("filters.differences");
        QCOMPARE(window.find<ui::Grid>("fixed")->rowCount(), dropped);
        VERIFY_CONTAINS(window.row("written", 5'000).at(0), "dropped");
        QCOMPARE(window.find<ui::Grid>("fixed")->topRow(), 5'000);
        VERIFY_CONTAINS(window.row("fixed", 5'000).at(0), "kept");
        QCOMPARE(window.row("fixed", 5'000).at(1), window.row("written", 5'000).at(1));
    }

    void twoDroppedFilesReachAVerdictInThreeActions()
    {
        const Window window;
        dropIds(window);
        VERIFY_CONTAINS(window.verdict(), "unverified");
        QCOMPARE(window.text("leftKey"), "orders.customer_id");
        QCOMPARE(window.text("leftType"), "bigint (guessed)");
        window.screenshot("join-unverified");

        // Opening the list and picking from it.
        window.choose("leftType", "string");
        VERIFY_CONTAINS(window.verdict(), "1 row");
        QCOMPARE(window.workspace().table("orders")->columns.at(1).declaredType, "string");
        VERIFY_CONTAINS(window.row("written", 1).join('|'), "false match|1830000000000000105|1830000000000000104");
        QCOMPARE(window.row("written", 1).mid(3), QStringList({"o2", "2024-03-02", "Ann"}));
        VERIFY_CONTAINS(window.row("fixed", 1).join('|'), "left out|1830000000000000105|no match");
    }

    void triesTheLikelyTypesAndTakesThatBack()
    {
        const Window window;
        dropIds(window);
        window.click("followAdvice");
        VERIFY_CONTAINS(window.text("explanation"), "double");
        window.click("undo");
        VERIFY_CONTAINS(window.verdict(), "unverified");
    }

    void aChipSwitchesTheEngineAndTwoEnginesStandSideBySide()
    {
        const Window window;
        dropIds(window);
        window.choose("leftType", "string");
        window.choose("rightType", "double");
        window.choose("rightType", "bigint");
        window.choose("comparison", "On Spark 4");
        QCOMPARE(window.text("writtenCard"), "As written, on Hive 2.3 · 3 rows");
        QCOMPARE(window.text("fixedCard"), "As written, on Spark 4 · 2 rows");
        window.click("chips.trino");
        QCOMPARE(window.text("engine"), "Trino");
        QCOMPARE(window.text("writtenCard"), "As written, on Trino · refused");
        window.screenshot("join-refused");
        window.click("chips.duckdb");
        VERIFY_CONTAINS(window.verdict(), "healthy");
    }

    void aCastToStringIsSeenToLoseLeadingZeros()
    {
        const Window window;
        window.drop(
            {window.scratch.write("agents.csv", "code\n007\n12\n"), window.scratch.write("cars.csv", "code\n7\n12\n")});
        window.choose("leftType", "string");
        window.choose("rightType", "bigint");
        const std::uint64_t asString = fixNamed(window, "cast to string");
        QCOMPARE(window.row("fixes", asString).mid(1, 2), QStringList({"0", "1"}));
        window.clickCell("fixes", asString);
        VERIFY_CONTAINS(window.row("fixed", 0).at(0), "match lost");
        window.click("copySql");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "CAST(r.code AS STRING)");
    }

    void theFixCanBeEditedAndUndone()
    {
        const Window window;
        window.drop({window.scratch.write("a.csv", "name\n\"Ann\xC2\xA0\"\nBOB\ncy\n"),
                     window.scratch.write("b.csv", "name\nAnn\nbob\ncy\n")});
        QCOMPARE(window.text("fixedCard"), "With the fix · 3 rows");
        window.screenshot("join-text");
        window.click("editSteps");
        window.click("fixStepsLeft.0");
        window.trigger("remove");
        QCOMPARE(window.text("fixedCard"), "With the fix · 2 rows");
        VERIFY_CONTAINS(window.text("fixStepsRemark"), "Still lost: 1");
        window.screenshot("join-steps");
        window.click("undo");
        QCOMPARE(window.text("fixedCard"), "With the fix · 3 rows");
    }

    void aFalseMatchIsSelectedRatherThanTheTrueOneBesideIt()
    {
        const Window window;
        window.drop({window.scratch.write("a.csv", "code\naB\n"), window.scratch.write("b.csv", "code\naB\nAb\n")});
        window.choose("engine", "MySQL");
        QCOMPARE(window.text("why"), "Why these two match");
        QCOMPARE(window.text("trace2"), "Ab");
    }

    void aLongVerdictIsShownWhole()
    {
        const Window window;
        window.openSample("friends");
        window.goTo("join");

        for (const char* name : {"verdict", "chips"})
            QTRY_VERIFY2(window.find(name)->height() >= window.find(name)->heightForWidth(window.find(name)->width()),
                         name);
        window.screenshot("join-encrypted");
    }

    void findsAKey()
    {
        const Window window;
        dropIds(window);
        window.type("search", "900");
        QCOMPARE(window.find<ui::Grid>("written")->rowCount(), 1);
        QCOMPARE(window.row("written", 0).at(1), "1830000000000000900");
    }

    void aSwapIsUndoneAndRedoneFromTheSearchField()
    {
        const Window window;
        dropIds(window);
        window.press(QKeySequence::Find);
        QVERIFY(window.find("search")->hasFocus());
        window.type("search", "900");
        window.trigger("swapTables");
        QCOMPARE(window.text("leftKey"), "customers.id");
        QCOMPARE(window.text("search"), "");
        window.press(QKeySequence::Undo);
        QCOMPARE(window.text("leftKey"), "orders.customer_id");
        QCOMPARE(window.text("search"), "900");
        window.press(QKeySequence::Redo);
        QCOMPARE(window.text("leftKey"), "customers.id");
    }

    void theVerdictComesWhileTheFilesLoad()
    {
        const Window window;
        const auto left = window.scratch.write("a.csv", "name\nAnn\nBOB\n");
        const auto right = window.scratch.write("b.csv", "name\nAnn\nbob\n");
        std::latch mayLoad(1);
        window.workspace().openFiles({left, right});
        window.workspace().write({}, [&](CaseFile&, const Progress&) { mayLoad.wait(); });
        const bool came = QTest::qWaitFor(
            [&] { return window.has("verdict") && window.text("verdict").contains("1 row of a"); }, 30'000);
        const bool wasEmpty = window.workspace().tables().empty() && !window.has("written");

        mayLoad.count_down();
        QVERIFY(came && wasEmpty);
        VERIFY_CONTAINS(window.verdict(), "1 row of a");
        QCOMPARE(window.row("fixed", 1).mid(1), QStringList({"BOB", "bob"}));
    }

    void aFileThatDoesNotLoadEndsTheWait()
    {
        const Window window;
        window.drop({window.scratch.path("gone.csv"), window.scratch.path("lost.csv")});
        QCOMPARE(window.verdict(), "A join needs two tables");
        VERIFY_CONTAINS(window.banners(), "gone.csv");
    }

    void theKeyIsRefusedAsAnIv()
    {
        const Window window;
        dropIds(window);
        window.workspace().setKey(std::make_shared<SecretKey>(sixteenLetters));
        typeIvOfNewStep(window, toHex(sixteenLetters));
        VERIFY_CONTAINS(window.text("problem"), "That is the key");
        QVERIFY(!window.find("ok")->isEnabled());
    }

    void anIvThatTurnsOutToBeTheKeyLeavesTheCase()
    {
        const Window window;
        dropIds(window);
        typeIvOfNewStep(window, toHex(sixteenLetters));
        window.goTo("start");
        window.workspace().setStory(
            {.steps = {{.page = "join", .view = window.workspace().setting(viewSetting("join"))}}});
        const auto saved = [&] {
            window.settle();
            const auto file = window.workspace().caseFile();
            return ui::qs(jsonText(file->settings()) + jsonText(file->story()));
        };
        QCOMPARE(saved().count(ui::qs(toHex(sixteenLetters))), 2);
        window.workspace().setKey(std::make_shared<SecretKey>(sixteenLetters));
        VERIFY_CONTAINS(window.banners(), "was the key itself");
        window.goTo("join");
        window.goTo("start");
        QCOMPARE(saved().count(ui::qs(toHex(sixteenLetters))), 0);
        QCOMPARE(saved().count(R"("iv":"key")"), 2);
    }

    void exportsTheBackfillListWithinDays()
    {
        Window window;
        window.drop({window.scratch.write("a.csv", "id,day\nx ,2024-03-01\ny ,2024-03-02\nz,2024-03-02\n"),
                     window.scratch.write("b.csv", "id\nx\ny\nz\n")});
        window.click("export");
        QCOMPARE(window.text("dayColumn"), "day");
        window.find<QLineEdit>("fromDay")->setText("March");
        window.click("ok");
        VERIFY_CONTAINS(window.text("problem"), "March is not a day");
        window.find<QLineEdit>("fromDay")->setText("2024-03-02");
        window.answers.files.push_back({window.scratch.path("out.csv")});
        window.click("ok");
        const QStringList lines =
            QString::fromStdString(readBytes(window.scratch.path("out.csv"))).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 2);
        VERIFY_CONTAINS(lines.value(1), "2024-03-02,whitespace");
    }

    void aFurtherKeyEndsAFanOut()
    {
        const Window window;
        window.drop({window.scratch.write("cars.csv", "car_id,year\nA,2023\nB,2024\nC,2024\n"),
                     window.scratch.write("checks.csv", "car_id,year\nA,2023\nA,2024\nB,2024\nC,2024\n")});
        VERIFY_CONTAINS(window.verdict(), "healthy");
        window.click("followAdvice");
        QVERIFY(!window.verdict().contains("healthy"));
        VERIFY_CONTAINS(window.text("advice"), "year");
        window.screenshot("join-fan-out");
        window.click("followAdvice");
        QCOMPARE(window.text("rightKey2"), "checks.year");
        VERIFY_CONTAINS(window.verdict(), "healthy");
        window.screenshot("join-composite");
        window.click("removeKey2");
        QVERIFY(!window.has("rightKey2"));
        window.click("addKey");
        QCOMPARE(window.text("leftKey2"), "cars.year");
    }

    void aPastedQuerySetsUpTheJoin()
    {
        const Window window;
        window.drop({window.scratch.write("orders.csv", "who,item\nann,1\n,2\n"),
                     window.scratch.write("people.csv", "name\nann\nbo\n")});
        window.trigger("pasteQuery");
        window.type("query", "select * from people p join nowhere n on p.name = n.nobody");
        window.click("ok");
        VERIFY_CONTAINS(window.text("problem"), "no table named nowhere");
        window.type("query", "select * from db.People where name not in (select who from t3)");
        window.click("ok");
        QCOMPARE(window.text("kind"), "NOT IN");
        QCOMPARE(window.text("rightKey"), "orders.who");
        VERIFY_CONTAINS(window.verdict(), "NULL");
        window.screenshot("join-not-in");
        window.click("example");
        VERIFY_CONTAINS(window.text("script"), "NOT EXISTS");
    }

    void showsWhatAKeyWithLostDigitsMayHaveBeen()
    {
        const Window window;
        window.drop({window.scratch.write("sheet.csv", "id\n1.54182E+18\n"),
                     window.scratch.write("events.csv", "id\n1541815603606036481\n1541815603606036999\n")});
        QCOMPARE(window.text("candidate2"), "1541815603606036999");
        VERIFY_CONTAINS(window.row("fixed", 0).join('|'), "no match");
        window.screenshot("join-lost-digits");
    }

private:
    static constexpr std::string_view sixteenLetters = "k3y-of-sixteen-b";

    /// Enter closes the dialog if it takes the IV.
    static void typeIvOfNewStep(const Window& window, const std::string& hex)
    {
        window.click("editSteps");
        window.click("writtenStepsLeft.add");
        window.trigger("encrypt");
        window.choose("mode", "CBC");
        window.type("ivText", ui::qs(hex));
    }

    static void dropIds(const Window& window)
    {
        window.drop(
            {window.scratch.write("orders.csv", "order,customer_id,day\n"
                                                "o1,1830000000000000104,2024-03-01\n"
                                                "o2,1830000000000000105,2024-03-02\n"
                                                "o3,1830000000000000900,2024-03-03\n"),
             window.scratch.write("customers.csv", "id,name\n1830000000000000104,Ann\n1830000000000000900,Bo\n")});
    }

    static QString chipText(const Window& window, const std::string& engine)
    {
        const std::vector<ui::ChipInfo>& chips = window.find<ui::ChipBar>("chips")->chips();
        return QString::fromStdString(std::ranges::find(chips, engine, &ui::ChipInfo::id)->text);
    }

    static std::uint64_t fixNamed(const Window& window, const QString& start)
    {
        std::uint64_t row = 0;
        while (row < window.find<ui::Grid>("fixes")->rowCount() && !window.row("fixes", row).at(0).startsWith(start))
            ++row;
        return row;
    }

    /// Counted apart from the matcher: ids that were not sent, though their double was.
    static std::uint64_t wronglyDropped(const Window& window)
    {
        const auto ids = [&](const char* table) {
            const Batch cells =
                readColumns(*window.workspace().caseFile()->openTable(table), std::array<std::size_t, 1>{0}, {});
            std::set<std::int64_t> numbers;
            for (std::size_t row = 0; row < cells[0].size(); ++row)
                numbers.insert(std::stoll(std::string(cells[0].text(row))));
            return numbers;
        };
        const std::set<std::int64_t> sent = ids("sent");
        const std::set<double> rounded(sent.begin(), sent.end());
        return std::ranges::count_if(ids("checkouts"), [&](std::int64_t id) {
            return !sent.contains(id) && rounded.contains(static_cast<double>(id));
        });
    }
};

INQUEST_TEST(JoinPageTest)
#include "join_page_test.moc"
