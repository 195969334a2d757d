#include "core/text/masking.h"

#include <algorithm>

namespace inquest {
namespace {

constexpr std::size_t shortDifference = 4;
constexpr std::size_t sparedOfLongDifference = 2;

bool isPunctuation(char32_t code)
{
    const char32_t letter = code | 0x20;
    return code < 0x80 && !(code >= '0' && code <= '9') && !(letter >= 'a' && letter <= 'z');
}

/// Calls `visit(code, bytes, isInvisible, isMarked)` for each character.
template <typename Visit>
void forEachCharacter(std::string_view bytes, ByteRange mark, Visit visit)
{
    std::optional<Invisible> next = nextInvisible(bytes);
    for (std::size_t offset = 0; offset < bytes.size();) {
        const Decoded character = decodeUtf8(bytes, offset);
        const std::size_t end = offset + character.size;
        const bool invisible = next && next->offset == offset;
        visit(character.code, bytes.substr(offset, character.size), invisible,
              mark.begin < mark.end && offset < mark.end && end > mark.begin);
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
    forEachCharacter(bytes, mark, [&](char32_t code, std::string_view, bool invisible, bool isMarked) {
        if (invisible || isPunctuation(code))
            return;
        ++all;
        inMark += isMarked ? 1 : 0;
        onlyZeros = onlyZeros && (!isMarked || code == '0');
    });
    return onlyZeros ? inMark : std::min(inMark <= shortDifference ? inMark : sparedOfLongDifference, all / 2);
}

} // namespace

MaskedValue maskValue(std::string_view bytes, ByteRange mark)
{
    MaskedValue value;
    std::size_t spared = lettersToSpare(bytes, mark);
    forEachCharacter(bytes, mark, [&](char32_t code, std::string_view character, bool invisible, bool isMarked) {
        const std::size_t begin = value.bytes.size();
        if (isInvalidByte(code)) {
            // It may be half of a letter in another encoding.
            value.bytes += "\uFFFD";
        } else if (invisible || (isMarked && isPunctuation(code))) {
            value.bytes += character;
        } else if (isMarked && spared > 0) {
            value.bytes += character;
            --spared;
        } else {
            value.bytes += "•";
        }
        if (isMarked)
            value.mark = {value.mark.end == 0 ? begin : value.mark.begin, value.bytes.size()};
    });
    return value;
}

} // namespace inquest
