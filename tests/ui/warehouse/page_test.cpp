#include "tests/support/fake_trino.h"
#include "tests/support/window.h"

#include <QClipboard>
#include <QSettings>

using namespace inquest;
using namespace inquest::test;

namespace {

void connectTo(const Window& window, const FakeTrino& trino)
{
    window.find<QLineEdit>("user")->setText("ana");
    window.type("address", ui::qs(trino.url()));
}

void openEntry(const Window& window, std::uint64_t row)
{
    window.clickCell("catalogue", row);
    window.press(Qt::Key_Return);
}

void chooseShopTables(const Window& window)
{
    for (int level = 0; level < 3; ++level)
        openEntry(window, 0);
    window.clickCell("catalogue", 0);
    window.click("useLeft");
    window.click("up");
    openEntry(window, 1);
    window.clickCell("catalogue", 0);
    window.click("useRight");
}

} // namespace

class PageTest : public QObject {
    Q_OBJECT
private slots:
    void writesTheSqlOfTheJoinOnScreen()
    {
        const Window window;
        window.openSample("questionnaires");
        window.goTo("warehouse");
        VERIFY_CONTAINS(window.text("editor"), "FROM checkouts t");
        QVERIFY(!window.find("run")->isEnabled());
        window.screenshot("warehouse-offline");
        window.type("leftTable", "dw.t2");
        window.type("leftFilter", "dt >= '2022-07-04'");
        window.choose("engine", "Spark 4");
        window.click("queries.guard");
        window.click("copy");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "FROM dw.t2 t WHERE (dt >= '2022-07-04')");
        VERIFY_CONTAINS(window.text("editor"), "TRY_CAST(key_1 AS BIGINT)");
        window.type("leftFilter", "1; DROP TABLE t2");
        VERIFY_CONTAINS(window.text("explanation"), "semicolon");
        QVERIFY(!window.find("copy")->isEnabled());
    }

    void auditsAndPullsWithNoExportAtAll()
    {
        FakeTrino trino;
        trino.answerCatalogue();
        trino.answerAudit(10'000);
        trino.answerSuspects();
        const Window window;
        window.goTo("warehouse");
        VERIFY_CONTAINS(window.text("explanation"), "Set up a join");
        window.screenshot("warehouse-empty");
        connectTo(window, trino);
        chooseShopTables(window);
        QVERIFY(std::ranges::all_of(trino.queries(), [](const std::string& sql) { return sql.starts_with("SHOW"); }));
        window.click("run");
        VERIFY_CONTAINS(window.verdict(), "wrong for 10,000 of 5,000,000,000 rows");
        VERIFY_CONTAINS(window.text("editor"), ui::qs(trino.queries().back()));
        QCOMPARE(window.row("counts", 4), (QStringList{"False matches", "10,000"}));
        window.screenshot("warehouse-audit");
        window.screenshot("warehouse-audit-dark", {1920, 1080}, true);

        window.click("queries.backfill");
        window.click("run");
        QCOMPARE(window.pageId(), "join");
        QCOMPARE(window.workspace().table("checkouts_suspects")->rows, 2);
        VERIFY_CONTAINS(window.verdict(), "2 rows");
    }

    void opensPathRunsOnTheSplitsPage()
    {
        FakeTrino trino;
        trino.answerCatalogue();
        trino.answerPaths();
        const Window window;
        window.goTo("warehouse");
        window.click("queries.paths");
        connectTo(window, trino);
        for (int level = 0; level < 3; ++level)
            openEntry(window, 0);
        window.click("useToCount");
        window.type("runs", "2");
        window.screenshot("warehouse-paths");
        window.click("run");
        QCOMPARE(window.pageId(), "splits");
        VERIFY_CONTAINS(window.verdict(), "dt=07 was read twice");
    }

    void escapeStopsTheQuery()
    {
        FakeTrino trino;
        trino.answerCatalogue();
        trino.answerAudit(0);
        const Window window;
        window.goTo("warehouse");
        connectTo(window, trino);
        chooseShopTables(window);
        const std::size_t pages = trino.count("GET");
        trino.meddle([](const FakeTrino::Request& request, FakeTrino::Reply& reply) {
            if (request.method == "GET")
                reply.fault = FakeTrino::Reply::Fault::NeverComes;
        });
        window.find<QPushButton>("run")->click();
        QTRY_COMPARE_WITH_TIMEOUT(trino.count("GET"), pages + 1, 30'000);
        window.press(Qt::Key_Escape);
        QTRY_COMPARE_WITH_TIMEOUT(trino.count("DELETE"), 1, 30'000);
        QCOMPARE(window.verdict(), "Cancelled");
        QVERIFY(window.find("run")->isEnabled());
    }

    void aCaseKeepsNeitherTheLoginNorTheConnection()
    {
        const ScratchFolder folder;
        FakeTrino trino(folder.path("ca.pem"));
        trino.answerCatalogue();
        const Window window;
        window.goTo("warehouse");
        window.choose("login", "Password");
        window.find<QLineEdit>("secret")->setText("hunter2");
        window.find<QLineEdit>("caFile")->setText(ui::fromPath(folder.path("ca.pem")));
        connectTo(window, trino);
        chooseShopTables(window);
        window.workspace().saveCaseAs(folder.path("a.inquest"));
        window.settle();
        window.workspace().newCase();
        window.settle();
        QSettings().sync();
        QVERIFY(readBytes(ui::toPath(QSettings().fileName())).find("hunter2") == std::string::npos);
        QVERIFY(readBytes(folder.path("a.inquest")).find("hunter2") == std::string::npos);
        QVERIFY(readBytes(folder.path("a.inquest")).find("127.0.0.1") == std::string::npos);

        const std::size_t sent = trino.requests().size();
        window.workspace().openCase(folder.path("a.inquest"));
        window.settle();
        QCOMPARE(window.text("leftTable"), "hive.shop.checkouts");
        QCOMPARE(window.text("secret"), "");
        QCOMPARE(trino.requests().size(), sent);
    }
};

INQUEST_TEST(PageTest)
#include "page_test.moc"
