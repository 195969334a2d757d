#include "core/join/shape.h"

#include "core/engines/grammar/dates.h"
#include "core/engines/plain_integer.h"
#include "core/text/invisible.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include <array>
#include <atomic>

namespace inquest {
namespace {

constexpr Shape when(bool condition, Shape bits)
{
    return bits * condition;
}

using SixteenBytes = signed char __attribute__((vector_size(16)));

// What `classesOf` gives for a byte, bit by bit.
constexpr std::array<Shape, 7> byteClasses{shape::NonAscii, shape::Control, shape::Space,    shape::Upper,
                                           shape::Lower,    shape::Numeral, shape::OddBase64};

constexpr auto shapeOfClasses = [] {
    std::array<Shape, 1 << byteClasses.size()> table{};
    for (std::size_t classes = 0; classes < table.size(); ++classes) {
        for (std::size_t bit = 0; bit < byteClasses.size(); ++bit)
            table[classes] |= when((classes >> bit & 1) != 0, byteClasses[bit]);
    }
    return table;
}();

SixteenBytes classesOf(SixteenBytes b)
{
    return ((b < 0) & 1) | ((((b >= 0) & (b < ' ')) | (b == 0x7F)) & 2) | ((b == ' ') & 4) |
           ((b >= 'A') & (b <= 'Z') & 8) | ((b >= 'a') & (b <= 'z') & 16) |
           ((((b >= ' ') & (b <= ',')) | (b == '.')) & 32) |
           (((b == '%') | (b == '\\') | (b == '-') | (b == '_')) & 64);
}

/// Some bytes are looked at twice, so that none beyond the cell is.
Shape shapeOfBytes(std::string_view cell)
{
    using Words = std::uint64_t __attribute__((vector_size(16)));
    const auto load = [&](auto piece, std::size_t offset) {
        std::memcpy(&piece, cell.data() + offset, sizeof piece);
        return piece;
    };
    const std::size_t size = cell.size();
    const Words last = size >= 16  ? load(Words{}, size - 16)
                       : size >= 8 ? Words{load(std::uint64_t{}, 0), load(std::uint64_t{}, size - 8)}
                                   : Words{} + shortTextAsWord(cell);
    SixteenBytes classes = classesOf(std::bit_cast<SixteenBytes>(last));
    for (std::size_t offset = 0; offset + 16 < size; offset += 16)
        classes |= classesOf(load(SixteenBytes{}, offset));
    std::uint64_t all = std::bit_cast<Words>(classes)[0] | std::bit_cast<Words>(classes)[1];
    all |= all >> 32;
    all |= all >> 16;
    return shapeOfClasses[(all | all >> 8) & 0x7F];
}

[[gnu::noinline]] Shape askUnicode(char32_t code)
{
    const auto character = static_cast<UChar32>(code);
    const bool isSettled = !isInvalidByte(code) && !isStrippable(code) && u_getCombiningClass(character) == 0 &&
                           u_getIntPropertyValue(character, UCHAR_NFKC_QUICK_CHECK) == UNORM_YES;
    // The full case mappings and the simple ones: engines have either.
    const bool lowers =
        u_tolower(character) != character || u_hasBinaryProperty(character, UCHAR_CHANGES_WHEN_LOWERCASED);
    const bool uppers =
        u_toupper(character) != character || u_hasBinaryProperty(character, UCHAR_CHANGES_WHEN_UPPERCASED);
    return shape::NonAscii | when(!isSettled, shape::Unsettled) | when(lowers, shape::Upper) |
           when(uppers, shape::Lower);
}

Shape shapeOfWideCharacter(char32_t code)
{
    static std::array<std::atomic<Shape>, invalidByteBase + 256> known;
    Shape bits = known[code].load(std::memory_order_relaxed);
    if (bits == 0) [[unlikely]]
        known[code].store(bits = askUnicode(code), std::memory_order_relaxed);
    return bits;
}

TextShape withWideCharacters(Shape bits, std::string_view cell)
{
    std::size_t characters = 0;
    for (std::size_t offset = 0; offset < cell.size(); ++characters) {
        const Decoded character = decodeUtf8(cell, offset);
        bits |= character.code < 0x80 ? 0 : shapeOfWideCharacter(character.code);
        offset += character.size;
    }
    return {bits, characters};
}

bool startsAsDate(std::string_view cell)
{
    return cell.size() >= 8 && cell[0] >= '0' && (cell[4] == '-' || cell[4] == '/' || cell[4] == '.');
}

/// 0 for any other cell.
Shape shapeOfPlainMoment(std::string_view cell)
{
    const std::optional<CivilTime> time = readPlainTime(cell);
    if (!time || time->year < 1900 || time->year > 2099)
        return 0;
    return cell.size() == 10 ? shape::PlainDay
                             : when((time->hour | time->minute | time->second) != 0,
                                    shape::PlainInstant | shape::Space | shape::LooseDate);
}

bool isPlainAmount(std::string_view cell)
{
    cell.remove_prefix(cell.starts_with('-'));
    if (cell.size() < 3 || cell.back() == '0')
        return false;
    const std::size_t point = cell.size() - (cell[cell.size() - 2] == '.' ? 2 : 3);
    return cell[point] == '.' && point >= 1 && point <= 8 && (cell[0] != '0' || point == 1) &&
           allBytesWithin(cell.substr(0, point), '0', '9') && allBytesWithin(cell.substr(point + 1), '0', '9');
}

} // namespace

Shape shapeOf(std::string_view cell)
{
    return plainInteger(cell) ? shapeOfInteger(cell) : shapeOfOtherText(cell).bits;
}

[[gnu::flatten]] TextShape shapeOfOtherText(std::string_view cell)
{
    if (cell.empty())
        return {shape::OtherText | shape::Empty};
    Shape bits = shape::OtherText | shapeOfBytes(cell) | when(cell.size() % 4 != 0, shape::OddBase64) |
                 when((cell.front() == ' ') | (cell.back() == ' '), shape::EndSpace) |
                 when(cell.front() == '0', shape::LeadingZero);
    if ((cell.front() > '9') | (cell.back() > '9'))
        bits &= ~shape::Numeral;
    if (startsAsDate(cell) && cell.front() <= '9') {
        if (const Shape plain = shapeOfPlainMoment(cell))
            return {shape::OddBase64 | plain, cell.size()};
        bits |= when(cell.size() != 10 || cell[4] != '-' || cell[7] != '-', shape::LooseDate);
    }
    if ((bits & shape::NonAscii) != 0)
        return withWideCharacters(bits, cell);
    const bool isAmount = (bits & shape::Numeral) != 0 && isPlainAmount(cell);
    return {isAmount ? shape::OddBase64 | shape::PlainAmount : bits, cell.size()};
}

} // namespace inquest
