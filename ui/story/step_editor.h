#pragma once

#include "core/store/story.h"
#include "ui/widgets/cards.h"

class QLineEdit;
class QMenu;
class QPlainTextEdit;

namespace inquest::ui {

class NoteView;
class QuestionEditor;
class Workspace;

/// The title, view, note and question of one step, with the note as it will be read.
class StepEditor : public Card {
    Q_OBJECT
public:
    explicit StepEditor(Workspace& workspace);

    /// The story must have this step.
    void showStep(std::size_t index);
    void focusTitle();

private:
    [[nodiscard]] const StoryStep& step() const;
    void edit(const QString& text, const std::function<void(StoryStep&)>& change, const QString& field = {});
    QLayout* newNotePanes();
    void listFigures(QMenu* menu);
    void preview();

    Workspace& m_workspace;
    std::size_t m_index = 0;
    Job* m_job;
    QLineEdit* m_title;
    QPushButton* m_show;
    QPushButton* m_retake;
    QPlainTextEdit* m_note;
    NoteView* m_preview;
    QLabel* m_problems;
    QuestionEditor* m_question;
};

} // namespace inquest::ui
