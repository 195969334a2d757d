#pragma once

class QLineEdit;
class QString;

namespace inquest::ui {

class Workspace;

/// For a field that may hold a user's value.
void hideWhileMasked(QLineEdit* field, Workspace& workspace);

/// Named "search". Ctrl+F leads to it, and masking hides its text.
QLineEdit* newSearchField(Workspace& workspace, const QString& placeholder);

} // namespace inquest::ui
