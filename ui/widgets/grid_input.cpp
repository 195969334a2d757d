#include "ui/widgets/controls.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

namespace inquest::ui {
namespace {

std::uint64_t movedBy(std::uint64_t row, std::int64_t rows)
{
    return rows < 0 ? row - std::min(row, static_cast<std::uint64_t>(-rows)) : row + static_cast<std::uint64_t>(rows);
}

} // namespace

std::optional<std::size_t> Grid::edgeAt(QPoint point) const
{
    for (std::size_t column = 0; point.y() < headerHeight() && column < m_columns.size(); ++column) {
        if (std::abs(headerRect(column).right() - point.x()) <= 4)
            return column;
    }
    return std::nullopt;
}

bool Grid::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::size_t column = columnAt(help->x());
    QString tip;
    if (const Value* value = valueAt(rowAt(help->y()), column))
        tip = describeValue(*value);
    else if (help->y() < headerHeight())
        tip = m_columns[column].title;
    QToolTip::showText(help->globalPos(), plainTip(tip), viewport());
    return true;
}

void Grid::keyPressEvent(QKeyEvent* event)
{
    if (rowCount() == 0 || m_columns.empty())
        return event->ignore();
    if (event->matches(QKeySequence::Copy)) {
        if (const Value* value = valueAt(m_current, m_currentColumn))
            copyValue(*value, CopyForm::Exact);
        return;
    }
    if (event->modifiers() == Qt::ControlModifier && (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right))
        return setColumnWidth(m_currentColumn,
                              m_widths[m_currentColumn].given + scaled(event->key() == Qt::Key_Left ? -40 : 40));
    const auto moveBy = [this](std::int64_t rows) {
        setCurrentRow(m_current ? std::min(movedBy(*m_current, rows), rowCount() - 1) : m_top);
    };
    const auto page = static_cast<std::int64_t>(rowsInView());
    switch (event->key()) {
    case Qt::Key_Up: return moveBy(-1);
    case Qt::Key_Down: return moveBy(1);
    case Qt::Key_PageUp: return moveBy(-page);
    case Qt::Key_PageDown: return moveBy(page);
    case Qt::Key_Home: return setCurrentRow(0);
    case Qt::Key_End: return setCurrentRow(rowCount() - 1);
    case Qt::Key_Left: return setCurrentColumn(movedBy(m_currentColumn, -1));
    case Qt::Key_Right: return setCurrentColumn(m_currentColumn + 1);
    case Qt::Key_Space: emit headerClicked(m_currentColumn); return;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (m_current)
            emit activated(*m_current, m_currentColumn);
        return;
    default: event->ignore();
    }
}

void Grid::wheelEvent(QWheelEvent* event)
{
    const QPoint turn = event->angleDelta();
    if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(turn.x()) > std::abs(turn.y())) {
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() - turn.x() - turn.y());
    } else if (lastTop() == 0) {
        event->ignore();
    } else {
        // By rows, since a notch of the scroll bar can stand for many.
        constexpr int turnPerRow = QWheelEvent::DefaultDeltasPerStep / 3;
        m_wheelRest -= turn.y();
        setTopRow(movedBy(m_top, m_wheelRest / turnPerRow));
        m_wheelRest %= turnPerRow;
    }
}

void Grid::mousePressEvent(QMouseEvent* event)
{
    const std::size_t column = columnAt(event->pos().x());
    if (const auto index = rowAt(event->pos().y())) {
        setCurrentColumn(column);
        setCurrentRow(index);
    } else if (event->button() == Qt::LeftButton && event->pos().y() < headerHeight()) {
        m_resizing = edgeAt(event->pos());
        if (!m_resizing)
            emit headerClicked(column);
    }
}

void Grid::mouseMoveEvent(QMouseEvent* event)
{
    viewport()->setCursor(m_resizing || edgeAt(event->pos()) ? Qt::SplitHCursor : Qt::ArrowCursor);
    if (m_resizing)
        setColumnWidth(*m_resizing, event->pos().x() - headerRect(*m_resizing).left());
}

void Grid::setColumnWidth(std::size_t column, int width)
{
    for (std::size_t before = 0; before < column; ++before)
        m_widths[before].chosen = m_widths[before].given;
    m_widths[column].chosen = std::max(scaled(40), width);
    layOut();
}

void Grid::mouseReleaseEvent(QMouseEvent*)
{
    m_resizing.reset();
}

void Grid::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto column = edgeAt(event->pos())) {
        m_widths[*column].chosen = m_widths[*column].needed;
        return layOut();
    }
    mousePressEvent(event);
    if (const auto index = rowAt(event->pos().y()))
        emit activated(*index, m_currentColumn);
}

void Grid::contextMenuEvent(QContextMenuEvent* event)
{
    if (m_columns.empty())
        return;
    const bool byMouse = event->reason() == QContextMenuEvent::Mouse;
    const auto index = byMouse ? rowAt(event->pos().y()) : m_current;
    const std::size_t column = byMouse ? columnAt(event->pos().x()) : m_currentColumn;
    QMenu* menu = newPopupMenu(this);
    if (const Value* value = valueAt(index, column)) {
        addCopyActions(*menu, *value);
        menu->addSeparator();
    }
    emit menuOpening(menu, index, column);
    const QRect cell = index ? cellRect(*index, column) : headerRect(column);
    if (menu->isEmpty())
        menu->deleteLater();
    else
        menu->popup(byMouse ? event->globalPos() : viewport()->mapToGlobal(cell.bottomLeft()));
}

} // namespace inquest::ui
