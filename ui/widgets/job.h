#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"

#include <QObject>

#include <functional>
#include <memory>

namespace inquest::ui {

/// Runs `task` on a worker thread.
void runInBackground(std::function<void()> task);

/// Whoever lets go last, the value is freed on a worker thread.
template <typename T>
std::shared_ptr<T> freedInBackground(T value)
{
    return std::shared_ptr<T>(new T(std::move(value)), [](T* doomed) { runInBackground([doomed] { delete doomed; }); });
}

/// One line of background work, in which the latest request wins. Pages get theirs from `Page::newJob`.
class Job : public QObject {
    Q_OBJECT
public:
    explicit Job(QObject* parent) : QObject(parent) {}
    ~Job() override;

    /// Stops the earlier request. `work(const Progress&)` runs on a worker and must capture values, never a widget.
    /// `done(std::shared_ptr<Result>)` runs on this thread, unless the request failed, was stopped or was replaced.
    template <typename Work, typename Done>
    void run(const QString& label, Work work, Done done)
    {
        using Output = std::invoke_result_t<Work&, const Progress&>;
        start(
            label,
            [work = std::move(work)](const Progress& progress) mutable -> std::shared_ptr<void> {
                return freedInBackground<Output>(work(progress));
            },
            [done = std::move(done)](const std::shared_ptr<void>& output) mutable {
                done(std::static_pointer_cast<Output>(output));
            });
    }

    /// Stops the request without a word.
    void abandon();
    /// Stops it as the user does, with `cancelled`.
    void cancel();

    [[nodiscard]] bool isRunning() const { return m_request != nullptr; }
    [[nodiscard]] QString label() const { return m_label; }
    /// 0..1, or below 0 while the work has not said.
    [[nodiscard]] double fraction() const;

    /// Whether any job of the program is running.
    static bool anyRunning();
    /// Blocks until the workers are idle, for the program's end.
    static void waitForWorkers();

signals:
    void started();
    /// However it ended.
    void ended();
    void failed(const inquest::Problem& problem);
    void cancelled();

private:
    struct Request;
    using ErasedWork = std::function<std::shared_ptr<void>(const Progress&)>;
    using ErasedDone = std::function<void(const std::shared_ptr<void>&)>;

    void start(const QString& label, ErasedWork work, ErasedDone done);
    void finish(const Result<std::shared_ptr<void>>& output);
    bool release();

    std::shared_ptr<Request> m_request;
    ErasedDone m_done;
    QString m_label;
};

} // namespace inquest::ui
