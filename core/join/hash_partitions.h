#pragma once

#include "core/join/matching.h"

#include <atomic>

namespace inquest {

/// A row and 96 bits of its key's hash, of which at least 80 are compared, and 91 in large tables. Among a billion
/// keys, two share those with a chance below 1 in a billion.
struct HashedRow {
    std::uint64_t low;
    std::uint32_t high;
    Row row;
};

/// Finds the rows of equal hash. They are split into partitions whose tables fit a core's cache, so no probe waits for
/// memory.
class HashPartitions {
public:
    /// Writes some of the rows from `begin` to `end`, in order, and returns the end of what it wrote.
    using RowHasher = std::function<HashedRow*(Row begin, Row end, HashedRow* hashed)>;

    /// `hashRows` sets the label of every row, to the row itself where it hands it over.
    HashPartitions(Buffer<Label>& labels, const RowHasher& hashRows, const Progress& progress);

    /// Gives each row that was handed over, but for the first of each hash, that first row as its label.
    void label(const Progress& progress) &&;

private:
    /// Twelve bytes: the partition holds more of the hash, and the range the rest of the row's number.
    struct [[gnu::packed]] Entry {
        std::uint64_t low;
        std::uint16_t high;
        std::uint16_t rowInRange;
    };

    void add(std::size_t range, std::span<const HashedRow> hashed);
    void gather(std::size_t partition, Buffer<HashedRow>& items) const;
    void label(std::size_t partition) const;

    Buffer<Label>& m_labels;
    std::size_t m_count;
    std::size_t m_ranges;
    Buffer<bool> m_hasRepeats; ///< By range: some rows have an earlier one of it as their label, for now.
    Buffer<Entry> m_entries;
    Buffer<std::uint32_t> m_starts;
    std::atomic<std::uint32_t> m_used = 0;
};

} // namespace inquest
