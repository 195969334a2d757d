#include "core/text/unescape.h"

#include "core/text/hex.h"
#include "core/text/utf8.h"

#include <charconv>

namespace inquest {

std::optional<std::string> unescaped(std::string_view text)
{
    constexpr std::string_view letters = "\\trn";
    constexpr std::string_view meanings = "\\\t\r\n";
    std::string bytes;
    for (std::size_t slash = 0; (slash = text.find('\\')) != std::string_view::npos;) {
        bytes += text.substr(0, slash);
        if (slash + 1 == text.size())
            return std::nullopt;
        const char kind = text[slash + 1];
        text.remove_prefix(slash + 2);
        if (const std::size_t letter = letters.find(kind); letter != std::string_view::npos) {
            bytes += meanings[letter];
            continue;
        }
        const std::size_t digits = kind == 'x' ? 2 : kind == 'u' ? 4 : kind == 'U' ? 8 : 0;
        std::uint32_t code = 0;
        if (digits == 0 || digits > text.size() ||
            std::from_chars(text.data(), text.data() + digits, code, 16).ptr != text.data() + digits ||
            isInvalidByte(code))
            return std::nullopt;
        if (kind == 'x')
            bytes += static_cast<char>(code);
        else
            appendUtf8(bytes, code);
        text.remove_prefix(digits);
    }
    return bytes.append(text);
}

std::string percentDecoded(std::string_view text)
{
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = text[i] == '%' && i + 2 < text.size() ? fromHex(text.substr(i + 1, 2)) : std::nullopt;
        plain += byte ? byte->front() : text[i];
        i += byte ? 2 : 0;
    }
    return plain;
}

} // namespace inquest
