// The grid's rows and geometry. Its painting is in grid_paint.cpp, and the mouse and the keys are in grid_input.cpp.

#include "ui/widgets/grid.h"

#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace inquest::ui {

Grid::Grid(const QString& objectName, const QString& accessibleName, QWidget* parent) : QAbstractScrollArea(parent)
{
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    viewport()->setMouseTracking(true);
    connect(&m_rows, &GridRows::arrived, this, &Grid::rowsArrived);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int notch) {
        if (!m_layingOut)
            setTopRow(notch == verticalScrollBar()->maximum() ? lastTop() : notch * rowsPerNotch());
    });
}

void Grid::setRows(std::vector<GridColumn> columns, std::vector<GridRow> rows)
{
    m_rows.reset(std::move(rows));
    reset(std::move(columns));
}

void Grid::setRows(std::vector<GridColumn> columns, std::uint64_t count, GridFetch fetch)
{
    m_rows.reset(count, std::move(fetch));
    reset(std::move(columns));
}

void Grid::reset(std::vector<GridColumn> columns)
{
    // Sorting or filtering the same columns leaves them where they are.
    if (!std::ranges::equal(columns, m_columns, {}, &GridColumn::title, &GridColumn::title)) {
        m_widths.assign(columns.size(), {});
        m_currentColumn = 0;
        horizontalScrollBar()->setValue(0);
    }
    m_columns = std::move(columns);
    m_top = 0;
    m_current.reset();
    m_resizing.reset();
    rowsArrived();
    if (m_fitsRows)
        updateGeometry();
}

void Grid::setHint(const QString& hint)
{
    m_hint = hint;
    viewport()->update();
}

void Grid::setHeaderVisible(bool visible)
{
    m_headerVisible = visible;
    layOut();
}

void Grid::setFitsRows(bool fits)
{
    m_fitsRows = fits;
    setSizePolicy(QSizePolicy::Expanding, fits ? QSizePolicy::Maximum : QSizePolicy::Expanding);
}

void Grid::setCurrentRow(std::optional<std::uint64_t> row)
{
    if (row >= rowCount())
        row.reset();
    if (row && *row < m_top)
        setTopRow(*row);
    else if (row && *row >= m_top + rowsInView())
        setTopRow(*row + 1 - rowsInView());
    if (std::exchange(m_current, row) == row)
        return;
    announce();
    viewport()->update();
    emit currentRowChanged();
}

void Grid::setCurrentColumn(std::size_t column)
{
    if (column >= m_columns.size())
        return;
    m_currentColumn = column;
    const Width& place = m_widths[column];
    const int showsRightEdge = std::max(horizontalScrollBar()->value(), place.left + place.given - viewport()->width());
    horizontalScrollBar()->setValue(std::min(place.left, showsRightEdge));
    announce();
    viewport()->update();
}

void Grid::setTopRow(std::uint64_t row)
{
    row = std::min(row, lastTop());
    if (std::exchange(m_top, row) == row)
        return;
    layOut();
    emit topRowChanged();
}

void Grid::linkTo(Grid* other)
{
    for (const auto& link : {std::pair(this, other), std::pair(other, this)}) {
        connect(link.first, &Grid::topRowChanged, link.second,
                [link] { link.second->setTopRow(link.first->topRow()); });
        connect(link.first, &Grid::currentRowChanged, link.second,
                [link] { link.second->setCurrentRow(link.first->currentRow()); });
    }
}

void Grid::announce()
{
    const Value* value = valueAt(m_current, m_currentColumn);
    const QString description = value ? tr("Row %1 of %2, %3: %4")
                                            .arg(number(*m_current + 1), number(rowCount()),
                                                 m_columns[m_currentColumn].title, describeValue(*value))
                                      : QString();
    if (description != accessibleDescription())
        setAccessibleDescription(description);
}

void Grid::rowsArrived()
{
    measureColumns();
    layOut();
    announce();
}

void Grid::measureColumns()
{
    const std::uint64_t end = std::min(rowCount(), m_top + std::max<std::uint64_t>(rowsInView(), 24));
    for (std::size_t column = 0; column < m_columns.size(); ++column) {
        // Measuring text is slow. Among plain ASCII values only the longest can be the widest.
        const Value* longest = nullptr;
        qreal widestOther = 0;
        for (std::uint64_t index = m_top; index < end; ++index) {
            const Value* value = valueAt(index, column);
            if (!value)
                continue;
            if (!value->bytes || value->bytes->empty() ||
                std::ranges::any_of(*value->bytes, [](char byte) { return byte < ' ' || byte > '~'; }))
                widestOther =
                    widestOther < scaled(420) ? std::max(widestOther, valueWidth(*value, theme().mono)) : widestOther;
            else if (!longest || value->bytes->size() > longest->bytes->size())
                longest = value;
        }
        const qreal title =
            valueWidth(Value::words(m_columns[column].title + u' ' + m_columns[column].note), headerFont());
        const qreal widest =
            std::max({title + 4, qreal(scaled(40)), widestOther, longest ? valueWidth(*longest, theme().mono) : 0});
        m_widths[column].needed = std::max(m_widths[column].needed, qCeil(widest) + 2 * cellPadding());
    }
}

void Grid::layOut()
{
    const QScopedValueRollback guard(m_layingOut, true);
    const auto natural = [](const Width& width) {
        return width.chosen > 0 ? width.chosen : std::min(width.needed, scaled(420));
    };
    int spare = viewport()->width();
    int flexible = 0;
    for (const Width& width : m_widths) {
        spare -= natural(width);
        flexible += width.chosen > 0 ? 0 : width.needed;
    }
    int left = 0;
    for (std::size_t column = 0; column < m_widths.size(); ++column) {
        Width& width = m_widths[column];
        const bool grows = spare > 0 && width.chosen == 0 && flexible > 0;
        width.left = left;
        width.given = natural(width) + (grows ? static_cast<int>(std::int64_t{spare} * width.needed / flexible) : 0);
        if (spare < 0 && m_columns[column].givesWay && width.chosen == 0)
            width.given = std::max(width.given + spare, std::min(width.given, scaled(140)));
        left += width.given;
    }
    m_top = std::min(m_top, lastTop());
    m_rows.want(m_top, rowsInView() + 1);

    horizontalScrollBar()->setPageStep(viewport()->width());
    horizontalScrollBar()->setSingleStep(scaled(30));
    horizontalScrollBar()->setRange(0, std::max(0, left - viewport()->width()));
    verticalScrollBar()->setPageStep(static_cast<int>(std::max<std::uint64_t>(1, rowsInView() / rowsPerNotch())));
    verticalScrollBar()->setRange(0, static_cast<int>(lastTop() / rowsPerNotch()));
    verticalScrollBar()->setValue(static_cast<int>(m_top / rowsPerNotch()));
    viewport()->update();
}

int Grid::headerHeight() const
{
    return m_headerVisible && !m_columns.empty() ? scaled(26) : 0;
}

std::uint64_t Grid::rowsInView() const
{
    return std::max(1, (viewport()->height() - headerHeight()) / rowHeight());
}

std::uint64_t Grid::lastTop() const
{
    return rowCount() - std::min(rowCount(), rowsInView());
}

std::uint64_t Grid::rowsPerNotch() const
{
    return 1 + (rowCount() >> 30);
}

QRect Grid::headerRect(std::size_t column) const
{
    return {m_widths.at(column).left - horizontalScrollBar()->value(), 0, m_widths[column].given, headerHeight()};
}

QRect Grid::cellRect(std::uint64_t row, std::size_t column) const
{
    const auto below = std::clamp<std::int64_t>(static_cast<std::int64_t>(row - m_top), -10'000, 10'000);
    const QRect header = headerRect(column);
    return {header.left(), headerHeight() + static_cast<int>(below) * rowHeight(), header.width(), rowHeight()};
}

std::optional<std::uint64_t> Grid::rowAt(int y) const
{
    const std::uint64_t index = m_top + (y - headerHeight()) / rowHeight();
    return y >= headerHeight() && index < rowCount() ? std::optional(index) : std::nullopt;
}

std::size_t Grid::columnAt(int x) const
{
    std::size_t column = 0;
    while (column + 1 < m_columns.size() && headerRect(column).right() < x)
        ++column;
    return column;
}

const Value* Grid::valueAt(std::optional<std::uint64_t> index, std::size_t column) const
{
    const GridRow* found = index ? row(*index) : nullptr;
    return found && column < std::min(found->cells.size(), m_columns.size()) ? &found->cells[column] : nullptr;
}

QSize Grid::sizeHint() const
{
    const int rows = m_fitsRows ? static_cast<int>(std::clamp<std::uint64_t>(rowCount(), 1, 100)) : 6;
    const int bar = horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
    return {scaled(320), headerHeight() + rows * rowHeight() + bar};
}

QSize Grid::minimumSizeHint() const
{
    return {scaled(120), std::min(sizeHint().height(), headerHeight() + 2 * rowHeight())};
}

void Grid::resizeEvent(QResizeEvent*)
{
    layOut();
    if (m_fitsRows)
        updateGeometry();
}

void Grid::changeEvent(QEvent* event)
{
    QAbstractScrollArea::changeEvent(event);
    if (event->type() != QEvent::StyleChange)
        return;
    for (Width& width : m_widths)
        width.needed = 0;
    rowsArrived();
}

} // namespace inquest::ui
