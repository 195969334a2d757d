#include "ui/splits/timeline_painter.h"

#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QScrollBar>

#include <cmath>

namespace inquest::ui {
namespace {

QColor faded(const QColor& colour, bool taken)
{
    constexpr float kept = 0.3F;
    const QColor& card = theme().card;
    return taken ? colour
                 : QColor::fromRgbF(std::lerp(card.redF(), colour.redF(), kept),
                                    std::lerp(card.greenF(), colour.greenF(), kept),
                                    std::lerp(card.blueF(), colour.blueF(), kept));
}

/// Shaping would take most of a frame. Scripts that cannot do without it still get it.
QFont unshaped(QFont font)
{
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

} // namespace

TimelinePainter::TimelinePainter(const TimelineView& view)
    : m_view(view),
      m_timeline(*view.m_timeline),
      m_frame(view.m_frame),
      m_stepWidth(view.pixelOf(1) - view.pixelOf(0)),
      m_painter(view.viewport()),
      m_metrics(unshaped(view.font()))
{
}

void TimelinePainter::paint()
{
    const QRect all = m_view.viewport()->rect();
    m_painter.fillRect(all, theme().card);
    m_painter.setFont(unshaped(m_view.font()));
    paintClock();
    // Arrows pass behind the bars of other threads.
    m_painter.setClipRect(m_frame.left, 0, all.width(), all.height());
    paintLinks();
    const std::size_t first = m_view.verticalScrollBar()->value() / m_frame.laneHeight;
    const std::size_t inView = (m_frame.threadsBottom - m_frame.top) / m_frame.laneHeight + 2;
    paintLanes(first, std::min(first + inView, m_frame.scrolledLanes), m_frame.top, m_frame.threadsBottom);
    paintLanes(m_frame.scrolledLanes, m_timeline.lanes.size(), m_frame.threadsBottom, all.height());
    m_painter.setClipRect(all);
    if (m_frame.scrolledLanes < m_timeline.lanes.size())
        m_painter.fillRect(0, m_frame.threadsBottom, all.width(), 1, theme().border);
    if (m_view.hasFocus())
        m_painter.fillRect(0, m_frame.top - 2, m_frame.left - scaled(14), 2, theme().accent);
    m_painter.setClipRect(m_frame.left, 0, all.width(), all.height());
    paintPlayhead();
}

double TimelinePainter::barInset() const
{
    return std::floor(m_frame.laneHeight * (m_frame.laneHeight < scaled(30) ? 0.1 : 0.2));
}

void TimelinePainter::paintClock()
{
    m_painter.setPen(theme().muted);
    const std::vector<splits::ClockMark>& marks = m_timeline.clock;
    std::optional<std::int64_t> last;
    for (double pixel = m_frame.left - 0.5; pixel < m_frame.left + m_frame.width;) {
        const auto mark = std::ranges::lower_bound(marks, m_view.xAt(pixel), {}, &splits::ClockMark::x);
        if (mark == marks.end())
            break;
        const QString text = TimelineView::tr("%1 ms").arg(static_cast<double>(mark->micros) / 1000, 0, 'f',
                                                           mark->micros % 1000 ? 3 : 0);
        const double at = m_view.pixelOf(mark->x);
        pixel = at + m_metrics.horizontalAdvance(text) + scaled(60);
        if (pixel - scaled(56) > m_frame.left + m_frame.width)
            break;
        if (std::exchange(last, mark->micros) == mark->micros)
            continue;
        m_painter.fillRect(QRectF(at, 2, 1, m_frame.top - 2), theme().border);
        m_painter.drawText(QPointF(at + scaled(4), m_metrics.ascent()), text);
    }
}

void TimelinePainter::paintLanes(std::size_t first, std::size_t end, int top, int bottom)
{
    const double narrowest = scaled(5) / m_stepWidth;
    const double inset = barInset();
    for (std::size_t index = first; index < end; ++index) {
        const splits::Lane& lane = m_timeline.lanes[index];
        const int y = m_view.laneTop(index);
        m_painter.setClipRect(0, top, m_frame.left, bottom - top);
        m_painter.setPen(theme().text);
        m_painter.drawText(QRect(0, y, m_frame.left, m_frame.laneHeight), Qt::AlignVCenter,
                           m_metrics.elidedText(shown(lane.name), Qt::ElideLeft, m_frame.left - scaled(8)));
        m_painter.setClipRect(m_frame.left, top, m_frame.width, bottom - top);
        const std::vector<splits::Patch> patches =
            patchesIn(m_timeline, lane, m_view.m_range.from, m_view.m_range.to, narrowest);
        const auto pixelOf = [this](double x) {
            return std::round(std::clamp(m_view.pixelOf(x), m_frame.left - 10.0, m_frame.left + m_frame.width + 10.0));
        };
        for (std::size_t at = 0; at < patches.size(); ++at) {
            const splits::Patch& patch = patches[at];
            const double left = pixelOf(patch.bar.begin);
            const QRectF box(left + 1, y + inset, std::max(pixelOf(patch.bar.end) - left - 2, 2.0),
                             m_frame.laneHeight - 2 * inset);
            paintBar(lane, patch, box);
            if (patch.faulty && !patch.crowd && !lane.isConf && patch.bar.step < m_view.m_playhead)
                paintRemark(
                    m_timeline.steps[patch.bar.step], box, at == 0 ? m_frame.left : pixelOf(patches[at - 1].bar.end),
                    at + 1 == patches.size() ? m_frame.left + m_frame.width : pixelOf(patches[at + 1].bar.begin));
        }
    }
}

void TimelinePainter::paintRemark(const splits::Step& step, const QRectF& box, double freeFrom, double freeTo)
{
    if (m_stepWidth < scaled(40) || step.rival == splits::none)
        return;
    const QString rival = shown(m_timeline.lanes[step.rival].name);
    const QString text =
        (step.overwrites() ? TimelineView::tr("overwrites %1's path") : TimelineView::tr("reads %1's path")).arg(rival);
    const double wide = m_metrics.horizontalAdvance(text) + scaled(12);
    if (box.right() + wide > freeTo && box.left() - wide < freeFrom)
        return;
    const QRectF place(box.right() + wide <= freeTo ? box.right() : box.left() - wide, box.top(), wide, box.height());
    m_painter.fillRect(place.adjusted(2, 2, -2, -2), theme().card);
    m_painter.setPen(theme().of(Tone::Bad).text);
    m_painter.drawText(place, Qt::AlignCenter, text);
}

void TimelinePainter::paintBar(const splits::Lane& lane, const splits::Patch& patch, const QRectF& box)
{
    const splits::Step& step = m_timeline.steps[patch.bar.step];
    const bool taken = patch.bar.step < m_view.m_playhead || patch.crowd;
    const QColor& alarm = theme().of(Tone::Bad).solid;
    const QColor& own = patch.crowd || step.path == splits::none
                            ? theme().control
                            : theme().series[m_timeline.colours[step.path] % theme().series.size()];
    const bool dashed = m_timeline.inferred && (lane.isConf || step.line == splits::none);
    if (patch.crowd || box.width() < scaled(24)) {
        // Too small for a sign, so a fault also stands taller than its neighbours.
        const double taller = patch.faulty ? barInset() : 0;
        m_painter.fillRect(box.adjusted(0, -taller, 0, taller), faded(patch.faulty ? alarm : own, taken));
        return;
    }
    const bool current = patch.bar.step + 1 == m_view.m_playhead && !lane.isConf;
    // Round corners and smooth dashes cost more than all the rest, where a screen holds hundreds of bars.
    if (dashed || (m_frame.laneHeight < scaled(26) && !current)) {
        m_painter.fillRect(box, faded(own, taken));
    } else {
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setBrush(faded(own, taken));
        m_painter.setPen(current ? QPen(theme().accent, 2) : Qt::NoPen);
        m_painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        m_painter.setRenderHint(QPainter::Antialiasing, false);
    }
    if (dashed) {
        m_painter.setBrush(Qt::NoBrush);
        m_painter.setPen(QPen(faded(theme().muted, taken), 0, Qt::DashLine));
        m_painter.drawRect(box.adjusted(0, 0, -1, -1));
    }
    if (step.wrong())
        m_painter.fillRect(QRectF(box.left() + 2, box.bottom() - 2, box.width() - 4, 2), faded(alarm, taken));
    m_painter.setPen(faded(theme().text, taken));
    paintLabel(lane, patch.bar, box);
}

QString TimelinePainter::labelWithin(const splits::Lane& lane, const splits::Bar& bar, double room) const
{
    // Measuring is slow, so what is far too long is not measured.
    const auto fits = [&](const QString& text) {
        return static_cast<double>(text.size()) * m_metrics.averageCharWidth() < 1.5 * room &&
               m_metrics.horizontalAdvance(text) <= room;
    };
    for (const bool brief : {false, true}) {
        if (QString text = shown(m_timeline.labelOf(lane, bar, brief)); fits(text))
            return text;
    }
    const splits::Step& step = m_timeline.steps[bar.step];
    const QString sign = step.wrong() ? u' ' + toneSign(Tone::Bad) : QString();
    const QString name = (step.path == splits::none ? QString() : shown(m_timeline.shortNames[step.path])) + sign;
    return fits(name) ? name : room < scaled(50) ? sign : m_metrics.elidedText(name, Qt::ElideLeft, room);
}

void TimelinePainter::paintLabel(const splits::Lane& lane, const splits::Bar& bar, const QRectF& box)
{
    const double left = std::max<double>(box.left(), m_frame.left) + scaled(box.width() < scaled(90) ? 3 : 7);
    const double room = box.right() - left - scaled(2);
    // With many threads, hundreds of small labels could be neither read nor drawn in time.
    if (room >= scaled(m_frame.laneHeight < scaled(26) && m_frame.scrolledLanes > 8 ? 90 : 16))
        m_painter.drawText(QPointF(left, box.center().y() + (m_metrics.ascent() - m_metrics.descent()) / 2),
                           labelWithin(lane, bar, room));
}

void TimelinePainter::paintLinks()
{
    if (m_stepWidth < scaled(12))
        return;
    const std::size_t end = m_timeline.playheadAt(m_view.m_range.to);
    for (std::size_t step = m_timeline.playheadAt(m_view.m_range.from); step < end; ++step)
        paintLink(m_timeline.steps[step], step < m_view.m_playhead);
}

void TimelinePainter::paintLink(const splits::Step& step, bool taken)
{
    if (step.confLane == splits::none)
        return;
    const bool faulty = step.overwrites() || step.wrong();
    const double x = std::round(m_view.pixelOf(step.x)) + 0.5;
    const double thread = std::clamp<double>(m_view.laneTop(step.lane) + m_frame.laneHeight - barInset(), m_frame.top,
                                             m_frame.threadsBottom);
    const double conf = m_view.laneTop(step.confLane) + barInset();
    const QColor colour = faded(faulty ? theme().of(Tone::Bad).solid : theme().muted, taken);
    m_painter.setPen(QPen(colour, faulty ? 2 : 0, m_timeline.inferred ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
    m_painter.drawLine(QPointF(x, thread), QPointF(x, conf));

    // The arrow shows which way the path went.
    const bool writes = step.action == splits::Action::Write;
    const double size = scaled(faulty ? 5 : 3);
    const double tip = writes ? conf : thread;
    const double back = tip + (writes ? -1.6 : 1.6) * size;
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colour);
    m_painter.drawPolygon(QPolygonF({QPointF(x, tip), QPointF(x - size, back), QPointF(x + size, back)}));
    m_painter.drawEllipse(QPointF(x, writes ? thread + 2 : conf - 2), scaled(2), scaled(2));
    m_painter.setRenderHint(QPainter::Antialiasing, false);
}

void TimelinePainter::paintPlayhead()
{
    const double x = std::round(m_view.pixelOf(m_timeline.xOf(m_view.m_playhead))) + 0.5;
    const double size = scaled(6);
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(theme().accent);
    m_painter.drawPolygon(QPolygonF(
        {QPointF(x, m_frame.top + 2), QPointF(x - size, m_frame.top - size), QPointF(x + size, m_frame.top - size)}));
    QColor line = theme().accent;
    line.setAlphaF(0.3F);
    m_painter.fillRect(QRectF(x - 0.5, m_frame.top, 1, m_view.laneTop(m_timeline.lanes.size()) - m_frame.top), line);
}

} // namespace inquest::ui
