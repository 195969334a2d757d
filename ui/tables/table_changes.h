#pragma once

#include "core/store/stored_table.h"

class QObject;

namespace inquest::ui {

class Workspace;

// Each asks the user, and then changes a table of the case.

/// `then` gets the new name, if `context` still lives.
void askToRename(Workspace& workspace, const std::string& table, QObject* context,
                 const std::function<void(const std::string&)>& then);
void askToRemove(Workspace& workspace, const std::string& table);
void askToChangeCell(Workspace& workspace, const std::string& table, RowNumber row, std::size_t column,
                     const OwnedCell& cell);

} // namespace inquest::ui
