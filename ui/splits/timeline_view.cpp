#include "ui/splits/timeline_view.h"

#include "ui/splits/timeline_painter.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace inquest::ui {
namespace {

constexpr double notchesPerStep = 16;
constexpr double narrowestRange = 2;

} // namespace

TimelineView::TimelineView(const QString& objectName, QWidget* parent) : QAbstractScrollArea(parent)
{
    setObjectName(objectName);
    setAccessibleName(tr("Timeline"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    connect(horizontalScrollBar(), &QScrollBar::actionTriggered, this, [this] {
        const double from = horizontalScrollBar()->sliderPosition() / notchesPerStep;
        setRange({from, from + m_range.to - m_range.from});
    });
}

void TimelineView::setTimeline(std::shared_ptr<const splits::Timeline> timeline)
{
    m_timeline = std::move(timeline);
    m_playhead = 0;
    setRange({});
    layOut();
}

void TimelineView::setPlayhead(std::size_t playhead)
{
    m_playhead = m_timeline ? std::min(playhead, m_timeline->steps.size()) : 0;
    setAccessibleDescription(m_playhead == 0 ? QString() : shown(m_timeline->describe(m_playhead - 1)));
    viewport()->update();
}

void TimelineView::revealPlayhead()
{
    if (!m_timeline)
        return;
    const double x = m_timeline->xOf(m_playhead);
    const double half = (m_range.to - m_range.from) / 2;
    if (x < m_range.from || x > m_range.to)
        setRange({x - half, x + half});
    const std::size_t lane = m_playhead == 0 ? 0 : m_timeline->steps[m_playhead - 1].lane;
    if (const int top = laneTop(lane); top < m_frame.top || top + m_frame.laneHeight > m_frame.threadsBottom)
        verticalScrollBar()->setValue(static_cast<int>(lane) * m_frame.laneHeight -
                                      (m_frame.threadsBottom - m_frame.top) / 2);
}

void TimelineView::focusPlayhead()
{
    const double readable = m_frame.width / static_cast<double>(scaled(90));
    if (m_timeline && m_range.to - m_range.from > 2 * readable)
        setRange({m_timeline->xOf(m_playhead) - readable / 2, m_timeline->xOf(m_playhead) + readable / 2});
    revealPlayhead();
}

bool TimelineView::isZoomed() const
{
    return m_timeline && m_range.to - m_range.from < m_timeline->width;
}

void TimelineView::setRange(Range range)
{
    const double whole = m_timeline ? std::max(m_timeline->width, narrowestRange) : narrowestRange;
    const double span = range.to > range.from ? std::clamp(range.to - range.from, narrowestRange, whole) : whole;
    const double from = std::clamp(range.from, 0.0, whole - span);
    m_range = {from, from + span};
    QScrollBar* bar = horizontalScrollBar();
    bar->setRange(0, static_cast<int>((whole - span) * notchesPerStep));
    bar->setPageStep(static_cast<int>(span * notchesPerStep));
    bar->setSingleStep(std::max(1, bar->pageStep() / 10));
    bar->setValue(static_cast<int>(std::lround(from * notchesPerStep)));
    viewport()->update();
}

void TimelineView::zoom(double factor)
{
    const double x = m_timeline ? m_timeline->xOf(m_playhead) : 0;
    zoomAround(x >= m_range.from && x <= m_range.to ? x : (m_range.from + m_range.to) / 2, factor);
}

void TimelineView::zoomAround(double x, double factor)
{
    factor = std::min(factor, (m_range.to - m_range.from) / narrowestRange);
    setRange({x - (x - m_range.from) / factor, x + (m_range.to - x) / factor});
}

void TimelineView::layOut()
{
    if (!m_timeline)
        return;
    const std::vector<splits::Lane>& lanes = m_timeline->lanes;
    int names = 0;
    for (const splits::Lane& lane : lanes)
        names = std::max(names, fontMetrics().horizontalAdvance(shown(lane.name)));
    const auto pinned = std::min<std::ptrdiff_t>(std::ranges::count(lanes, true, &splits::Lane::isConf), 2);
    Frame& frame = m_frame;
    frame.left = std::min(names + scaled(14), viewport()->width() / 3);
    frame.width = std::max(1, viewport()->width() - frame.left - scaled(4));
    frame.top = fontMetrics().height() + scaled(2);
    frame.scrolledLanes = lanes.size() - pinned;
    const int room = viewport()->height() - frame.top;
    frame.laneHeight = std::clamp(room / std::max(1, static_cast<int>(lanes.size())), scaled(20), scaled(72));
    const int needed = static_cast<int>(frame.scrolledLanes) * frame.laneHeight;
    const int given = std::clamp(room - static_cast<int>(pinned) * frame.laneHeight, 0, needed);
    frame.threadsBottom = frame.top + given;
    verticalScrollBar()->setRange(0, needed - given);
    verticalScrollBar()->setPageStep(given);
    verticalScrollBar()->setSingleStep(frame.laneHeight);
    viewport()->update();
}

double TimelineView::pixelOf(double x) const
{
    return m_frame.left + (x - m_range.from) * m_frame.width / (m_range.to - m_range.from);
}

double TimelineView::xAt(double pixel) const
{
    return m_range.from + (pixel - m_frame.left) * (m_range.to - m_range.from) / m_frame.width;
}

int TimelineView::laneTop(std::size_t lane) const
{
    if (lane >= m_frame.scrolledLanes)
        return m_frame.threadsBottom + static_cast<int>(lane - m_frame.scrolledLanes) * m_frame.laneHeight;
    return m_frame.top + static_cast<int>(lane) * m_frame.laneHeight - verticalScrollBar()->value();
}

QPoint TimelineView::pointOf(std::size_t step) const
{
    const splits::Step& at = m_timeline->steps[step];
    return {static_cast<int>(pixelOf(at.x)), laneTop(at.lane) + m_frame.laneHeight / 2};
}

std::optional<std::size_t> TimelineView::stepAt(QPoint point) const
{
    if (!m_timeline || point.y() < m_frame.top || point.x() < m_frame.left)
        return std::nullopt;
    const std::size_t lane = point.y() < m_frame.threadsBottom
                                 ? (point.y() - laneTop(0)) / m_frame.laneHeight
                                 : m_frame.scrolledLanes + (point.y() - m_frame.threadsBottom) / m_frame.laneHeight;
    if (lane >= m_timeline->lanes.size())
        return std::nullopt;
    const std::span<const splits::Bar> bars = barsIn(m_timeline->lanes[lane], xAt(point.x()), xAt(point.x() + 1));
    return bars.empty() ? std::nullopt : std::optional<std::size_t>(bars.front().step);
}

QSize TimelineView::minimumSizeHint() const
{
    // Four threads, which is openLooKeng's default, and the JobConf fit without scrolling.
    return {scaled(240), scaled(156)};
}

void TimelineView::paintEvent(QPaintEvent* /*event*/)
{
    if (m_timeline)
        TimelinePainter(*this).paint();
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/)
{
    layOut();
}

void TimelineView::changeEvent(QEvent* event)
{
    QAbstractScrollArea::changeEvent(event);
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::FontChange)
        layOut();
}

bool TimelineView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<std::size_t> step = stepAt(help->pos());
    QToolTip::showText(help->globalPos(), step ? plainTip(shown(m_timeline->describe(*step))) : QString(), this);
    return true;
}

void TimelineView::wheelEvent(QWheelEvent* event)
{
    const QPoint turn = event->angleDelta();
    const int sideways = event->modifiers() & Qt::ShiftModifier ? turn.x() + turn.y() : turn.x();
    if (std::abs(sideways) >= std::abs(turn.y())) {
        const double by = (m_range.from - m_range.to) * sideways / 1200;
        setRange({m_range.from + by, m_range.to + by});
    } else if (event->modifiers() & Qt::ControlModifier || verticalScrollBar()->maximum() == 0) {
        zoomAround(xAt(event->position().x()), std::pow(1.3, turn.y() / 120.0));
    } else {
        QAbstractScrollArea::wheelEvent(event);
    }
}

void TimelineView::keyPressEvent(QKeyEvent* event)
{
    // Left and right step through the run, which the card around does; with Shift they pan.
    const bool sideways = event->key() == Qt::Key_Left || event->key() == Qt::Key_Right;
    if (sideways && !(event->modifiers() & Qt::ShiftModifier))
        event->ignore();
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void TimelineView::mousePressEvent(QMouseEvent* event)
{
    m_pressedAt = event->pos();
    m_rangeAtPress = m_range;
    m_dragged = false;
}

void TimelineView::mouseMoveEvent(QMouseEvent* event)
{
    m_dragged = m_dragged || (event->pos() - m_pressedAt).manhattanLength() >= QApplication::startDragDistance();
    if (!m_dragged || !m_timeline)
        return;
    if (m_pressedAt.y() < m_frame.top || !isZoomed()) {
        emit playheadPicked(m_timeline->playheadAt(xAt(event->pos().x())));
        return;
    }
    const double by = xAt(m_pressedAt.x()) - xAt(event->pos().x());
    setRange({m_rangeAtPress.from + by, m_rangeAtPress.to + by});
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_dragged || !m_timeline || event->button() != Qt::LeftButton)
        return;
    const std::optional<std::size_t> step = stepAt(event->pos());
    emit playheadPicked(step ? *step + 1 : m_timeline->playheadAt(xAt(event->pos().x())));
}

} // namespace inquest::ui
