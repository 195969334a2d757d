#include "core/report/report.h"
#include "core/report/writers.h"
#include "core/samples/lessons.h"
#include "core/samples/mystery.h"
#include "tests/support/window.h"
#include "ui/shell/lesson_progress.h"

#include <QRegularExpression>

using namespace inquest;
using namespace inquest::test;

namespace {

QString writeReport(Window& window, const std::string& name, const char* action = "writeReport")
{
    const std::filesystem::path target = window.scratch.path(name);
    window.answers.files = {{target}};
    window.trigger(action);
    if (!std::filesystem::exists(target))
        return {};
    if (const char* folder = std::getenv("INQUEST_SCREENSHOTS"))
        std::filesystem::copy(target, folder, std::filesystem::copy_options::overwrite_existing);
    return QString::fromStdString(readBytes(target));
}

} // namespace

class ReportWindowTest : public QObject {
    Q_OBJECT
private slots:
    void eachSampleGetsAWholeReportWithNoValueInIt()
    {
        for (const Sample& sample : samples()) {
            Window window;
            window.openSample(sample.id);
            const QString markdown = writeReport(window, sample.id + ".md");
            for (const char* part : {"## Summary", "> ✕", "## Impact", "## Evidence", "## Cause", "## Fix",
                                     "Before and after", "## Sources"})
                QVERIFY2(markdown.contains(part), part);
            VERIFY_CONTAINS(window.banners(), "with its values masked");
            const QString html = writeReport(window, sample.id + ".html");
            QVERIFY(sample.demoKey.empty() || !html.contains(ui::qs(sample.demoKey)));
            for (const TableInfo& table : window.workspace().tables()) {
                for (const Column& column :
                     window.workspace().caseFile()->openTable(table.name)->cells(std::array{0U, 1U})) {
                    const QString cell = ui::qs(column.text(0)).trimmed();
                    QVERIFY2(cell.size() < 6 || !(html + markdown).contains(cell), qPrintable(cell));
                }
            }
            const QString pdf = writeReport(window, sample.id + ".pdf");
            QVERIFY(pdf.startsWith("%PDF-"));
            const qsizetype pages = pdf.count(QRegularExpression("/Type /Page\\b"));
            QVERIFY2(pages >= 2 && pages <= 5, qPrintable(QString::number(pages)));
        }
    }

    void eachLessonIsReportedWithItsNumbersFilledIn()
    {
        for (const Sample& lesson : lessons()) {
            const ScratchFolder folder;
            const auto file = CaseFile::create(folder.path("lesson.inquest"));
            lesson.fill(*file, {});
            report::Request request = report::requestFor(file);
            request.key = std::make_shared<const SecretKey>(lesson.demoKey);
            const QString markdown = ui::qs(toMarkdown(buildReport(request, {})));
            QVERIFY(markdown.contains(QString("### %1. ").arg(request.story.steps.size())));
            for (const char* gap : {"{{", "(unknown)", "cannot be drawn"})
                QVERIFY2(!markdown.contains(gap), qPrintable(markdown));
        }
    }

    void realValuesNeedAYesAndTheStoryIsTheWindows()
    {
        Window window;
        window.drop({window.scratch.write("codes.csv", "code\n\"KX-1041\t\"\n")});
        window.workspace().setStory({"A stray tab", {{"First", "It was KX-1041."}}});
        window.answers.confirms = false;
        QVERIFY(writeReport(window, "refused.md", "writeUnmaskedReport").isEmpty());
        window.answers.confirms = true;
        VERIFY_CONTAINS(writeReport(window, "real.md", "writeUnmaskedReport"), "It was KX-1041.");
        VERIFY_CONTAINS(writeReport(window, "masked.md"), "It was •••••••.");
    }

    void aMysteryIsAnsweredOnlyForWhoeverSolvedIt()
    {
        Window window;
        window.workspace().openSample(mysteryCase(4711));
        window.settle();
        VERIFY_CONTAINS(writeReport(window, "unsolved.md"), "its report ends at the question");

        const Story story = window.workspace().story();
        Playthrough solved;
        solved.jumpTo(story.steps.size() - 1);
        solved.forward(story);
        ui::savePlaythrough(story, {"mystery.inquest"}, solved);
        VERIFY_CONTAINS(writeReport(window, "solved.md"), "## Cause");
    }

    void aFileThatCannotBeWrittenIsABanner()
    {
        Window window;
        QVERIFY(writeReport(window, "nowhere/report.pdf").isEmpty());
        VERIFY_CONTAINS(window.banners(), "nowhere");
    }
};

INQUEST_TEST(ReportWindowTest)
#include "report_test.moc"
