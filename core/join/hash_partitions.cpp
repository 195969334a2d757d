#include "core/join/hash_partitions.h"

#include "core/base/parallel.h"

#include <bit>
#include <numeric>

namespace inquest {
namespace {

constexpr std::size_t rowsPerPartition = 12'000;
constexpr std::size_t maxPartitions = 2048;
static_assert(rowsPerRange <= 1 << 16);

/// Labels the rows that repeat a recent one with that row, and returns the others.
std::span<HashedRow> withoutRepeats(std::span<HashedRow> hashed, Buffer<Label>& labels)
{
    std::array<std::uint16_t, 1 << 14> recent{};
    std::size_t kept = std::min<std::size_t>(hashed.size(), 1);
    for (const HashedRow item : hashed.subspan(kept)) {
        std::uint16_t& place = recent[item.low % recent.size()];
        if (hashed[place].low == item.low && hashed[place].high == item.high) {
            labels[item.row] = hashed[place].row;
        } else {
            place = static_cast<std::uint16_t>(kept);
            hashed[kept++] = item;
        }
    }
    return hashed.first(kept);
}

/// Heavy repeats then need no room in the partitions. The last rows show whether looking for them pays.
std::span<HashedRow> withoutHeavyRepeats(std::span<HashedRow> hashed, Buffer<Label>& labels)
{
    constexpr std::size_t tried = 1024;
    if (hashed.size() < 2 * tried)
        return hashed;
    const std::size_t dropped = tried - withoutRepeats(hashed.last(tried), labels).size();
    hashed = hashed.first(hashed.size() - dropped);
    return dropped < tried / 8 ? hashed : withoutRepeats(hashed, labels);
}

} // namespace

HashPartitions::HashPartitions(Buffer<Label>& labels, const RowHasher& hashRows, const Progress& progress)
    : m_labels(labels),
      m_count(std::min(std::bit_ceil(labels.size() / rowsPerPartition + 1), maxPartitions)),
      m_ranges(rangeCount(labels.size())),
      m_hasRepeats(m_ranges),
      m_entries(labels.size()),
      m_starts(m_ranges * (m_count + 1))
{
    parallelRanges(labels.size(), [&](std::size_t begin, std::size_t end) {
        progress.report(0.7 * static_cast<double>(begin) / static_cast<double>(labels.size()));
        thread_local Buffer<HashedRow> room(rowsPerRange);
        const std::span<HashedRow> hashed(room.data(), hashRows(begin, end, room.data()));
        const std::span<HashedRow> kept = withoutHeavyRepeats(hashed, labels);
        m_hasRepeats[begin / rowsPerRange] = kept.size() < hashed.size();
        add(begin / rowsPerRange, kept);
    });
}

void HashPartitions::label(const Progress& progress) &&
{
    parallelFor(m_count, [&](std::size_t partition) {
        progress.check();
        label(partition);
    });
    m_entries = {};
    parallelRanges(m_labels.size(), [&, labels = m_labels.data()](std::size_t begin, std::size_t end) {
        for (std::size_t row = m_hasRepeats[begin / rowsPerRange] ? begin : end; row < end; ++row) {
            if (labels[row] >= begin && labels[row] < row)
                labels[row] = labels[labels[row]];
        }
    });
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

void HashPartitions::label(std::size_t partition) const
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
    Label* const labels = m_labels.data();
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
