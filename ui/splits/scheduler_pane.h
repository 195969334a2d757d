#pragma once

#include "core/splits/loader.h"

#include <QScrollArea>

class QPushButton;
class QVBoxLayout;

namespace inquest::ui {

class FlowLayout;
class Label;

/// The loader's code with each thread's next line marked, and a button to move each thread.
class SchedulerPane : public QScrollArea {
    Q_OBJECT
public:
    explicit SchedulerPane(QWidget* parent = nullptr);

    /// After the steps of `taken`.
    void showState(const splits::Scenario& scenario, const splits::Schedule& taken);

    [[nodiscard]] QSize sizeHint() const override;

signals:
    void scheduled(const inquest::splits::Schedule& schedule);

private:
    void showCode(const splits::FixInfo& fix, const splits::Loader& loader);
    void showThreads(const splits::Scenario& scenario, const splits::Loader& loader);

    Label* m_title;
    Label* m_code;
    FlowLayout* m_threadLine;
    std::vector<QPushButton*> m_threads;
    QPushButton* m_undo;
    QPushButton* m_restart;
    splits::Schedule m_taken;
};

} // namespace inquest::ui
