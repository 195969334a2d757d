#include "ui/casts/casts_page.h"

#include "core/base/problem.h"
#include "ui/shell/search_field.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/chips.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/scroller.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace inquest::ui {
namespace {

const bool castsPageAdded = addPage([] { return PageInfo{"casts", CastsPage::tr("Casts"), 55, makePage<CastsPage>}; });

Value outcomeValue(const CastOutcome& outcome)
{
    return outcome.word.empty() ? Value::data(outcome.cell) : Value::remark(qs(outcome.word));
}

GridRow answerRow(const CastAnswer& answer)
{
    // In the order of CastAnswer::Kind.
    constexpr std::array signs{"= ", "≠ ", "× ", "⊘ ", "× "};
    Value label =
        Value::words(signs[static_cast<std::size_t>(answer.kind)] + std::string(answer.label()), answer.tone());
    label.bold = answer.kind == CastAnswer::Kind::Match;
    return {{Value::words(answer.engine->name()), label, Value::words(answer.comparedAs), outcomeValue(answer.keys[0]),
             outcomeValue(answer.keys[1])}};
}

} // namespace

CastsPage::CastsPage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent),
      m_examples(new ChipBar(QStringLiteral("examples"), ChipBar::Look::Filters)),
      m_verdict(newVerdictCard()),
      m_engines(new Grid(QStringLiteral("engines"), tr("Each engine's answer"))),
      m_explanation(new Paragraph),
      m_casts(new Grid(QStringLiteral("explicitCasts"), tr("Each value cast to the other's type")))
{
    std::vector<ChipInfo> chips;
    for (const CastExample& example : castExamples())
        chips.push_back({example.id, example.title});
    m_examples->setChips(std::move(chips));

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(newInputs());
    layout->addWidget(
        new Paragraph(tr("Type two values and pick their types, or try an example. Write \\t, \\n, \\r or "
                         "\\u00A0 for an invisible character, and \\N for NULL."),
                      "muted"));
    layout->addWidget(m_examples);
    layout->addWidget(m_verdict);
    layout->addWidget(newScroller(newAnswers(), tr("The engines' answers")), 1);

    connect(m_examples, &ChipBar::clicked, this, [this](const std::string& id) {
        showQuestion(std::ranges::find(castExamples(), id, &CastExample::id)->question);
    });
    connect(m_engines, &Grid::currentRowChanged, this, [this] {
        if (const std::optional<std::uint64_t> row = m_engines->currentRow()) {
            m_question.engine = m_answers.engines[*row].engine->id();
            showDetails();
        }
    });
}

QLayout* CastsPage::newInputs()
{
    auto* line = new QHBoxLayout;
    addInput(line, 0);
    line->addWidget(new Label(QStringLiteral("="), "headline"));
    addInput(line, 1);
    return line;
}

void CastsPage::addInput(QLayout* line, std::size_t side)
{
    const QString name = side == 0 ? QStringLiteral("left") : QStringLiteral("right");
    Input& input = m_inputs[side];
    input.value = newLineEdit(name + QStringLiteral("Value"), side == 0 ? tr("Left value") : tr("Right value"));
    setLook(input.value, "mono");
    hideWhileMasked(input.value, workspace());
    input.type = newCombo(name + QStringLiteral("Type"), side == 0 ? tr("Left type") : tr("Right type"));
    input.type->setEditable(true);
    input.type->setInsertPolicy(QComboBox::NoInsert);
    input.type->setCompleter(nullptr);
    input.type->setToolTip(tr("Pick a type, or type one such as decimal(12,4) or varchar(20)"));
    input.type->setMinimumWidth(scaled(150));
    for (const char* type : {"string", "char(8)", "int", "bigint", "decimal(38,0)", "decimal(20,2)", "float", "double",
                             "date", "timestamp", "boolean"})
        input.type->addItem(qs(type));
    line->addWidget(input.value);
    line->addWidget(input.type);
    connect(input.value, &QLineEdit::textEdited, this, &CastsPage::readInputs);
    connect(input.type, &QComboBox::activated, this, &CastsPage::readInputs);
    connect(input.type->lineEdit(), &QLineEdit::textEdited, this, &CastsPage::readInputs);
}

QWidget* CastsPage::newAnswers()
{
    m_engines->setFitsRows(true);
    m_engines->setHint(tr("The engines answer once both types are known."));
    auto* card = new Card;
    card->body()->addWidget(m_engines);
    auto* answers = new QWidget;
    auto* column = new QVBoxLayout(answers);
    column->setContentsMargins({});
    column->setSpacing(scaled(10));
    column->addWidget(card);
    column->addWidget(newDetails());
    column->addStretch();
    return answers;
}

Card* CastsPage::newDetails()
{
    m_explanation->setObjectName(QStringLiteral("reason"));
    m_explanation->setAlignment(Qt::AlignTop);
    m_casts->setFitsRows(true);
    auto* line = new QHBoxLayout;
    line->setSpacing(scaled(24));
    line->addWidget(m_explanation, 1);
    line->addWidget(m_casts, 1, Qt::AlignTop);
    m_details = new Card;
    m_details->body()->addLayout(line);
    return m_details;
}

void CastsPage::showQuestion(const CastQuestion& question)
{
    m_question = question;
    for (const std::size_t side : {0, 1}) {
        m_inputs[side].value->setText(qs(question.values[side].text));

        const QString type = qs(typeName(question.values[side].type));
        m_inputs[side].type->setCurrentIndex(m_inputs[side].type->findText(type));
        m_inputs[side].type->setEditText(type);
    }
    readInputs();
}

void CastsPage::readInputs()
{
    const Result<void> read = attempt([this] {
        for (const std::size_t side : {0, 1})
            m_question.values[side] = {m_inputs[side].value->text().toStdString(),
                                       findType(m_inputs[side].type->currentText().toStdString())};
    });
    const auto example = std::ranges::find_if(castExamples(), [this](const CastExample& candidate) {
        return candidate.question.values == m_question.values;
    });
    m_examples->setCurrent(read && example != castExamples().end() ? example->id : std::string());
    m_answers =
        read ? answerCastQuestion(m_question) : CastAnswers{{Tone::Neutral, read.error().what, read.error().remedy}};
    showAnswers();
}

void CastsPage::showAnswers()
{
    m_verdict->setVerdict(m_answers.verdict);
    std::vector<GridRow> rows;
    std::optional<std::uint64_t> chosen;
    for (const CastAnswer& answer : m_answers.engines) {
        if (answer.engine->id() == m_question.engine)
            chosen = rows.size();
        rows.push_back(answerRow(answer));
    }
    m_engines->setRows({{tr("Engine")},
                        {tr("Answer")},
                        {tr("Compared as")},
                        {.title = tr("Left becomes"), .givesWay = true},
                        {.title = tr("Right becomes"), .givesWay = true}},
                       std::move(rows));
    m_engines->setCurrentRow(chosen);
    showDetails();
}

void CastsPage::showDetails()
{
    const std::optional<std::uint64_t> row = m_engines->currentRow();
    m_details->setVisible(row.has_value());
    if (!row)
        return;
    const CastAnswer& answer = m_answers.engines[*row];
    m_details->setTitle(tr("In %1").arg(qs(answer.engine->name())));
    m_explanation->setText(qs(answer.rule + ' ' + answer.explanation));
    std::vector<GridRow> rows;
    rows.reserve(answer.casts.size());
    for (const CastAnswer::ExplicitCast& cast : answer.casts)
        rows.push_back({{Value::words(cast.sql), outcomeValue(cast.result)}});
    m_casts->setVisible(!rows.empty());
    m_casts->setRows({{tr("An explicit cast")}, {.title = tr("Gives"), .givesWay = true}}, std::move(rows));
}

} // namespace inquest::ui
