#include "ui/widgets/flow_layout.h"

#include <QWidget>

namespace inquest::ui {

FlowLayout::FlowLayout(QWidget* parent) : QLayout(parent)
{
    setContentsMargins(0, 0, 0, 0);
    setSpacing(6);
}

FlowLayout::~FlowLayout()
{
    qDeleteAll(m_items);
}

QLayoutItem* FlowLayout::takeAt(int index)
{
    if (index < 0 || index >= count())
        return nullptr;
    invalidate();
    return m_items.takeAt(index);
}

QList<QRect> FlowLayout::places(int width) const
{
    QList<QRect> rects(count());
    QPoint next;
    int lineStart = 0;
    int lineHeight = 0;
    const auto endLine = [&](int lineEnd) {
        for (; lineStart < lineEnd; ++lineStart)
            rects[lineStart].translate(0, (lineHeight - rects[lineStart].height()) / 2);
        next = {0, next.y() + std::exchange(lineHeight, 0) + spacing()};
    };
    for (int index = 0; index < count(); ++index) {
        if (m_items[index]->isEmpty())
            continue;
        const QSize size = m_items[index]->sizeHint().boundedTo({width, QWIDGETSIZE_MAX});
        if (next.x() > 0 && next.x() + size.width() > width)
            endLine(index);
        rects[index] = QRect(next, size);
        next.rx() += size.width() + spacing();
        lineHeight = std::max(lineHeight, size.height());
    }
    endLine(count());
    return rects;
}

QSize FlowLayout::extent(int width) const
{
    QRect all;
    for (const QRect& place : places(width))
        all |= place;
    return all.size();
}

int FlowLayout::heightForWidth(int width) const
{
    return extent(width).height();
}

QSize FlowLayout::sizeHint() const
{
    return extent(QWIDGETSIZE_MAX);
}

QSize FlowLayout::minimumSize() const
{
    QSize size(0, 0);
    for (const QLayoutItem* item : m_items)
        size = size.expandedTo(item->minimumSize());
    return size;
}

void FlowLayout::setGeometry(const QRect& area)
{
    QLayout::setGeometry(area);
    const QList<QRect> rects = places(area.width());
    for (int index = 0; index < count(); ++index)
        m_items[index]->setGeometry(rects[index].translated(area.topLeft()));
}

} // namespace inquest::ui
