#include "ui/splits/replay_card.h"

#include "ui/splits/scheduler_pane.h"
#include "ui/splits/timeline_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QSlider>
#include <QTimer>

namespace inquest::ui {
namespace {

constexpr int millisecondsPerStep = 800;
constexpr double zoomPerPress = 2;

QString captionOf(const splits::Outcome& outcome)
{
    const std::optional<std::uint64_t> count = outcome.observedCount();
    return shown(outcome.query) + (count ? ReplayCard::tr(" gave %1").arg(number(*count)) : QString());
}

} // namespace

ReplayCard::ReplayCard(QWidget* parent)
    : Card({}, parent),
      m_ticker(new QTimer(this)),
      m_timeline(new TimelineView(QStringLiteral("timeline"))),
      m_correctTimeline(new TimelineView(QStringLiteral("correctTimeline"))),
      m_caption(new Label({}, "muted")),
      m_correctCaption(new Label({}, "good")),
      m_scheduler(new SchedulerPane),
      m_sentence(new Paragraph),
      m_line(new ValueLabel(QStringLiteral("stepLine"))),
      m_legend(new Label(tr("solid: observed · dashed: inferred"), "muted"))
{
    setObjectName(QStringLiteral("replay"));
    m_sentence->setObjectName(QStringLiteral("stepSentence"));
    m_correctTimeline->setAccessibleName(tr("Timeline of a correct run"));
    m_legend->setToolTip(tr("The calls and the paths that they returned are in the evidence. When the path was written "
                            "and read inside each call is worked out from those; another order may fit too. Events are "
                            "spaced by their order, not by the clock."));
    body()->addLayout(newTransport());
    auto* middle = new QHBoxLayout;
    middle->setSpacing(14);
    middle->addWidget(newPane(m_caption, m_timeline), 1);
    middle->addWidget(m_correctPane = newPane(m_correctCaption, m_correctTimeline), 1);
    middle->addWidget(m_scheduler);
    body()->addLayout(middle, 1);
    auto* status = new QHBoxLayout;
    status->addWidget(m_sentence, 1);
    status->addWidget(m_legend);
    body()->addLayout(status);
    body()->addWidget(m_line);

    connect(m_scheduler, &SchedulerPane::scheduled, this, &ReplayCard::scheduled);
    connect(m_ticker, &QTimer::timeout, this, [this] {
        setPlayhead(m_playhead + 1);
        m_timeline->revealPlayhead();
        setPlaying(m_playhead < m_scene->timeline->steps.size());
    });
}

QWidget* ReplayCard::newPane(Label* caption, TimelineView* timeline)
{
    auto* pane = new QWidget;
    auto* column = new QVBoxLayout(pane);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    column->addWidget(caption);
    column->addWidget(timeline, 1);
    connect(timeline, &TimelineView::playheadPicked, this, &ReplayCard::goTo);
    return pane;
}

void ReplayCard::zoom(double factor)
{
    m_timeline->zoom(factor);
    m_correctTimeline->zoom(factor);
}

void ReplayCard::showWholeRun()
{
    m_timeline->setRange({});
    m_correctTimeline->setRange({});
}

QPushButton* ReplayCard::addControl(QLayout* line, const char* name, const QString& text, const QString& tip,
                                    const std::function<void()>& act)
{
    QPushButton* button = newButton(QString::fromLatin1(name), text);
    button->setToolTip(tip);
    if (text.size() == 1)
        button->setAccessibleName(tip);
    connect(button, &QPushButton::clicked, this, act);
    line->addWidget(button);
    return button;
}

QLayout* ReplayCard::newTransport()
{
    auto* line = new QHBoxLayout;
    line->setSpacing(6);
    m_back = addControl(line, "back", tr("Back"), tr("One step back (Left)"), [this] { goTo(m_playhead - 1); });
    m_play = addControl(line, "play", tr("Play"), tr("Play or pause (Space)"),
                        [this] { setPlaying(!m_ticker->isActive()); });
    m_play->setProperty("look", QStringLiteral("primary"));
    m_step = addControl(line, "step", tr("Step"), tr("One step on (Right)"), [this] { goTo(m_playhead + 1); });
    m_overwrite =
        addControl(line, "nextOverwrite", tr("Next overwrite"),
                   tr("To the next write that replaces a path not yet read (N)"), [this] { goToOverwrite(); });
    m_speed = newCombo(QStringLiteral("speed"), tr("Speed"));
    for (const double speed : {0.5, 1.0, 2.0, 4.0, 16.0})
        m_speed->addItem(tr("%1×").arg(speed), speed);
    m_speed->setCurrentIndex(1);
    connect(m_speed, &QComboBox::activated, this, [this] { setPlaying(m_ticker->isActive()); });
    line->addWidget(m_speed);
    m_scrubber = new QSlider(Qt::Horizontal);
    m_scrubber->setObjectName(QStringLiteral("scrubber"));
    m_scrubber->setAccessibleName(tr("Step"));
    connect(m_scrubber, &QSlider::actionTriggered, this, [this] { goTo(m_scrubber->sliderPosition()); });
    line->addWidget(m_scrubber, 1);
    m_position = new Label({}, "muted");
    m_position->setObjectName(QStringLiteral("position"));
    m_position->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    line->addWidget(m_position);
    addControl(line, "zoomOut", QStringLiteral("−"), tr("Zoom out (-)"), [this] { zoom(1 / zoomPerPress); });
    addControl(line, "zoomIn", QStringLiteral("+"), tr("Zoom in (+, or Ctrl and the wheel)"),
               [this] { zoom(zoomPerPress); });
    addControl(line, "zoomFit", tr("Fit"), tr("Show the whole run (0)"), [this] { showWholeRun(); });
    return line;
}

void ReplayCard::setScene(std::shared_ptr<const splits::Scene> scene)
{
    setPlaying(false);
    m_scene = std::move(scene);
    const splits::Timeline& timeline = *m_scene->timeline;
    const bool comparing = m_scene->correctRun != nullptr;
    m_timeline->setTimeline(m_scene->timeline);
    m_timeline->setRange({m_scene->view.from, m_scene->view.to});
    m_correctTimeline->setTimeline(m_scene->correctRun);
    m_caption->setVisible(comparing);
    m_correctPane->setVisible(comparing);
    if (comparing) {
        m_caption->setText(captionOf(timeline.outcome));
        m_correctCaption->setText(tr("✓ %1").arg(captionOf(m_scene->correctRun->outcome)));
    }
    m_scheduler->setVisible(!timeline.inferred);
    m_legend->setVisible(timeline.inferred);
    m_overwrite->setEnabled(timeline.nextOverwrite(0).has_value());
    m_play->setEnabled(!timeline.steps.empty());
    m_scrubber->setRange(0, static_cast<int>(timeline.steps.size()));
    m_scrubber->setPageStep(std::max(1, m_scrubber->maximum() / 10));
    m_position->setMinimumWidth(
        fontMetrics().horizontalAdvance(tr("Step %1 of %1").arg(number(timeline.steps.size()))) + 12);
    setPlayhead(m_scene->view.playhead.value_or(timeline.steps.size()));
}

void ReplayCard::saveTo(splits::View& view) const
{
    view.playhead = m_playhead < m_scene->timeline->steps.size() ? std::optional(m_playhead) : std::nullopt;
    view.from = m_timeline->isZoomed() ? m_timeline->range().from : 0;
    view.to = m_timeline->isZoomed() ? m_timeline->range().to : 0;
}

void ReplayCard::goTo(std::size_t playhead)
{
    setPlaying(false);
    setPlayhead(playhead);
    m_timeline->revealPlayhead();
}

void ReplayCard::goToOverwrite()
{
    if (const std::optional<std::size_t> next = m_scene->timeline->nextOverwrite(m_playhead)) {
        goTo(*next);
        m_timeline->focusPlayhead();
    }
}

void ReplayCard::setPlaying(bool playing)
{
    if (playing && m_playhead == m_scene->timeline->steps.size())
        setPlayhead(0);
    if (playing)
        m_ticker->start(static_cast<int>(millisecondsPerStep / m_speed->currentData().toDouble()));
    else
        m_ticker->stop();
    m_play->setText(playing ? tr("Pause") : tr("Play"));
}

void ReplayCard::setPlayhead(std::size_t playhead)
{
    const std::vector<splits::Step>& steps = m_scene->timeline->steps;
    m_playhead = std::min(playhead, steps.size());
    m_timeline->setPlayhead(m_playhead);
    m_correctTimeline->setPlayhead(m_playhead == steps.size() ? std::numeric_limits<std::size_t>::max() : m_playhead);
    m_scrubber->setValue(static_cast<int>(m_playhead));
    m_position->setText(tr("Step %1 of %2").arg(number(m_playhead), number(steps.size())));
    // A button that is disabled under the keyboard would hand the focus to its neighbour.
    if ((m_playhead == 0 && m_back->hasFocus()) || (m_playhead == steps.size() && m_step->hasFocus()))
        m_timeline->setFocus();
    m_back->setEnabled(m_playhead > 0);
    m_step->setEnabled(m_playhead < steps.size());
    if (!m_scene->timeline->inferred)
        m_scheduler->showState(m_scene->view.scenario, m_scene->timeline->scheduleUpTo(m_playhead));
    showStep();
    emit playheadMoved();
}

void ReplayCard::showStep()
{
    const splits::Timeline& timeline = *m_scene->timeline;
    const splits::Step* step = m_playhead == 0 ? nullptr : &timeline.steps[m_playhead - 1];
    const bool faulty = step && (step->overwrites() || step->wrong());
    m_sentence->setText(step ? shown(timeline.describe(m_playhead - 1)) : tr("No path has been written yet."));
    setLook(m_sentence, faulty ? "bad" : step ? "" : "muted");
    if (!timeline.inferred) {
        const bool over = timeline.outcome.complete && m_playhead == timeline.steps.size();
        m_line->setValues({over ? Value::words(verdictOf(timeline.outcome).headline, timeline.outcome.tone())
                                : Value::remark(tr("Some partitions are still to be listed."))});
    } else if (step && step->line != splits::none) {
        const splits::Recording& recording = m_scene->analysis->recording;
        m_line->setValues({Value::remark(shown(recording.placeOf(step->line)) + u' '),
                           Value::words(recording.messageOf(step->line))});
    } else {
        m_line->setValues({Value::remark(step ? tr("The evidence has no line for this step.") : QString())});
    }
}

void ReplayCard::keyPressEvent(QKeyEvent* event)
{
    switch (event->modifiers() & (Qt::ControlModifier | Qt::AltModifier) ? 0 : event->key()) {
    case Qt::Key_Left: m_back->click(); break;
    case Qt::Key_Right: m_step->click(); break;
    case Qt::Key_Space: m_play->click(); break;
    case Qt::Key_Home: goTo(0); break;
    case Qt::Key_End: goTo(m_scene->timeline->steps.size()); break;
    case Qt::Key_N: goToOverwrite(); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoom(zoomPerPress); break;
    case Qt::Key_Minus: zoom(1 / zoomPerPress); break;
    case Qt::Key_0: showWholeRun(); break;
    default: Card::keyPressEvent(event);
    }
}

void ReplayCard::hideEvent(QHideEvent* event)
{
    setPlaying(false);
    Card::hideEvent(event);
}

} // namespace inquest::ui
