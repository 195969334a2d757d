#pragma once

#include <QSplitter>

namespace inquest::ui {

/// Panes of equal size, with the gap that lies between cards. The mouse and the arrow keys move its dividers, and the
/// window remembers where they were left.
QSplitter* newSplitter(const QString& objectName, Qt::Orientation orientation, std::initializer_list<QWidget*> panes);

} // namespace inquest::ui
