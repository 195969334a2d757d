#include "ui/splits/count_chart.h"

#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace inquest::ui {

CountChart::CountChart(QWidget* parent) : QWidget(parent)
{
    setObjectName(QStringLiteral("countChart"));
    setAccessibleName(tr("Every count that the race can give"));
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    setCursor(Qt::PointingHandCursor);
}

void CountChart::setCounts(std::shared_ptr<const splits::Exploration> exploration, std::vector<std::uint64_t> seen,
                           std::optional<std::uint64_t> current)
{
    m_seen = std::move(seen);
    m_current = current;
    if (std::exchange(m_exploration, std::move(exploration)) != m_exploration)
        showAll();
    update();
}

bool CountChart::showsAll() const
{
    return m_bars.empty() ||
           (m_bars.front().first == 0 && m_bars.back().last + 1 == m_exploration->distribution.counts.size());
}

void CountChart::showAll()
{
    showRange(0, m_exploration->distribution.counts.size() - 1);
}

void CountChart::showRange(std::size_t first, std::size_t last)
{
    m_bars = countBars(m_exploration->distribution, first, last, std::max(8, width() / scaled(7)));
    point(std::nullopt);
    emit rangeChanged();
}

QSize CountChart::minimumSizeHint() const
{
    return {scaled(200), 4 * fontMetrics().height()};
}

QRectF CountChart::column(std::size_t bar) const
{
    const auto bars = static_cast<double>(m_bars.size());
    const double step = std::min<double>(width() / bars, scaled(56));
    const int text = fontMetrics().height() + scaled(2);
    return {(width() - step * bars) / 2 + step * static_cast<double>(bar), 1.0 * text, step, height() - 2.0 * text};
}

QRectF CountChart::columnOf(std::uint64_t count) const
{
    const std::optional<std::size_t> bar = barOf(count);
    return bar ? column(*bar) : QRectF();
}

std::optional<std::size_t> CountChart::barAt(double x) const
{
    if (m_bars.empty() || x < column(0).left() || x >= column(m_bars.size() - 1).right())
        return std::nullopt;
    return std::min(static_cast<std::size_t>((x - column(0).left()) / column(0).width()), m_bars.size() - 1);
}

std::optional<std::size_t> CountChart::barOf(std::uint64_t count) const
{
    const std::vector<std::uint64_t>& counts = m_exploration->distribution.counts;
    const auto bar =
        std::ranges::lower_bound(m_bars, count, {}, [&](const splits::CountBar& one) { return counts[one.last]; });
    if (bar == m_bars.end() || counts[bar->first] > count)
        return std::nullopt;
    return bar - m_bars.begin();
}

QString CountChart::describe(std::size_t index) const
{
    const splits::Distribution& all = m_exploration->distribution;
    const splits::CountBar& bar = m_bars[index];
    if (bar.first != bar.last)
        return tr("%1 counts from %2 to %3 · click to open")
            .arg(number(bar.last - bar.first + 1), number(all.counts[bar.first]), number(all.counts[bar.last]));
    return tr("%1 in %2 of %3 schedules · click to replay")
        .arg(number(all.counts[bar.first]), qs(splits::readableSchedules(all.schedules.text(bar.first))),
             qs(splits::readableSchedules(all.total)));
}

void CountChart::point(std::optional<std::size_t> bar)
{
    m_pointed = bar;
    setAccessibleDescription(bar ? describe(*bar) : QString());
    update();
}

void CountChart::pick(std::size_t bar)
{
    if (m_bars[bar].first == m_bars[bar].last)
        emit countPicked(m_exploration->distribution.counts[m_bars[bar].first]);
    else
        showRange(m_bars[bar].first, m_bars[bar].last);
}

void CountChart::paintEvent(QPaintEvent* /*event*/)
{
    if (m_bars.empty())
        return;
    QPainter painter(this);
    const QString hint =
        m_exploration->exact
            ? tr("Click a count to replay it. Heights are shares of schedules, not probabilities.")
            : tr("Click a count to replay it. Heights are shares of a sample (seed %1), not probabilities.")
                  .arg(m_exploration->seed);
    painter.setPen(m_pointed ? theme().text : theme().muted);
    painter.drawText(rect(), Qt::AlignTop,
                     fontMetrics().elidedText(m_pointed ? describe(*m_pointed) : hint, Qt::ElideRight, width()));
    paintBars(painter);
    paintLabels(painter);
}

void CountChart::paintBars(QPainter& painter) const
{
    QColor plain = theme().muted;
    plain.setAlphaF(0.45F);
    std::vector<QColor> colours(m_bars.size(), plain);
    for (const std::uint64_t count : m_seen) {
        if (const auto bar = barOf(count))
            colours[*bar] = theme().of(Tone::Bad).solid;
    }
    if (const auto bar = barOf(m_exploration->scenario.trueCount()))
        colours[*bar] = theme().of(Tone::Good).solid;
    const double tallest = std::ranges::max(m_bars, {}, &splits::CountBar::share).share;
    const std::optional<std::size_t> current = m_current ? barOf(*m_current) : std::nullopt;
    for (std::size_t bar = 0; bar < m_bars.size(); ++bar) {
        QRectF box = column(bar);
        if (bar == m_pointed || bar == current)
            painter.fillRect(box, theme().accentTint);
        const double gap = std::max(1.0, box.width() / 6);
        box.adjust(gap, 0, -gap, 0);
        box.setTop(box.bottom() - std::max(3.0, (box.height() - 3) * (tallest > 0 ? m_bars[bar].share / tallest : 0)));
        painter.fillRect(box, colours[bar]);
        if (bar == current)
            painter.fillRect(QRectF(column(bar).left(), box.bottom(), column(bar).width(), 2), theme().accent);
    }
}

void CountChart::paintLabels(QPainter& painter) const
{
    // The most telling labels come first, and a later one that would cover them is left out.
    std::vector<QRectF> taken;
    std::set<std::size_t> labelled;
    const auto label = [&](std::uint64_t count, const QString& form, const QColor& colour) {
        const std::optional<std::size_t> bar = barOf(count);
        const QString text = form.arg(number(count));
        const double wide = fontMetrics().horizontalAdvance(text) + scaled(8);
        if (!bar || wide > width() || !labelled.insert(*bar).second)
            return;
        const double centre = column(*bar).center().x();
        std::vector<double> places = {centre - wide / 2, centre - scaled(6), centre - wide + scaled(6)};
        // A count that was seen is worth naming even next to its bar, where the true one's label covers it.
        if (colour != theme().muted && !taken.empty() && taken[0].left() - scaled(6) < centre &&
            centre < taken[0].right() + scaled(6))
            places.push_back(centre < taken[0].center().x() ? taken[0].left() - wide : taken[0].right());
        for (const double left : places) {
            const QRectF box(std::clamp(left, 0.0, width() - wide), column(*bar).bottom() + 2, wide,
                             fontMetrics().height());
            if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
                continue;
            taken.push_back(box);
            painter.setPen(colour);
            painter.drawText(box, Qt::AlignCenter, text);
            return;
        }
    };
    const std::vector<std::uint64_t>& counts = m_exploration->distribution.counts;
    const QString bare = QStringLiteral("%1");
    label(m_exploration->scenario.trueCount(), tr("%1 true"), theme().of(Tone::Good).text);
    if (m_current && std::ranges::count(m_seen, *m_current) == 0)
        label(*m_current, bare, theme().accentText);
    else if (m_current)
        label(*m_current, tr("%1 seen"), theme().of(Tone::Bad).text);
    for (const std::uint64_t count : m_seen)
        label(count, tr("%1 seen"), theme().of(Tone::Bad).text);
    label(counts[m_bars.front().first], bare, theme().muted);
    label(counts[m_bars.back().last], bare, theme().muted);
    for (const splits::CountBar& bar : m_bars) {
        if (column(0).width() > fontMetrics().horizontalAdvance(number(counts[bar.last])) + scaled(8) &&
            bar.first == bar.last)
            label(counts[bar.first], bare, theme().muted);
    }
}

bool CountChart::event(QEvent* event)
{
    if (event->type() == QEvent::Leave || event->type() == QEvent::FocusOut)
        point(std::nullopt);
    else if (event->type() == QEvent::FocusIn && !m_bars.empty())
        point(barOf(m_current.value_or(0)).value_or(0));
    return QWidget::event(event);
}

void CountChart::resizeEvent(QResizeEvent* /*event*/)
{
    if (!m_bars.empty())
        showRange(m_bars.front().first, m_bars.back().last);
}

void CountChart::keyPressEvent(QKeyEvent* event)
{
    const std::size_t bar = m_pointed.value_or(0);
    switch (m_bars.empty() ? 0 : event->key()) {
    case Qt::Key_Left: point(bar - std::min<std::size_t>(bar, 1)); break;
    case Qt::Key_Right: point(std::min(bar + 1, m_bars.size() - 1)); break;
    case Qt::Key_Home: point(0); break;
    case Qt::Key_End: point(m_bars.size() - 1); break;
    case Qt::Key_Space:
    case Qt::Key_Enter:
    case Qt::Key_Return: pick(bar); break;
    case Qt::Key_Backspace: showAll(); break;
    default: QWidget::keyPressEvent(event);
    }
}

void CountChart::mouseMoveEvent(QMouseEvent* event)
{
    point(barAt(event->position().x()));
}

void CountChart::mouseReleaseEvent(QMouseEvent* event)
{
    if (const std::optional<std::size_t> bar = barAt(event->position().x()); bar && event->button() == Qt::LeftButton)
        pick(*bar);
}

} // namespace inquest::ui
