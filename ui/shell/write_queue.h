#pragma once

#include "ui/widgets/job.h"

#include <deque>

namespace inquest::ui {

/// Runs tasks on a worker, one at a time and in order. Unlike a Job's requests, none replaces another.
class WriteQueue : public QObject {
    Q_OBJECT
public:
    /// What a task leaves for the GUI thread to do.
    using Sequel = std::function<void()>;
    using Task = std::function<Sequel(const Progress&)>;

    WriteQueue();
    /// Finishes what is queued, without the sequels.
    ~WriteQueue() override;

    void add(const QString& label, Task task);
    /// Stops the task under way, if it has a label. The next starts only when that one has let go.
    void cancel();
    [[nodiscard]] const Job& job() const { return m_job; }
    [[nodiscard]] bool isBusy() const { return m_job.isRunning() || !m_waiting.empty(); }

signals:
    void failed(const inquest::Problem& problem);
    void emptied();

private:
    void startNext();

    std::deque<std::pair<QString, Task>> m_waiting;
    std::stop_source m_stop;
    Job m_job{this};
};

} // namespace inquest::ui
