#include "core/join/join_view.h"
#include "tests/support/window.h"
#include "ui/shell/page_stack.h"
#include "ui/widgets/theme.h"

#include <QListWidget>

#include <latch>

using namespace inquest;
using namespace inquest::ui;
using test::Window;

namespace {

/// Two steps: the join, and its left table.
void makeStory(const Window& window)
{
    window.drop({window.scratch.write("orders.csv", "code,item\nab1 ,kettle\ncd2,lamp\nef3,rug\n"),
                 window.scratch.write("stock.csv", "code,shelf\nab1,top\ncd2,low\nef3,top\n")});
    window.click("addToStory");
    window.click("item.orders");
    window.press(QKeySequence("Ctrl+B"));
    window.click("bannerAction");
}

QString pagesOfSteps(const Window& window)
{
    QStringList pages;
    for (const StoryStep& step : window.workspace().story().steps)
        pages << (step.page.empty() ? "words" : qs(step.page));
    return pages.join(' ');
}

class PaintCounter : public QObject {
public:
    explicit PaintCounter(QWidget* widget) { widget->installEventFilter(this); }

    bool eventFilter(QObject*, QEvent* event) override
    {
        paints += static_cast<int>(event->type() == QEvent::Paint);
        return false;
    }

    int paints = 0;
};

} // namespace

class StoryTest : public QObject {
    Q_OBJECT
private slots:
    void aJoinThatIsStillLoadingIsNoStep()
    {
        const Window window;
        std::latch mayLoad(1);
        window.workspace().openFiles(
            {window.scratch.write("a.csv", "name\nAnn\nBOB\n"), window.scratch.write("b.csv", "name\nAnn\nbob\n")});
        window.workspace().write({}, [&](CaseFile&, const Progress&) { mayLoad.wait(); });
        const bool came = QTest::qWaitFor(
            [&] { return window.has("verdict") && window.text("verdict").contains("1 row of a"); }, 30'000);
        Q_EMIT window.workspace().addToStoryRequested();
        const QString banners = window.banners();

        mayLoad.count_down();
        QVERIFY(came);
        QVERIFY(banners.contains("still loading"));
        window.settle();
        QVERIFY(window.workspace().story().steps.empty());
        window.click("addToStory");
        QCOMPARE(window.workspace().story().steps.size(), 1U);
    }

    void everyPageWithEvidenceCanBeAdded()
    {
        const Window window;
        window.goTo("story");
        QVERIFY(!window.find("present")->isEnabled());
        window.screenshot("story-empty");
        makeStory(window);
        for (const PageInfo& page : allPages()) {
            if (page.id == "start" || page.id == "story")
                continue;
            window.goTo(page.id);
            window.click("addToStory");
            QCOMPARE(window.workspace().story().steps.back().page, page.id);
            QVERIFY(window.workspace().story().steps.back().view == window.page().view());
        }
    }

    void stepsAreEditedMovedAndDeletedWithUndo()
    {
        const Window window;
        makeStory(window);
        QCOMPARE(window.text("stepTitle"), "orders has 3 rows and 2 columns");
        window.type("stepTitle", "The <b>orders");
        window.type("note", "**{{join.lost}}** of {{rows.orders}} <img src=x>");
        QCOMPARE(window.text("preview"), "1 of 3 <img src=x>");
        window.type("note", "{{rows.nowhere}}");
        VERIFY_CONTAINS(window.text("figureProblems"), "nowhere");

        window.click("moveUp");
        window.click("addWords");
        QCOMPARE(pagesOfSteps(window), "tables words join");
        window.find<QListWidget>("steps")->model()->moveRow({}, 0, {}, 3);
        QCOMPARE(pagesOfSteps(window), "words join tables");
        window.find("steps")->setFocus();
        window.press(QKeySequence::Delete);
        QCOMPARE(pagesOfSteps(window), "words join");

        window.press(QKeySequence::Undo);
        QCOMPARE(window.text("stepTitle"), "The <b>orders");
        for (int changes = 0; changes < 5; ++changes)
            window.click("undo");
        QCOMPARE(pagesOfSteps(window), "join tables");
        QCOMPARE(window.text("stepTitle"), "orders has 3 rows and 2 columns");
        window.click("redo");
        QCOMPARE(storyFromJson(window.workspace().caseFile()->story()).steps[1].title, "The <b>orders");

        window.trigger("newCase");
        window.goTo("story");
        QVERIFY(!window.find("undo")->isEnabled());
        window.goTo("start");
        window.click("unnamedCase");
        QCOMPARE(pagesOfSteps(window), "join tables");
        QVERIFY(window.find("present")->isEnabled());
    }

    void aTrainerHandsOutOneFile()
    {
        const test::ScratchFolder folder;
        {
            Window trainer;
            makeStory(trainer);
            trainer.click("moveUp");
            trainer.find<QListWidget>("steps")->setCurrentRow(1);
            trainer.click("asks");
            trainer.type("prompt", "Is a match lost?");
            trainer.type("answer.0", "Yes");
            trainer.type("why.0", "One code ends in a space.");
            trainer.type("answer.1", "No");
            trainer.click("addChoice");
            trainer.click("removeChoice.2");
            trainer.click("isLesson");
            trainer.screenshot("story-page");
            trainer.screenshot("story-page-dark", {1920, 1080}, true);
            trainer.answers.files.push_back({folder.path("spaces.inquest")});
            trainer.trigger("saveCaseAs");
        }
        const Window learner;
        learner.drop({folder.path("spaces.inquest")});
        QCOMPARE(learner.pageId(), "tables");
        learner.click("story.next");
        QCOMPARE(learner.text("story.note"), "Is a match lost?");
        learner.click("choice.0");
        QCOMPARE(learner.text("story.why"), "One code ends in a space.");
        learner.click("story.next");
        learner.trigger("newCase");
        VERIFY_CONTAINS(learner.find("recentCase")->accessibleDescription(), "Done, 1 of 1");
        learner.click("recentCase");
        VERIFY_CONTAINS(learner.text("story.note"), "1 of 1");
        learner.click("story.startAgain");
        QCOMPARE(learner.text("story.position").left(5), "1 / 2");
    }

    void aPresentationStaysLiveAndLeavesTheCaseAsItWas()
    {
        const Window window;
        makeStory(window);
        window.goTo("join");
        JoinView mine = joinViewFromJson(window.page().view());
        mine.spec.kind = JoinKind::Anti;
        window.workspace().goTo("join", joinViewToJson(mine));
        window.goTo("story");

        window.workspace().report({"Old news.", {}});
        window.click("present");
        QCOMPARE(window.banners(), "");
        QVERIFY(window.main().isFullScreen() && !window.has("sidebar") && theme().scale > 1);
        const QString verdict = window.verdict();
        QCOMPARE(window.text("story.title"), verdict);
        JoinView whatIf = joinViewFromJson(window.page().view());
        QCOMPARE(whatIf.spec.kind, JoinKind::Inner);
        whatIf.spec.keys[0].left.steps = {{StepKind::Trim}};
        window.workspace().goTo("join", joinViewToJson(whatIf));
        VERIFY_CONTAINS(window.verdict(), "healthy");
        window.click("story.returnToStep");
        QCOMPARE(window.verdict(), verdict);

        window.press(Qt::Key_Right);
        VERIFY_CONTAINS(window.row("rows", 0).join(' '), "kettle");
        window.click("story.maskValues");
        QVERIFY(!window.row("rows", 0).join(' ').contains("kettle"));
        window.press(Qt::Key_PageDown);
        QCOMPARE(window.text("story.title"), "The end");
        window.press(Qt::Key_Left);
        QCOMPARE(window.pageId(), "tables");

        window.press(Qt::Key_Escape);
        QVERIFY(!window.main().isFullScreen() && window.has("sidebar") && theme().scale == 1);
        QCOMPARE(window.pageId(), "story");
        window.goTo("join");
        QCOMPARE(joinViewFromJson(window.page().view()).spec.kind, JoinKind::Anti);
    }

    void theMaskTakesEffectAtOnce()
    {
        const Window window;
        window.drop({window.scratch.write("a.csv", "id\n481516234200017\n"),
                     window.scratch.write("b.csv", "id\n481516234200017\n")});
        JoinView view = joinViewFromJson(window.page().view());
        view.spec.keys[0] = {{"id", {TypeKind::String}}, {"id", {TypeKind::BigInt}}};
        window.workspace().goTo("join", joinViewToJson(view));
        window.settle();
        VERIFY_CONTAINS(window.text("explanation"), "481,516");
        window.trigger("maskValues");
        VERIFY_CONTAINS(window.text("explanation"), "The largest key has 15 digits");
        window.trigger("maskValues");

        window.goTo("tables");
        const PaintCounter grid(window.find<Grid>("rows")->viewport());
        window.trigger("maskValues");
        QTRY_VERIFY(grid.paints > 0);
    }

    void aPresenterRevealsEachQuestion()
    {
        const Window window;
        window.click("lesson.questionnaires");
        window.press(Qt::Key_F11);
        const Story story = window.workspace().story();
        for (std::size_t index = 0; index < story.steps.size(); ++index) {
            if (story.steps[index].question) {
                QCOMPARE(window.text("story.next"), "Reveal");
                window.screenshot(fmt::format("present-{:02}-ask", index + 1));
                window.press(Qt::Key_Right);
                VERIFY_CONTAINS(window.text("story.judgement"), "The answer: ");
            }
            QCOMPARE(window.text("story.title"), qs(story.steps[index].title));
            window.screenshot(fmt::format("present-{:02}-show", index + 1));
            window.press(Qt::Key_Right);
        }
        window.trigger("newCase");
        QVERIFY(!window.has("storyPanel") && window.has("sidebar") && theme().scale == 1);
    }
};

INQUEST_TEST(StoryTest)
#include "story_test.moc"
