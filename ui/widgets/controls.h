#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>

namespace inquest::ui {

// The usual controls, each with the names that tests and screen readers find it by.

/// Looks: "primary", "quiet".
QPushButton* newButton(const QString& objectName, const QString& text, const char* look = "");
/// As wide as its present choice. Connect to `activated`, which only the user causes.
QComboBox* newCombo(const QString& objectName, const QString& accessibleName);
QLineEdit* newLineEdit(const QString& objectName, const QString& placeholder);
/// Panes of equal size, with the gap that lies between cards. The window remembers where the user drags it.
QSplitter* newSplitter(const QString& objectName, Qt::Orientation orientation, std::initializer_list<QWidget*> panes);

/// Removes and deletes all that the layout holds. It is safe from the signal of a widget that goes.
void clearLayout(QLayout* layout);

} // namespace inquest::ui
