#pragma once

#include "core/splits/scene.h"
#include "ui/widgets/cards.h"

class QComboBox;
class QStackedWidget;

namespace inquest::ui {

class CountChart;
class Hint;
class Label;
class RunStrip;

/// Every count that the race can give, or the counts that real threads gave; and the choice of a fix.
class CountsCard : public Card {
    Q_OBJECT
public:
    /// `job` runs the real threads.
    explicit CountsCard(Job* job, QWidget* parent = nullptr);

    void setScene(std::shared_ptr<const splits::Scene> scene);
    void showCancelled();

signals:
    void countPicked(std::uint64_t count);
    void fixPicked(inquest::splits::Fix fix);

private:
    QWidget* newRealPane();
    void runForReal();
    void showPane(bool real);

    Job* m_job;
    std::shared_ptr<const splits::Scene> m_scene;
    QComboBox* m_fix;
    QPushButton* m_allCounts;
    QPushButton* m_run;
    QStackedWidget* m_panes;
    Hint* m_hint;
    CountChart* m_chart;
    QWidget* m_realPane = nullptr;
    std::array<Label*, 2> m_realCaptions{};
    std::array<RunStrip*, 2> m_realStrips{};
};

} // namespace inquest::ui
