#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string_view>

namespace inquest {

/// The number that eight ASCII digits spell, the first of them in the lowest byte. Sets bits of `bad` for any other
/// byte.
inline std::uint64_t eightDigits(std::uint64_t word, std::uint64_t& bad)
{
    static_assert(std::endian::native == std::endian::little);
    const std::uint64_t digits = word - 0x3030303030303030;
    bad |= (digits | (word + 0x4646464646464646)) & 0x8080808080808080;
    const std::uint64_t pairs = digits * 10 + (digits >> 8);
    constexpr std::uint64_t mask = 0x000000FF000000FF;
    return ((pairs & mask) * (100 + (1000000ULL << 32)) + ((pairs >> 16) & mask) * (1 + (10000ULL << 32))) >> 32;
}

/// An integer of 64 bits in its one canonical spelling: no plus sign, leading zero, space or "-0".
inline std::optional<std::int64_t> plainInteger(std::string_view text)
{
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative);
    if (text.empty() || text.size() > 19 || text[0] > '9' || (text[0] == '0' && (text.size() > 1 || negative)))
        return std::nullopt;

    std::uint64_t magnitude = 0;
    std::uint64_t bad = 0;
    if (text.size() < 8) {
        for (const char c : text) {
            const auto digit = static_cast<unsigned char>(c - '0');
            bad |= digit > 9;
            magnitude = magnitude * 10 + digit;
        }
    } else {
        const auto load = [&](std::size_t offset) {
            std::uint64_t word = 0;
            std::memcpy(&word, text.data() + offset, sizeof word);
            return word;
        };
        // The odd digits come first, filled up to eight with zeros.
        const std::size_t head = (text.size() - 1) % 8 + 1;
        magnitude = eightDigits(load(0) << (64 - 8 * head) | 0x0030303030303030ULL >> (8 * head - 8), bad);
        for (std::size_t offset = head; offset < text.size(); offset += 8)
            magnitude = magnitude * 100'000'000 + eightDigits(load(offset), bad);
    }
    if (bad != 0 || magnitude > std::uint64_t{std::numeric_limits<std::int64_t>::max()} + negative)
        return std::nullopt;
    return static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude);
}

} // namespace inquest
