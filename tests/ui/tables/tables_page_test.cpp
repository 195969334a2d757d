#include "tests/support/window.h"
#include "ui/widgets/labels.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QMimeData>

using namespace inquest;
using namespace inquest::test;

class TablesPageTest : public QObject {
    Q_OBJECT
private slots:
    void init()
    {
        m_window.reset();
        m_window = std::make_unique<Window>();
        m_window->drop({m_window->scratch.write("orders.csv", "id,guest,amount\n"
                                                              "1830000000000000104,\"Ann\r\n\",10\n"
                                                              "1830000000000000103,<b>Bo</b>,9\n"
                                                              "007,,-2.5\n"
                                                              "8,\"\",100,stray\n")});
    }

    void cleanupTestCase() { m_window.reset(); }

    void showsADroppedFileWithItsSourceAndOddities()
    {
        const Window& window = *m_window;
        QCOMPARE(window.verdict(), "orders has 4 rows and 4 columns");
        VERIFY_CONTAINS(window.text("explanation"), "line 6");
        QCOMPARE(window.row("rows", 1).mid(0, 4), QStringList({"2", "1830000000000000103", "<b>Bo</b>", "9"}));
        VERIFY_CONTAINS(window.row("rows", 0).at(2), "U+000D");
        QCOMPARE(window.text("hash").size(), 64);
        window.click("copyHash");
        QCOMPARE(QGuiApplication::clipboard()->text(), window.text("hash"));
        window.screenshot("tables");
    }

    void aHeadingSortsUpThenDownThenNotAtAll()
    {
        for (const char* expected : {"3 2 1 4", "4 1 2 3", "1 2 3 4"}) {
            clickHeading(3);
            QCOMPARE(shownRows(), expected);
        }
        clickHeading(1);
        QCOMPARE(shownRows(), "3 4 2 1");
    }

    void searchesAndExportsWhatIsShown()
    {
        Window& window = *m_window;
        clickHeading(3);
        window.type("search", "10");
        QCOMPARE(window.verdict(), "3 of the 4 rows of orders match the search");
        window.choose("searchColumn", "in id");
        QCOMPARE(shownRows(), "2 1");

        window.answers.files.push_back({window.scratch.path("out.csv")});
        window.click("export");
        const std::string exported = readBytes(window.scratch.path("out.csv"));
        QVERIFY(exported.find("103") < exported.find("104") && exported.find("007") == std::string::npos);

        window.choose("searchColumn", "in all");
        window.type("search", "\\r\\n");
        QCOMPARE(shownRows(), "1");
    }

    void declaresTypesByHandAndFromAPaste()
    {
        Window& window = *m_window;
        const auto types = [&] {
            QStringList all;
            const std::vector<TableInfo> tables = window.workspace().caseFile()->tables();
            for (const ColumnInfo& column : tables.at(0).columns)
                all << ui::qs(column.declaredType);
            return all.join(';');
        };
        window.choose("type", "bigint");
        window.clickCell("columns", 2);
        window.answers.texts = {"NUMERIC(9, 2)", "money!"};
        window.choose("type", "decimal(p,s)");
        QCOMPARE(types(), "bigint;;decimal(9,2);");
        QCOMPARE(window.text("type"), "decimal(9,2)");
        window.choose("type", "char(n)");
        VERIFY_CONTAINS(window.banners(), "money!");

        QGuiApplication::clipboard()->setText("CREATE TABLE t (id varchar(30), guest text)");
        window.click("pasteTypes");
        QCOMPARE(types(), "string;string;decimal(9,2);");
        VERIFY_CONTAINS(window.banners(), "Declared 2 of the 4 columns");
        QCOMPARE(window.find<ui::Grid>("rows")->columns().at(1).note, "string");
    }

    void copiesAValueInThreeForms()
    {
        for (const auto& [entry, expected] : {std::pair{"&Copy exactly", "Ann\r\n"},
                                              {"Copy &escaped", "Ann\\r\\n"},
                                              {"Copy as &hex", "41 6e 6e 0d 0a"}}) {
            chooseInMenu(0, 2, entry);
            QCOMPARE(QGuiApplication::clipboard()->mimeData()->data("text/plain"), expected);
        }
    }

    void marksWhereTwoValuesFirstDiffer()
    {
        const Window& window = *m_window;
        chooseInMenu(0, 1, "Compare with another");
        chooseInMenu(1, 1, "Compare with orders.id, row 1");
        QCOMPARE(window.text("comparison"), "They first differ at character 19. Both have 19 bytes.");
        QCOMPARE(window.find<ui::ValueLabel>("secondValue")->values().at(0).markBegin, 18U);
        window.screenshot("tables-compare", {1280, 720}, true);

        chooseInMenu(2, 2, "Compare with another");
        chooseInMenu(3, 2, "Compare with orders.guest");
        QCOMPARE(window.text("comparison"), "Only the first is NULL.");
        chooseInMenu(3, 2, "Compare with another");
        chooseInMenu(0, 2, "Compare with orders.guest");
        VERIFY_CONTAINS(window.text("comparison"), "character 1, where the first has ended");
        window.click("closeComparison");
        QVERIFY(!window.has("comparison"));
    }

    void leadsToThePreviewToReadAFileAgain()
    {
        m_window->click("readAgain");
        QVERIFY(m_window->has("importPreview"));
    }

    void comesBackAsItWasLeft()
    {
        Window& window = *m_window;
        clickHeading(3);
        window.type("search", "0");
        window.clickCell("rows", 1, 1);
        window.click("showDetails");
        const auto saved = window.scratch.path("a.inquest");
        window.answers.files.push_back({saved});
        window.trigger("saveCaseAs");
        window.trigger("newCase");
        window.drop({saved});
        QCOMPARE(shownRows(), "3 2 1 4");
        QVERIFY(window.text("search") == "0" && window.find<ui::Grid>("rows")->currentRow() == 1U);
        QVERIFY(!window.has("details"));
    }

    void renamesAndRemovesOnlyWhenConfirmed()
    {
        Window& window = *m_window;
        window.answers.texts = {"sales"};
        window.click("rename");
        VERIFY_CONTAINS(window.verdict(), "sales has 4 rows");

        window.workspace().setStory({.steps = {{.page = "tables", .view = window.page().view()}}});
        window.click("rename");
        VERIFY_CONTAINS(window.banners(), "keeps its name");
        window.answers.confirms = false;
        window.click("remove");
        VERIFY_CONTAINS(window.answers.asked.back(), "The story has steps");
        QCOMPARE(window.workspace().tables().size(), 1U);
        window.answers.confirms = true;
        window.click("remove");
        QVERIFY(window.workspace().caseFile()->tables().empty() && window.has("loadFiles"));
        window.screenshot("tables-empty");
    }

    void onlyALessonLetsACellChange()
    {
        Window& window = *m_window;
        window.answers.texts = {"Cy\\t"};
        window.clickCell("rows", 1, 2);
        window.press(Qt::Key_Return);
        QCOMPARE(window.row("rows", 1).at(2), "<b>Bo</b>");

        window.workspace().setStory({.lesson = "any"});
        window.press(Qt::Key_Return);
        VERIFY_CONTAINS(window.row("rows", 1).at(2), "Cy⟦U+0009");
        VERIFY_CONTAINS(window.text("explanation"), "1 cell has been changed");
        window.click("resetCells");
        QCOMPARE(window.row("rows", 1).at(2), "<b>Bo</b>");
    }

private:
    void chooseInMenu(std::uint64_t row, std::size_t column, const QString& entry) const
    {
        m_window->clickCell("rows", row, column);
        QContextMenuEvent request(QContextMenuEvent::Keyboard, {}, {});
        QApplication::sendEvent(m_window->find("rows"), &request);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        const QList<QAction*> actions = menu->actions();
        const auto found = std::ranges::find_if(actions, [&](QAction* one) { return one->text().startsWith(entry); });
        QVERIFY2(found != actions.end(), qPrintable(entry));
        menu->setActiveAction(*found);
        QTest::keyClick(menu, Qt::Key_Return);
        m_window->settle();
    }

    void clickHeading(std::size_t column) const
    {
        auto* grid = m_window->find<ui::Grid>("rows");
        QTest::mouseClick(grid->viewport(), Qt::LeftButton, {}, grid->headerRect(column).center());
        m_window->settle();
    }

    [[nodiscard]] QString shownRows() const
    {
        QStringList numbers;
        for (std::uint64_t row = 0; row < m_window->find<ui::Grid>("rows")->rowCount(); ++row)
            numbers << m_window->row("rows", row).at(0);
        return numbers.join(' ');
    }

    std::unique_ptr<Window> m_window;
};

INQUEST_TEST(TablesPageTest)
#include "tables_page_test.moc"
