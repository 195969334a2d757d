#include "core/report/export.h"
#include "core/report/report.h"
#include "core/report/writers.h"
#include "ui/report/pdf.h"
#include "ui/shell/lesson_progress.h"
#include "ui/shell/main_window.h"
#include "ui/shell/page.h"
#include "ui/shell/page_stack.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/text.h"

#include <QCoreApplication>
#include <QDesktopServices>
#include <QUrl>

namespace inquest::ui {
namespace {

std::filesystem::path writeReportFile(const report::Request& request, const std::filesystem::path& target,
                                      const Progress& progress)
{
    if (std::filesystem::exists(target) && isCaseFile(target))
        fail(MainWindow::tr("%1 is a case, and a report never replaces one.").arg(fromPath(target)).toStdString());
    const report::Document document = buildReport(request, progress.part(0, 0.9));
    const report::Format format = report::formatOf(target);
    const std::string bytes = format == report::Format::Pdf        ? toPdf(document, progress.part(0.9, 1))
                              : format == report::Format::Markdown ? toMarkdown(document)
                                                                   : toHtml(document);
    progress.check();
    writeWholeFile(target, bytes, PendingFile::Existing::Replace);
    return target;
}

/// The File menu's two ways to write a report.
class ReportCommands : public QObject {
    Q_OBJECT
public:
    explicit ReportCommands(MainWindow& window) : QObject(&window), m_window(window)
    {
        window.addCommand(MainWindow::Section::Export, QStringLiteral("writeReport"), tr("&Write a report…"),
                          Qt::CTRL | Qt::Key_P, [this] { choose(true); });
        window.addCommand(MainWindow::Section::Export, QStringLiteral("writeUnmaskedReport"),
                          tr("Write a report with real &values…"), {}, [this] {
                              m_window.workspace().dialogs().confirm(
                                  tr("Whoever gets this report can read the ids and other values in its examples. "
                                     "Write it without masking?"),
                                  tr("Show the values"), [this] { choose(false); });
                          });
    }

private:
    void choose(bool masked)
    {
        const QStringList filters{tr("Web page, in one file (*.html)"), tr("PDF (*.pdf)"),
                                  tr("Markdown, for a wiki or a ticket (*.md)")};
        Workspace& workspace = m_window.workspace();
        workspace.dialogs().chooseTarget(
            masked ? tr("Write a report, with values masked") : tr("Write a report with real values"),
            workspace.caseTitle(), filters,
            [this, masked](const std::filesystem::path& target) { write(target, masked); });
    }

    void write(const std::filesystem::path& target, bool masked)
    {
        Workspace& workspace = m_window.workspace();
        m_window.pages().saveView();
        report::Request request{workspace.caseFile(), workspace.caseTitle().toStdString(),
                                workspace.story(),    Json::object(),
                                workspace.key(),      masked};
        request.showsAnswers = !savedPlaythrough(request.story).concealingStep(request.story);
        for (const std::string_view page : report::reportedPages) {
            if (Json view = workspace.setting(viewSetting(page)); !view.is_null())
                request.settings[viewSetting(page)] = std::move(view);
        }
        // A job of its own, so that a second report does not stop the first.
        Job* job = workspace.newJob(this);
        connect(job, &Job::ended, job, &QObject::deleteLater);
        job->run(
            tr("Writing the report"),
            [request, target](const Progress& progress) { return writeReportFile(request, target, progress); },
            [this, masked](const std::shared_ptr<std::filesystem::path>& written) {
                const QString done =
                    masked ? tr("Wrote %1, with its values masked.") : tr("Wrote %1, with real values.");
                m_window.workspace().notify(
                    {Tone::Neutral, done.arg(shown(written->string())), tr("Open it"),
                     [url = QUrl::fromLocalFile(fromPath(*written))] { QDesktopServices::openUrl(url); }});
            });
    }

    MainWindow& m_window;
};

const bool reportCommandsAdded = addExtension([](MainWindow& window) { new ReportCommands(window); });

} // namespace
} // namespace inquest::ui

#include "report_commands.moc"
