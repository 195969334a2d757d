#include "ui/story/story_panel.h"

#include "ui/story/note_view.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QGridLayout>

namespace inquest::ui {
namespace {

/// A button whose text wraps.
class ChoiceButton : public QPushButton {
public:
    ChoiceButton(std::size_t index, const QString& text)
    {
        setObjectName(QStringLiteral("choice.%1").arg(index));
        setAccessibleName(text);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        setLook(this, "choice");
        auto* label = new Paragraph(text, "large");
        label->setAttribute(Qt::WA_TransparentForMouseEvents);
        auto* line = new QHBoxLayout(this);
        line->setContentsMargins(10, 5, 8, 5);
        line->setSpacing(10);
        line->addWidget(new Label(QString::number(index + 1), "muted"));
        line->addWidget(label, 1);
    }

    [[nodiscard]] QSize sizeHint() const override { return layout()->sizeHint(); }
    [[nodiscard]] QSize minimumSizeHint() const override { return layout()->minimumSize(); }
};

} // namespace

StoryPanel::StoryPanel()
    : m_title(new Paragraph),
      m_note(new NoteView(QStringLiteral("story.note"), tr("Note"))),
      m_choices(new QWidget),
      m_feedback(new ToneCard),
      m_judgement(new Paragraph({}, "subtitle")),
      m_why(new NoteView(QStringLiteral("story.why"), tr("Why"))),
      m_position(new Label({}, "muted")),
      m_words(new QVBoxLayout),
      m_body(new QHBoxLayout),
      m_controls(new QHBoxLayout)
{
    setObjectName(QStringLiteral("storyPanel"));
    setAccessibleName(tr("Story"));
    setLook(this, "stage");
    setFocusPolicy(Qt::ClickFocus);
    m_title->setObjectName(QStringLiteral("story.title"));
    m_judgement->setObjectName(QStringLiteral("story.judgement"));
    m_position->setObjectName(QStringLiteral("story.position"));
    m_position->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* choices = new QGridLayout(m_choices);
    choices->setContentsMargins({});
    choices->setSpacing(5);
    m_choices->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    auto* feedback = new QVBoxLayout(m_feedback);
    feedback->setContentsMargins(17, 8, 10, 6);
    feedback->setSpacing(3);
    feedback->addWidget(m_judgement);
    feedback->addWidget(m_why);
    m_feedback->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);

    auto* words = new QWidget;
    words->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    words->setLayout(m_words);
    m_words->setContentsMargins({});
    m_words->addWidget(m_title);
    m_words->addWidget(m_note, 1);
    m_body->addWidget(words);
    m_body->addWidget(m_feedback);
    m_body->addWidget(m_choices);
    m_controls->setSpacing(6);
    m_controls->addWidget(m_position, 1);

    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins(18, 10, 14, 8);
    lines->setSpacing(3);
    lines->addStretch(2);
    lines->addLayout(m_body);
    lines->addStretch(3);
    lines->addSpacing(4);
    lines->addLayout(m_controls);
}

void StoryPanel::addControl(QAction* action, const char* look)
{
    QPushButton* button = newButton(QStringLiteral("story.") + action->objectName(), {}, look);
    const auto follow = [button, action] {
        button->setText(action->iconText());
        button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
        button->setCheckable(action->isCheckable());
        button->setChecked(action->isChecked());
        button->setEnabled(action->isEnabled());
        button->setVisible(action->isVisible());
    };
    connect(action, &QAction::changed, button, follow);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    m_controls->addWidget(button);
    follow();
}

void StoryPanel::showPlace(const Story& story, const Playthrough& playthrough, const QString& closing)
{
    clearLayout(m_choices->layout());
    m_choices->hide();
    m_feedback->hide();
    if (playthrough.hasEnded(story)) {
        m_position->setText(shown(story.title));
        m_title->setText(tr("The end"));
        return m_note->setNote(closing.toStdString());
    }

    const StoryStep& step = story.steps[playthrough.step()];
    const bool asking = playthrough.isAsking(story);
    m_position->setText(
        tr("%1 / %2    %3").arg(playthrough.step() + 1).arg(story.steps.size()).arg(shown(story.title)));
    m_title->setText(!asking ? shown(step.title) : step.question->conceals ? tr("Name the cause") : tr("Predict"));
    m_note->setNote(asking ? step.question->prompt : step.note);
    if (asking)
        showChoices(*step.question);
    if (step.question && !step.question->choices.empty())
        showFeedback(*step.question, playthrough.choice(story), !asking);
    arrange();
}

void StoryPanel::showChoices(const StoryQuestion& question)
{
    constexpr std::size_t mostInAColumn = 4;
    constexpr std::size_t mostColumns = 3;
    const std::size_t rows = std::max(mostInAColumn, (question.choices.size() + mostColumns - 1) / mostColumns);
    for (std::size_t index = 0; index < question.choices.size(); ++index) {
        auto* button = new ChoiceButton(index, shown(question.choices[index].text));
        connect(button, &QPushButton::clicked, this, [this, index] { emit chosen(index); });
        static_cast<QGridLayout*>(m_choices->layout())
            ->addWidget(button, static_cast<int>(index % rows), static_cast<int>(index / rows));
    }
    m_choices->show();
}

void StoryPanel::showFeedback(const StoryQuestion& question, std::optional<std::size_t> choice, bool revealed)
{
    if (!choice && !revealed)
        return;
    const auto right = std::ranges::find(question.choices, true, &StoryChoice::right);
    const StoryChoice* given = choice ? &question.choices[*choice] : nullptr;
    const QString answer = right == question.choices.end() ? tr("On these rows none of the answers holds.")
                                                           : tr("The answer: %1").arg(shown(right->text));
    if (!given) {
        m_feedback->setTone(Tone::Neutral);
        m_judgement->setText(answer);
        m_why->setNote(right == question.choices.end() ? "" : right->why);
    } else {
        m_feedback->setTone(given->right ? Tone::Good : Tone::Bad);
        const QString words = given->right ? tr("Right: %1").arg(shown(given->text))
                              : revealed   ? tr("Not so. %1").arg(answer)
                                           : tr("Not “%1”").arg(shown(given->text));
        m_judgement->setText(withSign(m_feedback->tone(), words));
        m_why->setNote(given->why);
    }
    m_feedback->show();
}

void StoryPanel::setAlone(bool alone)
{
    m_alone = alone;
    arrange();
}

void StoryPanel::arrange()
{
    // Each part's share of the width, beside a page. Alone, the parts stand above one another.
    const bool manyChoices = m_choices->layout()->count() > 4;
    const std::array shares{manyChoices ? 3 : 5, manyChoices ? 3 : 4, manyChoices ? 8 : 4};
    for (int part = 0; part < std::ssize(shares); ++part)
        m_body->setStretch(part, m_alone ? 0 : shares.at(part));
    m_body->setDirection(m_alone ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    m_body->setSpacing(scaled(14));
    const int margin = m_alone ? std::max(0, (width() - scaled(820)) / 2) : 0;
    m_body->setContentsMargins(margin, 0, margin, 0);
    m_words->setSpacing(scaled(m_alone ? 14 : 4));
    setLook(m_title, m_alone ? "title" : "headline");
    m_note->setTextSize(m_alone ? 19 : 15);
    m_why->setTextSize(m_alone ? 17 : 14);
    setSizePolicy(QSizePolicy::Preferred, m_alone ? QSizePolicy::Expanding : QSizePolicy::Maximum);
    setMaximumHeight(m_alone ? QWIDGETSIZE_MAX : window()->height() * 2 / 5);
}

void StoryPanel::showEvent(QShowEvent*)
{
    parentWidget()->installEventFilter(this);
    installEventFilter(this);
}

bool StoryPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize || (watched == this && event->type() == QEvent::StyleChange))
        QMetaObject::invokeMethod(this, &StoryPanel::arrange, Qt::QueuedConnection);
    return false;
}

} // namespace inquest::ui
