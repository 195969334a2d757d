#pragma once

#include "core/splits/timeline.h"

#include <QAbstractScrollArea>

namespace inquest::ui {

/// Draws a timeline's lanes. Threads scroll; the JobConf stays in view below them.
class TimelineView : public QAbstractScrollArea {
    Q_OBJECT
public:
    struct Range {
        double from = 0;
        double to = 0;
    };

    explicit TimelineView(const QString& objectName, QWidget* parent = nullptr);

    void setTimeline(std::shared_ptr<const splits::Timeline> timeline);
    void setPlayhead(std::size_t playhead);
    /// Pans and scrolls to the playhead's step if it is out of view.
    void revealPlayhead();
    /// Also zooms in until single steps can be read.
    void focusPlayhead();

    [[nodiscard]] Range range() const { return m_range; }
    [[nodiscard]] bool isZoomed() const;
    /// An empty range shows everything.
    void setRange(Range range);
    /// Around the playhead. Above 1 is closer.
    void zoom(double factor);

    /// In the viewport.
    [[nodiscard]] QPoint pointOf(std::size_t step) const;
    [[nodiscard]] QSize minimumSizeHint() const override;

signals:
    void playheadPicked(std::size_t playhead);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    friend class TimelinePainter;

    struct Frame {
        int left = 0; ///< Of the bars.
        int width = 1;
        int top = 0; ///< Of the threads.
        int threadsBottom = 0;
        int laneHeight = 1;
        std::size_t scrolledLanes = 0; ///< The rest are pinned below.
    };

    void layOut();
    void zoomAround(double x, double factor);
    [[nodiscard]] double pixelOf(double x) const;
    [[nodiscard]] double xAt(double pixel) const;
    [[nodiscard]] int laneTop(std::size_t lane) const;
    [[nodiscard]] std::optional<std::size_t> stepAt(QPoint point) const;

    std::shared_ptr<const splits::Timeline> m_timeline;
    std::size_t m_playhead = 0;
    Range m_range;
    Frame m_frame;
    QPoint m_pressedAt;
    Range m_rangeAtPress;
    bool m_dragged = false;
};

} // namespace inquest::ui
