#include "core/splits/order.h"

#include <algorithm>
#include <map>

// A write and the reads that returned its path form a block, which no other write can fall inside. Ordering the
// accesses therefore comes down to ordering the blocks.

namespace inquest::splits {
namespace {

struct Block {
    std::vector<std::uint32_t> readers;
    std::vector<std::uint32_t> followers; ///< Blocks that must come later.
    std::uint32_t waitingFor = 0;
    std::int64_t firstEnd = 0;
    std::int64_t lastBegin = 0;
};

std::vector<Block> blocksOf(const std::vector<Load>& loads, const std::vector<LoadFacts>& facts)
{
    std::vector<Block> blocks(loads.size());
    for (std::size_t index = 0; index < loads.size(); ++index) {
        const Load& load = loads[index];
        blocks[index].lastBegin = load.write.begin.tick;
        blocks[index].firstEnd =
            load.write.line == none ? std::numeric_limits<std::int64_t>::max() / 4 : load.write.end.tick;
    }
    const auto precede = [&](std::uint32_t earlier, std::uint32_t later) {
        if (earlier != later) {
            blocks[earlier].followers.push_back(later);
            ++blocks[later].waitingFor;
        }
    };
    std::map<std::uint32_t, std::uint32_t> lastBlockOfThread;
    for (std::uint32_t index = 0; index < loads.size(); ++index) {
        const Load& load = loads[index];
        const std::uint32_t source = facts[index].source == none ? index : facts[index].source;
        std::uint32_t& last = lastBlockOfThread.try_emplace(load.thread, index).first->second;
        precede(std::exchange(last, source), index);
        precede(index, source);
        if (!load.finished())
            continue;
        Block& block = blocks[source];
        block.readers.push_back(index);
        block.firstEnd = std::min(block.firstEnd, load.read.end.tick);
        block.lastBegin = std::max(block.lastBegin, load.read.begin.tick);
    }
    return blocks;
}

/// Blocks in a cycle, as when two loads got each other's paths, are left out.
std::vector<std::uint32_t> sortTopologically(std::vector<Block>& blocks)
{
    std::vector<std::uint32_t> order;
    for (std::uint32_t block = 0; block < blocks.size(); ++block) {
        if (blocks[block].waitingFor == 0)
            order.push_back(block);
    }
    for (std::size_t at = 0; at < order.size(); ++at) {
        for (const std::uint32_t follower : blocks[order[at]].followers) {
            if (--blocks[follower].waitingFor == 0)
                order.push_back(follower);
        }
    }
    return order;
}

/// X must precede Y if a call of X ends before one of Y begins. Where any order obeys that, so does the order of
/// firstEnd + lastBegin; carrying both bounds along the known edges first makes it obey those too.
void sortByTime(std::vector<Block>& blocks, std::vector<std::uint32_t>& order)
{
    for (const std::uint32_t block : order) {
        for (const std::uint32_t follower : blocks[block].followers)
            blocks[follower].lastBegin = std::max(blocks[follower].lastBegin, blocks[block].lastBegin);
    }
    for (auto block = order.rbegin(); block != order.rend(); ++block) {
        for (const std::uint32_t follower : blocks[*block].followers)
            blocks[*block].firstEnd = std::min(blocks[*block].firstEnd, blocks[follower].firstEnd);
    }
    std::ranges::stable_sort(order, {},
                             [&](std::uint32_t block) { return blocks[block].firstEnd + blocks[block].lastBegin; });
}

bool fitsIntervals(const std::vector<Access>& accesses, const std::vector<Load>& loads)
{
    std::int64_t now = std::numeric_limits<std::int64_t>::min();
    return std::ranges::all_of(accesses, [&](const Access& access) {
        const Call& call = access.isRead ? loads[access.load].read : loads[access.load].write;
        now = std::max(now, call.begin.tick);
        return call.line == none || now <= call.end.tick;
    });
}

} // namespace

InferredOrder inferOrder(const Query& query, const std::vector<LoadFacts>& facts)
{
    const std::vector<Load>& loads = query.loads;
    std::vector<Block> blocks = blocksOf(loads, facts);
    std::vector<std::uint32_t> order = sortTopologically(blocks);
    InferredOrder result{.fitsEvidence = order.size() == blocks.size()};
    for (std::uint32_t block = 0; block < blocks.size(); ++block) {
        if (blocks[block].waitingFor > 0)
            order.push_back(block);
    }
    sortByTime(blocks, order);

    // Two loads that met on a path shared a JobConf, whatever the log calls it.
    bool oneConf = false;
    for (std::size_t index = 0; index < loads.size(); ++index)
        oneConf = oneConf || (facts[index].source != none && loads[facts[index].source].conf != loads[index].conf);
    std::map<std::uint32_t, std::size_t> placeOfConf;
    for (const std::uint32_t block : order) {
        std::vector<std::uint32_t>& readers = blocks[block].readers;
        if (readers.empty() && loads[block].write.line == none && !loads[block].finished())
            continue;
        const std::size_t place =
            placeOfConf.try_emplace(oneConf ? 0 : loads[block].conf, placeOfConf.size()).first->second;
        result.confs.resize(placeOfConf.size());
        result.confs[place].push_back({block, false});
        std::ranges::stable_sort(readers, {}, [&](std::uint32_t reader) { return loads[reader].read.end.tick; });
        for (const std::uint32_t reader : readers)
            result.confs[place].push_back({reader, true});
    }
    for (const std::vector<Access>& accesses : result.confs)
        result.fitsEvidence = result.fitsEvidence && fitsIntervals(accesses, loads);
    return result;
}

} // namespace inquest::splits
