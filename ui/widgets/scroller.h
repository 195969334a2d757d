#pragma once

class QScrollArea;
class QString;
class QWidget;

namespace inquest::ui {

/// Shows `content` at its own width, on whatever lies behind, and scrolls it up and down where it is too tall.
QScrollArea* newScroller(QWidget* content, const QString& accessibleName);

} // namespace inquest::ui
