#include "ui/story/story_player.h"

#include "core/report/figures.h"
#include "ui/shell/lesson_progress.h"
#include "ui/shell/main_window.h"
#include "ui/shell/page_stack.h"
#include "ui/shell/workspace.h"
#include "ui/story/story_history.h"
#include "ui/story/story_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QScrollArea>
#include <QScrollBar>

namespace inquest::ui {
namespace {

/// While presenting, any screen holds what a window of this size does.
constexpr QSizeF presentedSize(1066, 600);
constexpr double leastPresentedScale = 1.2;
constexpr int numberedChoices = 9;

bool hasChangedCells(const TableInfo& table)
{
    return table.changedCells > 0;
}

} // namespace

StoryPlayer::StoryPlayer(MainWindow& window)
    : QObject(&window),
      m_window(window),
      m_workspace(window.workspace()),
      m_panel(new StoryPanel),
      m_figures(m_workspace.newJob(this))
{
    window.addStagePanel(m_panel);
    m_panel->hide();
    addCommands();
    window.installEventFilter(this);

    connect(m_panel, &StoryPanel::chosen, this,
            [this](std::size_t choice) { advance([&](Playthrough& place) { place.answer(*m_story, choice); }); });
    connect(&window, &MainWindow::escaped, this, [this] {
        if (m_mode == Mode::Presenting)
            stop();
    });
    connect(&window.pages(), &PageStack::pageChanged, this, [this] { showPages(true); });
    connect(&m_workspace, &Workspace::leavingCase, this, [this] {
        stop();
        m_concealed.reset();
        m_window.pages().setCover(nullptr);
    });
    connect(&m_workspace, &Workspace::caseOpened, this, &StoryPlayer::caseOpened);
    for (const auto changed : {&Workspace::storyChanged, &Workspace::tablesChanged, &Workspace::keyChanged})
        connect(&m_workspace, changed, this, &StoryPlayer::fillFigures);
    const auto stopIfNotBegun = [this] {
        if (!m_story)
            stop();
    };
    connect(m_figures, &Job::failed, this, stopIfNotBegun);
    connect(m_figures, &Job::cancelled, this, stopIfNotBegun);
    updateCommands();
}

QAction* StoryPlayer::addControl(const char* name, const QString& text, const QList<QKeySequence>& keys,
                                 std::function<void()> run)
{
    QAction* action = m_window.addCommand(MainWindow::Section::Story, qs(name), text, {}, std::move(run));
    action->setShortcuts(keys);
    return m_commands[name] = action;
}

void StoryPlayer::addCommands()
{
    addControl("present", tr("&Present"), {Qt::Key_F11}, [this] { m_mode == Mode::Presenting ? stop() : present(0); });
    addControl("presentFromStep", tr("Present &from the selected step"), {Qt::SHIFT | Qt::Key_F11},
               [this] { present(StoryHistory::of(m_workspace).currentStep()); });
    addControl("playLesson", tr("Play as a &lesson"), {}, [this] { playLesson(); });

    m_panel->addControl(addControl("changeValue", tr("Change a value"), {}, [this] { changeValue(); }), "quiet");
    m_panel->addControl(addControl("resetValues", tr("Reset values"), {}, [this] { resetValues(); }));
    m_panel->addControl(
        addControl("startAgain", tr("Start again"), {}, [this] { advance([](Playthrough& place) { place = {}; }); }));
    m_panel->addControl(
        addControl("returnToStep", tr("Return to step"), {Qt::CTRL | Qt::Key_R}, [this] { returnToStep(); }), "quiet");
    m_panel->addControl(m_window.findChild<QAction*>(QStringLiteral("maskValues")));
    m_panel->addControl(addControl("leave", tr("Leave"), {}, [this] { stop(); }));
    m_panel->addControl(addControl("back", tr("Back"), {}, [this] { advance(&Playthrough::back); }));
    m_panel->addControl(addControl("next", tr("Next"), {},
                                   [this] { advance([this](Playthrough& place) { place.forward(*m_story); }); }),
                        "primary");

    const auto zoomBy = [this](double factor) {
        m_zoom = std::clamp(m_zoom * factor, 0.7, 1.5);
        fitType();
    };
    addControl("largerType", tr("Larger type"), {QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal},
               [zoomBy] { zoomBy(1.1); });
    addControl("smallerType", tr("Smaller type"), {QKeySequence::ZoomOut}, [zoomBy] { zoomBy(1 / 1.1); });

    const auto scroll = [this](QAbstractSlider::SliderAction how) {
        if (const auto* frame = qobject_cast<QScrollArea*>(m_window.pages().currentWidget()))
            frame->verticalScrollBar()->triggerAction(how);
    };
    addControl("scrollDown", tr("Lower part of the page"), {Qt::Key_Down},
               [scroll] { scroll(QAbstractSlider::SliderPageStepAdd); });
    addControl("scrollUp", tr("Upper part of the page"), {Qt::Key_Up},
               [scroll] { scroll(QAbstractSlider::SliderPageStepSub); });

    for (int choice = 0; choice < numberedChoices; ++choice) {
        auto* key = new QAction(m_panel);
        key->setShortcut(Qt::Key_1 + choice);
        m_panel->addAction(key);
        connect(key, &QAction::triggered, m_panel, [this, choice] { emit m_panel->chosen(choice); });
    }
}

void StoryPlayer::caseOpened()
{
    const Story& story = m_workspace.story();
    if (!story.lesson.empty() && !story.steps.empty())
        start(Mode::Lesson, savedPlaythrough(story));
    updateCommands();
}

void StoryPlayer::playLesson()
{
    const Story& story = m_workspace.story();
    const Playthrough saved = m_concealed.value_or(story.lesson.empty() ? Playthrough() : savedPlaythrough(story));
    start(Mode::Lesson, saved.hasEnded(story) ? Playthrough() : saved);
}

void StoryPlayer::present(std::size_t step)
{
    Playthrough from;
    from.jumpTo(std::min(step, m_workspace.story().steps.size() - 1));
    start(Mode::Presenting, from);
}

void StoryPlayer::start(Mode mode, const Playthrough& from)
{
    stop();
    m_mode = mode;
    m_playthrough = from;
    m_window.pages().holdViews();
    if (mode == Mode::Presenting) {
        m_windowState = m_window.windowState();
        m_window.setNavigationVisible(false);
        m_window.showFullScreen();
        fitType();
    }
    updateCover();
    // The page that was open may give an answer away.
    showPages(false);
    fillFigures();
}

void StoryPlayer::stop()
{
    if (std::exchange(m_mode, Mode::Off) == Mode::Presenting) {
        applyTheme(theme().dark);
        m_window.setNavigationVisible(true);
        m_window.setWindowState(m_windowState);
    }
    m_figures->abandon();
    m_story.reset();
    showPages(true);
    if (m_panel->isVisible())
        m_window.pages().setFocus();
    m_panel->hide();
    m_window.pages().releaseViews();
    updateCommands();
}

void StoryPlayer::fillFigures()
{
    updateCommands();
    if (m_mode == Mode::Off)
        return;
    m_figures->run(
        tr("Working out the story's numbers"),
        [file = m_workspace.caseFile(), story = m_workspace.story(),
         key = m_workspace.key()](const Progress& progress) { return withFigures(*file, story, key, progress); },
        [this](const std::shared_ptr<Story>& filled) {
            const bool begins = !std::exchange(m_story, *filled);
            m_panel->show();
            showWords();
            if (begins)
                returnToStep();
        });
}

void StoryPlayer::advance(const std::function<void(Playthrough&)>& move)
{
    if (!m_story)
        return;
    const auto place = [this] { return std::pair(m_playthrough.step(), m_playthrough.isAsking(*m_story)); };
    const auto before = place();
    const StoryStep* inView = m_playthrough.stepInView(*m_story);
    move(m_playthrough);
    updateCover();
    showWords();
    // A question leaves the page as the learner has it, to find the answer on.
    if (place() != before && !(place().second && inView && inView == m_playthrough.stepInView(*m_story)))
        returnToStep();
    m_panel->setFocus();
}

void StoryPlayer::returnToStep()
{
    if (const StoryStep* step = m_playthrough.stepInView(*m_story))
        m_workspace.goTo(step->page, step->view.is_object() ? step->view : Json::object());
    else
        showPages(false);
    m_commands["scrollUp"]->trigger();
    m_panel->setFocus();
}

void StoryPlayer::showWords()
{
    const std::string score = m_mode == Mode::Lesson ? m_playthrough.score(*m_story) : "";
    m_panel->showPlace(*m_story, m_playthrough,
                       m_mode == Mode::Presenting ? tr("Esc leaves the presentation.")
                       : score.empty()
                           ? tr("The case stays open for you to explore.")
                           : tr("You had **%1**.\n\nThe case stays open for you to explore.").arg(qs(score)));
    if (m_mode == Mode::Lesson && !m_story->lesson.empty())
        savePlaythrough(*m_story, m_workspace.caseFile()->path(), m_playthrough);
    updateCommands();
}

void StoryPlayer::showPages(bool visible)
{
    m_window.pages().setVisible(visible);
    m_panel->setAlone(!visible);
}

void StoryPlayer::updateCommands()
{
    const bool presenting = m_mode == Mode::Presenting;
    const bool playing = m_story.has_value();
    const bool ended = playing && m_playthrough.hasEnded(*m_story);
    const bool asking = playing && m_playthrough.isAsking(*m_story);
    const bool hasSteps = !m_workspace.story().steps.empty();
    const bool learning = playing && !presenting;

    m_commands["present"]->setEnabled(hasSteps && !m_concealed);
    m_commands["presentFromStep"]->setEnabled(hasSteps && !m_concealed);
    m_commands["playLesson"]->setEnabled(hasSteps);
    m_commands["changeValue"]->setVisible(learning && !ended && !m_concealed && !m_story->lesson.empty() &&
                                          !m_workspace.tables().empty());
    m_commands["resetValues"]->setVisible(playing && std::ranges::any_of(m_workspace.tables(), hasChangedCells));
    m_commands["startAgain"]->setVisible(ended ||
                                         (learning && m_playthrough.step() == 0 && m_playthrough.hasAnswers()));
    m_commands["returnToStep"]->setVisible(playing && !ended && (!presenting || m_playthrough.stepInView(*m_story)));
    m_commands["leave"]->setVisible(m_mode != Mode::Off);
    for (const char* name : {"largerType", "smallerType", "scrollDown", "scrollUp"})
        m_commands[name]->setVisible(presenting);

    // In a lesson the arrows belong to the page. A presenter's remote control sends the page keys.
    const auto keysOf = [presenting](Qt::Key arrow, Qt::Key page) {
        return presenting ? QList<QKeySequence>{arrow, page, Qt::ALT | arrow} : QList<QKeySequence>{Qt::ALT | arrow};
    };
    QAction* back = m_commands["back"];
    back->setShortcuts(keysOf(Qt::Key_Left, Qt::Key_PageUp));
    back->setVisible(playing);
    back->setEnabled(playing && m_playthrough.step() > 0);
    QAction* next = m_commands["next"];
    next->setShortcuts(keysOf(Qt::Key_Right, Qt::Key_PageDown));
    next->setVisible(playing);
    next->setText(asking && presenting ? tr("Reveal") : tr("Next"));
    next->setEnabled(playing && !ended && (presenting || !asking));
    for (QAction* report : m_window.findChildren<QAction*>(QRegularExpression(QStringLiteral("^write.*Report"))))
        report->setEnabled(!m_concealed);
}

void StoryPlayer::updateCover()
{
    const bool wasConcealed = std::exchange(m_concealed, std::nullopt).has_value();
    if (m_mode == Mode::Lesson && !m_workspace.story().lesson.empty() &&
        m_playthrough.concealingStep(m_workspace.story()))
        m_concealed = m_playthrough;
    if (wasConcealed == m_concealed.has_value())
        return;
    if (!m_concealed)
        return m_window.pages().setCover(nullptr);

    auto* cover = new QWidget;
    cover->setObjectName(QStringLiteral("cover"));
    auto* hint = new Hint(tr("This page would give the verdict away. It opens once you have named the cause.\n"
                             "Until then the Tables, Casts and SQL pages are yours."));
    hint->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    QPushButton* name = newButton(QStringLiteral("nameTheCause"), tr("Name the cause"), "primary");
    connect(name, &QPushButton::clicked, this, [this] {
        Playthrough atQuestion = m_concealed.value_or(Playthrough());
        atQuestion.jumpTo(atQuestion.concealingStep(m_workspace.story()).value_or(0));
        if (m_story)
            advance([&](Playthrough& place) { place = atQuestion; });
        else
            start(Mode::Lesson, atQuestion);
    });
    auto* lines = new QVBoxLayout(cover);
    lines->addStretch();
    lines->addWidget(hint);
    lines->addWidget(name, 0, Qt::AlignCenter);
    lines->addStretch();
    m_window.pages().setCover(cover, {"start", "tables", "casts", "sql"});
}

void StoryPlayer::fitType()
{
    if (m_mode != Mode::Presenting)
        return;
    const double fitting =
        std::min(m_window.width() / presentedSize.width(), m_window.height() / presentedSize.height());
    applyTheme(theme().dark, std::max(fitting, leastPresentedScale) * m_zoom);
}

bool StoryPlayer::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize && m_mode == Mode::Presenting)
        QMetaObject::invokeMethod(this, &StoryPlayer::fitType, Qt::QueuedConnection);
    return false;
}

void StoryPlayer::changeValue()
{
    m_workspace.goTo("tables");
    m_workspace.notify(
        {Tone::Good, tr("Double-click a value to change it. Return to step then shows what that does.")});
}

void StoryPlayer::resetValues()
{
    m_workspace.write({}, [](CaseFile& file, const Progress&) {
        for (const TableInfo& table : file.tables()) {
            if (hasChangedCells(table))
                file.resetCells(table.name);
        }
    });
}

} // namespace inquest::ui
