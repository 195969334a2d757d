#include "ui/widgets/controls.h"

#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QLayout>
#include <QMenu>
#include <QPlainTextEdit>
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

QPlainTextEdit* newTextBox(const QString& objectName, const QString& accessibleName, const char* look)
{
    auto* box = new QPlainTextEdit;
    box->setObjectName(objectName);
    box->setAccessibleName(accessibleName);
    box->setTabChangesFocus(true);
    setLook(box, look);
    return box;
}

QMenu* newPopupMenu(QWidget* parent)
{
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

void popUpBelow(QMenu* menu, const QWidget* button)
{
    menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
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
