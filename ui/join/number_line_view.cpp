#include "ui/join/number_line_view.h"

#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/value.h"

#include <QPainter>

namespace inquest::ui {
namespace {

/// The digits in which the ticks differ, and a few before them.
QString tickLabel(const NumberLine& line, std::size_t index)
{
    constexpr std::size_t fewestDigits = 4;
    const std::string& tick = line.ticks.at(index);
    const auto shared =
        static_cast<std::size_t>(std::ranges::mismatch(line.ticks[0], line.ticks[2]).in1 - line.ticks[0].begin());
    const std::size_t cut = std::min(shared, tick.size() - std::min(tick.size(), fewestDigits));
    return cut > fewestDigits || valuesMasked() ? QChar(u'…') + qs(tick.substr(cut)) : qs(tick);
}

} // namespace

NumberLineView::NumberLineView()
{
    setObjectName(QStringLiteral("numberLine"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hide();
}

void NumberLineView::setLine(const std::optional<NumberLine>& line)
{
    m_line = line.value_or(NumberLine());
    setAccessibleName(qs(m_line.caption));
    setVisible(line.has_value());
    update();
}

QSize NumberLineView::sizeHint() const
{
    return {scaled(300), scaled(62)};
}

void NumberLineView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const qreal text = scaled(17);
    const QRectF band(0, text + 1, width(), height() - 2 * text - 2);
    const qreal axis = band.center().y();
    const auto at = [&](double place) { return width() / 2.0 + place * (width() / 2.0 - scaled(44)); };

    painter.fillRect(QRectF(QPointF(at(-0.5), band.top()), QPointF(at(0.5), band.bottom())),
                     theme().of(Tone::Bad).chip);
    painter.setFont(theme().font);
    painter.setPen(theme().of(Tone::Bad).text);
    painter.drawText(QRectF(0, 0, width(), text), Qt::AlignCenter, qs(m_line.caption));
    painter.setPen(theme().muted);
    painter.drawLine(QPointF(0, axis), QPointF(width(), axis));
    for (std::size_t index = 0; index < m_line.ticks.size(); ++index) {
        const qreal x = at(static_cast<double>(index) - 1);
        const qreal inset = index == 1 ? 1 : scaled(5);
        painter.setPen(theme().muted);
        painter.drawLine(QPointF(x, band.top() + inset), QPointF(x, band.bottom() - inset));
        const QString label = tickLabel(m_line, index);
        const qreal length = painter.fontMetrics().horizontalAdvance(label) + 2;
        painter.setPen(theme().text);
        painter.drawText(QRectF(std::max(0.0, std::min(x - length / 2, width() - length)), band.bottom(), length, text),
                         Qt::AlignCenter, label);
    }

    // One a little above the axis and one below, since close keys would hide each other.
    const qreal radius = scaled(5);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().accent);
    painter.drawEllipse(QPointF(at(m_line.places.left), axis - radius), radius, radius);
    painter.setBrush(theme().of(Tone::Bad).solid);
    painter.drawRect(QRectF(at(m_line.places.right) - radius + 0.5, axis + 1, 2 * radius - 1, 2 * radius - 1));
}

} // namespace inquest::ui
