#include "ui/widgets/splitter.h"

#include "ui/widgets/theme.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QSettings>

namespace inquest::ui {
namespace {

class Divider : public QSplitterHandle {
public:
    explicit Divider(QSplitter* splitter) : QSplitterHandle(splitter->orientation(), splitter)
    {
        setFocusPolicy(Qt::TabFocus);
        setAccessibleName(QCoreApplication::translate("Divider", "Divider. The arrow keys move it."));
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        const bool isUpright = orientation() == Qt::Horizontal;
        const int place = isUpright ? x() : y();
        if (event->key() == (isUpright ? Qt::Key_Left : Qt::Key_Up))
            moveSplitter(place - scaled(28));
        else if (event->key() == (isUpright ? Qt::Key_Right : Qt::Key_Down))
            moveSplitter(place + scaled(28));
        else
            event->ignore();
    }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        if (hasFocus())
            QPainter(this).fillRect(rect().adjusted(3, 3, -3, -3), theme().accentText);
    }
};

class KeyboardSplitter : public QSplitter {
public:
    using QSplitter::QSplitter;

protected:
    QSplitterHandle* createHandle() override { return new Divider(this); }
};

} // namespace

QSplitter* newSplitter(const QString& objectName, Qt::Orientation orientation, std::initializer_list<QWidget*> panes)
{
    QSplitter* splitter = new KeyboardSplitter(orientation);
    splitter->setObjectName(objectName);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(10);
    for (QWidget* pane : panes)
        splitter->addWidget(pane);
    splitter->setSizes(QList<int>(splitter->count(), 10'000));

    const QString key = QStringLiteral("splitters/") + objectName;
    // Queued, so that it comes after the sizes that the caller sets.
    QMetaObject::invokeMethod(
        splitter, [splitter, key] { splitter->restoreState(QSettings().value(key).toByteArray()); },
        Qt::QueuedConnection);
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, key] { QSettings().setValue(key, splitter->saveState()); });
    return splitter;
}

} // namespace inquest::ui
