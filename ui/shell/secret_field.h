#pragma once

class QLineEdit;

namespace inquest::ui {

class Workspace;

/// Named "key". Enter hands what was typed to the workspace as the cipher key, and empties the field.
QLineEdit* newSecretField(Workspace& workspace);

} // namespace inquest::ui
