#include "tests/support/window.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBlock>

using namespace inquest;
using namespace inquest::test;

class SqlPageTest : public QObject {
    Q_OBJECT
private slots:
    void init()
    {
        m_window.reset();
        m_window = std::make_unique<Window>();
        m_window->drop(
            {m_window->scratch.write("orders.csv", "id,guest name\n1830000000000000104,A\u00A0B\n007,A B\n")});
        m_window->goTo("sql");
    }

    void cleanupTestCase() { m_window.reset(); }

    void offersAFirstQueryAndSaysWhoseRulesHold()
    {
        const Window& window = *m_window;
        VERIFY_CONTAINS(window.text("rules"), "SQLite's rules");
        QVERIFY(window.find("editor")->hasFocus());
        window.screenshot("sql-fresh");
        window.click("run");
        QCOMPARE(window.verdict(), "The query gives 2 rows");
        QCOMPARE(window.row("result", 1), QStringList({"2", "007", "A B"}));
    }

    void aNoBreakSpaceInTheQueryStaysOne()
    {
        run("SELECT id -- 'a\nFROM orders /* two\nlines */ WHERE \"guest name\" = 'A\u00A0B' LIMIT 5");
        QCOMPARE(m_window->row("result", 0), QStringList({"1", "1830000000000000104"}));
        QCOMPARE(colourAt(0, 0), ui::theme().accentText);
        QCOMPARE(colourAt(1, 0), ui::theme().accentText);
        QCOMPARE(colourAt(2, 0), ui::theme().muted);
        m_window->screenshot("sql");
    }

    void anErrorTakesTheOldResultAway()
    {
        run("SELECT * FROM orders");
        run("DELETE FROM orders");
        VERIFY_CONTAINS(m_window->text("explanation"), "loaded tables never change");
        QVERIFY(m_window->find<ui::Grid>("result")->rowCount() == 0 && !m_window->find("keep")->isEnabled());
    }

    void anErrorQuotesNoValueWhileValuesAreMasked()
    {
        run("SELECT engine_cast(id, 'spark-4', 'string', 'int') FROM orders");
        m_window->trigger("maskValues");
        const QString whileMasked = m_window->text("explanation") + m_window->banners();
        m_window->trigger("maskValues");
        QVERIFY2(!whileMasked.contains("183000"), qPrintable(whileMasked));
        VERIFY_CONTAINS(m_window->text("explanation"), "1830000000000000104");
    }

    void completesAName()
    {
        m_window->type("editor", "SELECT ");
        QTest::keyClicks(m_window->find("editor"), "gue");
        QVERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(m_window->text("editor"), "SELECT \"guest name\"");
        QTest::keyClicks(m_window->find("editor"), " from");
        QVERIFY(!QApplication::activePopupWidget());
    }

    void pagesAndCountsALongResult()
    {
        const Window& window = *m_window;
        run("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 250000) SELECT i FROM n");
        QCOMPARE(window.verdict(), "The query gives more than 100,000 rows");
        window.click("next");
        QCOMPARE(window.row("result", 0), QStringList({"100,001", "100001"}));
        window.screenshot("sql-paged", {1920, 1080}, true);
        window.click("count");
        QCOMPARE(window.verdict(), "The query gives 250,000 rows");
        window.click("previous");
        QCOMPARE(window.row("result", 99'999).at(1), "100000");
    }

    void cancelsAnEndlessQuery()
    {
        const Window& window = *m_window;
        window.type("editor", "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n");
        QTest::mouseClick(window.find("run"), Qt::LeftButton);
        QTRY_VERIFY(window.text("verdict").startsWith("Running"));
        window.click("cancelQuery");
        QCOMPARE(window.verdict(), "Cancelled");
        QVERIFY(window.page().view()["query"].get<std::string>().empty());
    }

    void bringsAQueryBackFromTheHistory()
    {
        for (const char* sql : {"SELECT 1 & 1", "SELECT 2", "SELECT 1 & 1", "SELECT 3"})
            run(sql);
        QMenu* menu = m_window->find<QPushButton>("history")->menu();
        menu->popup({});
        QCOMPARE(menu->actions().at(1)->text(), "SELECT 1 && 1");
        menu->actions().at(2)->trigger();
        menu->hide();
        QCOMPARE(m_window->text("editor"), "SELECT 2");
    }

    void keepsAndExportsAResult()
    {
        Window& window = *m_window;
        run("SELECT strip_zeros(id) AS id FROM orders WHERE id < '1'");
        window.answers.files.push_back({window.scratch.path("out.jsonl")});
        window.click("export");
        QCOMPARE(readBytes(window.scratch.path("out.jsonl")), "{\"id\":\"7\"}\n");

        window.answers.texts = {"short"};
        window.click("keep");
        QCOMPARE(window.verdict(), "short has 1 row and 1 column");
        window.click("openQuery");
        VERIFY_CONTAINS(window.text("editor"), "strip_zeros(id)");
    }

private:
    void run(const QString& sql) const
    {
        m_window->type("editor", sql);
        m_window->press(Qt::CTRL | Qt::Key_Return);
    }

    [[nodiscard]] QColor colourAt(int line, int column) const
    {
        const QTextBlock block = m_window->find<QPlainTextEdit>("editor")->document()->findBlockByNumber(line);
        for (const QTextLayout::FormatRange& range : block.layout()->formats())
            if (range.start <= column && column < range.start + range.length)
                return range.format.foreground().color();
        return {};
    }

    std::unique_ptr<Window> m_window;
};

INQUEST_TEST(SqlPageTest)
#include "sql_page_test.moc"
