#pragma once

class QWidget;

namespace inquest::ui {

/// Where Tab, or Shift+Tab, leads in `window`: from control to control as they are laid out. Qt's own order is that in
/// which they were made, which is wrong for all that a page adds later. Null if there is nowhere to go.
QWidget* nextTabStop(QWidget& window, bool forward);

} // namespace inquest::ui
