#pragma once

#include "core/store/story.h"

#include <map>

namespace inquest {

/// How far an audience or a learner has come through a story, and what they answered.
class Playthrough {
public:
    /// One past the last step at the end.
    [[nodiscard]] std::size_t step() const { return m_step; }
    [[nodiscard]] bool hasEnded(const Story& story) const { return m_step >= story.steps.size(); }
    [[nodiscard]] bool hasAnswers() const { return !m_answers.empty(); }
    /// The step's question is open, so the step itself is not shown yet.
    [[nodiscard]] bool isAsking(const Story& story) const;
    /// The latest answer to this step's question.
    [[nodiscard]] std::optional<std::size_t> choice(const Story& story) const;
    /// The step whose view is on screen; null for one that is only words, and at the end.
    [[nodiscard]] const StoryStep* stepInView(const Story& story) const;
    /// The first question that still conceals the verdict.
    [[nodiscard]] std::optional<std::size_t> concealingStep(const Story& story) const;

    /// Only the first answer to a question counts. A question that conceals stays open until the answer is right.
    void answer(const Story& story, std::size_t choice);
    /// Reveals the step if its question is open, and otherwise goes to the next.
    void forward(const Story& story);
    void back();
    void jumpTo(std::size_t step) { m_step = step; }

    /// "2 of 3 answers right", or empty for a story with no question.
    [[nodiscard]] std::string score(const Story& story) const;

    [[nodiscard]] Json toJson() const;
    /// What is not a playthrough of this story gives its start.
    static Playthrough fromJson(const Json& json, const Story& story);

private:
    struct Answer {
        std::optional<std::size_t> choice;
        bool rightAtOnce = false;
        bool revealed = false;
    };

    [[nodiscard]] bool isOpen(const Story& story, std::size_t step) const;

    std::size_t m_step = 0;
    std::map<std::size_t, Answer> m_answers; ///< By step.
};

} // namespace inquest
