#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inquest {

/// 0 to 15, or -1.
constexpr int hexDigit(char c)
{
    const int lower = c | 0x20;
    return c >= '0' && c <= '9' ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/// Writes two characters for each byte, and returns their end.
char* writeHex(char* out, std::string_view bytes, bool upperCase = false);
std::string toHex(std::string_view bytes, bool upperCase = false);

/// Whether it is nothing but hex digits, of either case. The empty text is.
bool isHexDigits(std::string_view text);

/// Writes one byte for each pair of `digits`, which `isHexDigits`.
void writeHexBytes(char* out, std::string_view digits);

/// Strict: pairs of digits and nothing else.
std::optional<std::string> fromHex(std::string_view text);

/// Eight or more bytes in hex. A number that merely has no letter in it does not count, unless it is as long as a
/// digest.
bool looksLikeHex(std::string_view text);

} // namespace inquest
