#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace inquest {

/// The threads and the order of a Pipeline, which knows its pieces only by the number of their slot.
class PipelineSchedule {
public:
    using Stage = std::function<void(std::size_t slot)>;

    static std::size_t slotCount();

    PipelineSchedule(Stage work, Stage take);

    void run(const std::function<void()>& produce);
    std::size_t freeSlot();
    void send();

private:
    using Lock = std::unique_lock<std::mutex>;
    struct Outcome {
        bool ready = false;
        std::exception_ptr error;
    };

    /// Runs stages, or waits for one that can run, until `reached` or a failure.
    void helpUntil(Lock& lock, const std::function<bool()>& reached);
    void takeNext(Lock& lock);
    void workOnNext(Lock& lock);

    Stage m_work;
    Stage m_take;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::vector<Outcome> m_outcomes;
    std::size_t m_sent = 0;
    std::size_t m_started = 0;
    std::size_t m_taken = 0;
    bool m_taking = false;
    bool m_ended = false;
    std::exception_ptr m_error;
    std::vector<std::jthread> m_helpers;
};

/// As `parallelInOrder`, for a stream that cannot be asked for its next piece because it arrives through a callback,
/// as a scan's batches do. The pieces change cores, so this pays only where the stages have real work to do.
template <typename Piece>
class Pipeline {
public:
    using Stage = std::function<void(Piece&)>;

    Pipeline(Stage work, Stage take)
        : m_slots(PipelineSchedule::slotCount()), m_schedule(bySlot(std::move(work)), bySlot(std::move(take)))
    {
    }

    /// Calls `produce`, and returns once all that it sent is taken. Of several exceptions, the one earliest in the
    /// stream is thrown.
    void run(const std::function<void()>& produce) { m_schedule.run(produce); }

    /// For `produce` to fill, and then to `send`. Throws what a stage has thrown.
    Piece& next() { return m_slots[m_schedule.freeSlot()].piece; }
    void send() { m_schedule.send(); }

private:
    PipelineSchedule::Stage bySlot(Stage stage)
    {
        return [this, call = std::move(stage)](std::size_t slot) { call(m_slots[slot].piece); };
    }

    /// Neighbours are written by different cores, so they must not share a cache line.
    struct alignas(128) Slot {
        Piece piece;
    };

    std::vector<Slot> m_slots;
    PipelineSchedule m_schedule;
};

} // namespace inquest
