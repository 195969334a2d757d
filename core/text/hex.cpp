#include "core/text/hex.h"

#include "core/text/utf8.h"

namespace inquest {

char* writeHex(char* out, std::string_view bytes, bool upperCase)
{
    const char* digits = upperCase ? "0123456789ABCDEF" : "0123456789abcdef";
    for (const char byte : bytes) {
        *out++ = digits[static_cast<unsigned char>(byte) >> 4];
        *out++ = digits[byte & 15];
    }
    return out;
}

std::string toHex(std::string_view bytes, bool upperCase)
{
    std::string text(bytes.size() * 2, '\0');
    writeHex(text.data(), bytes, upperCase);
    return text;
}

bool isHexDigits(std::string_view text)
{
    return !anyByteFlagged(text, [](std::uint64_t word) {
        return word | ~(bytesWithin(word, '0', '9') | bytesWithin(word, 'a', 'f') | bytesWithin(word, 'A', 'F'));
    });
}

void writeHexBytes(char* out, std::string_view digits)
{
    // Letters have bit 6 set, and count from 1 in their low bits.
    const auto value = [](char digit) { return (digit & 15) + (digit >> 6) * 9; };
    for (std::size_t offset = 0; offset + 1 < digits.size(); offset += 2)
        *out++ = static_cast<char>(value(digits[offset]) << 4 | value(digits[offset + 1]));
}

std::optional<std::string> fromHex(std::string_view text)
{
    if (text.size() % 2 != 0 || !isHexDigits(text))
        return std::nullopt;
    std::string bytes(text.size() / 2, '\0');
    writeHexBytes(bytes.data(), text);
    return bytes;
}

bool looksLikeHex(std::string_view text)
{
    return text.size() >= 16 && text.size() % 2 == 0 && isHexDigits(text) &&
           (text.size() >= 32 || !allBytesWithin(text, '0', '9'));
}

} // namespace inquest
