#pragma once

#include "core/store/story.h"

#include <QUndoStack>

#include <functional>

namespace inquest::ui {

class Workspace;

/// Every change to the open case's story, so that each can be undone.
class StoryHistory : public QUndoStack {
    Q_OBJECT
public:
    static StoryHistory& of(Workspace& workspace);

    /// `step` is the one that the change leaves the user at. Changes in a row to one `field` of it are undone as one.
    void change(const QString& text, std::size_t step, const std::function<void(Story&)>& edit,
                const QString& field = {});

    /// The step that was last picked, changed or restored.
    [[nodiscard]] std::size_t currentStep() const { return m_currentStep; }
    void setCurrentStep(std::size_t step) { m_currentStep = step; }

private:
    class Change;

    explicit StoryHistory(Workspace& workspace);

    Workspace& m_workspace;
    std::size_t m_currentStep = 0;
};

} // namespace inquest::ui
