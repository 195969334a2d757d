#pragma once

#include "core/splits/scene.h"
#include "ui/widgets/cards.h"

class QComboBox;
class QSlider;
class QTimer;

namespace inquest::ui {

class Label;
class SchedulerPane;
class TimelineView;
class ValueLabel;

/// The timeline with its controls, and what the step at the playhead does.
class ReplayCard : public Card {
    Q_OBJECT
public:
    explicit ReplayCard(QWidget* parent = nullptr);

    /// The scene has a timeline. The playhead and the zoom are those of its view.
    void setScene(std::shared_ptr<const splits::Scene> scene);
    /// Puts the playhead and the zoom into `view`.
    void saveTo(splits::View& view) const;

    [[nodiscard]] std::size_t playhead() const { return m_playhead; }
    /// Also pauses.
    void goTo(std::size_t playhead);

signals:
    void playheadMoved();
    void scheduled(const inquest::splits::Schedule& schedule);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QLayout* newTransport();
    QPushButton* addControl(QLayout* line, const char* name, const QString& text, const QString& tip,
                            const std::function<void()>& act);
    QWidget* newPane(Label* caption, TimelineView* timeline);
    void zoom(double factor);
    void showWholeRun();
    void setPlaying(bool playing);
    void setPlayhead(std::size_t playhead);
    void showStep();
    void goToOverwrite();

    std::shared_ptr<const splits::Scene> m_scene;
    std::size_t m_playhead = 0;
    QTimer* m_ticker;
    QPushButton* m_back = nullptr;
    QPushButton* m_play = nullptr;
    QPushButton* m_step = nullptr;
    QPushButton* m_overwrite = nullptr;
    QComboBox* m_speed = nullptr;
    QSlider* m_scrubber = nullptr;
    Label* m_position = nullptr;
    TimelineView* m_timeline;
    TimelineView* m_correctTimeline;
    QWidget* m_correctPane = nullptr;
    Label* m_caption;
    Label* m_correctCaption;
    SchedulerPane* m_scheduler;
    Label* m_sentence;
    ValueLabel* m_line;
    Label* m_legend;
};

} // namespace inquest::ui
