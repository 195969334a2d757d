#pragma once

#include "core/store/join_state.h"

class QWidget;

namespace inquest::ui {

class Workspace;

// The Join page's dialogs. Each call returns at once.

/// Asks which rows, and within which days, then exports them.
void askRowsToExport(QWidget* parent, Workspace& workspace, const JoinState& state);

/// `use` may fail, and the dialog then says why and stays open.
void askForQuery(QWidget* parent, const std::function<void(const JoinQuery&)>& use);

void showSmallestExample(QWidget* parent, const std::string& script);

} // namespace inquest::ui
