#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace inquest::read {

/// Sixteen bytes, searched at once.
class Lane {
public:
    explicit Lane(const char* bytes) { std::memcpy(&m_bytes, bytes, sizeof m_bytes); }

    /// One bit for each byte, set where it is `byte`.
    [[nodiscard]] std::uint64_t find(char byte) const
    {
#ifdef __SSE2__
        return static_cast<unsigned>(__builtin_ia32_pmovmskb128(std::bit_cast<Bytes>(m_bytes == byte)));
#else
        static_assert(std::endian::native == std::endian::little);
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(m_bytes == byte);
        const auto gather = [](std::uint64_t half) { return (half & 0x8040201008040201) * 0x0101010101010101 >> 56; };
        return gather(halves[0]) | gather(halves[1]) << 8;
#endif
    }

private:
    using Bytes = char __attribute__((vector_size(16)));

    Bytes m_bytes;
};

/// As std::count, and several times as fast where the byte is rare.
inline std::size_t countByte(const char* begin, const char* end, char byte)
{
    std::size_t count = 0;
    for (; begin < end && (begin = static_cast<const char*>(std::memchr(begin, byte, end - begin))); ++begin)
        ++count;
    return count;
}

} // namespace inquest::read
