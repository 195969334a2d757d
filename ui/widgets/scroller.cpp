#include "ui/widgets/scroller.h"

#include <QScrollArea>

namespace inquest::ui {

QScrollArea* newScroller(QWidget* content, const QString& accessibleName)
{
    auto* scroller = new QScrollArea;
    scroller->setAccessibleName(accessibleName);
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setWidget(content);
    content->setAutoFillBackground(false);
    return scroller;
}

} // namespace inquest::ui
