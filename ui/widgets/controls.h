#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

class QPlainTextEdit;

namespace inquest::ui {

// The usual controls, each with the names that tests and screen readers find it by.

/// Looks: "primary", "quiet".
QPushButton* newButton(const QString& objectName, const QString& text, const char* look = "");
/// As wide as its present choice. Connect to `activated`, which only the user causes.
QComboBox* newCombo(const QString& objectName, const QString& accessibleName);
QLineEdit* newLineEdit(const QString& objectName, const QString& placeholder);
/// Tab leaves it. Looks: "mono".
QPlainTextEdit* newTextBox(const QString& objectName, const QString& accessibleName, const char* look = "");

/// It deletes itself when it closes.
QMenu* newPopupMenu(QWidget* parent);
void popUpBelow(QMenu* menu, const QWidget* button);

/// Removes and deletes all that the layout holds. It is safe from the signal of a widget that goes.
void clearLayout(QLayout* layout);

} // namespace inquest::ui
