#include "ui/tables/comparison_card.h"

#include "core/text/comparison.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QGridLayout>
#include <QMenu>

namespace inquest::ui {

ComparisonCard::ComparisonCard()
    : Card(tr("Two values")),
      m_places{new Label({}, "muted"), new Label({}, "muted")},
      m_values{new ValueLabel(QStringLiteral("firstValue")), new ValueLabel(QStringLiteral("secondValue"))},
      m_outcome(new Paragraph({}, "strong"))
{
    QPushButton* closeButton = newButton(QStringLiteral("closeComparison"), tr("Close"), "quiet");
    addToHeader(closeButton);
    m_outcome->setObjectName(QStringLiteral("comparison"));
    auto* lines = new QGridLayout;
    lines->setColumnStretch(1, 1);
    lines->setHorizontalSpacing(14);
    for (int line = 0; line < 2; ++line) {
        m_places[line]->setMaximumWidth(scaled(320));
        lines->addWidget(m_places[line], line, 0);
        lines->addWidget(m_values[line], line, 1);
    }
    body()->addLayout(lines);
    body()->addWidget(m_outcome);
    connect(closeButton, &QPushButton::clicked, this, &QWidget::hide);
    hide();
}

void ComparisonCard::addActions(QMenu& menu, const OwnedCell& cell, const QString& place)
{
    if (!isHidden()) {
        menu.addAction(tr("Compare with %1").arg(withoutMnemonic(m_places[0]->text())), this,
                       [this, cell, place] { pickSecond(cell, place); });
    }
    menu.addAction(tr("Compare with another value…"), this, [this, cell, place] { pickFirst(cell, place); });
}

void ComparisonCard::pickFirst(const OwnedCell& cell, const QString& place)
{
    m_first = cell;
    m_places[0]->setText(place);
    m_values[0]->setValues({Value::data(cell)});
    m_places[1]->clear();
    m_values[1]->setValues({});
    m_outcome->setText(tr("Now open the context menu of the other value, in any table, and choose Compare."));
    show();
}

void ComparisonCard::pickSecond(const OwnedCell& cell, const QString& place)
{
    const ValueComparison comparison = compareValues(m_first, cell);
    m_places[1]->setText(place);
    for (std::size_t line = 0; line < 2; ++line) {
        const ByteRange mark = comparison.marks[line];
        m_values[line]->setValues({Value::data(line == 0 ? m_first : cell, mark.begin, mark.end)});
    }
    m_outcome->setText(qs(comparison.sentence));
}

} // namespace inquest::ui
