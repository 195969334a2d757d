#pragma once

#include "core/cipher/secret_key.h"

class QLineEdit;
class QString;

namespace inquest::ui {

class Workspace;

/// Null for an empty text. It wipes its copies.
SharedKey secretOf(QString typed);

/// Named "key". Enter hands what was typed to the workspace as the cipher key, and empties the field.
QLineEdit* newSecretField(Workspace& workspace);

} // namespace inquest::ui
