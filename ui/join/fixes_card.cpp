#include "ui/join/fixes_card.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>

namespace inquest::ui {
namespace {

GridRow candidateRow(const FixCandidate& candidate)
{
    const auto count = [&](std::uint64_t pairs) {
        return candidate.outcome == Outcome::Rejected ? Value::remark({}) : Value::words(number(pairs));
    };
    const QString remark = withSign(candidate.tone, qs(candidate.remark));
    return {{Value::words(candidate.label), count(candidate.errors.onlyFirst), count(candidate.errors.onlySecond),
             count(candidate.change.onlySecond), Value::words(remark, candidate.tone)},
            candidate.tone == Tone::Good ? Tone::Good : Tone::Neutral};
}

} // namespace

FixesCard::FixesCard() : Card(tr("Fixes, tried on these rows")), m_grid(new Grid(QStringLiteral("fixes"), tr("Fixes")))
{
    setObjectName(QStringLiteral("fixesCard"));
    QPushButton* example = newButton(QStringLiteral("example"), tr("Smallest example"), "quiet");
    example->setToolTip(tr("The few rows that show the fault, as a script for a bug report"));
    QPushButton* copy = newButton(QStringLiteral("copySql"), tr("Copy SQL"));
    copy->setToolTip(tr("Copies the query that is shown on the right"));
    addToHeader(example);
    addToHeader(copy);
    body()->setContentsMargins(12, 6, 12, 6);
    body()->setSpacing(2);
    body()->addWidget(m_grid, 1);
    m_grid->setToolTip(tr("False and Lost count the matches that are still wrong with a fix.\n"
                          "Gained counts those that it adds to the query as written."));

    connect(example, &QPushButton::clicked, this, &FixesCard::exampleWanted);
    connect(copy, &QPushButton::clicked, this, &FixesCard::sqlWanted);
    connect(m_grid, &Grid::currentRowChanged, this, [this] {
        if (const std::optional<std::uint64_t> row = m_grid->currentRow())
            emit picked(Fix(m_candidates.at(*row).fix));
    });
}

void FixesCard::showFixes(std::vector<FixCandidate> candidates, const std::optional<FixCandidate>& shownFix)
{
    const QSignalBlocker quiet(this);
    m_candidates = std::move(candidates);
    std::optional<std::uint64_t> current;
    if (shownFix) {
        current = std::ranges::find(m_candidates, shownFix->fix, &FixCandidate::fix) - m_candidates.begin();
        if (current == m_candidates.size())
            m_candidates.emplace_back(*shownFix).label = tr("yours: %1").arg(qs(shownFix->label)).toStdString();
    }
    std::vector<GridRow> rows;
    std::ranges::transform(m_candidates, std::back_inserter(rows), candidateRow);
    const std::uint64_t top = m_grid->topRow();
    m_grid->setRows({{.title = tr("Fix"), .givesWay = true}, {tr("False")}, {tr("Lost")}, {tr("Gained")}, {}},
                    std::move(rows));
    m_grid->setTopRow(top);
    m_grid->setCurrentRow(current);
}

} // namespace inquest::ui
