#include "ui/story/story_page.h"

#include "ui/shell/workspace.h"
#include "ui/story/question_editor.h"
#include "ui/story/step_editor.h"
#include "ui/story/story_history.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QListWidget>
#include <QShortcut>
#include <QUuid>

namespace inquest::ui {
namespace {

const bool storyPageAdded = addPage([] { return PageInfo{"story", StoryPage::tr("Story"), 70, makePage<StoryPage>}; });

QString listEntry(const StoryStep& step, std::size_t index)
{
    const PageInfo* page = findPage(step.page);
    QStringList facts{page ? page->title : StoryPage::tr("Words only")};
    if (step.question)
        facts << StoryPage::tr("question");
    return QStringLiteral("%1.  %2\n%3")
        .arg(QString::number(index + 1), step.title.empty() ? StoryPage::tr("No title") : shown(step.title),
             facts.join(QStringLiteral(" · ")));
}

} // namespace

StoryPage::StoryPage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent),
      m_history(StoryHistory::of(workspace)),
      m_title(newLineEdit(QStringLiteral("storyTitle"), tr("Title of the story"))),
      m_isLesson(new QCheckBox(tr("Open this case as a lesson"))),
      m_steps(new QListWidget),
      m_editor(new StepEditor(workspace))
{
    auto* empty = new Card;
    empty->body()->addWidget(
        new Hint(tr("A story is the case told in steps: for a postmortem, a presentation or a lesson.\n\n"
                    "Set up a page so that it shows one point, and press Add to story there.\n"
                    "The step keeps that view, and you write its note here.")));
    m_empty = empty;
    auto* right = new QWidget;
    auto* either = new QVBoxLayout(right);
    either->setContentsMargins({});
    either->addWidget(m_editor);
    either->addWidget(m_empty);

    auto* lines = new QVBoxLayout(this);
    lines->addLayout(newToolbar());
    QSplitter* panes = newSplitter(QStringLiteral("storyPanes"), Qt::Horizontal, {newStepList(), right});
    panes->setSizes({3000, 7000});
    lines->addWidget(panes, 1);

    connect(&workspace, &Workspace::storyChanged, this, [this] {
        if (isVisible())
            showStory();
    });
}

QLayout* StoryPage::newToolbar()
{
    auto* bar = new QHBoxLayout;
    bar->setSpacing(6);
    bar->addWidget(m_title, 1);
    connect(m_title, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_history.change(
            tr("change the title"), m_history.currentStep(), [&](Story& story) { story.title = text.toStdString(); },
            m_title->objectName());
    });

    QPushButton* undo = newStepButton("undo", tr("Undo"), QKeySequence::Undo, [this] { m_history.undo(); });
    QPushButton* redo = newStepButton("redo", tr("Redo"), QKeySequence::Redo, [this] { m_history.redo(); });
    const auto offer = [this, undo, redo] {
        undo->setEnabled(m_history.canUndo());
        undo->setToolTip(tr("Undo: %1").arg(m_history.undoText()));
        redo->setEnabled(m_history.canRedo());
        redo->setToolTip(tr("Redo: %1").arg(m_history.redoText()));
    };
    connect(&m_history, &QUndoStack::indexChanged, this, offer);
    offer();
    bar->addWidget(undo);
    bar->addWidget(redo);
    bar->addSpacing(14);

    const auto addCommand = [this, bar](const QString& name, const QString& text, const char* look = "") {
        QPushButton* button = m_commands[name] = newButton(name, text, look);
        // Queued, since playing the story closes this page.
        connect(button, &QPushButton::clicked, this, [this, name] {
            QMetaObject::invokeMethod(window()->findChild<QAction*>(name), &QAction::trigger, Qt::QueuedConnection);
        });
        bar->addWidget(button);
    };
    addCommand(QStringLiteral("writeReport"), tr("Write report…"));
    addCommand(QStringLiteral("playLesson"), tr("Play as a lesson"));
    addCommand(QStringLiteral("present"), tr("Present"), "primary");
    return bar;
}

QPushButton* StoryPage::newStepButton(const char* name, const QString& text, const QKeySequence& keys,
                                      std::function<void()> run)
{
    QPushButton* button = newButton(qs(name), text);
    new QShortcut(keys, button, button, &QPushButton::click);
    button->setToolTip(keys.toString(QKeySequence::NativeText));
    connect(button, &QPushButton::clicked, this, std::move(run));
    return button;
}

QWidget* StoryPage::newStepList()
{
    m_steps->setObjectName(QStringLiteral("steps"));
    m_steps->setAccessibleName(tr("Steps"));
    m_steps->setWordWrap(true);
    m_steps->setDragDropMode(QAbstractItemView::InternalMove);
    m_steps->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_steps, &QListWidget::currentRowChanged, this, [this](int row) {
        m_history.setCurrentStep(std::max(row, 0));
        showStory();
    });
    connect(m_steps->model(), &QAbstractItemModel::rowsMoved, this,
            [this](const QModelIndex&, int from, int, const QModelIndex&, int before) {
                moveStep(from, before > from ? before - 1 : before);
            });

    const auto moveBy = [this](int offset) { moveStep(m_history.currentStep(), m_history.currentStep() + offset); };
    m_up = newStepButton("moveUp", tr("Up"), Qt::ALT | Qt::Key_Up, [moveBy] { moveBy(-1); });
    m_down = newStepButton("moveDown", tr("Down"), Qt::ALT | Qt::Key_Down, [moveBy] { moveBy(1); });
    m_delete = newStepButton("deleteStep", tr("Delete"), {}, [this] { deleteStep(); });
    new QShortcut(QKeySequence::Delete, m_steps, m_delete, &QPushButton::click, Qt::WidgetShortcut);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_up);
    buttons->addWidget(m_down);
    buttons->addStretch();
    buttons->addWidget(m_delete);

    m_isLesson->setObjectName(QStringLiteral("isLesson"));
    m_isLesson->setToolTip(
        plainTip(tr("Whoever opens the file is led through the story, and can change values and reset them.")));
    connect(m_isLesson, &QCheckBox::clicked, this, [this](bool on) {
        const std::string id = on ? QUuid::createUuid().toString(QUuid::Id128).toStdString() : "";
        m_history.change(tr("change how the case opens"), m_history.currentStep(),
                         [&](Story& story) { story.lesson = id; });
    });

    auto* card = new Card(tr("Steps"));
    card->addToHeader(newStepButton("addWords", tr("Add a step of words"), {}, [this] { addWords(); }));
    card->body()->addWidget(m_steps, 1);
    card->body()->addLayout(buttons);
    card->body()->addWidget(m_isLesson);
    return card;
}

void StoryPage::showEvent(QShowEvent*)
{
    // Not before, as a new page has no window yet.
    for (const auto& command : m_commands) {
        const auto* action = window()->findChild<QAction*>(command.first);
        command.second->setEnabled(action && action->isEnabled());
        if (action)
            connect(action, &QAction::enabledChanged, command.second, &QWidget::setEnabled, Qt::UniqueConnection);
    }
    showStory();
}

void StoryPage::showStory()
{
    const Story& story = workspace().story();
    const std::size_t current = story.steps.empty() ? 0 : std::min(m_history.currentStep(), story.steps.size() - 1);
    m_history.setCurrentStep(current);
    showText(m_title, story.title);
    m_isLesson->setChecked(!story.lesson.empty());
    showSteps();
    m_up->setEnabled(current > 0);
    m_down->setEnabled(current + 1 < story.steps.size());
    m_delete->setEnabled(!story.steps.empty());
    m_editor->setHidden(story.steps.empty());
    m_empty->setVisible(story.steps.empty());
    if (!story.steps.empty())
        m_editor->showStep(current);
}

void StoryPage::showSteps()
{
    const std::vector<StoryStep>& steps = workspace().story().steps;
    const QSignalBlocker notPicked(m_steps);
    while (m_steps->count() > std::ssize(steps))
        delete m_steps->takeItem(m_steps->count() - 1);
    while (m_steps->count() < std::ssize(steps))
        m_steps->addItem(QString());
    for (int index = 0; index < m_steps->count(); ++index)
        m_steps->item(index)->setText(listEntry(steps[index], index));
    m_steps->setCurrentRow(static_cast<int>(m_history.currentStep()));
}

void StoryPage::addWords()
{
    const std::size_t index = std::min(m_history.currentStep() + 1, workspace().story().steps.size());
    m_history.change(tr("add a step"), index, [index](Story& story) {
        story.steps.emplace(story.steps.begin() + static_cast<std::ptrdiff_t>(index));
    });
    m_editor->focusTitle();
}

void StoryPage::moveStep(std::size_t from, std::size_t to)
{
    m_history.change(tr("move a step"), to, [from, to](Story& story) {
        const StoryStep moved = story.steps.at(from);
        story.steps.erase(story.steps.begin() + static_cast<std::ptrdiff_t>(from));
        story.steps.insert(story.steps.begin() + static_cast<std::ptrdiff_t>(to), moved);
    });
}

void StoryPage::deleteStep()
{
    const std::size_t index = m_history.currentStep();
    m_history.change(tr("delete a step"), index, [index](Story& story) {
        story.steps.erase(story.steps.begin() + static_cast<std::ptrdiff_t>(index));
    });
}

} // namespace inquest::ui
