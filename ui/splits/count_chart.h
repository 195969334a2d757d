#pragma once

#include "core/splits/explorer.h"

#include <QWidget>

namespace inquest::ui {

/// A bar for each count that the race can give. Where they are too many, a bar holds a range and opens on a click.
class CountChart : public QWidget {
    Q_OBJECT
public:
    explicit CountChart(QWidget* parent = nullptr);

    /// `current` is the count of the run on the timeline.
    void setCounts(std::shared_ptr<const splits::Exploration> exploration, std::vector<std::uint64_t> seen,
                   std::optional<std::uint64_t> current);
    [[nodiscard]] bool showsAll() const;
    void showAll();

    /// Of the bar that holds `count`, if one is in view.
    [[nodiscard]] QRectF columnOf(std::uint64_t count) const;
    [[nodiscard]] QSize minimumSizeHint() const override;

signals:
    void countPicked(std::uint64_t count);
    void rangeChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void showRange(std::size_t first, std::size_t last);
    void point(std::optional<std::size_t> bar);
    void pick(std::size_t bar);
    void paintBars(QPainter& painter) const;
    void paintLabels(QPainter& painter) const;
    [[nodiscard]] QRectF column(std::size_t bar) const;
    [[nodiscard]] std::optional<std::size_t> barAt(double x) const;
    [[nodiscard]] std::optional<std::size_t> barOf(std::uint64_t count) const;
    [[nodiscard]] QString describe(std::size_t bar) const;

    std::shared_ptr<const splits::Exploration> m_exploration;
    std::vector<std::uint64_t> m_seen;
    std::optional<std::uint64_t> m_current;
    std::vector<splits::CountBar> m_bars;
    std::optional<std::size_t> m_pointed;
};

} // namespace inquest::ui
