#include "core/join/matching.h"

#include "core/base/parallel.h"

#include <atomic>
#include <bit>
#include <numeric>

namespace inquest {
namespace {

// Rows are split by hash into partitions whose tables fit a core's cache, so no probe waits for memory.
constexpr std::size_t rowsPerPartition = 12'000;
constexpr std::size_t maxPartitions = 2048;

class Partitions {
public:
    explicit Partitions(std::size_t rows)
        : m_count(std::min(std::bit_ceil(rows / rowsPerPartition + 1), maxPartitions)),
          m_ranges(rangeCount(rows)),
          m_rows(rows),
          m_starts(m_ranges * (m_count + 1))
    {
    }

    [[nodiscard]] std::size_t count() const { return m_count; }

    void add(std::size_t range, const std::vector<HashedRow>& hashed)
    {
        std::vector<std::uint32_t> next(m_count + 1);
        for (const HashedRow& item : hashed)
            ++next[partitionOf(item) + 1];
        next[0] = m_used.fetch_add(static_cast<std::uint32_t>(hashed.size()));
        std::partial_sum(next.begin(), next.end(), next.begin());
        for (std::size_t partition = 0; partition <= m_count; ++partition)
            m_starts[partition * m_ranges + range] = next[partition];
        // Sorted in the cache first: scattered writes to fresh memory would each wait for their line.
        thread_local std::vector<HashedRow> sorted;
        sorted.resize(hashed.size());
        const std::uint32_t first = next[0];
        for (const HashedRow& item : hashed)
            sorted[next[partitionOf(item)]++ - first] = item;
        std::ranges::copy(sorted, m_rows.data() + first);
    }

    void label(std::size_t partition, Buffer<Label>& labels) const
    {
        thread_local std::vector<HashedRow> items;
        gather(partition, items);
        thread_local std::vector<std::uint32_t> slots;
        slots.assign(std::bit_ceil(items.size() * 3 + 1), noRow);
        const std::size_t mask = slots.size() - 1;
        for (std::uint32_t index = 0; index < items.size(); ++index) {
            const HashedRow& item = items[index];
            std::size_t slot = item.low & mask;
            while (slots[slot] != noRow && (items[slots[slot]].low != item.low || items[slots[slot]].high != item.high))
                slot = (slot + 1) & mask;
            if (slots[slot] == noRow)
                slots[slot] = index;
            else
                labels[item.row] = items[slots[slot]].row;
        }
    }

private:
    [[nodiscard]] std::size_t partitionOf(const HashedRow& item) const { return (item.low >> 48) & (m_count - 1); }

    void gather(std::size_t partition, std::vector<HashedRow>& items) const
    {
        const std::uint32_t* begins = &m_starts[partition * m_ranges];
        const std::uint32_t* ends = begins + m_ranges;
        items.clear();
        for (std::size_t range = 0; range < m_ranges; ++range) {
            if (const std::size_t ahead = range + 2; ahead < m_ranges) {
                for (std::size_t at = begins[ahead]; at < std::min(ends[ahead], begins[ahead] + 64); at += 4)
                    __builtin_prefetch(m_rows.data() + at);
            }
            items.insert(items.end(), m_rows.data() + begins[range], m_rows.data() + ends[range]);
        }
    }

    std::size_t m_count;
    std::size_t m_ranges;
    Buffer<HashedRow> m_rows;
    Buffer<std::uint32_t> m_starts;
    std::atomic<std::uint32_t> m_used = 0;
};

} // namespace

Matching::Matching(Buffer<Label> labels, std::size_t leftRows) : m_labels(std::move(labels)), m_partners(leftRows, 0)
{
    for (std::size_t row = leftRows; row < size(); ++row) {
        if (m_labels[row] < leftRows)
            ++m_partners[m_labels[row]];
    }
    for (std::size_t row = 0; row < leftRows; ++row) {
        m_pairs += partners(row);
        m_matchedLeftRows += partners(row) > 0;
    }
    for (const Label label : m_labels) {
        if (!hasKey(label))
            ++m_keyless[label - nullLabel];
    }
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
        thread_local std::vector<HashedRow> hashed;
        hashed.clear();
        hashRows(begin, end, hashed);
        for (const HashedRow& item : hashed)
            labels[item.row] = item.row;
        partitions.add(begin / rowsPerRange, hashed);
    });
    parallelFor(partitions.count(), [&](std::size_t partition) {
        progress.check();
        partitions.label(partition, labels);
    });
}

} // namespace inquest
