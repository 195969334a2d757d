#include "core/base/sqlite.h"
#include "tests/support/window.h"

#include <QSpinBox>

using namespace inquest;
using namespace inquest::test;

class PreviewTest : public QObject {
    Q_OBJECT
private slots:
    void anOrdinaryFileLoadsWithNoQuestion()
    {
        Window window;
        window.drop({window.scratch.write("a.csv", "id;b\n1;x\n"), dataPath("exports/pandas-text.xlsx")});
        QVERIFY(!window.has("importPreview"));
        QCOMPARE(window.banners(), "");
        QCOMPARE(window.workspace().tables().size(), 2U);
    }

    void asksForAnEncoding()
    {
        Window window;
        window.drop({dataPath("exports/excel-gb18030.csv")});
        QCOMPARE(window.text("previewVerdict"), "Some of this text is not UTF-8");
        QVERIFY(window.workspace().tables().empty());
        window.choose("encoding", "GB18030");
        QCOMPARE(window.text("previewVerdict"), "12 rows and 6 columns");
        QCOMPARE(window.row("previewRows", 0).value(3), "张三");
        window.click("load");
        QVERIFY(!window.has("importPreview"));
        QCOMPARE(firstCell(window, "excel-gb18030", 3), "张三");
    }

    void filesThatNeedAChoiceTakeTurns()
    {
        Window window;
        window.drop({window.scratch.write("a.csv", "k\n\xE9\n"), window.scratch.write("b.csv", "k\n\xE8\n"),
                     window.scratch.write("c.csv", "k\nx\n")});
        QCOMPARE(window.text("tableName"), "a");
        window.click("cancelImport");
        QCOMPARE(window.text("tableName"), "b");
        window.click("load");
        QVERIFY(!window.has("importPreview") && !window.workspace().table("a") && window.workspace().table("c"));
        QCOMPARE(firstCell(window, "b"), "\xE8");
    }

    void loadsOneTableOfADatabaseOrAll()
    {
        Window window;
        const auto path = window.scratch.write("shop.db", "");
        sqlite::Database(path, sqlite::Database::Mode::ReadWrite)
            .execute("CREATE TABLE a (x); CREATE TABLE b (n INTEGER); INSERT INTO b VALUES (7)");
        window.drop({path});
        QCOMPARE(window.text("previewVerdict"), "This file holds 2 tables");
        QVERIFY(!window.has("encoding") && !window.has("header"));
        window.choose("part", "b");
        QCOMPARE(window.find<ui::Grid>("previewRows")->columns().at(0).note, "bigint");
        window.click("load");
        QCOMPARE(firstCell(window, "b"), "7");
        window.drop({path});
        window.click("loadAll");
        QVERIFY(window.workspace().table("a") && window.workspace().table("b_2"));
    }

    void aPasteIsShownFirstAndLoadsOnEnter()
    {
        Window window;
        ui::copyBytes(readBytes(dataPath("exports/mysql-table.txt")));
        window.press(QKeySequence::Paste);
        QVERIFY(window.workspace().tables().empty());
        VERIFY_CONTAINS(window.text("format"), "result-table");
        VERIFY_CONTAINS(window.text("previewNotices"), "padding hides spaces");
        window.type("tableName", "stays");
        QCOMPARE(window.workspace().table("stays")->rows, 12U);
    }

    void aDecisionIsReportedAndCanBeChanged()
    {
        Window window;
        window.drop({window.scratch.write("t.tsv", "1\tC:\\\\temp\n2\t\\N\n")});
        VERIFY_CONTAINS(window.banners(), "backslash escapes were undone");
        QCOMPARE(firstCell(window, "t", 1), "C:\\temp");
        window.click("bannerAction");
        window.choose("format", "unquoted");
        QCOMPARE(window.text("load"), "Rep&lace the table");
        window.click("load");
        QCOMPARE(window.workspace().tables().size(), 1U);
        QCOMPARE(firstCell(window, "t", 1), "C:\\\\temp");

        window.workspace().readAgain(window.workspace().tables().front());
        window.settle();
        VERIFY_CONTAINS(window.text("format"), "unquoted");
        window.type("tableName", "copy");
        QCOMPARE(window.workspace().tables().size(), 2U);
    }

    void everyControlChangesTheRows()
    {
        Window window;
        window.answers.files = {{window.scratch.write("t.txt", "a b\nc d\ne f\n")}};
        window.trigger("previewFiles");
        QCOMPARE(window.row("previewRows", 0), QStringList{"c d"});
        window.choose("delimiter", "Space");
        QCOMPARE(window.row("previewRows", 0), (QStringList{"c", "d"}));
        window.click("header");
        QCOMPARE(window.row("previewRows", 0), (QStringList{"a", "b"}));
        QTest::keyClick(window.find<QSpinBox>("titleRows"), Qt::Key_Up);
        QCOMPARE(window.row("previewRows", 0), (QStringList{"c", "d"}));
        window.click("resetReading");
        QCOMPARE(window.row("previewRows", 0), QStringList{"c d"});
        QCOMPARE(window.text("delimiter"), "Comma");
    }

    void aLateFaultIsFoundBeforeTheLoad()
    {
        Window window;
        std::string rows = "a,b\n";
        for (int row = 0; row < 100'000; ++row)
            rows += "1,text\n";
        window.drop({window.scratch.write("t.csv", rows + "2,\"open\n")});
        VERIFY_CONTAINS(window.banners(), "t.csv, line 100002");
        window.click("bannerAction");
        VERIFY_CONTAINS(window.text("previewExplanation"), "line 100002");
        QVERIFY(!window.find("load")->isEnabled());
        window.choose("format", "unquoted");
        QCOMPARE(window.text("previewVerdict"), "100,001 rows and 2 columns");
        window.click("load");
        QCOMPARE(window.workspace().table("t")->rows, 100'001U);
    }

    void aFileThatDoesNotOpenCanBeRescued()
    {
        Window window;
        window.drop({window.scratch.write("t.txt", std::string_view("k\0\n\0x\0\n\0", 8))});
        window.click("bannerAction");
        window.choose("encoding", "UTF-16LE");
        window.click("load");
        QCOMPARE(firstCell(window, "t"), "x");
    }

    void goesAwayWithItsCase()
    {
        Window window;
        window.drop({dataPath("exports/excel-gb18030.csv")});
        window.workspace().newCase();
        window.settle();
        QVERIFY(!window.has("importPreview"));
    }

private:
    static std::string firstCell(const Window& window, std::string_view table, std::size_t column = 0)
    {
        const std::vector<RowNumber> first{0};
        return std::string(window.workspace().caseFile()->openTable(table)->cells(first)[column].text(0));
    }
};

INQUEST_TEST(PreviewTest)
#include "preview_test.moc"
