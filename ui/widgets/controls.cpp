#include "ui/widgets/controls.h"

#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QLayout>
#include <QSettings>
#include <QStyledItemDelegate>

namespace inquest::ui {
namespace {

class SnugCombo : public QComboBox {
public:
    SnugCombo()
    {
        // The default delegate ignores the style sheet.
        setItemDelegate(new QStyledItemDelegate(this));
        setMaxVisibleItems(20);
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
        connect(this, &QComboBox::currentTextChanged, this, &QWidget::updateGeometry);
    }

    [[nodiscard]] QSize sizeHint() const override
    {
        const int text = fontMetrics().horizontalAdvance(currentIndex() < 0 ? placeholderText() : currentText());
        return {std::clamp(text, scaled(isEditable() ? 90 : 10), scaled(260)) + scaled(38),
                QComboBox::sizeHint().height()};
    }
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint().boundedTo({scaled(90), QWIDGETSIZE_MAX}); }

    void showPopup() override
    {
        view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + scaled(24), scaled(600)));
        QComboBox::showPopup();
    }
};

} // namespace

QPushButton* newButton(const QString& objectName, const QString& text, const char* look)
{
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    // A click leaves the focus where it was, so that a ring always means the keyboard.
    button->setFocusPolicy(Qt::TabFocus);
    setLook(button, look);
    return button;
}

QComboBox* newCombo(const QString& objectName, const QString& accessibleName)
{
    auto* combo = new SnugCombo;
    combo->setObjectName(objectName);
    combo->setAccessibleName(accessibleName);
    combo->setToolTip(accessibleName);
    return combo;
}

QLineEdit* newLineEdit(const QString& objectName, const QString& placeholder)
{
    auto* edit = new QLineEdit;
    edit->setObjectName(objectName);
    edit->setAccessibleName(placeholder);
    edit->setPlaceholderText(placeholder);
    return edit;
}

QSplitter* newSplitter(const QString& objectName, Qt::Orientation orientation, std::initializer_list<QWidget*> panes)
{
    auto* splitter = new QSplitter(orientation);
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

void clearLayout(QLayout* layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->setObjectName({});
            widget->deleteLater();
        } else if (item->layout()) {
            clearLayout(item->layout());
        }
    }
}

} // namespace inquest::ui
