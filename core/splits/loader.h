#pragma once

// The split loader as a model: thread i starts out holding partition i, writes its path, lists the path that it then
// reads, and takes the next partition at the instant it is done.

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inquest::splits {

/// Stands for "no partition", "no thread", "no line"...
inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

inline constexpr std::uint32_t maxThreads = 256;
inline constexpr std::size_t maxPartitions = 10'000;
inline constexpr std::uint64_t maxPartitionRows = 1'000'000'000'000'000;

enum class Fix { None, Copy, Lock, OneThread, LockEachCall, CopyAfterWrite };
enum class Action { Write, Copy, List };

/// How a variant of the loader uses its JobConf.
struct Rules {
    bool privateConf = false;    ///< A load writes to a copy of its own.
    bool exclusive = false;      ///< Nobody writes while a load is between its write and its read.
    bool readsByCopying = false; ///< The path is read by a copy, in a step between the write and the listing.
};

struct FixInfo {
    Fix fix = Fix::None;
    std::string_view id; ///< For the command line and the case file.
    std::string_view title;
    std::string_view explanation;
    Rules rules;
    std::vector<std::string_view> code; ///< The loader's pseudo-code.

    /// The line of `code` that does `action`.
    [[nodiscard]] std::size_t lineOf(Action action) const;
};

std::span<const FixInfo> fixes();
const FixInfo& infoOf(Fix fix);
/// Fails with the ids that there are.
Fix parseFix(std::string_view id);

struct Scenario {
    std::uint32_t threads = 2;
    std::vector<std::uint64_t> rows; ///< For each partition, in queue order.
    std::vector<std::string> names;  ///< May be empty.
    Fix fix = Fix::None;

    /// The threads that ever hold a partition.
    [[nodiscard]] std::uint32_t busyThreads() const;
    [[nodiscard]] std::uint64_t trueCount() const;
    [[nodiscard]] std::string nameOf(std::size_t partition) const;
    /// Fails when there is nothing to load, or past the limits above.
    void check() const;
    bool operator==(const Scenario&) const = default;
};

std::string threadName(std::uint32_t thread);

/// The thread that moves at each step.
using Schedule = std::vector<std::uint32_t>;

struct Move {
    std::uint32_t thread = 0;
    Action action = Action::Write;
    std::uint32_t meant = 0; ///< The partition that the thread is loading.
    std::uint32_t path = 0;  ///< The partition whose path it wrote, copied or listed.
};

/// One run of the model, a step at a time.
class Loader {
public:
    struct Thread {
        std::uint32_t partition = none; ///< `none` once the queue is empty and it is done.
        Action next = Action::Write;
        std::uint32_t ownPath = none;
    };

    explicit Loader(const Scenario& scenario);

    [[nodiscard]] bool done() const { return m_finished == m_partitions; }
    /// False for a thread that is done, waits for the lock or does not exist.
    [[nodiscard]] bool canMove(std::uint32_t thread) const;
    Move move(std::uint32_t thread);

    [[nodiscard]] const std::vector<Thread>& threads() const { return m_threads; }

private:
    std::uint32_t readPath(const Thread& thread);

    Rules m_rules;
    std::vector<Thread> m_threads;
    std::uint32_t m_partitions;
    std::uint32_t m_taken;
    std::uint32_t m_finished = 0;
    std::uint32_t m_sharedPath = none;
    std::uint32_t m_yetToRead = 0;
};

/// The steps of `schedule`, up to the first that no thread can take.
std::vector<Move> play(const Scenario& scenario, const Schedule& schedule);

/// A whole schedule under `fix` that keeps as close to `schedule` as the fix allows.
Schedule adaptSchedule(const Scenario& scenario, const Schedule& schedule, Fix fix);

} // namespace inquest::splits
