#include "core/text/invisible.h"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/uniset.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <bitset>

namespace inquest {
namespace {

struct NamedCharacter {
    char32_t code;
    std::string_view abbreviation;
    std::string_view name; ///< Only for controls, which have none in ICU.
};

// The abbreviations are Unicode's own aliases where it has one.
// clang-format off
constexpr auto namedCharacters = std::to_array<NamedCharacter>({
    {0x00, "NUL", "null"}, {0x01, "SOH", "start of heading"}, {0x02, "STX", "start of text"},
    {0x03, "ETX", "end of text"}, {0x04, "EOT", "end of transmission"}, {0x05, "ENQ", "enquiry"},
    {0x06, "ACK", "acknowledge"}, {0x07, "BEL", "bell"}, {0x08, "BS", "backspace"}, {0x09, "TAB", "tab"},
    {0x0A, "LF", "line feed"}, {0x0B, "VT", "vertical tab"}, {0x0C, "FF", "form feed"},
    {0x0D, "CR", "carriage return"}, {0x0E, "SO", "shift out"}, {0x0F, "SI", "shift in"},
    {0x10, "DLE", "data link escape"}, {0x11, "DC1", "device control one"}, {0x12, "DC2", "device control two"},
    {0x13, "DC3", "device control three"}, {0x14, "DC4", "device control four"},
    {0x15, "NAK", "negative acknowledge"}, {0x16, "SYN", "synchronous idle"},
    {0x17, "ETB", "end of transmission block"}, {0x18, "CAN", "cancel"}, {0x19, "EM", "end of medium"},
    {0x1A, "SUB", "substitute"}, {0x1B, "ESC", "escape"}, {0x1C, "FS", "file separator"},
    {0x1D, "GS", "group separator"}, {0x1E, "RS", "record separator"}, {0x1F, "US", "unit separator"},
    {0x20, "SP"}, {0x7F, "DEL", "delete"}, {0x85, "NEL", "next line"}, {0x9B, "CSI", "control sequence introducer"},
    {0xA0, "NBSP"}, {0xAD, "SHY"}, {0x34F, "CGJ"}, {0x61C, "ALM"}, {0x180E, "MVS"}, {0x2000, "NQSP"},
    {0x2001, "MQSP"}, {0x2002, "ENSP"}, {0x2003, "EMSP"}, {0x2004, "3/MSP"}, {0x2005, "4/MSP"}, {0x2006, "6/MSP"},
    {0x2007, "FSP"}, {0x2008, "PSP"}, {0x2009, "THSP"}, {0x200A, "HSP"}, {0x200B, "ZWSP"}, {0x200C, "ZWNJ"},
    {0x200D, "ZWJ"}, {0x200E, "LRM"}, {0x200F, "RLM"}, {0x2028, "LSEP"}, {0x2029, "PSEP"}, {0x202A, "LRE"},
    {0x202B, "RLE"}, {0x202C, "PDF"}, {0x202D, "LRO"}, {0x202E, "RLO"}, {0x202F, "NNBSP"}, {0x205F, "MMSP"},
    {0x2060, "WJ"}, {0x2066, "LRI"}, {0x2067, "RLI"}, {0x2068, "FSI"}, {0x2069, "PDI"}, {0x3000, "IDSP"},
    {0x3164, "HF"}, {0xFE0E, "VS15"}, {0xFE0F, "VS16"}, {0xFEFF, "BOM", "byte order mark"}, {0xFFFC, "OBJ"},
});
// clang-format on

constexpr char32_t zeroWidthNonJoiner = 0x200C;
constexpr char32_t zeroWidthJoiner = 0x200D;
constexpr char32_t textSelector = 0xFE0E;
constexpr char32_t emojiSelector = 0xFE0F;
constexpr char32_t replacementCharacter = 0xFFFD;
constexpr char32_t cancelTag = 0xE007F;

const NamedCharacter* findNamed(char32_t code)
{
    const auto* found = std::ranges::lower_bound(namedCharacters, code, {}, &NamedCharacter::code);
    return found != namedCharacters.end() && found->code == code ? found : nullptr;
}

bool hasProperty(char32_t code, UProperty property)
{
    return u_hasBinaryProperty(static_cast<UChar32>(code), property) != 0;
}

/// 0 at either end of the value.
char32_t codeAt(std::string_view bytes, std::size_t offset)
{
    return offset < bytes.size() ? decodeUtf8(bytes, offset).code : 0;
}

char32_t codeBefore(std::string_view bytes, std::size_t offset)
{
    return offset == 0 ? 0 : codeAt(bytes, characterStart(bytes, offset - 1));
}

bool isEmojiEnd(char32_t code)
{
    return code == emojiSelector || hasProperty(code, UCHAR_EXTENDED_PICTOGRAPHIC) ||
           hasProperty(code, UCHAR_EMOJI_MODIFIER);
}

bool isShapedByJoiners(char32_t before, char32_t after)
{
    constexpr int virama = 9;
    const auto joins = [](char32_t code) {
        const int type = u_getIntPropertyValue(static_cast<UChar32>(code), UCHAR_JOINING_TYPE);
        return type == U_JT_DUAL_JOINING || type == U_JT_RIGHT_JOINING;
    };
    return u_getCombiningClass(static_cast<UChar32>(before)) == virama || (joins(before) && joins(after));
}

/// The flag of a region is a black flag, up to seven tags that spell the region, and a closing tag.
bool isTagOfFlag(std::string_view bytes, std::size_t offset)
{
    constexpr std::size_t tagBytes = 4;
    constexpr std::size_t longest = 7 * tagBytes;
    const auto spells = [](char32_t code) { return code >= 0xE0030 && code <= 0xE007A; };
    std::size_t first = offset;
    std::size_t last = offset;
    while (last - first <= longest && spells(codeBefore(bytes, first)))
        first -= tagBytes;
    while (last - first <= longest && spells(codeAt(bytes, last)))
        last += tagBytes;
    return last > first && last - first <= longest && codeBefore(bytes, first) == 0x1F3F4 &&
           codeAt(bytes, last) == cancelTag;
}

bool isOrdinaryWriting(std::string_view bytes, const Invisible& character)
{
    const char32_t code = character.code;
    if (code < ' ' || isInvalidByte(code))
        return false;
    const char32_t before = codeBefore(bytes, character.offset);
    const char32_t after = codeAt(bytes, character.end());
    switch (code) {
    case ' ': return (!isInvisible(before) || before == emojiSelector || before == cancelTag) && !isInvisible(after);
    case zeroWidthNonJoiner: return isShapedByJoiners(before, after);
    case zeroWidthJoiner:
        return (isEmojiEnd(before) && hasProperty(after, UCHAR_EXTENDED_PICTOGRAPHIC)) ||
               isShapedByJoiners(before, after);
    case textSelector:
    // A digit is an emoji only with the keycap after it.
    case emojiSelector: return hasProperty(before, UCHAR_EMOJI) && (before >= 0x80 || after == 0x20E3);
    default: break;
    }
    if (code >= 0xE0020 && code <= cancelTag)
        return isTagOfFlag(bytes, character.offset);
    // Arabic's number signs are format characters, but are drawn around the digits that follow.
    return code >= 0x600 && after >= 0x80 && hasProperty(code, UCHAR_PREPENDED_CONCATENATION_MARK) &&
           u_isdigit(static_cast<UChar32>(after)) != 0;
}

const icu::UnicodeSet& invisibleSet()
{
    static const icu::UnicodeSet set = [] {
        UErrorCode status = U_ZERO_ERROR;
        icu::UnicodeSet made(u"[[:Cc:][:Cf:][:White_Space:][:Default_Ignorable_Code_Point:]\\u2800\\uFFFC\\uFFFD]",
                             status);
        made.freeze();
        return made;
    }();
    return set;
}

/// The same set below U+10000, where a look-up has to be quick.
const std::bitset<0x10000>& invisibleInBasicPlane()
{
    static const auto plane = [] {
        std::bitset<0x10000> members;
        for (int range = 0; range < invisibleSet().getRangeCount(); ++range) {
            for (UChar32 each = invisibleSet().getRangeStart(range);
                 each <= std::min(invisibleSet().getRangeEnd(range), 0xFFFF); ++each)
                members.set(each);
        }
        return members;
    }();
    return plane;
}

/// Passes what plainly needs no mark: visible characters of the basic plane, and single spaces between them.
std::size_t passPlainWriting(std::string_view bytes, std::size_t offset)
{
    const std::bitset<0x10000>& invisible = invisibleInBasicPlane();
    const auto* text = reinterpret_cast<const std::uint8_t*>(bytes.data());
    while (offset + 8 < bytes.size() && allBytesWithin({bytes.data() + offset, 8}, '!', '~'))
        offset += 8;
    for (const std::size_t start = offset; offset < bytes.size();) {
        std::size_t next = offset + (text[offset] == ' ' && offset > start && offset + 1 < bytes.size() ? 1 : 0);
        UChar32 code = 0;
        U8_NEXT(text, next, bytes.size(), code);
        if (static_cast<std::uint32_t>(code) >= invisible.size() || invisible[code])
            break;
        offset = next;
    }
    return offset;
}

} // namespace

bool isInvisible(char32_t code)
{
    if (code < 0x80)
        return code <= ' ' || code == 0x7F;
    return isInvalidByte(code) ||
           (code < 0x10000 ? invisibleInBasicPlane()[code] : invisibleSet().contains(static_cast<UChar32>(code)) != 0);
}

bool isStrippable(char32_t code)
{
    return code != ' ' && code != replacementCharacter && !isInvalidByte(code) && isInvisible(code);
}

std::optional<Invisible> nextInvisible(std::string_view bytes, std::size_t from)
{
    for (std::size_t offset = from; (offset = passPlainWriting(bytes, offset)) < bytes.size();) {
        const Decoded character = decodeUtf8(bytes, offset);
        const Invisible candidate{offset, character.size, character.code};
        if (isInvisible(character.code) && !isOrdinaryWriting(bytes, candidate))
            return candidate;
        offset += character.size;
    }
    return std::nullopt;
}

std::string codeText(char32_t code)
{
    return isInvalidByte(code) ? fmt::format("0x{:02X}", std::uint32_t{code - invalidByteBase})
                               : fmt::format("U+{:04X}", std::uint32_t{code});
}

std::string abbreviation(char32_t code)
{
    const NamedCharacter* named = findNamed(code);
    return named ? std::string(named->abbreviation) : codeText(code);
}

std::string characterName(char32_t code)
{
    if (isInvalidByte(code))
        return fmt::format("invalid byte {}", codeText(code));
    if (const NamedCharacter* named = findNamed(code); named && !named->name.empty())
        return std::string(named->name);
    std::array<char, 128> buffer{};
    UErrorCode status = U_ZERO_ERROR;
    u_charName(static_cast<UChar32>(code), U_UNICODE_CHAR_NAME, buffer.data(), buffer.size() - 1, &status);
    std::string name = buffer.data();
    if (name.empty())
        return fmt::format("{} character {}", code < 0xA0 ? "control" : "unassigned", codeText(code));
    std::ranges::transform(name, name.begin(), [](char c) { return static_cast<char>(u_tolower(c)); });
    return name;
}

} // namespace inquest
