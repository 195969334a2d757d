#include "ui/start/start_page.h"

#include "core/samples/lessons.h"
#include "core/samples/mystery.h"
#include "ui/shell/known_cases.h"
#include "ui/shell/lesson_progress.h"
#include "ui/shell/workspace.h"
#include "ui/start/tile.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QGridLayout>
#include <QRandomGenerator>
#include <QSettings>

namespace inquest::ui {
namespace {

constexpr auto lastMysteryKey = "lastMystery";

const bool startPageAdded = addPage([] { return PageInfo{"start", StartPage::tr("Start"), 10, makePage<StartPage>}; });

void addTiles(QVBoxLayout* lines, const QString& caption, const std::vector<Tile*>& tiles, int columns)
{
    if (tiles.empty())
        return;
    lines->addSpacing(10);
    lines->addWidget(new Label(caption.toUpper(), "caption"));
    auto* grid = new QGridLayout;
    grid->setSpacing(10);
    lines->addLayout(grid);
    for (int column = 0; column < columns; ++column)
        grid->setColumnStretch(column, 1);
    for (Tile* tile : tiles)
        grid->addWidget(tile, grid->count() / columns, grid->count() % columns);
}

} // namespace

StartPage::StartPage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent),
      m_sections(new QVBoxLayout),
      m_earlier(new QVBoxLayout),
      m_lessons(new QVBoxLayout),
      m_search(newJob())
{
    auto* middle = new QWidget;
    middle->setMaximumWidth(1120);
    middle->setLayout(m_sections);
    auto* row = new QHBoxLayout(this);
    row->addStretch();
    row->addWidget(middle, 100);
    row->addStretch();

    m_sections->setContentsMargins(16, 10, 16, 10);
    m_sections->setSpacing(8);
    m_sections->addWidget(new Paragraph(tr("The query ran. Why are the rows wrong?"), "title"));
    m_sections->addWidget(new Paragraph(tr("Bring two exported tables or a log. Leave with the cause, the affected "
                                           "rows and a fix that was tried on them."),
                                        "muted"));
    m_sections->addSpacing(6);
    m_sections->addWidget(newDropZone());
    m_sections->addLayout(m_earlier);
    addSamples();
    m_sections->addLayout(m_lessons);
    m_sections->addStretch(1);
}

QWidget* StartPage::newDropZone()
{
    auto* zone = new QFrame;
    zone->setObjectName(QStringLiteral("dropZone"));
    setLook(zone, "drop");
    auto* words = new QVBoxLayout;
    words->setSpacing(4);
    words->addWidget(new Paragraph(tr("Drop two tables here to see their join"), "subtitle"));
    words->addWidget(new Paragraph(
        tr("Or one table, a loader's log or a saved case. Ctrl+V pastes a result table. Nothing leaves this computer."),
        "muted"));
    QPushButton* choose = newButton(QStringLiteral("chooseFiles"), tr("Choose files…"), "primary");
    connect(choose, &QPushButton::clicked, &workspace(), &Workspace::chooseFiles);
    auto* row = new QHBoxLayout(zone);
    row->setContentsMargins(22, 20, 22, 20);
    row->addLayout(words, 1);
    row->addWidget(choose);
    return zone;
}

void StartPage::addSamples()
{
    std::vector<Tile*> tiles;
    for (const Sample& sample : samples()) {
        const PageInfo* page = findPage(sample.page);
        tiles.push_back(new Tile(qs("sample." + sample.id), page ? page->title : qs(sample.page), qs(sample.title),
                                 qs(sample.summary)));
        connect(tiles.back(), &Tile::clicked, this, [this, &sample] { workspace().openSample(sample); });
    }
    addTiles(m_sections, tr("Real incidents, with made-up rows"), tiles, 3);
}

void StartPage::listLessons()
{
    clearLayout(m_lessons);
    std::vector<Tile*> tiles;
    for (const Sample& lesson : lessons()) {
        const QString progress = progressOfLesson(lesson.id);
        tiles.push_back(new Tile(qs("lesson." + lesson.id), {}, qs(lesson.title),
                                 (qs(lesson.summary) + u'\n' + progress).trimmed()));
        connect(tiles.back(), &Tile::clicked, this, [this, &lesson] { workspace().openSample(lesson); });
    }
    const QString last = QSettings().value(lastMysteryKey).toString();
    const QString progress = last.isEmpty() ? QString() : progressOfLesson(mysteryId(last.toUInt()));
    tiles.push_back(new Tile(QStringLiteral("lesson.mystery"), {}, tr("Mystery case…"),
                             progress.isEmpty() ? tr("Name the hidden fault") : tr("No. %1: %2").arg(last, progress)));
    connect(tiles.back(), &Tile::clicked, this, &StartPage::askForMystery);
    addTiles(m_lessons, tr("Lessons: predict, then see"), tiles, 4);
}

void StartPage::askForMystery()
{
    const auto open = [workspace = &workspace()](const QString& text) {
        bool isNumber = false;
        const uint seed = text.toUInt(&isNumber);
        if (!isNumber)
            return workspace->report({tr("A mystery case is named by a whole number, such as 4711.").toStdString()});
        QSettings().setValue(lastMysteryKey, seed);
        workspace->openSample(mysteryCase(seed));
    };
    workspace().dialogs().askText(tr("Mystery case"), tr("Case number. The same number gives everybody the same case."),
                                  QString::number(QRandomGenerator::global()->bounded(1000, 10'000)), open);
}

void StartPage::showEvent(QShowEvent*)
{
    listLessons();
    findEarlierWork();
}

void StartPage::findEarlierWork()
{
    m_search->run(
        {}, [open = workspace().caseFile()->path()](const Progress&) { return findUnnamedCases(open); },
        [this](const std::shared_ptr<std::vector<UnnamedCase>>& unnamed) { listEarlierWork(*unnamed); });
}

void StartPage::listEarlierWork(const std::vector<UnnamedCase>& unnamed)
{
    clearLayout(m_earlier);
    std::vector<Tile*> tiles;
    const auto add = [&](const QString& name, const QString& title, const QString& detail,
                         const std::filesystem::path& path) {
        const auto fit = [this](const QString& text) { return fontMetrics().elidedText(text, Qt::ElideMiddle, 200); };
        tiles.push_back(new Tile(name, {}, fit(title), fit(detail)));
        tiles.back()->setToolTip(plainTip(title + u'\n' + detail));
        connect(tiles.back(), &Tile::clicked, this, [this, path] { workspace().openCase(path); });
    };
    for (const UnnamedCase& work : unnamed) {
        add(QStringLiteral("unnamedCase"), work.contents.join(tr(", ")),
            tr("Unnamed · %1").arg(locale().toString(work.changed, tr("d MMM, HH:mm"))), work.path);
        offerToDiscard(tiles.back(), work);
    }
    for (const QString& path : recentCases()) {
        const QString progress = progressOfFile(toPath(path));
        if (const QFileInfo file(path); file.exists())
            add(QStringLiteral("recentCase"), file.completeBaseName(), progress.isEmpty() ? file.path() : progress,
                toPath(path));
    }
    addTiles(m_earlier, tr("Pick up where you left off"), tiles, 4);
}

void StartPage::offerToDiscard(QWidget* tile, const UnnamedCase& work)
{
    auto* discard = new QAction(tr("Discard…"), tile);
    discard->setObjectName(QStringLiteral("discardCase"));
    discard->setShortcut(QKeySequence::Delete);
    discard->setShortcutContext(Qt::WidgetShortcut);
    tile->addAction(discard);
    tile->setContextMenuPolicy(Qt::ActionsContextMenu);
    tile->setToolTip(plainTip(tr("%1\nRight-click to discard it.").arg(work.contents.join(tr(", ")))));
    connect(discard, &QAction::triggered, this, [this, work] {
        const auto remove = [path = work.path](const Progress&) {
            if (const auto file = attempt([&] { return CaseFile::open(path); });
                file && !(*file)->readOnlyReason().empty())
                fail((*file)->readOnlyReason());
            removeCaseFile(path);
            return true;
        };
        workspace().dialogs().confirm(
            tr("Discard the unnamed case with %1? This cannot be undone.").arg(work.contents.join(tr(", "))),
            tr("Discard"), [this, remove] { m_search->run({}, remove, [this](const auto&) { findEarlierWork(); }); });
    });
}

} // namespace inquest::ui
