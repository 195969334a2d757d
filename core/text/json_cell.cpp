#include "core/text/json_cell.h"

#include "core/text/utf8.h"

#include <fmt/format.h>
#include <unicode/utf16.h>

namespace inquest {
namespace {

void appendJsonEscape(std::string& out, char32_t code)
{
    constexpr std::u32string_view special = U"\"\\\n\r\t";
    const auto to = std::back_inserter(out);
    if (const std::size_t index = special.find(code); index != std::u32string_view::npos)
        out += {'\\', "\"\\nrt"[index]};
    else if (code > 0xFFFF)
        fmt::format_to(to, "\\u{:04x}\\u{:04x}", unsigned{U16_LEAD(code)}, unsigned{U16_TRAIL(code)});
    else
        fmt::format_to(to, "\\u{:04x}", std::uint32_t{code});
}

bool needsNoJsonEscape(std::string_view text)
{
    return !anyByteFlagged(text, [](std::uint64_t word) {
        return word | ~bytesWithin(word, ' ', '~') | bytesWithin(word, '"', '"') | bytesWithin(word, '\\', '\\');
    });
}

} // namespace

bool appendJsonCell(std::string& out, Cell cell, JsonSpelling spelling)
{
    if (!cell) {
        out += "null";
        return true;
    }
    const std::string_view text = *cell;
    const bool exact = spelling == JsonSpelling::Exact;
    const char32_t firstEscaped = exact ? invalidByteBase : 0x7F;
    bool valid = true;
    std::size_t copied = 0;
    out += '"';
    for (std::size_t at = needsNoJsonEscape(text) ? text.size() : 0; at < text.size();) {
        const auto [code, size] = decodeUtf8(text, at);
        at += size;
        if (code >= ' ' && code != '"' && code != '\\' && code < firstEscaped)
            continue;
        out += text.substr(copied, at - size - copied);
        copied = at;
        valid = valid && !isInvalidByte(code);
        appendJsonEscape(out, !isInvalidByte(code) ? code : exact ? 0xDC00 + (code - invalidByteBase) : 0xFFFD);
    }
    out += text.substr(copied);
    out += '"';
    return valid;
}

} // namespace inquest
