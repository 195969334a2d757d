#include "core/report/figures.h"
#include "core/samples/lessons.h"
#include "core/samples/mystery.h"
#include "core/store/join_state.h"
#include "tests/support/window.h"
#include "ui/shell/page_stack.h"
#include "ui/widgets/cards.h"

using namespace inquest;
using namespace inquest::ui;
using test::Window;

namespace {

std::size_t firstChoice(const StoryStep& step, bool right)
{
    return std::ranges::find(step.question->choices, right, &StoryChoice::right) - step.question->choices.begin();
}

void clickChoice(const Window& window, std::size_t choice)
{
    window.click(("choice." + std::to_string(choice)).c_str());
}

void openMystery(Window& window, const QString& number)
{
    window.goTo("start");
    window.answers.texts.push_back(number);
    window.click("lesson.mystery");
}

/// All that a learner can read is filled in.
void verifyWords(const Window& window)
{
    QCOMPARE(window.banners(), "");
    for (const char* name : {"story.note", "story.why"}) {
        if (!window.has(name))
            continue;
        const QString text = window.text(name);
        QVERIFY2(!text.isEmpty() && !text.contains("{{") && !text.contains("(unknown)"), qPrintable(text));
    }
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT
private slots:
    void everyStepPlaysAndEveryAnswerAgreesWithTheData_data()
    {
        QTest::addColumn<QString>("id");
        for (const Sample& lesson : lessons())
            QTest::newRow(lesson.id.c_str()) << qs(lesson.id);
    }

    void everyStepPlaysAndEveryAnswerAgreesWithTheData()
    {
        QFETCH(QString, id);
        const Window window;
        const std::string tile = "lesson." + id.toStdString();
        window.click(tile.c_str());
        const Story written = window.workspace().story();
        const auto file = window.workspace().caseFile();
        const Story computed = withFigures(*file, written, window.workspace().key(), {});
        int questions = 0;

        for (std::size_t index = 0; index < written.steps.size(); ++index) {
            const StoryStep& step = written.steps[index];
            const std::string picture = fmt::format("{}-{:02}", id.toStdString(), index + 1);
            if (step.question) {
                ++questions;
                QVERIFY(fillStep(*file, written, index, window.workspace().key(), {}).problems.empty());
                QCOMPARE(std::ranges::count(step.question->choices, true, &StoryChoice::right), 1);
                for (std::size_t choice = 0; choice < step.question->choices.size(); ++choice) {
                    const StoryChoice& claimed = step.question->choices[choice];
                    QVERIFY(!claimed.check.empty() && !claimed.why.empty());
                    QVERIFY2(computed.steps[index].question->choices[choice].right == claimed.right,
                             claimed.check.c_str());
                }
                QCOMPARE(window.text("story.title"), "Predict");
                QVERIFY(!window.find("story.next")->isEnabled());
                verifyWords(window);
                window.screenshot(picture + "-ask");
                clickChoice(window, firstChoice(step, true));
                VERIFY_CONTAINS(window.text("story.judgement"), "Right");
            }
            QCOMPARE(window.text("story.title"), qs(step.title));
            verifyWords(window);
            QCOMPARE(window.main().pages().isVisible(), !step.page.empty());
            if (!step.page.empty()) {
                QCOMPARE(window.pageId(), step.page);
                QVERIFY2(window.verdict() != "There is no verdict", qPrintable(window.text("explanation")));
            }
            if (step.page == "join") {
                const JoinState join = openJoin(*file, joinViewFromJson(step.view), window.workspace().key(), {});
                QCOMPARE(window.verdict(), shown(join.analysis->verdict.headline));
            }
            window.screenshot(picture + "-show");
            window.click("story.next");
        }
        QVERIFY(questions > 0);
        window.goTo("start");
        VERIFY_CONTAINS(window.find(tile.c_str())->accessibleDescription(), QString("Done, %1 of %1").arg(questions));
    }

    void aWrongAnswerIsExplainedAndTheLessonResumes()
    {
        {
            const Window window;
            window.click("lesson.not-in");
            window.click("story.next");
            window.press(QKeySequence("Alt+Right"));
            window.press(Qt::Key_1);
            VERIFY_CONTAINS(window.text("story.judgement"), "Not so. The answer: No rows");
            VERIFY_CONTAINS(window.text("story.why"), "only while no customer_id is NULL");
            window.screenshot("wrong-answer", {1920, 1080}, true);
        }
        const Window window(Window::Home::Kept);
        VERIFY_CONTAINS(window.find("lesson.not-in")->accessibleDescription(), "Step 3 of 4");
        QVERIFY(!window.has("unnamedCase"));
        window.screenshot("start-progress");
        window.click("lesson.not-in");
        QCOMPARE(window.text("story.title"), "One NULL decides it");
    }

    void aChangedValueMovesTheResultUntilItIsReset()
    {
        Window window;
        window.click("lesson.not-in");
        window.click("story.next");
        window.click("story.next");
        clickChoice(window, 1);
        VERIFY_CONTAINS(window.text("story.note"), "gives 0 rows where 3 are due");

        window.click("story.changeValue");
        window.answers.texts.emplace_back("3");
        window.clickCell("rows", 2, 2);
        window.find("rows")->setFocus();
        window.press(Qt::Key_Return);
        window.click("story.returnToStep");
        VERIFY_CONTAINS(window.verdict(), "healthy");
        VERIFY_CONTAINS(window.text("story.note"), "gives 2 rows where 2 are due");
        VERIFY_CONTAINS(window.text("story.judgement"), "The answer: The 2 who never ordered");

        window.click("story.resetValues");
        VERIFY_CONTAINS(window.text("story.note"), "gives 0 rows where 3 are due");
        VERIFY_CONTAINS(window.verdict(), "NULL");
        QVERIFY(!window.has("story.resetValues"));
    }

    void aSavedSampleKeepsItsDemoKey()
    {
        Window window;
        window.click("lesson.friends");
        window.answers.files.push_back({window.scratch.path("class.inquest")});
        window.trigger("saveCaseAs");
        window.trigger("newCase");
        QVERIFY(!window.workspace().key());
        window.click("recentCase");
        QVERIFY(window.workspace().key());
        QVERIFY(window.has("story.next"));
    }

    void aMysteryConcealsItsVerdictUntilTheCauseIsNamed()
    {
        Window window;
        openMystery(window, "4711");
        const StoryStep reveal = window.workspace().story().steps.back();
        verifyWords(window);
        window.screenshot("mystery-brief");
        window.click("story.leave");
        for (const char* page : {"join", "bytes", "story"}) {
            window.goTo(page);
            QVERIFY(window.has("cover") && !window.has("verdict") && !window.has("steps"));
        }
        QVERIFY(!window.main().findChild<QAction*>("present")->isEnabled());
        window.screenshot("mystery-cover");

        window.click("nameTheCause");
        clickChoice(window, firstChoice(reveal, false));
        VERIFY_CONTAINS(window.text("story.judgement"), "Not");
        QVERIFY(!window.text("story.judgement").contains(qs(reveal.title)));
        window.screenshot("mystery-wrong");
        window.goTo("join");
        QVERIFY(window.has("cover"));

        clickChoice(window, firstChoice(reveal, true));
        QCOMPARE(window.pageId(), "join");
        QCOMPARE(window.find<VerdictCard>("verdictCard")->tone(), Tone::Bad);
        window.screenshot("mystery-solved");
        window.click("story.next");
        VERIFY_CONTAINS(window.text("story.note"), "0 of 1");

        openMystery(window, "twelve");
        VERIFY_CONTAINS(window.banners(), "whole number");
    }

    void everyMysteryHasJustItsOwnFault()
    {
        const test::ScratchFolder folder;
        std::set<std::string> causes;
        std::size_t choices = 0;
        for (std::uint32_t seed = 0; seed < 60; ++seed) {
            const auto file = CaseFile::create(folder.path(std::to_string(seed)));
            mysteryCase(seed).fill(*file, {});
            const Story written = storyFromJson(file->story());
            const StoryStep& reveal = written.steps.back();
            const JoinState join = openJoin(*file, joinViewFromJson(reveal.view), nullptr, {});
            QStringList found;
            for (const Finding& finding : join.analysis->diagnosis.findings) {
                if (finding.severity != Severity::Note)
                    found << qs(finding.cause);
            }
            QCOMPARE(found.join(' '), qs(joinViewFromJson(reveal.view).filter));
            const Story computed = withFigures(*file, written, nullptr, {});
            QCOMPARE(firstChoice(computed.steps.back(), true), firstChoice(reveal, true));
            const auto counts = QRegularExpression(R"(gives \*\*([\d,]+)\*\*.*give \*\*([\d,]+)\*\*)")
                                    .match(qs(computed.steps[0].note));
            QVERIFY2(counts.hasMatch() && counts.captured(1) != counts.captured(2), computed.steps[0].note.c_str());
            causes.insert(reveal.title);
            choices = reveal.question->choices.size();
        }
        QCOMPARE(causes.size(), choices);
    }

    void aSeedGivesOneCase()
    {
        const test::ScratchFolder folder;
        int made = 0;
        const auto keysOf = [&](std::uint32_t seed) {
            const auto file = CaseFile::create(folder.path(std::to_string(++made)));
            mysteryCase(seed).fill(*file, {});
            const std::array<std::size_t, 1> key{0};
            return std::string(readColumns(*file->openTable(file->tables().back().name), key, {})[0].bytes());
        };
        QVERIFY(keysOf(7) == keysOf(7));
        QVERIFY(keysOf(7) != keysOf(8));
    }
};

INQUEST_TEST(LessonsTest)
#include "lessons_test.moc"
