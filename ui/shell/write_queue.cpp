#include "ui/shell/write_queue.h"

namespace inquest::ui {

WriteQueue::WriteQueue()
{
    connect(&m_job, &Job::failed, this, [this](const Problem& problem) {
        emit failed(problem);
        startNext();
    });
}

WriteQueue::~WriteQueue()
{
    Job::waitForWorkers();
    for (const auto& waiting : m_waiting) {
        if (const auto done = attempt([&] { waiting.second({}); }); !done)
            qWarning("%s", done.error().sentence().c_str());
    }
}

void WriteQueue::add(const QString& label, Task task)
{
    m_waiting.emplace_back(label, std::move(task));
    startNext();
}

void WriteQueue::cancel()
{
    if (m_job.isRunning() && !m_job.label().isEmpty())
        m_stop.request_stop();
}

void WriteQueue::startNext()
{
    if (m_job.isRunning())
        return;
    if (m_waiting.empty()) {
        emit emptied();
        return;
    }
    auto next = std::move(m_waiting.front());
    m_waiting.pop_front();
    m_stop = {};
    m_job.run(
        next.first,
        [task = std::move(next.second), stop = m_stop.get_token()](const Progress& shown) -> Sequel {
            try {
                return task(Progress(stop, [&shown](double fraction) { shown.report(fraction); }));
            } catch (const Cancelled&) {
                return {};
            }
        },
        [this](const std::shared_ptr<Sequel>& sequel) {
            if (const Sequel run = std::exchange(*sequel, nullptr))
                run();
            startNext();
        });
}

} // namespace inquest::ui
