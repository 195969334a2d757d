#include "ui/splits/counts_card.h"

#include "core/splits/real_threads.h"
#include "ui/splits/count_chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/job.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QPainter>
#include <QStackedWidget>

namespace inquest::ui {

/// The first counts in figures, over a mark for each run, as high as its count: a dot on the line where it was right,
/// a cross where it was not.
class RunStrip : public QWidget {
public:
    void setRuns(std::vector<splits::RealRun> runs, std::uint64_t trueCount)
    {
        m_runs = std::move(runs);
        m_trueCount = static_cast<double>(trueCount);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        double furthest = 1;
        for (const splits::RealRun& run : m_runs)
            furthest = std::max(furthest, std::abs(static_cast<double>(run.count) - m_trueCount));
        QPainter painter(this);
        const int top = fontMetrics().height();
        paintFigures(painter);
        const double reach = (height() - top) / 2.0;
        const double middle = top + reach;
        const double size = scaled(2);
        painter.fillRect(QRectF(0, middle, width(), 1), theme().border);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(theme().of(Tone::Good).solid);
        for (std::size_t index = 0; index < m_runs.size(); ++index) {
            const QPointF at(
                size + (width() - 2 * size) * (static_cast<double>(index) + 0.5) / static_cast<double>(m_runs.size()),
                middle - (reach - 2 * size) * (static_cast<double>(m_runs[index].count) - m_trueCount) / furthest);
            painter.setPen(m_runs[index].correct ? Qt::NoPen : QPen(theme().of(Tone::Bad).solid, 1.5));
            if (m_runs[index].correct) {
                painter.drawEllipse(at, size, size);
            } else {
                painter.drawLine(at - QPointF(size, size), at + QPointF(size, size));
                painter.drawLine(at - QPointF(size, -size), at + QPointF(size, -size));
            }
        }
    }

private:
    void paintFigures(QPainter& painter) const
    {
        int left = 0;
        for (const splits::RealRun& run : m_runs) {
            const QString text = number(run.count);
            const int wide = fontMetrics().horizontalAdvance(text);
            if (left + wide > width())
                break;
            painter.setPen(theme().of(run.correct ? Tone::Good : Tone::Bad).text);
            painter.drawText(left, fontMetrics().ascent(), text);
            left += wide + scaled(10);
        }
    }

    std::vector<splits::RealRun> m_runs;
    double m_trueCount = 0;
};

CountsCard::CountsCard(Job* job, QWidget* parent)
    : Card({}, parent),
      m_job(job),
      m_fix(newCombo(QStringLiteral("fix"), tr("Try a fix"))),
      m_allCounts(newButton(QStringLiteral("allCounts"), tr("All counts"), "quiet")),
      m_run(newButton(QStringLiteral("runForReal"), tr("Run it for real"))),
      m_panes(new QStackedWidget),
      m_hint(new Hint),
      m_chart(new CountChart)
{
    for (const splits::FixInfo& fix : splits::fixes())
        m_fix->addItem(fix.fix == splits::Fix::None ? tr("No fix") : qs(fix.title));
    m_run->setToolTip(tr("Run the same loader on this computer's threads, without the fix and with it"));
    addToHeader(m_allCounts);
    addToHeader(m_run);
    addToHeader(m_fix);
    m_panes->addWidget(m_hint);
    m_panes->addWidget(m_chart);
    m_panes->addWidget(newRealPane());
    body()->addWidget(m_panes, 1);

    connect(m_fix, &QComboBox::activated, this, [this](int index) { emit fixPicked(splits::fixes()[index].fix); });
    connect(m_run, &QPushButton::clicked, this, &CountsCard::runForReal);
    connect(m_chart, &CountChart::countPicked, this, &CountsCard::countPicked);
    connect(m_chart, &CountChart::rangeChanged, this, [this] { showPane(m_panes->currentWidget() == m_realPane); });
    connect(m_allCounts, &QPushButton::clicked, this, [this] {
        if (m_scene->exploration)
            m_chart->showAll();
        showPane(false);
    });
}

QWidget* CountsCard::newRealPane()
{
    m_realPane = new QWidget;
    auto* lines = new QVBoxLayout(m_realPane);
    lines->setContentsMargins(0, 0, 0, 0);
    lines->setSpacing(0);
    for (std::size_t index = 0; index < m_realStrips.size(); ++index) {
        m_realCaptions[index] = new Label;
        m_realCaptions[index]->setObjectName(index == 0 ? QStringLiteral("realShared") : QStringLiteral("realFixed"));
        m_realCaptions[index]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_realStrips[index] = new RunStrip;
        lines->addWidget(m_realCaptions[index]);
        lines->addWidget(m_realStrips[index], 1);
    }
    m_realPane->setToolTip(tr("Short sleeps stand in for the metastore and the file system, so how often it goes wrong "
                              "here says nothing of a cluster."));
    return m_realPane;
}

void CountsCard::setScene(std::shared_ptr<const splits::Scene> scene)
{
    const bool sameScenario = m_scene && m_scene->charted == scene->charted;
    m_scene = std::move(scene);
    if (!sameScenario)
        m_job->abandon();
    m_fix->setEnabled(m_scene->charted.has_value());
    m_run->setEnabled(m_scene->charted.has_value());
    const splits::Fix fix = m_scene->charted ? m_scene->charted->fix : splits::Fix::None;
    m_fix->setCurrentIndex(static_cast<int>(&infoOf(fix) - splits::fixes().data()));
    m_hint->setText(m_scene->charted
                        ? tr("Finding every count…")
                        : tr("Every count that the race can give is drawn here, for a query that is not cut off. "
                             "Pick or load the rows of each partition under Rows, at the top."));
    if (m_scene->exploration)
        m_chart->setCounts(m_scene->exploration,
                           fix == splits::Fix::None ? m_scene->seen : std::vector<std::uint64_t>(),
                           m_scene->outcomeAt({}).observedCount());
    showPane(sameScenario && m_panes->currentWidget() == m_realPane);
}

void CountsCard::showCancelled()
{
    m_hint->setText(tr("Cancelled. Press F5 to find every count."));
}

void CountsCard::showPane(bool real)
{
    const bool charted = m_scene && m_scene->exploration;
    m_panes->setCurrentWidget(real ? m_realPane : charted ? static_cast<QWidget*>(m_chart) : m_hint);
    m_allCounts->setVisible(real || (charted && !m_chart->showsAll()));
    setTitle(real                                      ? tr("Real threads")
             : charted && !m_scene->exploration->exact ? tr("Sampled counts")
                                                       : tr("Every count"));
}

void CountsCard::runForReal()
{
    if (!m_scene->charted)
        return;
    std::array<splits::Scenario, 2> scenarios = {*m_scene->charted, *m_scene->charted};
    scenarios[0].fix = splits::Fix::None;
    scenarios[1].fix = scenarios[1].fix == splits::Fix::None ? splits::Fix::Copy : scenarios[1].fix;
    m_job->run(
        tr("Running real threads"),
        [scenarios](const Progress& progress) {
            return std::array{splits::runForReal(scenarios[0], usualRunCount(scenarios[0]), progress.part(0, 0.5)),
                              splits::runForReal(scenarios[1], usualRunCount(scenarios[1]), progress.part(0.5, 1))};
        },
        [this, scenarios](const auto& runs) {
            for (std::size_t index = 0; index < scenarios.size(); ++index) {
                m_realCaptions[index]->setText(
                    tr("%1: %2").arg(qs(infoOf(scenarios[index].fix).title), qs(splits::describe((*runs)[index]))));
                m_realStrips[index]->setRuns((*runs)[index], scenarios[index].trueCount());
            }
            showPane(true);
        });
}

} // namespace inquest::ui
