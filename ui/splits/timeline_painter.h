#pragma once

#include "ui/splits/timeline_view.h"

#include <QPainter>

namespace inquest::ui {

/// One frame of a TimelineView. What was observed is solid, what was inferred is dashed, and what is yet to come is
/// faint.
class TimelinePainter {
public:
    explicit TimelinePainter(const TimelineView& view);

    void paint();

private:
    void paintClock();
    void paintLanes(std::size_t first, std::size_t end, int top, int bottom);
    void paintBar(const splits::Lane& lane, const splits::Patch& patch, const QRectF& box);
    void paintLabel(const splits::Lane& lane, const splits::Bar& bar, const QRectF& box);
    /// Says in words what went wrong, beside the bar, if the lane is free there.
    void paintRemark(const splits::Step& step, const QRectF& box, double freeFrom, double freeTo);
    void paintLinks();
    void paintLink(const splits::Step& step, bool taken);
    void paintPlayhead();
    [[nodiscard]] QString labelWithin(const splits::Lane& lane, const splits::Bar& bar, double room) const;
    [[nodiscard]] double barInset() const;

    const TimelineView& m_view;
    const splits::Timeline& m_timeline;
    const TimelineView::Frame& m_frame;
    double m_stepWidth; ///< In pixels.
    QPainter m_painter;
    QFontMetricsF m_metrics;
};

} // namespace inquest::ui
