#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inquest {

/// With padding.
constexpr std::size_t base64Size(std::size_t bytes)
{
    return (bytes + 2) / 3 * 4;
}

/// Writes up to `base64Size` characters, and returns their end.
char* writeBase64(char* out, std::string_view bytes, bool urlSafe = false, bool padded = true);
std::string toBase64(std::string_view bytes);

/// The standard alphabet, padded, on one line, and nothing else. The empty text is.
bool isStrictBase64(std::string_view text);

/// Writes up to three bytes for each four characters of `text`, which `isStrictBase64`, and returns their end.
char* writeBase64Bytes(char* out, std::string_view text);

/// Strict.
std::optional<std::string> fromBase64(std::string_view text);

/// How a text differs from strict Base64.
struct Base64Damage {
    bool lineWraps = false;  ///< A line break with Base64 on both sides.
    bool invisibles = false; ///< Any other invisible character, such as a closing line break.
    bool plusAsSpace = false;
    bool percentEscapes = false;
    bool backslashEscapes = false; ///< A literal \n, \r, \t, \/ or \u003d.
    bool urlSafe = false;
    bool paddingLost = false;

    bool operator==(const Base64Damage&) const = default;
};

/// Takes `text` for Base64, whatever else it may be, and puts its strict form into `repaired`. Nothing if it has none.
std::optional<Base64Damage> readBase64(std::string_view text, std::string& repaired);

/// Base64, damaged or not. Words, numbers, hex, UUIDs, e-mail addresses and short codes are not.
bool looksLikeBase64(std::string_view text);

/// The key step. Text that is surely something else stays; where there is doubt it repairs, so that no row is missed.
std::string_view repairBase64(std::string_view in, std::string& scratch);

} // namespace inquest
