#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace inquest {

/// A byte that is not part of valid UTF-8 has the code `invalidByteBase` plus its value, above all of Unicode.
inline constexpr char32_t invalidByteBase = 0x110000;

constexpr bool isInvalidByte(char32_t code)
{
    return code >= invalidByteBase;
}

struct Decoded {
    char32_t code = 0;
    std::size_t size = 0; ///< In bytes.
};

Decoded decodeWideUtf8(std::string_view bytes, std::size_t offset);

/// The character that starts at `offset`, which is inside `bytes`.
inline Decoded decodeUtf8(std::string_view bytes, std::size_t offset)
{
    const auto first = static_cast<unsigned char>(bytes[offset]);
    if (first < 0x80)
        return {first, 1};
    // The six bits that a following byte adds, or more where it is none.
    const auto bitsAt = [&](std::size_t step) -> char32_t {
        return offset + step < bytes.size() ? static_cast<unsigned char>(bytes[offset + step]) ^ 0x80U : 0xFF;
    };
    if (first >= 0xC2 && first < 0xE0 && bitsAt(1) < 64)
        return {(first & 0x1FU) << 6 | bitsAt(1), 2};
    if (first >= 0xE1 && first < 0xED && (bitsAt(1) | bitsAt(2)) < 64)
        return {(first & 0x0FU) << 12 | bitsAt(1) << 6 | bitsAt(2), 3};
    return decodeWideUtf8(bytes, offset);
}

/// Where the character that holds the byte at `offset` starts.
std::size_t characterStart(std::string_view bytes, std::size_t offset);

/// The reverse of `decodeUtf8`, for invalid bytes too.
void appendUtf8(std::string& bytes, char32_t code);

bool isValidUtf8(std::string_view bytes);

/// An invalid byte counts as one.
std::size_t characterCount(std::string_view bytes);

std::string_view firstCharacters(std::string_view bytes, std::size_t count);

/// From one to eight bytes, some of them repeated to fill a word.
inline std::uint64_t shortTextAsWord(std::string_view bytes)
{
    const auto load = [&](auto piece, std::size_t offset) {
        std::memcpy(&piece, bytes.data() + offset, sizeof piece);
        return std::uint64_t{piece};
    };
    const std::size_t size = bytes.size();
    if (size >= 4)
        return load(std::uint32_t{}, 0) | load(std::uint32_t{}, size - 4) << 32;
    const std::uint64_t three =
        load(std::uint8_t{}, 0) | load(std::uint8_t{}, size / 2) << 8 | load(std::uint8_t{}, size - 1) << 16;
    return three | three << 24 | three << 48;
}

/// Whether `flag` sets the top bit of any byte. It is given eight at a time, and some of them twice.
template <typename Flag>
inline bool anyByteFlagged(std::string_view bytes, Flag flag)
{
    const auto load = [&](std::size_t offset) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data() + offset, sizeof word);
        return word;
    };
    const std::size_t size = bytes.size();
    std::uint64_t flags = size >= 8 ? flag(load(size - 8)) : size > 0 ? flag(shortTextAsWord(bytes)) : 0;
    for (std::size_t offset = 0; offset + 8 < size; offset += 8)
        flags |= flag(load(offset));
    return (flags & 0x8080808080808080) != 0;
}

/// For `anyByteFlagged`: flags the bytes from `low` to `high`. Only exact where every byte is ASCII.
constexpr std::uint64_t bytesWithin(std::uint64_t word, unsigned char low, unsigned char high)
{
    constexpr std::uint64_t ones = 0x0101010101010101;
    return (word + ones * (0x80 - low)) & ~(word + ones * (0x7F - high));
}

inline bool isAscii(std::string_view bytes)
{
    return !anyByteFlagged(bytes, [](std::uint64_t word) { return word; });
}

/// Whether every byte is ASCII, from `low` to `high`.
inline bool allBytesWithin(std::string_view bytes, unsigned char low, unsigned char high)
{
    return !anyByteFlagged(bytes, [=](std::uint64_t word) { return word | ~bytesWithin(word, low, high); });
}

} // namespace inquest
