#include "ui/widgets/tab_order.h"

#include <QLayout>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>

namespace inquest::ui {
namespace {

void addLaidOut(const QLayout& layout, QWidgetList& widgets)
{
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        if (item->widget())
            widgets << item->widget();
        else if (item->layout())
            addLaidOut(*item->layout(), widgets);
    }
}

void addWithDescendants(QWidget& widget, QWidgetList& all)
{
    all << &widget;
    QWidgetList children;
    if (const auto* splitter = qobject_cast<QSplitter*>(&widget)) {
        for (int index = 0; index < splitter->count(); ++index)
            children << splitter->handle(index) << splitter->widget(index);
    } else if (widget.layout()) {
        addLaidOut(*widget.layout(), children);
    }
    for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (!child->isWindow() && !children.contains(child))
            children << child;
    }
    for (QWidget* child : children)
        addWithDescendants(*child, all);
}

bool isTabStop(const QWidget* widget)
{
    if (const auto* scroller = qobject_cast<const QScrollArea*>(widget);
        scroller && scroller->verticalScrollBar()->maximum() == 0)
        return false;
    return (widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy() && widget->isVisible() &&
           widget->isEnabled() && !widget->size().isEmpty();
}

} // namespace

QWidget* nextTabStop(QWidget& window, bool forward)
{
    QWidgetList all;
    addWithDescendants(window, all);
    if (!forward)
        std::ranges::reverse(all);
    std::rotate(all.begin(), all.begin() + all.indexOf(window.focusWidget()) + 1, all.end());
    const auto next = std::ranges::find_if(all, isTabStop);
    return next == all.end() ? nullptr : *next;
}

} // namespace inquest::ui
