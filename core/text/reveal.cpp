#include "core/text/reveal.h"

#include "core/text/masking.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unicode/uchar.h>

#include <algorithm>

namespace inquest {
namespace {

/// Calls `ordinary(begin, end)` and `invisible(character)` in the order of the bytes.
template <typename Ordinary, typename Hidden>
void walkGlyphs(std::string_view bytes, Ordinary ordinary, Hidden invisible)
{
    std::size_t offset = 0;
    while (const std::optional<Invisible> next = nextInvisible(bytes, offset)) {
        if (next->offset > offset)
            ordinary(offset, next->offset);
        invisible(*next);
        offset = next->end();
    }
    if (offset < bytes.size())
        ordinary(offset, bytes.size());
}

std::string withMarks(std::string_view bytes, bool markSpaces)
{
    std::string text;
    walkGlyphs(
        bytes, [&](std::size_t begin, std::size_t end) { text += bytes.substr(begin, end - begin); },
        [&](const Invisible& character) {
            if (character.code == ' ' && !markSpaces)
                text += ' ';
            else
                text.append(markOpen).append(abbreviation(character.code)).append(markClose);
        });
    return text;
}

std::string escapeSequence(char32_t code)
{
    switch (code) {
    case '\r': return "\\r";
    case '\n': return "\\n";
    case '\t': return "\\t";
    default: break;
    }
    if (isInvalidByte(code))
        return fmt::format("\\x{:02X}", std::uint32_t{code - invalidByteBase});
    return code > 0xFFFF ? fmt::format("\\U{:08X}", std::uint32_t{code})
                         : fmt::format("\\u{:04X}", std::uint32_t{code});
}

} // namespace

std::vector<Glyph> reveal(std::string_view bytes)
{
    std::vector<Glyph> glyphs;
    walkGlyphs(
        bytes,
        [&](std::size_t begin, std::size_t end) {
            glyphs.push_back({begin, end - begin, std::string(bytes.substr(begin, end - begin))});
        },
        [&](const Invisible& character) {
            glyphs.push_back({character.offset, character.size, abbreviation(character.code), true, character.code});
        });
    return glyphs;
}

std::string marked(std::string_view bytes)
{
    return withMarks(bytes, true);
}

std::string printable(std::string_view sentence)
{
    return withMarks(sentence, false);
}

std::string escaped(std::string_view bytes)
{
    std::string text;
    walkGlyphs(
        bytes,
        [&](std::size_t begin, std::size_t end) {
            for (const char byte : bytes.substr(begin, end - begin))
                text.append(byte == '\\' ? 2 : 1, byte);
        },
        [&](const Invisible& character) { text += escapeSequence(character.code); });
    return text;
}

std::string hexForm(std::string_view bytes)
{
    const auto* begin = reinterpret_cast<const unsigned char*>(bytes.data());
    return fmt::format("{:02x}", fmt::join(begin, begin + bytes.size(), " "));
}

std::optional<std::size_t> firstDifference(std::string_view a, std::string_view b)
{
    if (a == b)
        return std::nullopt;
    const auto offset = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    const auto startIn = [&](std::string_view value) {
        return offset < value.size() ? characterStart(value, offset) : offset;
    };
    return std::min(startIn(a), startIn(b));
}

std::string masked(std::string_view bytes, ByteRange keep)
{
    return maskValue(bytes, keep).bytes;
}

std::size_t displayWidth(std::string_view text)
{
    if (isAscii(text))
        return text.size();
    std::size_t width = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const Decoded character = decodeUtf8(text, offset);
        const auto code = static_cast<UChar32>(character.code);
        const int eastAsian = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
        if ((U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) == 0)
            width += eastAsian == U_EA_WIDE || eastAsian == U_EA_FULLWIDTH ? 2 : 1;
        offset += character.size;
    }
    return width;
}

} // namespace inquest
