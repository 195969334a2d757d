#pragma once

#include "core/base/json.h"

#include <optional>
#include <string>
#include <vector>

namespace inquest {

/// The case's setting that holds a page's view.
std::string viewSetting(std::string_view page);
/// The setting that holds the id of the page to open on.
inline constexpr std::string_view pageSetting = "page";

struct StoryChoice {
    std::string text;
    bool right = false;
    std::string why; ///< Told to whoever picks it.
    /// A comparison of figures, such as "join.rows = 0". Where there is one, the data decides `right`.
    std::string check;

    bool operator==(const StoryChoice&) const = default;
};

/// Asked before its step is revealed, while the view of the step before is still on screen.
struct StoryQuestion {
    std::string prompt;
    std::vector<StoryChoice> choices;
    bool conceals = false; ///< In a lesson, the pages that give a verdict stay shut until it is answered rightly.

    bool operator==(const StoryQuestion&) const = default;
};

struct StoryStep {
    std::string title;
    std::string note; ///< Markdown.
    std::string page; ///< "join", "bytes", "splits", "tables", "sql"...; empty for a step that is only words.
    Json view;        ///< As that page saves it.
    std::optional<StoryQuestion> question;

    bool operator==(const StoryStep&) const = default;
};

/// What a postmortem, a presentation and a lesson are all made of.
struct Story {
    std::string title;
    std::vector<StoryStep> steps;
    std::string lesson; ///< Set for a story that plays when its case opens. The learner's progress is kept under it.

    bool operator==(const Story&) const = default;
};

/// For `CaseFile::setStory`.
Json storyToJson(const Story& story);
/// Null gives an empty story. Fails if it is not a story.
Story storyFromJson(const Json& json);

} // namespace inquest
