#include "core/join/difference.h"

#include "core/base/parallel.h"
#include "core/join/join_keys.h"

#include <algorithm>
#include <atomic>
#include <numeric>

namespace inquest {
namespace {

struct PlacedMember {
    Label whole;
    Member member;
};

// Few enough labels that a bucket sorts inside the cache.
constexpr std::size_t labelsPerBucket = 4096;

BitSet splitLabels(const Matching& whole, const Matching& parts, Classes which)
{
    BitSet split(whole.size());
    const auto mayHaveLeft = [labels = whole.labels().data(), others = parts.labels().data()](Row row) {
        return (labels[row] != others[row]) & (labels[row] < row);
    };
    parallelRanges(whole.size(), [&](std::size_t begin, std::size_t end) {
        for (const Row row : rowsWhere(begin, end, mayHaveLeft)) {
            const Label label = whole.label(row);
            if (!parts.joins(row, label) && !split.has(label) && (which == Classes::All || whole.isMatched(row)))
                split.add(label);
        }
    });
    return split;
}

void visitBucket(std::span<PlacedMember> bucket, const std::function<void(SplitClass)>& visit, const JoinKeys* read)
{
    // A counting sort by class, since most classes hold two or three rows.
    std::vector<std::uint32_t> ends(labelsPerBucket + 1);
    for (const PlacedMember& placed : bucket) {
        ++ends[placed.whole % labelsPerBucket + 1];
        if (read && bucket.size() < 2 * labelsPerBucket)
            read->prefetch(placed.member.row);
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<Member> members(bucket.size());
    for (const PlacedMember& placed : bucket)
        members[ends[placed.whole % labelsPerBucket]++] = placed.member;

    std::uint32_t begin = 0;
    for (const std::uint32_t end : ends) {
        if (end > begin) {
            const std::span<Member> rows(members.data() + begin, end - begin);
            std::ranges::sort(rows, {}, [](const Member& m) { return std::uint64_t{m.label} << 32 | m.row; });
            visit(rows);
        }
        begin = end;
    }
}

std::uint64_t pairsAmong(SplitClass rows, std::size_t leftRows)
{
    const std::uint64_t right = rightRowsIn(rows, leftRows);
    return right * (rows.size() - right);
}

} // namespace

void forEachSplitClass(const Matching& whole, const Matching& parts, Classes which,
                       const std::function<void(SplitClass)>& visit, const Progress& progress, const JoinKeys* read)
{
    if (&whole == &parts)
        return;
    const BitSet split = splitLabels(whole, parts, which);

    std::vector<std::vector<PlacedMember>> found(rangeCount(whole.size()));
    parallelRanges(whole.size(), [&](std::size_t begin, std::size_t end) {
        progress.check();
        const std::span<const Row> rows = rowsInClasses(whole, split, begin, end);
        found[begin / rowsPerRange].reserve(rows.size());
        for (const Row row : rows)
            found[begin / rowsPerRange].push_back({whole.label(row), {parts.label(row), row}});
    });

    std::vector<std::size_t> ends(whole.size() / labelsPerBucket + 2);
    for (const auto& range : found) {
        for (const PlacedMember& placed : range)
            ++ends[placed.whole / labelsPerBucket + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    Buffer<PlacedMember> buckets(ends.back());
    for (auto& range : found) {
        for (const PlacedMember& placed : std::exchange(range, {}))
            buckets[ends[placed.whole / labelsPerBucket]++] = placed;
    }

    parallelFor(ends.size() - 1, [&](std::size_t bucket) {
        progress.check();
        const std::size_t begin = bucket == 0 ? 0 : ends[bucket - 1];
        if (ends[bucket] > begin)
            visitBucket({buckets.data() + begin, ends[bucket] - begin}, visit, read);
    });
}

SplitClass takePart(SplitClass& rest)
{
    std::size_t size = 1;
    while (size < rest.size() && hasKey(rest[0].label) && rest[size].label == rest[0].label)
        ++size;
    const SplitClass part = rest.first(size);
    rest = rest.subspan(size);
    return part;
}

std::size_t rightRowsIn(SplitClass rows, std::size_t leftRows)
{
    return std::ranges::count_if(rows, [&](const Member& member) { return member.row >= leftRows; });
}

std::uint64_t pairsSplit(SplitClass rows, std::size_t leftRows)
{
    std::uint64_t pairs = pairsAmong(rows, leftRows);
    while (!rows.empty())
        pairs -= pairsAmong(takePart(rows), leftRows);
    return pairs;
}

PairDifference pairDifference(const Matching& first, const Matching& second, const Progress& progress)
{
    std::atomic<std::uint64_t> onlyFirst = 0;
    const auto count = [&](SplitClass rows) { onlyFirst += pairsSplit(rows, first.leftRows()); };
    forEachSplitClass(first, second, Classes::WithPairs, count, progress);
    return PairDifference::of(first, second, onlyFirst);
}

} // namespace inquest
