#include "ui/story/step_editor.h"

#include "core/report/figures.h"
#include "ui/shell/page.h"
#include "ui/shell/workspace.h"
#include "ui/story/note_view.h"
#include "ui/story/question_editor.h"
#include "ui/story/story_history.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QGridLayout>
#include <QMenu>
#include <QPlainTextEdit>

namespace inquest::ui {

StepEditor::StepEditor(Workspace& workspace)
    : m_workspace(workspace),
      m_job(workspace.newJob(this)),
      m_title(newLineEdit(QStringLiteral("stepTitle"), tr("Title of the step"))),
      m_show(newButton(QStringLiteral("showStep"), {})),
      m_retake(newButton(QStringLiteral("retakeView"), tr("Use the page as it is now"))),
      m_note(newTextBox(QStringLiteral("note"), tr("Note"))),
      m_preview(new NoteView(QStringLiteral("preview"), tr("The note as it will be read"))),
      m_problems(new Paragraph({}, "bad")),
      m_question(new QuestionEditor)
{
    m_problems->setObjectName(QStringLiteral("figureProblems"));
    m_problems->hide();
    addToHeader(m_show);
    addToHeader(m_retake);
    body()->addWidget(m_title);
    body()->addLayout(newNotePanes(), 1);
    body()->addWidget(m_problems);
    body()->addWidget(m_question);

    connect(m_title, &QLineEdit::textEdited, this, [this](const QString& text) {
        edit(
            tr("change the title"), [&](StoryStep& changed) { changed.title = text.toStdString(); },
            m_title->objectName());
    });
    connect(m_note, &QPlainTextEdit::textChanged, this, [this] {
        edit(
            tr("change the note"),
            [this](StoryStep& changed) { changed.note = exactText(m_note->document()->toRawText()); },
            m_note->objectName());
    });
    connect(m_question, &QuestionEditor::edited, this,
            [this](const std::optional<StoryQuestion>& question, const QString& field) {
                edit(
                    tr("change the question"), [&](StoryStep& changed) { changed.question = question; }, field);
            });
    connect(m_show, &QPushButton::clicked, this, [this] { m_workspace.goTo(step().page, step().view); });
    connect(m_retake, &QPushButton::clicked, this, [this] {
        edit(tr("replace the view"),
             [this](StoryStep& changed) { changed.view = m_workspace.setting(viewSetting(changed.page)); });
    });
}

QLayout* StepEditor::newNotePanes()
{

    m_note->setPlaceholderText(tr("What should the reader see here? Markdown works."));

    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    m_preview->setPlaceholderText(tr("The note appears here, with its numbers filled in."));
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QPushButton* insert = newButton(QStringLiteral("insertFigure"), tr("Insert a number from the data…"), "quiet");
    auto* figures = new QMenu(insert);
    insert->setMenu(figures);
    connect(figures, &QMenu::aboutToShow, this, [this, figures] { listFigures(figures); });

    auto* caption = new QHBoxLayout;
    caption->addWidget(new Label(tr("NOTE"), "caption"), 1);
    caption->addWidget(insert);
    auto* panes = new QGridLayout;
    panes->setHorizontalSpacing(14);
    panes->addLayout(caption, 0, 0);
    panes->addWidget(new Label(tr("AS IT WILL BE READ"), "caption"), 0, 1);
    panes->addWidget(m_note, 1, 0);
    panes->addWidget(m_preview, 1, 1);
    panes->setColumnStretch(0, 1);
    panes->setColumnStretch(1, 1);
    return panes;
}

void StepEditor::listFigures(QMenu* menu)
{
    menu->clear();
    const auto offer = [this, menu](const QString& meaning, const std::string& name) {
        menu->addAction(withoutMnemonic(meaning), this, [this, name] {
            m_note->insertPlainText(qs("{{" + name + "}}"));
            m_note->setFocus();
        });
    };
    for (const FigureInfo& figure : figuresOfPage(step().page))
        offer(qs(figure.meaning), std::string(figure.name));
    menu->addSeparator();
    for (const TableInfo& table : m_workspace.tables())
        offer(tr("Rows of %1").arg(shown(table.name)), "rows." + table.name);
    offer(tr("The result of a query"), "sql SELECT count(*) FROM …");
}

const StoryStep& StepEditor::step() const
{
    return m_workspace.story().steps.at(m_index);
}

void StepEditor::edit(const QString& text, const std::function<void(StoryStep&)>& change, const QString& field)
{
    StoryHistory::of(m_workspace)
        .change(
            text, m_index, [&](Story& story) { change(story.steps.at(m_index)); }, field);
}

void StepEditor::showStep(std::size_t index)
{
    if (std::exchange(m_index, index) != index)
        m_preview->setNote({});
    const PageInfo* page = findPage(step().page);
    setTitle(page ? tr("Step %1").arg(index + 1) : tr("Step %1 · words only").arg(index + 1));
    m_show->setText(page ? tr("Show it on the %1 page").arg(page->title) : QString());
    m_show->setVisible(page != nullptr);
    const Json present = m_workspace.setting(viewSetting(step().page));
    m_retake->setVisible(page && !present.is_null() && present != step().view);
    showText(m_title, step().title);
    if (exactText(m_note->document()->toRawText()) != step().note) {
        const QSignalBlocker notTyped(m_note);
        m_note->setPlainText(qs(step().note));
    }
    m_question->showQuestion(step().question);
    preview();
}

void StepEditor::focusTitle()
{
    m_title->setFocus();
    m_title->selectAll();
}

void StepEditor::preview()
{
    m_job->run(
        {},
        [file = m_workspace.caseFile(), story = m_workspace.story(), index = m_index,
         key = m_workspace.key()](const Progress& progress) { return fillStep(*file, story, index, key, progress); },
        [this](const std::shared_ptr<FilledStep>& filled) {
            m_preview->setNote(filled->step.note);
            m_problems->setText(filled->problems.empty() ? QString() : shown(filled->problems.front()));
            m_problems->setHidden(filled->problems.empty());
        });
}

} // namespace inquest::ui
