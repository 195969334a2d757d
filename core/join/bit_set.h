#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

namespace inquest {

/// Bits that several threads can set at once.
class BitSet {
public:
    explicit BitSet(std::size_t size = 0) : m_words(size / 64 + 1) {}

    void add(std::size_t index) { m_words[index / 64].fetch_or(bit(index), std::memory_order_relaxed); }
    [[nodiscard]] bool has(std::size_t index) const
    {
        return (m_words[index / 64].load(std::memory_order_relaxed) & bit(index)) != 0;
    }

private:
    static std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << (index % 64); }

    std::vector<std::atomic<std::uint64_t>> m_words;
};

} // namespace inquest
