#include "core/join/matching.h"

#include "core/base/parallel.h"

#include <atomic>
#include <bit>
#include <mutex>
#include <numeric>

namespace inquest {
namespace {

// Rows are split by hash into partitions whose tables fit a core's cache, so no probe waits for memory.
constexpr std::size_t rowsPerPartition = 12'000;
constexpr std::size_t maxPartitions = 2048;

/// Twelve bytes: the partition holds more of the hash, and the range the rest of the row's number.
struct [[gnu::packed]] Entry {
    std::uint64_t low;
    std::uint16_t high;
    std::uint16_t rowInRange;
};
static_assert(rowsPerRange <= 1 << 16);

class Partitions {
public:
    explicit Partitions(std::size_t rows)
        : m_count(std::min(std::bit_ceil(rows / rowsPerPartition + 1), maxPartitions)),
          m_ranges(rangeCount(rows)),
          m_entries(rows),
          m_starts(m_ranges * (m_count + 1))
    {
    }

    [[nodiscard]] std::size_t count() const { return m_count; }

    void add(std::size_t range, std::span<const HashedRow> hashed)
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

    void label(std::size_t partition, Buffer<Label>& labels) const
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

private:
    void gather(std::size_t partition, Buffer<HashedRow>& items) const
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

    std::size_t m_count;
    std::size_t m_ranges;
    Buffer<Entry> m_entries;
    Buffer<std::uint32_t> m_starts;
    std::atomic<std::uint32_t> m_used = 0;
};

} // namespace

Matching::Matching(Buffer<Label> labels, std::size_t leftRows) : m_labels(std::move(labels)), m_partners(leftRows)
{
    // Each worker counts the partners of its own share of the classes, so no count needs a lock.
    const std::size_t shares = std::min({workerCount(), rangeCount(leftRows), std::size_t{4}});
    parallelFor(shares, [&](std::size_t share) {
        const Label first = leftRows * share / shares;
        const Label count = leftRows * (share + 1) / shares - first;
        std::uint32_t* partners = m_partners.data() + first;
        std::fill_n(partners, count, 0);
        std::array<Label, 1024> own{};
        for (std::size_t begin = leftRows; begin < size(); begin += own.size()) {
            std::size_t found = 0;
            for (const Label label : std::span(m_labels.data() + begin, std::min(own.size(), size() - begin))) {
                own[found] = label - first;
                found += label - first < count;
            }
            for (const Label label : std::span(own).first(found))
                ++partners[label];
        }
    });

    std::mutex mutex;
    parallelRanges(size(), [&](std::size_t begin, std::size_t end) {
        std::uint64_t pairs = 0;
        std::uint64_t matched = 0;
        for (std::size_t row = begin; row < std::min(end, leftRows); ++row) {
            pairs += partners(row);
            matched += partners(row) > 0;
        }
        std::array<std::size_t, 3> keyless{};
        for (const Label label : std::span(m_labels.data() + begin, end - begin)) {
            if (!hasKey(label))
                ++keyless[label - nullLabel];
        }
        const std::scoped_lock lock(mutex);
        m_pairs += pairs;
        m_matchedLeftRows += matched;
        std::ranges::transform(m_keyless, keyless, m_keyless.begin(), std::plus());
    });
}

Row Matching::firstNullOnTheRight() const
{
    const Label* found =
        keyless(nullLabel) > 0 ? std::find(m_labels.begin() + leftRows(), m_labels.end(), nullLabel) : m_labels.end();
    return found == m_labels.end() ? noRow : static_cast<Row>(found - m_labels.begin());
}

void labelByHash(Buffer<Label>& labels, const RowHasher& hashRows, const Progress& progress)
{
    Partitions partitions(labels.size());
    parallelRanges(labels.size(), [&](std::size_t begin, std::size_t end) {
        progress.report(0.7 * static_cast<double>(begin) / static_cast<double>(labels.size()));
        thread_local Buffer<HashedRow> room(rowsPerRange);
        const std::span<HashedRow> hashed(room.data(), room.size());
        partitions.add(begin / rowsPerRange, hashed.first(hashRows(begin, end, hashed)));
    });
    parallelFor(partitions.count(), [&](std::size_t partition) {
        progress.check();
        partitions.label(partition, labels);
    });
}

} // namespace inquest
