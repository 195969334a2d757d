#include "ui/join/steps_card.h"

#include "core/join/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/scroller.h"
#include "ui/widgets/step_chain.h"
#include "ui/widgets/text.h"

#include <QGridLayout>
#include <QScrollArea>

namespace inquest::ui {

StepsCard::StepsCard(const QString& name, const QString& title, const SharedKey& secret)
    : Card(title), m_name(name), m_secret(secret), m_grid(new QGridLayout), m_remark(new Paragraph({}, "muted"))
{
    m_remark->setObjectName(name + qs("Remark"));
    m_grid->setColumnStretch(1, 1);
    auto* content = new QWidget;
    auto* lines = new QVBoxLayout(content);
    lines->setContentsMargins({});
    lines->addLayout(m_grid);
    lines->addWidget(m_remark);
    lines->addStretch();
    body()->addWidget(newScroller(content, title), 1);
}

void StepsCard::addKey()
{
    const std::size_t key = m_lines.size();
    BySide<Line>& lines = m_lines.emplace_back();
    for (const Side side : bothSides) {
        const QString name =
            m_name + qs(side == Side::Left ? "Left" : "Right") + (key == 0 ? QString() : QString::number(key + 1));
        auto* chain = new StepChain(
            name, side == Side::Left ? tr("Steps on the left key") : tr("Steps on the right key"), m_secret);
        lines[side] = {new Label({}, "muted"), chain};
        const int row = m_grid->count() / 2;
        m_grid->addWidget(lines[side].column, row, 0);
        m_grid->addWidget(chain, row, 1);
        connect(chain, &StepChain::edited, this, [this, key, side, chain] {
            Fix steps = m_steps;
            steps.at(key)[side] = chain->steps();
            emit edited(steps);
        });
    }
}

void StepsCard::showSteps(const JoinSpec& spec, const Fix& steps, const QString& remark)
{
    m_steps = steps;
    m_steps.resize(spec.keys.size());
    while (m_lines.size() < m_steps.size())
        addKey();
    for (std::size_t key = 0; key < m_lines.size(); ++key) {
        for (const Side side : bothSides) {
            const Line& line = m_lines[key][side];
            line.column->setVisible(key < m_steps.size());
            line.chain->setVisible(key < m_steps.size());
            if (key < m_steps.size()) {
                line.column->setText(shown(columnLabel(spec, key, side)));
                line.chain->setSteps(m_steps[key][side]);
            }
        }
    }
    m_remark->setText(remark);
}

} // namespace inquest::ui
