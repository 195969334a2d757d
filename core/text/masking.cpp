#include "core/text/masking.h"

#include "core/base/ascii.h"

#include <algorithm>

namespace inquest {
namespace {

constexpr std::size_t shortDifference = 4;
constexpr std::size_t sparedOfLongDifference = 2;

struct MaskedCharacter {
    std::string_view bytes;
    char32_t code = 0;
    bool invisible = false;
    bool punctuation = false; ///< The E of 1.2E+18 is too.
    bool marked = false;
};

template <typename Visit>
void forEachCharacter(std::string_view bytes, ByteRange mark, Visit visit)
{
    std::optional<Invisible> next = nextInvisible(bytes);
    for (std::size_t offset = 0; offset < bytes.size();) {
        const auto [code, size] = decodeUtf8(bytes, offset);
        const std::size_t end = offset + size;
        const bool isExponent = (code | 0x20) == 'e' && bytes.substr(end).starts_with('+');
        const bool isAlphanumeric = code >= 0x80 || isAsciiLetterOrDigit(static_cast<char>(code));
        const bool invisible = next && next->offset == offset;
        visit(MaskedCharacter{bytes.substr(offset, size), code, invisible, isExponent || !isAlphanumeric,
                              mark.begin < mark.end && offset < mark.end && end > mark.begin});
        if (invisible)
            next = nextInvisible(bytes, end);
        offset = end;
    }
}

std::size_t lettersToSpare(std::string_view bytes, ByteRange mark)
{
    std::size_t all = 0;
    std::size_t inMark = 0;
    bool onlyZeros = true;
    forEachCharacter(bytes, mark, [&](const MaskedCharacter& character) {
        if (character.invisible || character.punctuation)
            return;
        ++all;
        inMark += character.marked ? 1 : 0;
        onlyZeros = onlyZeros && (!character.marked || character.code == '0');
    });
    return onlyZeros ? inMark : std::min(inMark <= shortDifference ? inMark : sparedOfLongDifference, all / 2);
}

} // namespace

MaskedValue maskValue(std::string_view bytes, ByteRange mark)
{
    MaskedValue value;
    std::size_t spared = lettersToSpare(bytes, mark);
    forEachCharacter(bytes, mark, [&](const MaskedCharacter& character) {
        const std::size_t begin = value.bytes.size();
        if (isInvalidByte(character.code)) {
            // It may be half of a letter in another encoding.
            value.bytes += "\uFFFD";
        } else if (character.invisible || (character.marked && character.punctuation)) {
            value.bytes += character.bytes;
        } else if (character.marked && spared > 0) {
            value.bytes += character.bytes;
            --spared;
        } else {
            value.bytes += "•";
        }
        if (character.marked)
            value.mark = {value.mark.end == 0 ? begin : value.mark.begin, value.bytes.size()};
    });
    return value;
}

} // namespace inquest
