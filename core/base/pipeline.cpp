#include "core/base/pipeline.h"

#include "core/base/in_order.h"

namespace inquest {

std::size_t PipelineSchedule::slotCount()
{
    return 2 * streamThreads() + 2;
}

PipelineSchedule::PipelineSchedule(Stage work, Stage take)
    : m_work(std::move(work)), m_take(std::move(take)), m_outcomes(slotCount())
{
}

void PipelineSchedule::run(const std::function<void()>& produce)
{
    const std::exception_ptr late = thrownBy(produce);
    {
        Lock lock(m_mutex);
        helpUntil(lock, [this] { return m_taken == m_sent; });
        m_ended = true;
    }
    m_changed.notify_all();
    m_helpers.clear();
    if (m_error || late)
        std::rethrow_exception(m_error ? m_error : late);
}

std::size_t PipelineSchedule::freeSlot()
{
    Lock lock(m_mutex);
    helpUntil(lock, [this] { return m_sent - m_taken < m_outcomes.size(); });
    if (m_error)
        std::rethrow_exception(m_error);
    return m_sent % m_outcomes.size();
}

void PipelineSchedule::send()
{
    Lock lock(m_mutex);
    const std::size_t waiting = ++m_sent - m_started;
    lock.unlock();
    m_changed.notify_one();
    // A short stream starts no thread.
    if (waiting > 1 && m_helpers.size() + 1 < streamThreads()) {
        m_helpers.emplace_back([this] {
            Lock own(m_mutex);
            helpUntil(own, [this] { return m_ended; });
        });
    }
}

void PipelineSchedule::helpUntil(Lock& lock, const std::function<bool()>& reached)
{
    while (!m_error && !reached()) {
        if (!m_taking && m_outcomes[m_taken % m_outcomes.size()].ready)
            takeNext(lock);
        else if (m_started < m_sent)
            workOnNext(lock);
        else
            m_changed.wait(lock);
    }
}

void PipelineSchedule::takeNext(Lock& lock)
{
    const std::size_t slot = m_taken % m_outcomes.size();
    std::exception_ptr error = std::exchange(m_outcomes[slot], {}).error;
    m_taking = true;
    lock.unlock();
    if (!error)
        error = thrownBy([&] { m_take(slot); });
    lock.lock();
    m_taking = false;
    m_error = error;
    ++m_taken;
    m_changed.notify_all();
}

void PipelineSchedule::workOnNext(Lock& lock)
{
    const std::size_t slot = m_started++ % m_outcomes.size();
    lock.unlock();
    const std::exception_ptr error = thrownBy([&] { m_work(slot); });
    lock.lock();
    m_outcomes[slot] = {true, error};
}

} // namespace inquest
