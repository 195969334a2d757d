#include "ui/shell/main_window.h"

#include "ui/shell/known_cases.h"
#include "ui/shell/notices.h"
#include "ui/shell/page.h"
#include "ui/shell/page_stack.h"
#include "ui/shell/sidebar.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/tab_order.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDropEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>

namespace inquest::ui {
namespace {

constexpr auto darkKey = "dark";
constexpr auto geometryKey = "geometry";
constexpr QSize firstSize(1440, 900);

std::vector<std::filesystem::path> localFiles(const QMimeData& mime)
{
    std::vector<std::filesystem::path> paths;
    for (const QUrl& url : mime.urls()) {
        if (url.isLocalFile())
            paths.push_back(toPath(url.toLocalFile()));
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(std::unique_ptr<Dialogs> dialogs)
    : m_workspace(std::make_unique<Workspace>(dialogs ? std::move(dialogs) : systemDialogs(this)))
{
    const bool desktopIsDark = QApplication::palette().window().color().lightness() < 128;
    applyTheme(QSettings().value(darkKey, desktopIsDark).toBool());
    setWindowIcon(QIcon(QStringLiteral(":/icons/inquest.svg")));
    setAcceptDrops(true);

    m_pages = new PageStack(*m_workspace);
    m_sidebar = new Sidebar(*m_workspace, *m_pages);
    m_column = new QVBoxLayout;
    m_column->addWidget(new Banners(*m_workspace));
    m_column->addWidget(m_pages, 1);
    setCentralWidget(new QWidget);
    auto* row = new QHBoxLayout(centralWidget());
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(m_sidebar);
    row->addLayout(m_column, 1);
    new ProgressCard(*m_workspace, *m_pages);

    addFileMenu();
    addEditMenu();
    addViewMenu();
    m_sectionEnds[Section::Story] = {menuBar()->addMenu(tr("&Story")), nullptr};
    addHelpMenu();
    installExtensions(*this);
    menuOf(Section::Story)->menuAction()->setVisible(!menuOf(Section::Story)->isEmpty());

    connect(m_workspace.get(), &Workspace::caseOpened, this, &MainWindow::showTitle);
    connect(m_workspace.get(), &Workspace::caseRenamed, this, &MainWindow::showTitle);
    connect(m_workspace.get(), &Workspace::maskingChanged, this, [] {
        // Updating a window leaves out its opaque children, such as a grid.
        for (QWidget* widget : QApplication::allWidgets())
            widget->update();
    });
    showTitle();
    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray())) {
        resize(firstSize.boundedTo(screen()->availableSize() * 0.9));
        if (size() != firstSize)
            setWindowState(Qt::WindowMaximized);
    }
    if (!allPages().empty())
        m_pages->open(allPages().front().id);
    m_pages->setFocus();
}

MainWindow::~MainWindow()
{
    // Pages refer to the workspace, so they go first.
    m_pages->saveView();
    delete takeCentralWidget();
}

QAction* MainWindow::addCommand(Section section, const QString& objectName, const QString& text,
                                const QKeySequence& shortcut, std::function<void()> run)
{
    QAction* action = addCommand(menuOf(section), objectName, text, shortcut, std::move(run));
    menuOf(section)->insertAction(m_sectionEnds.at(section).second, action);
    return action;
}

QAction* MainWindow::addCommand(QMenu* menu, const QString& objectName, const QString& text,
                                const QKeySequence& shortcut, std::function<void()> run)
{
    QAction* action = menu->addAction(text, shortcut, this, std::move(run));
    action->setObjectName(objectName);
    // So that its shortcut works while the menus are hidden.
    addAction(action);
    return action;
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    addCommand(menu, QStringLiteral("newCase"), tr("&New case"), QKeySequence::New, [this] { workspace().newCase(); });
    addCommand(menu, QStringLiteral("openCase"), tr("&Open case…"), QKeySequence::Open, [this] {
        workspace().dialogs().chooseFiles(tr("Open case"), {caseFilter(), tr("All files (*)")},
                                          [this](const Dialogs::Paths& paths) { workspace().openFiles(paths); });
    });
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentCases(recent); });
    addCommand(menu, QStringLiteral("saveCaseAs"), tr("&Save case as…"), Qt::CTRL | Qt::Key_S,
               [this] { saveCaseAs(); });
    menu->addSeparator();
    addCommand(menu, QStringLiteral("loadFiles"), tr("&Load files…"), Qt::CTRL | Qt::Key_L,
               [this] { workspace().chooseFiles(); });
    addCommand(menu, QStringLiteral("loadFolder"), tr("Load a &folder of part files…"), {}, [this] {
        workspace().dialogs().chooseFolder(
            tr("Load a folder of part files"),
            [this](const std::filesystem::path& path) { workspace().openFiles({path}); });
    });
    m_sectionEnds[Section::Load] = {menu, menu->addSeparator()};
    m_sectionEnds[Section::Export] = {menu, menu->addSeparator()};
    addCommand(menu, QStringLiteral("quit"), tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); });
}

void MainWindow::addEditMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    addCommand(menu, QStringLiteral("paste"), tr("&Paste as a table"), QKeySequence::Paste, [this] { paste(); });
    menu->addSeparator();
    addCommand(menu, QStringLiteral("refresh"), tr("&Analyse again"), Qt::Key_F5, [this] { m_pages->refresh(); });
    addCommand(menu, QStringLiteral("cancelWork"), tr("&Cancel"), Qt::Key_Escape, [this] {
        if (workspace().runningJob())
            workspace().cancel();
        else
            emit escaped();
    });
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    int digit = 0;
    for (const PageInfo& page : allPages()) {
        addCommand(menu, qs("goTo." + page.id), page.title, ++digit <= 9 ? tr("Ctrl+%1").arg(digit) : QString(),
                   [this, id = page.id] { workspace().goTo(id); });
    }
    menu->addSeparator();
    QAction* dark = addCommand(menu, QStringLiteral("darkTheme"), tr("&Dark theme"), tr("Ctrl+Shift+D"), [] {
        applyTheme(!theme().dark, theme().scale);
        QSettings().setValue(darkKey, theme().dark);
    });
    dark->setCheckable(true);
    dark->setChecked(theme().dark);
    QAction* mask = addCommand(menu, QStringLiteral("maskValues"), tr("&Mask values"), Qt::CTRL | Qt::Key_M,
                               [this] { workspace().setMasked(!workspace().masked()); });
    mask->setCheckable(true);
    connect(m_workspace.get(), &Workspace::maskingChanged, mask,
            [this, mask] { mask->setChecked(workspace().masked()); });
}

void MainWindow::addHelpMenu()
{
    addCommand(menuBar()->addMenu(tr("&Help")), QStringLiteral("about"), tr("&About Inquest"), {}, [this] {
        auto* box = new QMessageBox(QMessageBox::NoIcon, tr("About Inquest"),
                                    tr("Inquest %1\n\nA workbench for the query that ran without an error and gave "
                                       "the wrong rows. MIT licence.")
                                        .arg(QApplication::applicationVersion()),
                                    QMessageBox::Close, this);
        box->setIconPixmap(windowIcon().pixmap(64));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
}

void MainWindow::listRecentCases(QMenu* menu)
{
    menu->clear();
    for (const QString& path : recentCases())
        menu->addAction(withoutMnemonic(path), this, [this, path] { workspace().openCase(toPath(path)); });
    if (menu->isEmpty())
        menu->addAction(tr("No case has been saved yet"))->setEnabled(false);
}

QString MainWindow::caseFilter()
{
    return tr("Inquest cases (*%1)").arg(qs(caseExtension));
}

void MainWindow::saveCaseAs()
{
    workspace().dialogs().chooseTarget(tr("Save case as"), workspace().caseTitle() + qs(caseExtension), {caseFilter()},
                                       [this](const std::filesystem::path& target) {
                                           m_pages->saveView();
                                           workspace().saveCaseAs(target);
                                       });
}

void MainWindow::paste()
{
    const QMimeData* mime = QApplication::clipboard()->mimeData();
    if (mime && !localFiles(*mime).empty())
        return workspace().openFiles(localFiles(*mime));
    // The bytes, since a QString would change those that are not valid UTF-8.
    const QByteArray bytes = mime ? mime->data(QStringLiteral("text/plain")) : QByteArray();
    if (bytes.isEmpty())
        return workspace().notify({Tone::Unsure, tr("The clipboard holds no text. Copy a table's rows first.")});
    workspace().offerTable(Input::pasted("pasted", bytes.toStdString()));
}

void MainWindow::showTitle()
{
    setWindowTitle(tr("%1 – Inquest").arg(workspace().caseTitle()));
}

void MainWindow::addStagePanel(QWidget* panel)
{
    m_column->addWidget(panel);
}

void MainWindow::setNavigationVisible(bool visible)
{
    m_sidebar->setVisible(visible);
    menuBar()->setVisible(visible);
    if (!visible)
        findChild<Banners*>()->dismissAll();
}

bool MainWindow::focusNextPrevChild(bool next)
{
    QWidget* stop = nextTabStop(*this, next);
    if (stop)
        stop->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return stop != nullptr;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_pages->saveView();
    if (!isFullScreen())
        QSettings().setValue(geometryKey, saveGeometry());
    if (workspace().isWriting()) {
        // It stays up, with its progress bar and Cancel, until every change is in the case.
        connect(m_workspace.get(), &Workspace::writesFinished, this, &QWidget::close,
                static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::UniqueConnection));
        event->ignore();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    // Always a copy: after a move, the file manager would delete the evidence.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!localFiles(*event->mimeData()).empty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    workspace().openFiles(localFiles(*event->mimeData()));
}

} // namespace inquest::ui
