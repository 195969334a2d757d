#include "core/join/hash_partitions.h"

#include "core/base/parallel.h"

#include <bit>
#include <numeric>

namespace inquest {
namespace {

constexpr std::size_t rowsPerPartition = 12'000;
constexpr std::size_t maxPartitions = 2048;
static_assert(rowsPerRange <= 1 << 16);

} // namespace

HashPartitions::HashPartitions(std::size_t rows, const RowHasher& hashRows, const Progress& progress)
    : m_count(std::min(std::bit_ceil(rows / rowsPerPartition + 1), maxPartitions)),
      m_ranges(rangeCount(rows)),
      m_entries(rows),
      m_starts(m_ranges * (m_count + 1))
{
    parallelRanges(rows, [&](std::size_t begin, std::size_t end) {
        progress.report(0.7 * static_cast<double>(begin) / static_cast<double>(rows));
        thread_local Buffer<HashedRow> room(rowsPerRange);
        add(begin / rowsPerRange, {room.data(), hashRows(begin, end, room.data())});
    });
}

void HashPartitions::label(Buffer<Label>& labels, const Progress& progress) &&
{
    parallelFor(m_count, [&](std::size_t partition) {
        progress.check();
        label(partition, labels);
    });
    m_entries = {};
}

void HashPartitions::add(std::size_t range, std::span<const HashedRow> hashed)
{
    const auto partitionOf = [mask = m_count - 1](const HashedRow& item) { return item.high >> 16 & mask; };
    std::vector<std::uint32_t> next(m_count + 1);
    for (const HashedRow& item : hashed)
        ++next[partitionOf(item) + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    const std::uint32_t first = m_used.fetch_add(static_cast<std::uint32_t>(hashed.size()));
    for (std::size_t partition = 0; partition <= m_count; ++partition)
        m_starts[partition * m_ranges + range] = first + next[partition];
    // Sorted in the cache first: scattered writes to fresh memory would each wait for their line.
    thread_local Buffer<Entry> room(rowsPerRange);
    Entry* sorted = room.data();
    for (const HashedRow& item : hashed)
        sorted[next[partitionOf(item)]++] = {item.low, static_cast<std::uint16_t>(item.high),
                                             static_cast<std::uint16_t>(item.row % rowsPerRange)};
    std::copy_n(sorted, hashed.size(), m_entries.data() + first);
}

void HashPartitions::label(std::size_t partition, Buffer<Label>& labels) const
{
    thread_local Buffer<HashedRow> gathered;
    gather(partition, gathered);
    const std::span<const HashedRow> items(gathered.data(), gathered.size());
    // Sparse, so that a probe seldom has to look at a second slot.
    const std::size_t mask = std::bit_ceil(items.size() * 3 + 1) - 1;
    thread_local Buffer<std::uint32_t> table;
    table.resize(mask + 1);
    std::uint32_t* slots = table.data();
    std::fill_n(slots, mask + 1, noRow);

    // Without a branch on whether the key is new, which no predictor can guess.
    thread_local Buffer<Row> room;
    room.resize(items.size() * 2 + 2);
    Row* repeats = room.data();
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        const HashedRow& item = items[index];
        std::uint32_t first = 0;
        std::size_t slot = item.low & mask;
        for (;; slot = (slot + 1) & mask) {
            first = std::min(slots[slot], index);
            if (((items[first].low ^ item.low) | (items[first].high ^ item.high)) == 0)
                break;
        }
        slots[slot] = first;
        repeats[0] = item.row;
        repeats[1] = items[first].row;
        repeats += first != index ? 2 : 0;
    }
    for (const Row* repeat = room.data(); repeat < repeats; repeat += 2) {
        if (repeat + 32 < repeats)
            __builtin_prefetch(&labels[repeat[32]], 1);
        labels[repeat[0]] = repeat[1];
    }
}

void HashPartitions::gather(std::size_t partition, Buffer<HashedRow>& items) const
{
    const std::uint32_t* begins = m_starts.data() + partition * m_ranges;
    const std::uint32_t* ends = begins + m_ranges;
    items.resize(std::accumulate(ends, ends + m_ranges, 0ULL) - std::accumulate(begins, ends, 0ULL));
    HashedRow* next = items.data();
    for (std::size_t range = 0; range < m_ranges; ++range) {
        if (const std::size_t ahead = range + 4; ahead < m_ranges) {
            for (std::size_t at = begins[ahead]; at < std::min(ends[ahead] + 4, begins[ahead] + 64); at += 5)
                __builtin_prefetch(m_entries.data() + at);
        }
        for (const Entry& entry : std::span(m_entries.data() + begins[range], ends[range] - begins[range]))
            *next++ = {entry.low, entry.high, static_cast<Row>(range * rowsPerRange + entry.rowInRange)};
    }
}

} // namespace inquest
