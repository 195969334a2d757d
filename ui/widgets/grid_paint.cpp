#include "ui/widgets/grid.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace inquest::ui {

int Grid::rowHeight()
{
    return scaled(28);
}

int Grid::cellPadding()
{
    return scaled(8);
}

QFont Grid::headerFont()
{
    QFont font = theme().font;
    font.setPixelSize(scaled(12));
    font.setWeight(QFont::Medium);
    return font;
}

void Grid::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().card);
    if (headerHeight() > 0)
        paintHeader(painter);
    const QString message = rowCount() == 0 ? m_hint : m_rows.error();
    if (!message.isEmpty()) {
        painter.setFont(theme().font);
        painter.setPen(theme().muted);
        painter.drawText(viewport()->rect().adjusted(16, headerHeight(), -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         message);
    } else if (!m_columns.empty()) {
        painter.setFont(theme().mono);
        for (std::uint64_t index = m_top; index < std::min(rowCount(), m_top + rowsInView() + 1); ++index)
            paintRow(painter, index);
    }
    if (hasFocus() && !m_current) {
        painter.setPen(theme().accentText);
        painter.drawRect(viewport()->rect().adjusted(0, 0, -1, -1));
    }
}

void Grid::paintHeader(QPainter& painter) const
{
    painter.setFont(headerFont());
    painter.setPen(theme().muted);
    for (std::size_t column = columnAt(0); column <= columnAt(viewport()->width()); ++column) {
        const QRectF area = headerRect(column).adjusted(cellPadding(), 0, -cellPadding(), 0);
        const Value title = Value::words(m_columns[column].title);
        const Value note = Value::remark(m_columns[column].note);
        const qreal noteWidth = valueWidth(note, painter.font()) + (m_columns[column].note.isEmpty() ? 0 : 6);
        const qreal titleWidth =
            std::min(valueWidth(title, painter.font()), std::max(area.width() / 2, area.width() - noteWidth));
        paintValue(painter, QRectF(area.topLeft(), QSizeF(titleWidth, area.height())), title);
        if (!m_columns[column].note.isEmpty())
            paintValue(painter, area.adjusted(titleWidth + 6, 0, 0, 0), note);
    }
    painter.fillRect(0, headerHeight() - 1, viewport()->width(), 1, theme().rule);
}

void Grid::paintRow(QPainter& painter, std::uint64_t index) const
{
    const QRect line(0, cellRect(index, 0).top(), viewport()->width(), rowHeight());
    if (const GridRow* found = row(index))
        painter.fillRect(line, theme().of(found->tone).row);
    painter.fillRect(line.left(), line.bottom(), line.width(), 1, theme().rule);
    if (m_current == index && hasFocus()) {
        QColor wash = theme().accent;
        wash.setAlpha(28);
        painter.fillRect(cellRect(index, m_currentColumn), wash);
    }
    painter.setPen(theme().text);
    const std::size_t last = columnAt(viewport()->width());
    for (std::size_t column = columnAt(0); column <= last; ++column) {
        if (const Value* value = valueAt(index, column))
            paintValue(painter, cellRect(index, column).adjusted(cellPadding(), 0, -cellPadding(), 0), *value);
    }
    if (m_current == index) {
        painter.setPen(QPen(theme().accentText, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(line.adjusted(1, 1, -1, -1));
    }
}

} // namespace inquest::ui
