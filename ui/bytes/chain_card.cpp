#include "ui/bytes/chain_card.h"

#include "ui/shell/page.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/step_chain.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QGridLayout>

namespace inquest::ui {

ChainCard::ChainCard(const SharedKey& key)
    : Card(tr("From plain text to a working join: matches after each step")),
      m_sides(new QWidget),
      m_names{new Label({}, "strong"), new Label({}, "strong")},
      m_chains{new StepChain(QStringLiteral("subjectSteps"), tr("Steps of the inspected column"), key),
               new StepChain(QStringLiteral("againstSteps"), tr("Steps of the column that it is joined against"), key)},
      m_status(new Paragraph),
      m_find(newButton(QStringLiteral("findSteps"), tr("Find the steps"))),
      m_openInJoin(newButton(QStringLiteral("openInJoin"), tr("Open in Join"), "primary"))
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    addToHeader(m_find);
    addToHeader(m_openInJoin);
    m_find->setToolTip(tr("Search for the recipe and the clean-up that gain the most matches"));
    m_status->setObjectName(QStringLiteral("chainStatus"));
    auto* grid = new QGridLayout(m_sides);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(14);
    grid->setColumnStretch(1, 1);
    // In the order that the matches are counted in.
    for (const Side side : {Side::Right, Side::Left}) {
        const int line = side == Side::Right ? 0 : 1;
        grid->addWidget(m_names[side], line, 0);
        grid->addWidget(m_chains[side], line, 1);
        connect(m_chains[side], &StepChain::edited, this, &ChainCard::edited);
    }
    body()->addWidget(m_sides);
    body()->addWidget(m_status);
    connect(m_find, &QPushButton::clicked, this, &ChainCard::findRequested);
    connect(m_openInJoin, &QPushButton::clicked, this, &ChainCard::joinRequested);
}

void ChainCard::setView(const BytesView& view)
{
    m_sides->setVisible(view.hasJoin());
    m_find->setVisible(view.hasJoin() && view.tab != BytesView::Tab::Cipher);
    m_openInJoin->setVisible(view.hasJoin() && findPage("join") != nullptr);
    // On that tab it is the page's verdict.
    m_status->setHidden(view.hasJoin() && view.tab == BytesView::Tab::Matches);
    for (const Side side : bothSides) {
        const QString name = shown((side == Side::Left ? view.subject : view.against).text());
        m_names[side]->setText(m_names[side]->fontMetrics().elidedText(name, Qt::ElideMiddle, scaled(220)));
        m_chains[side]->setSteps(side == Side::Left ? view.subjectSteps : view.againstSteps);
    }
}

void ChainCard::setResult(const ChainResult* result, const Verdict& verdict)
{
    for (const Side side : bothSides) {
        std::vector<StepNote> notes;
        for (const StepOutcome& step : result ? result->steps[side] : std::vector<StepOutcome>())
            notes.push_back({step.matches, step.badRows == 0   ? QString()
                                           : step.badRows == 1 ? tr("1 bad row")
                                                               : tr("%1 bad rows").arg(number(step.badRows))});
        m_chains[side]->setNotes(notes);
    }

    const QString headline = shown(verdict.headline);
    m_status->setText(withSign(verdict.tone, headline) +
                      (headline.endsWith(u'…') ? QStringLiteral(" ") : QStringLiteral(". ")) +
                      shown(verdict.explanation));
    setLook(m_status, verdict.tone == Tone::Bad ? "bad" : verdict.tone == Tone::Good ? "good" : "muted");
}

const std::vector<Step>& ChainCard::steps(Side side) const
{
    return m_chains[side]->steps();
}

} // namespace inquest::ui
