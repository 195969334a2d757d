#pragma once

#include "ui/shell/page.h"

class QAction;
class QCheckBox;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace inquest::ui {

class StepEditor;
class StoryHistory;

/// Edits, reorders and deletes the steps of the case's story.
class StoryPage : public Page {
    Q_OBJECT
public:
    StoryPage(Workspace& workspace, QWidget* parent);

    [[nodiscard]] Json view() const override { return Json::object(); }
    void showView(const Json&) override { showStory(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* newToolbar();
    QWidget* newStepList();
    QPushButton* newStepButton(const char* name, const QString& text, const QKeySequence& keys,
                               std::function<void()> run);
    void showStory();
    void showSteps();
    void addWords();
    void moveStep(std::size_t from, std::size_t to);
    void deleteStep();

    StoryHistory& m_history;
    QLineEdit* m_title;
    QCheckBox* m_isLesson;
    QListWidget* m_steps;
    QPushButton* m_up = nullptr;
    QPushButton* m_down = nullptr;
    QPushButton* m_delete = nullptr;
    StepEditor* m_editor;
    QWidget* m_empty;
    std::map<QString, QPushButton*> m_commands; ///< By the name of the window's action.
};

} // namespace inquest::ui
