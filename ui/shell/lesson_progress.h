#pragma once

#include "core/store/playthrough.h"

#include <QString>

#include <filesystem>

namespace inquest::ui {

// Kept with the user's settings and not in the case, so that a lesson can be handed on as it came.

Playthrough savedPlaythrough(const Story& story);
void savePlaythrough(const Story& story, const std::filesystem::path& file, const Playthrough& playthrough);

/// "Step 3 of 8", or empty for a lesson that was never opened.
QString progressOfLesson(const std::string& lesson);
QString progressOfFile(const std::filesystem::path& file);

} // namespace inquest::ui
