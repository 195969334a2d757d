#include "ui/story/story_history.h"

#include "ui/shell/workspace.h"

namespace inquest::ui {

class StoryHistory::Change : public QUndoCommand {
public:
    struct State {
        Story story;
        std::size_t step = 0;
    };

    Change(StoryHistory& history, const QString& text, QString field, State after)
        : QUndoCommand(text),
          m_history(history),
          m_field(std::move(field)),
          m_before{history.m_workspace.story(), history.m_currentStep},
          m_after(std::move(after))
    {
    }

    void undo() override { restore(m_before); }
    void redo() override { restore(m_after); }
    [[nodiscard]] int id() const override { return m_field.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto& later = *static_cast<const Change*>(other);
        if (later.m_field != m_field || later.m_after.step != m_after.step)
            return false;
        m_after = later.m_after;
        return true;
    }

private:
    void restore(const State& state)
    {
        m_history.m_currentStep = state.step;
        m_history.m_workspace.setStory(state.story);
    }

    StoryHistory& m_history;
    QString m_field;
    State m_before;
    State m_after;
};

StoryHistory::StoryHistory(Workspace& workspace) : QUndoStack(&workspace), m_workspace(workspace)
{
    connect(&workspace, &Workspace::leavingCase, this, [this] {
        clear();
        m_currentStep = 0;
    });
}

StoryHistory& StoryHistory::of(Workspace& workspace)
{
    auto* history = workspace.findChild<StoryHistory*>();
    return history ? *history : *new StoryHistory(workspace);
}

void StoryHistory::change(const QString& text, std::size_t step, const std::function<void(Story&)>& edit,
                          const QString& field)
{
    Story story = m_workspace.story();
    edit(story);
    if (story != m_workspace.story())
        push(new Change(*this, text, field, {std::move(story), step}));
}

} // namespace inquest::ui
