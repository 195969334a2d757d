#include "ui/story/question_editor.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QGridLayout>

namespace inquest::ui {
namespace {

constexpr std::array choiceTexts{&StoryChoice::text, &StoryChoice::why, &StoryChoice::check};

} // namespace

void showText(QLineEdit* editor, const std::string& text)
{
    editor->setMaxLength(std::numeric_limits<int>::max());
    if (editor->text() != qs(text)) {
        editor->setText(qs(text));
        editor->setCursorPosition(0);
    }
}

QuestionEditor::QuestionEditor()
    : m_asks(new QCheckBox(tr("Ask a question before this step is shown"))),
      m_form(new QWidget),
      m_prompt(newLineEdit(QStringLiteral("prompt"), tr("The question. The step before is still on screen."))),
      m_conceals(new QCheckBox(tr("In a lesson, conceal all verdicts until the answer is right"))),
      m_choices(new QGridLayout)
{
    m_asks->setObjectName(QStringLiteral("asks"));
    m_conceals->setObjectName(QStringLiteral("conceals"));
    QPushButton* add = newButton(QStringLiteral("addChoice"), tr("Add an answer"));
    auto* last = new QHBoxLayout;
    last->addWidget(add);
    last->addWidget(m_conceals, 1);
    auto* form = new QVBoxLayout(m_form);
    form->setContentsMargins({});
    form->addWidget(m_prompt);
    form->addLayout(m_choices);
    form->addLayout(last);
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins({});
    lines->addWidget(m_asks);
    lines->addWidget(m_form);

    connect(m_asks, &QCheckBox::clicked, this, [this](bool asks) {
        std::optional<StoryQuestion> question;
        if (asks) {
            question.emplace().choices.resize(2);
            question->choices.front().right = true;
        }
        emit edited(question, {});
    });
    connect(m_prompt, &QLineEdit::textEdited, this, [this](const QString& text) {
        edit([&](StoryQuestion& question) { question.prompt = text.toStdString(); }, m_prompt->objectName());
    });
    connect(m_conceals, &QCheckBox::clicked, this,
            [this](bool on) { edit([on](StoryQuestion& question) { question.conceals = on; }); });
    connect(add, &QPushButton::clicked, this,
            [this] { edit([](StoryQuestion& question) { question.choices.emplace_back(); }); });
}

void QuestionEditor::edit(const std::function<void(StoryQuestion&)>& change, const QString& field)
{
    StoryQuestion question = m_question.value_or(StoryQuestion());
    change(question);
    emit edited(question, field);
}

void QuestionEditor::addChoiceRow()
{
    const int index = static_cast<int>(m_rows.size());
    const auto named = [index](const char* part) { return QStringLiteral("%1.%2").arg(qs(part)).arg(index); };
    const ChoiceRow row{new QCheckBox(tr("Right")),
                        {newLineEdit(named("answer"), tr("Answer")),
                         newLineEdit(named("why"), tr("Why it is right or wrong")),
                         newLineEdit(named("check"), tr("Right if… (optional)"))}};
    row.right->setObjectName(named("right"));
    row.texts.back()->setToolTip(plainTip(tr("Lets the rows decide, as in {{join.rows}} = 0")));
    connect(row.right, &QCheckBox::clicked, this, [this, index](bool right) {
        edit([&](StoryQuestion& question) { question.choices.at(index).right = right; });
    });
    m_choices->addWidget(row.right, index, 0);
    for (int part = 0; part < std::ssize(choiceTexts); ++part) {
        QLineEdit* editor = row.texts.at(part);
        connect(editor, &QLineEdit::textEdited, this, [this, index, part, editor](const QString& text) {
            edit(
                [&](StoryQuestion& question) { question.choices.at(index).*choiceTexts.at(part) = text.toStdString(); },
                editor->objectName());
        });
        m_choices->addWidget(editor, index, part + 1);
        m_choices->setColumnStretch(part + 1, part == 1 ? 3 : 2);
    }
    QPushButton* remove = newButton(named("removeChoice"), tr("Remove"), "quiet");
    connect(remove, &QPushButton::clicked, this, [this, index] {
        edit([index](StoryQuestion& question) { question.choices.erase(question.choices.begin() + index); });
    });
    m_choices->addWidget(remove, index, 4);

    m_rows.push_back(row);
}

void QuestionEditor::showQuestion(const std::optional<StoryQuestion>& question)
{
    m_question = question;
    m_asks->setChecked(question.has_value());
    m_form->setVisible(question.has_value());
    if (!question)
        return;
    showText(m_prompt, question->prompt);
    m_conceals->setChecked(question->conceals);
    if (m_rows.size() > question->choices.size()) {
        clearLayout(m_choices);
        m_rows.clear();
    }
    while (m_rows.size() < question->choices.size())
        addChoiceRow();
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        m_rows[index].right->setChecked(question->choices[index].right);
        for (std::size_t part = 0; part < choiceTexts.size(); ++part)
            showText(m_rows[index].texts.at(part), question->choices[index].*choiceTexts.at(part));
    }
}

} // namespace inquest::ui
