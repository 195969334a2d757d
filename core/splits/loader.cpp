#include "core/splits/loader.h"

#include "core/base/choice.h"
#include "core/base/problem.h"
#include "core/base/words.h"

#include <fmt/format.h>

#include <algorithm>

#include <numeric>

namespace inquest::splits {

std::size_t FixInfo::lineOf(Action action) const
{
    const std::string_view call = action == Action::Write  ? "setInputPaths"
                                  : action == Action::Copy ? "new JobConf"
                                                           : "getSplits";
    return std::ranges::find_if(code, [&](std::string_view line) { return line.find(call) != line.npos; }) -
           code.begin();
}

std::span<const FixInfo> fixes()
{
    constexpr std::string_view loop = "while (p = queue.poll()):";
    constexpr std::string_view write = "  setInputPaths(conf, p.path)";
    constexpr std::string_view list = "  splits += getSplits(conf)";
    constexpr std::string_view copy = "  mine = new JobConf(conf)";
    constexpr std::string_view listCopy = "  splits += getSplits(mine)";
    constexpr std::string_view lock = "  synchronized (conf):";
    constexpr std::string_view lockedWrite = "    setInputPaths(conf, p.path)";
    constexpr std::string_view lockedList = "    splits += getSplits(conf)";
    static const std::vector<FixInfo> all = {
        {Fix::None,
         "none",
         "Shared JobConf",
         "Any thread can overwrite the path between another's write and its read.",
         {},
         {loop, write, list}},
        {Fix::Copy,
         "copy",
         "A copy for each partition",
         "No other thread can reach the copy that holds the path.",
         {.privateConf = true},
         {loop, copy, "  setInputPaths(mine, p.path)", listCopy}},
        {Fix::Lock,
         "lock",
         "One lock round both calls",
         "Nobody can write between a write and its read, but partitions are now listed one at a time.",
         {.exclusive = true},
         {loop, lock, lockedWrite, lockedList}},
        {Fix::OneThread,
         "one-thread",
         "One thread",
         "With hive.split-loader-concurrency=1 there is nobody to race with. It needs no patch, but lists one "
         "partition "
         "at a time.",
         {},
         {loop, write, list}},
        {Fix::LockEachCall,
         "lock-each-call",
         "A lock round each call",
         "Each call was already safe alone: the lock is free between them, which is where the path is overwritten.",
         {},
         {loop, lock, lockedWrite, lock, lockedList}},
        {Fix::CopyAfterWrite,
         "copy-after-write",
         "A copy taken after the write",
         "The path can be overwritten before the copy is taken, and the copy then keeps the wrong one.",
         {.readsByCopying = true},
         {loop, write, copy, listCopy}},
    };
    return all;
}

const FixInfo& infoOf(Fix fix)
{
    return *std::ranges::find(fixes(), fix, &FixInfo::fix);
}

Fix parseFix(std::string_view id)
{
    return findChoice(fixes(), &FixInfo::id, id, "a fix", "fixes").fix;
}

std::uint32_t Scenario::busyThreads() const
{
    return std::min(fix == Fix::OneThread ? 1U : threads, static_cast<std::uint32_t>(rows.size()));
}

std::uint64_t Scenario::trueCount() const
{
    return std::accumulate(rows.begin(), rows.end(), std::uint64_t{0});
}

std::string Scenario::nameOf(std::size_t partition) const
{
    return partition < names.size() ? names[partition] : fmt::format("p{}", partition);
}

void Scenario::check() const
{
    if (threads == 0 || threads > maxThreads)
        fail(fmt::format("The loader can have 1 to {} threads.", maxThreads));
    if (rows.empty())
        fail("There are no partitions to load.", "Give the rows of each, such as 700,120,45.");
    if (rows.size() > maxPartitions)
        fail(fmt::format("{} are more than the {} that can be explored.", counted(rows.size(), "partition"),
                         grouped(maxPartitions)));
    if (std::ranges::max(rows) > maxPartitionRows)
        fail(fmt::format("A partition can have at most {} rows.", grouped(maxPartitionRows)));
}

std::string threadName(std::uint32_t thread)
{
    return fmt::format("T{}", thread);
}

Loader::Loader(const Scenario& scenario)
    : m_rules(infoOf(scenario.fix).rules),
      m_threads(scenario.busyThreads()),
      m_partitions(static_cast<std::uint32_t>(scenario.rows.size())),
      m_taken(scenario.busyThreads())
{
    for (std::uint32_t thread = 0; thread < m_taken; ++thread)
        m_threads[thread].partition = thread;
}

bool Loader::canMove(std::uint32_t thread) const
{
    if (thread >= m_threads.size() || m_threads[thread].partition == none)
        return false;
    return !(m_rules.exclusive && m_yetToRead > 0 && m_threads[thread].next == Action::Write);
}

std::uint32_t Loader::readPath(const Thread& thread)
{
    --m_yetToRead;
    return m_rules.privateConf ? thread.ownPath : m_sharedPath;
}

Move Loader::move(std::uint32_t thread)
{
    Thread& mover = m_threads[thread];
    Move made{thread, mover.next, mover.partition, mover.partition};
    switch (mover.next) {
    case Action::Write:
        (m_rules.privateConf ? mover.ownPath : m_sharedPath) = mover.partition;
        ++m_yetToRead;
        mover.next = m_rules.readsByCopying ? Action::Copy : Action::List;
        break;
    case Action::Copy:
        made.path = mover.ownPath = readPath(mover);
        mover.next = Action::List;
        break;
    case Action::List:
        made.path = m_rules.readsByCopying ? mover.ownPath : readPath(mover);
        ++m_finished;
        mover = {m_taken < m_partitions ? m_taken++ : none};
        break;
    }
    return made;
}

std::vector<Move> play(const Scenario& scenario, const Schedule& schedule)
{
    Loader loader(scenario);
    std::vector<Move> moves;
    for (const std::uint32_t thread : schedule) {
        if (!loader.canMove(thread))
            break;
        moves.push_back(loader.move(thread));
    }
    return moves;
}

Schedule adaptSchedule(const Scenario& scenario, const Schedule& schedule, Fix fix)
{
    Scenario fixed = scenario;
    fixed.fix = fix;
    Loader loader(fixed);
    Schedule adapted;
    const auto tryMove = [&](std::uint32_t thread) {
        if (!loader.canMove(thread))
            return false;
        adapted.push_back(thread);
        if (loader.move(thread).action == Action::Copy) {
            adapted.push_back(thread);
            loader.move(thread);
        }
        return true;
    };
    const Action reading = infoOf(scenario.fix).rules.readsByCopying ? Action::Copy : Action::List;
    for (const Move& move : play(scenario, schedule)) {
        if (move.action == Action::Write || move.action == reading)
            tryMove(move.thread);
    }
    for (std::uint32_t thread = 0; !loader.done(); thread = (thread + 1) % fixed.busyThreads()) {
        if (tryMove(thread) && loader.threads()[thread].next != Action::Write)
            tryMove(thread);
    }
    return adapted;
}

} // namespace inquest::splits
