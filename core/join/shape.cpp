#include "core/join/shape.h"

#include "core/engines/plain_integer.h"
#include "core/text/utf8.h"

#include <array>

namespace inquest {
namespace {

constexpr auto shapeOfByte = [] {
    std::array<std::uint16_t, 256> table{};
    for (int byte = 0; byte < 256; ++byte) {
        table[byte] = byte >= 0x80                 ? shape::NonAscii
                      : byte < ' ' || byte == 0x7f ? shape::Control
                      : byte >= 'A' && byte <= 'Z' ? shape::Upper
                      : byte >= 'a' && byte <= 'z' ? shape::Lower
                                                   : Shape{};
    }
    table[' '] = shape::Space;
    table['.'] = table[','] = table['\''] = table['+'] = shape::Numeral;
    table['%'] = table['\\'] = table['-'] = table['_'] = shape::OddBase64;
    return table;
}();

constexpr Shape when(bool condition, Shape bits)
{
    return condition ? bits : 0;
}

bool isAsciiOrIdeographs(std::string_view cell)
{
    for (std::size_t offset = 0; offset < cell.size();) {
        const Decoded character = decodeUtf8(cell, offset);
        if (character.code >= 0x80 && (character.code < 0x4E00 || character.code > 0x9FFF))
            return false;
        offset += character.size;
    }
    return true;
}

bool isLooseDate(std::string_view cell)
{
    if (cell.size() < 8 || cell[0] < '0' || cell[0] > '9' || (cell[4] != '-' && cell[4] != '/' && cell[4] != '.'))
        return false;
    return cell.size() != 10 || cell[4] != '-' || cell[7] != '-';
}

} // namespace

Shape shapeOf(std::string_view cell)
{
    return plainInteger(cell) ? shapeOfInteger(cell) : shapeOfOtherText(cell);
}

Shape shapeOfOtherText(std::string_view cell)
{
    if (cell.empty())
        return shape::Any | shape::NotInteger | shape::Empty;
    Shape bits = shape::Any | when(cell.size() % 4 != 0, shape::OddBase64);
#pragma GCC unroll 4
    for (const char byte : cell)
        bits |= shapeOfByte[static_cast<unsigned char>(byte)];
    if ((bits & shape::NonAscii) != 0 && isAsciiOrIdeographs(cell))
        bits &= ~shape::NonAscii;
    if (cell.front() > '9' || cell.back() > '9')
        bits &= ~shape::Numeral;
    return bits | shape::NotInteger | when(cell[0] == '0', shape::LeadingZero) |
           when(isLooseDate(cell), shape::LooseDate);
}

} // namespace inquest
