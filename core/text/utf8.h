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
    return first < 0x80 ? Decoded{first, 1} : decodeWideUtf8(bytes, offset);
}

/// Where the character that holds the byte at `offset` starts.
std::size_t characterStart(std::string_view bytes, std::size_t offset);

/// The reverse of `decodeUtf8`, for invalid bytes too.
void appendUtf8(std::string& bytes, char32_t code);

bool isValidUtf8(std::string_view bytes);

/// An invalid byte counts as one.
std::size_t characterCount(std::string_view bytes);

/// Whether `flag` sets the top bit of any byte. It is given eight at a time, and some of them twice.
template <typename Flag>
inline bool anyByteFlagged(std::string_view bytes, Flag flag)
{
    const auto load = [&](auto word, std::size_t offset) {
        std::memcpy(&word, bytes.data() + offset, sizeof word);
        return std::uint64_t{word};
    };
    const std::size_t size = bytes.size();
    std::uint64_t flags = 0;
    if (size >= 8) {
        for (std::size_t offset = 0; offset + 8 < size; offset += 8)
            flags |= flag(load(std::uint64_t{}, offset));
        flags |= flag(load(std::uint64_t{}, size - 8));
    } else if (size >= 4) {
        flags = flag(load(std::uint32_t{}, 0) | load(std::uint32_t{}, size - 4) << 32);
    } else if (size > 0) {
        const std::uint64_t three =
            load(std::uint8_t{}, 0) | load(std::uint8_t{}, size / 2) << 8 | load(std::uint8_t{}, size - 1) << 16;
        flags = flag(three | three << 24 | three << 48);
    }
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
