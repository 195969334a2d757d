#pragma once

#include "core/engines/type.h"

#include <QString>

#include <functional>
#include <vector>

class QComboBox;
class QObject;

namespace inquest::ui {

class Workspace;

// How a column's type is picked, wherever it can be.

/// As the user reads it, and as `askType` takes it. The first is for no type at all.
std::vector<std::pair<QString, QString>> typeChoices();

/// Each entry's data is its choice. `undeclared` words the first entry, where there is more to say of it.
void showTypeChoices(QComboBox& combo, const std::string& declared, const QString& undeclared = {});

/// Asks for the size of a type that has one. `then` runs unless the user backs out or `context` has gone.
void askType(Workspace& workspace, const QString& column, const QString& choice, QObject* context,
             const std::function<void(std::optional<Type>)>& then);

} // namespace inquest::ui
