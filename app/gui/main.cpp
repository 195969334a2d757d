#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/text.h"

#include <QApplication>
#include <QCommandLineParser>

#include <iostream>

int main(int argc, char** argv)
{
    using namespace inquest::ui;

    const QApplication application(argc, argv);
    QApplication::setOrganizationName(QStringLiteral("inquest"));
    QApplication::setApplicationName(QStringLiteral("inquest"));
    QApplication::setDesktopFileName(QStringLiteral("org.inquest.Inquest"));
    QApplication::setApplicationVersion(QStringLiteral(INQUEST_VERSION));

    QCommandLineParser parser;
    parser.setApplicationDescription(
        MainWindow::tr("Find out why a query that ran without an error gave the wrong rows."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(QStringLiteral("files"), MainWindow::tr("A case to open, or tables and logs to load."),
                                 QStringLiteral("[CASE | FILE...]"));
    parser.process(application);
    std::vector<std::filesystem::path> paths;
    for (const QString& argument : parser.positionalArguments())
        paths.push_back(toPath(argument));

    const auto window = inquest::attempt([] { return std::make_unique<MainWindow>(); });
    if (!window) {
        std::cerr << window.error().sentence() << '\n';
        return 2;
    }
    (*window)->show();
    (*window)->workspace().openFiles(paths);
    return QApplication::exec();
}
