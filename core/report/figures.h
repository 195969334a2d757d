#pragma once

// A story's text names its numbers, as in "{{join.false}} matches are false", and the case's rows fill them in.

#include "core/cipher/secret_key.h"
#include "core/store/case_file.h"
#include "core/store/story.h"

namespace inquest {

struct FilledStep {
    StoryStep step;
    std::vector<std::string> problems; ///< Why a figure reads "(unknown)", or a check decided nothing.
};

/// Fills in the title, note and question of one step, and lets each choice's check decide whether it is right.
/// Braces that hold no figure, such as a dbt template's, stay as they are. `key` may be null.
FilledStep fillStep(const CaseFile& file, const Story& story, std::size_t index, const SharedKey& key,
                    const Progress& progress);

/// The same for all steps.
Story withFigures(const CaseFile& file, Story story, const SharedKey& key, const Progress& progress);

struct FigureInfo {
    std::string_view name;
    std::string_view meaning;
};

/// What a step can name about the view of this page.
std::vector<FigureInfo> figuresOfPage(std::string_view page);

} // namespace inquest
