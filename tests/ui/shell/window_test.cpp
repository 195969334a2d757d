#include "tests/support/window.h"
#include "ui/shell/known_cases.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/chips.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QClipboard>
#include <QMimeData>

#include <latch>

using namespace inquest;
using namespace inquest::ui;
using test::Window;

namespace {

/// Stands where the Join page does, and says what the window told it.
class ProbePage : public Page {
public:
    ProbePage(Workspace& workspace, QWidget* parent) : Page(workspace, parent), job(newJob()), card(newVerdictCard(job))
    {
        (new QVBoxLayout(this))->addWidget(card);
    }

    [[nodiscard]] Json view() const override { return {{"count", count}}; }
    void showView(const Json& view) override { count = view.value("count", 0); }
    void refresh() override { ++refreshes; }
    void showItems(const std::vector<std::string>& names) override { items = names; }
    void takeFile(const std::filesystem::path& path) override { items = {path.filename().string()}; }
    using Page::newJob;

    Job* job;
    VerdictCard* card;
    int count = 0;
    int refreshes = 0;
    std::vector<std::string> items;
};

const bool probeAdded = addPage([] {
    return PageInfo{"join", "Join", 30, makePage<ProbePage>,
                    [](const std::filesystem::path& path) { return path.extension() == ".log"; }};
});

ProbePage& probe(const Window& window)
{
    return dynamic_cast<ProbePage&>(window.page());
}

std::filesystem::path smallTable(const Window& window, const std::string& name)
{
    return window.scratch.write(name + ".csv", "id,name\n1,a\n2,b\n");
}

int workUntilCancelled(const Progress& progress)
{
    for (;;) {
        progress.report(0.5);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT
private slots:
    void oneCancelStopsEveryFileOfADrop()
    {
        const Window window;

        const QMetaObject::Connection once = connect(&window.workspace(), &Workspace::jobStarted, this, [&] {
            if (const Job* job = window.workspace().runningJob(); job && job->label().contains("first"))
                window.workspace().cancel();
        });
        std::string rows = "id\n";
        for (int row = 0; row < 1'000'000; ++row)
            rows += "1234567\n";
        window.drop({window.scratch.write("first.csv", rows), smallTable(window, "second")});
        disconnect(once);
        QVERIFY(!window.workspace().table("second"));
    }

    void twoDroppedTablesLeadToTheJoin()
    {
        Window window;
        window.screenshot("start");
        window.drop({smallTable(window, "orders"), smallTable(window, "guests")});
        QCOMPARE(window.pageId(), "join");
        QCOMPARE(probe(window).items, (std::vector<std::string>{"orders", "guests"}));
        QCOMPARE(window.find("item.orders")->accessibleDescription(), "2");
    }

    void theSecondOfTwoDropsLeadsThereToo()
    {
        Window window;
        window.drop({smallTable(window, "orders")});
        window.drop({smallTable(window, "guests")});
        QCOMPARE(probe(window).items, (std::vector<std::string>{"orders", "guests"}));
    }

    void aPageTakesTheFileThatItClaims()
    {
        Window window;
        window.drop({window.scratch.write("server.log", "a,b\n1,2\n")});
        QCOMPARE(probe(window).items, std::vector<std::string>{"server.log"});
        QVERIFY(window.workspace().tables().empty());
    }

    void aBadFileIsReportedAndTheOthersLoad()
    {
        Window window;
        window.drop({window.scratch.write("<b>bad.csv", "a,b\n1,\"x\n"), smallTable(window, "good")});
        VERIFY_CONTAINS(window.banners(), "<b>bad.csv, line 2");
        QCOMPARE(window.find<QLabel>("banner")->textFormat(), Qt::PlainText);
        QCOMPARE(window.workspace().tables().size(), 1U);
        window.screenshot("banner", {1280, 720}, true);
        window.click("dismissBanner");
        QCOMPARE(window.banners(), "");
    }

    void pastedBytesLoadUnchanged()
    {
        Window window;
        copyBytes("id\tname\n007\ta\xc2\xa0\xff\n");
        window.press(QKeySequence::Paste);
        const std::vector<RowNumber> first{0};
        QVERIFY(window.workspace().caseFile()->openTable("pasted")->cells(first)[1][0] == "a\xc2\xa0\xff");
    }

    void unnamedWorkIsOfferedAtTheNextStart()
    {
        {
            Window window;
            window.drop({smallTable(window, "orders"), smallTable(window, "guests")});
            probe(window).count = 7;
            window.trigger("darkTheme");
        }
        Window window(Window::Home::Kept);
        QVERIFY(theme().dark);
        QCOMPARE(window.find("unnamedCase")->accessibleName(), "orders, guests");
        window.click("unnamedCase");
        QCOMPARE(probe(window).count, 7);
        window.trigger("newCase");
        window.trigger("discardCase");
        QVERIFY(!window.has("unnamedCase"));
    }

    void anEmptyCaseLeavesNothingBehind()
    {
        std::filesystem::path path;
        {
            const Window window;
            window.goTo("join");
            path = window.workspace().caseFile()->path();
        }
        QVERIFY(std::filesystem::is_empty(path.parent_path()));
    }

    void aChangeFollowsItsCaseThroughSaveAsAndStaysOutOfTheNext()
    {
        Window window;
        Workspace& workspace = window.workspace();
        window.drop({smallTable(window, "orders")});
        const auto unnamed = workspace.caseFile()->path();
        const auto target = window.scratch.path("named.inquest");
        workspace.saveCaseAs(target);
        workspace.newCase();
        for (int index = 0; index < 50; ++index)
            workspace.setSetting("key" + std::to_string(index), index);
        window.settle();
        QVERIFY(workspace.caseFile()->setting("key49").is_null());
        QVERIFY(!exists(unnamed));

        window.click("recentCase");
        QCOMPARE(window.main().windowTitle(), "named – Inquest");
        QVERIFY(workspace.table("orders"));
        for (int index = 0; index < 50; ++index)
            QVERIFY(workspace.setting("key" + std::to_string(index)) == index);
    }

    void closingWaitsForTheChangeUnderWay()
    {
        Window window;
        std::latch gate(1);
        window.workspace().write("Waiting", [&](CaseFile& file, const Progress&) {
            gate.wait();
            file.setSetting("late", true);
        });
        const bool closedAtOnce = window.main().close();
        gate.count_down();
        QVERIFY(!closedAtOnce);
        QTRY_VERIFY(!window.main().isVisible());
        QVERIFY(window.workspace().caseFile()->setting("late") == true);
    }

    void cancellingAChangeKeepsTheOnesBehindIt()
    {
        Window window;
        window.workspace().write("Loading", [](CaseFile&, const Progress& progress) { workUntilCancelled(progress); });
        window.workspace().setSetting("behind", 1);
        QTRY_VERIFY(window.has("cancel"));
        window.click("cancel");
        QVERIFY(window.workspace().caseFile()->setting("behind") == 1);
        QCOMPARE(window.banners(), "");
    }

    void theLatestRequestWins()
    {
        Window window;
        window.goTo("join");
        std::vector<int> shown;
        const auto show = [&](const std::shared_ptr<int>& result) { shown.push_back(*result); };
        probe(window).job->run("Endless", workUntilCancelled, show);
        for (int request = 1; request <= 20; ++request)
            probe(window).job->run(
                "Quick", [request](const Progress&) { return request; }, show);
        window.settle();
        QCOMPARE(shown, std::vector{20});
    }

    void aJobThatFailsOrIsCancelledSaysSo()
    {
        Window window;
        window.goTo("join");
        const auto failing = [](const Progress&) -> int { fail("It broke.", "Mend it."); };
        probe(window).job->run("Joining", workUntilCancelled, [](const auto&) {});
        QTRY_COMPARE(window.text("verdict"), "Joining…");
        QTRY_VERIFY(window.has("cancel"));
        window.press(Qt::Key_Escape);
        QCOMPARE(window.verdict(), "Cancelled");

        probe(window).job->run("Joining", failing, [](const auto&) {});
        window.settle();
        QCOMPARE(window.text("explanation"), "It broke. Mend it.");
        probe(window).newJob()->run("Other work", failing, [](const auto&) {});
        window.settle();
        QCOMPARE(window.banners(), "It broke. Mend it.");
    }

    void aHiddenPageCatchesUpWhenItIsShown()
    {
        Window window;
        window.goTo("join");
        const ProbePage& page = probe(window);
        window.goTo("start");
        window.drop({smallTable(window, "orders")});
        QCOMPARE(page.refreshes, 0);
        window.press(QKeySequence("Ctrl+2"));
        QCOMPARE(page.refreshes, 1);
    }

    void aViewThatDoesNotFitIsSetAside()
    {
        Window window;
        window.workspace().goTo("join", {{"count", "many"}});
        VERIFY_CONTAINS(window.banners(), "does not fit");
        QCOMPARE(probe(window).count, 0);
    }

    void exportsRowsWhereTheUserSays()
    {
        Window window;
        window.answers.files.push_back({window.scratch.path("out.csv")});
        window.workspace().exportRows("rows", [](const Progress&) {
            return std::make_shared<MemoryTable>("t", std::vector<ColumnInfo>{{"id"}}, Batch{{"007", "8"}});
        });
        window.settle();
        VERIFY_CONTAINS(window.banners(), "Exported 2 rows");
        QVERIFY(test::readBytes(window.scratch.path("out.csv")).find("007") != std::string::npos);
    }

    void theKeyGoesWithItsCase()
    {
        Window window;
        window.workspace().setKey(std::make_shared<SecretKey>("secret"));
        window.trigger("newCase");
        QVERIFY(!window.workspace().key());
    }
};

INQUEST_TEST(WindowTest)
#include "window_test.moc"
