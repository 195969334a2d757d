#include "ui/join/why_card.h"

#include "ui/join/number_line_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/scroller.h"
#include "ui/widgets/text.h"

#include <QGridLayout>
#include <QScrollArea>

namespace inquest::ui {
namespace {

Value markedValue(const MarkedCell& cell)
{
    return Value::data(cell.text, cell.mark.begin, cell.mark.end);
}

std::vector<Value> traceValues(const KeyTrace& trace)
{
    std::vector<Value> values{markedValue(trace.cell)};
    for (const KeyTrace::Stage& stage : trace.stages) {
        values.push_back(Value::words(" → " + stage.step + " → "));
        values.push_back(stage.fails ? Value::words(WhyCard::tr("error"), Tone::Bad) : Value::data(stage.value));
    }
    return values;
}

} // namespace

WhyCard::WhyCard() : m_traces(new QGridLayout), m_numberLine(new NumberLineView), m_sentence(new Paragraph({}, "muted"))
{
    setObjectName(QStringLiteral("why"));
    m_sentence->setObjectName(QStringLiteral("whySentence"));
    m_traces->setVerticalSpacing(0);
    m_traces->setHorizontalSpacing(8);
    m_traces->setColumnStretch(1, 1);
    auto* content = new QWidget;
    auto* lines = new QVBoxLayout(content);
    lines->setContentsMargins({});
    lines->setSpacing(4);
    lines->addLayout(m_traces);
    lines->addWidget(m_numberLine);
    lines->addWidget(m_sentence);
    lines->addStretch();
    body()->addWidget(newScroller(content, tr("Why the selected row is as it is")), 1);
    showNothing();
}

void WhyCard::showExplanation(const RowExplanation& explanation)
{
    setTitle(qs(explanation.title));
    clearLayout(m_traces);
    int line = 0;
    const auto addLine = [&](const QString& name, const QString& label, std::vector<Value> values) {
        auto* shownValues = new ValueLabel(name);
        shownValues->setValues(std::move(values));
        shownValues->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_traces->addWidget(new Label(label, "small"), line, 0);
        m_traces->addWidget(shownValues, line++, 1);
    };
    for (std::size_t index = 0; index < explanation.traces.size(); ++index) {
        const KeyTrace& trace = explanation.traces[index];
        // The marks that the number line draws them with.
        const QString mark = !explanation.numberLine ? QString() : qs(index % 2 == 0 ? "● " : "■ ");
        addLine(QStringLiteral("trace%1").arg(index + 1), mark + shown(trace.column), traceValues(trace));
    }
    for (std::size_t index = 0; index < explanation.candidates.size(); ++index)
        addLine(QStringLiteral("candidate%1").arg(index + 1), index == 0 ? tr("It may have been") : tr("or"),
                {markedValue(explanation.candidates[index])});
    m_numberLine->setLine(explanation.numberLine);
    m_sentence->setText(shown(explanation.sentence));
}

void WhyCard::showNothing()
{
    showExplanation({tr("Why").toStdString(), tr("Select a row above to see how its key is compared.").toStdString()});
}

} // namespace inquest::ui
