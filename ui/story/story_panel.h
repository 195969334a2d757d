#pragma once

#include "core/store/playthrough.h"

#include <QFrame>

class QAction;
class QBoxLayout;
class QGridLayout;
class QLabel;

namespace inquest::ui {

class NoteView;
class ToneCard;

/// The words of the step that is playing, its question and the controls. It stands below the page, or alone.
class StoryPanel : public QFrame {
    Q_OBJECT
public:
    StoryPanel();

    /// A button, named "story." and the action's name, that follows the action.
    void addControl(QAction* action, const char* look = "");
    /// `story` has its figures filled in. `closing` is the note for the end.
    void showPlace(const Story& story, const Playthrough& playthrough, const QString& closing);
    void setAlone(bool alone);

signals:
    void chosen(std::size_t choice);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void showChoices(const StoryQuestion& question);
    void showFeedback(const StoryQuestion& question, std::optional<std::size_t> choice, bool revealed);
    void arrange();

    QLabel* m_title;
    NoteView* m_note;
    QWidget* m_choices;
    ToneCard* m_feedback;
    QLabel* m_judgement;
    NoteView* m_why;
    QLabel* m_position;
    QBoxLayout* m_words;
    QBoxLayout* m_body;
    QBoxLayout* m_controls;
    bool m_alone = false;
};

} // namespace inquest::ui
