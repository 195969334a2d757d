#pragma once

#include "core/store/playthrough.h"

#include <QObject>

class QAction;

namespace inquest::ui {

class Job;
class MainWindow;
class StoryPanel;
class Workspace;

/// Plays the story in the window: to a room, or as a lesson. The page of each step is the real one, and stays live.
class StoryPlayer : public QObject {
    Q_OBJECT
public:
    explicit StoryPlayer(MainWindow& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Mode { Off, Lesson, Presenting };

    void addCommands();
    QAction* addControl(const char* name, const QString& text, const QList<QKeySequence>& keys,
                        std::function<void()> run);

    void caseOpened();
    void start(Mode mode, const Playthrough& from);
    void playLesson();
    void present(std::size_t step);
    void stop();
    void fillFigures();

    /// Changes the playthrough, and shows where that leads.
    void advance(const std::function<void(Playthrough&)>& move);
    void returnToStep();
    void showWords();
    void showPages(bool visible);
    void updateCommands();
    void updateCover();
    void fitType();
    void changeValue();
    void resetValues();

    MainWindow& m_window;
    Workspace& m_workspace;
    StoryPanel* m_panel;
    Job* m_figures;
    Mode m_mode = Mode::Off;
    std::optional<Story> m_story; ///< With its figures, once those are known.
    Playthrough m_playthrough;
    std::optional<Playthrough> m_concealed; ///< Where the learner stands, while a question conceals the verdict.
    Qt::WindowStates m_windowState;
    double m_zoom = 1;
    std::map<std::string_view, QAction*> m_commands;
};

} // namespace inquest::ui
