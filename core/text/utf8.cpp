#include "core/text/utf8.h"

#include <simdjson.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

namespace inquest {

Decoded decodeWideUtf8(std::string_view bytes, std::size_t offset)
{
    const auto* start = reinterpret_cast<const std::uint8_t*>(bytes.data() + offset);
    const auto available = static_cast<std::int32_t>(std::min<std::size_t>(bytes.size() - offset, U8_MAX_LENGTH));
    std::int32_t size = 0;
    UChar32 code = 0;
    U8_NEXT(start, size, available, code);
    if (code < 0)
        return {invalidByteBase + *start, 1};
    return {static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

std::size_t characterStart(std::string_view bytes, std::size_t offset)
{
    std::size_t start = offset;
    while (start > 0 && offset - start < U8_MAX_LENGTH - 1 && U8_IS_TRAIL(bytes[start]))
        --start;
    return start + decodeUtf8(bytes, start).size > offset ? start : offset;
}

void appendUtf8(std::string& bytes, char32_t code)
{
    if (isInvalidByte(code)) {
        bytes += static_cast<char>(code - invalidByteBase);
        return;
    }
    std::array<char, U8_MAX_LENGTH> encoded{};
    std::size_t size = 0;
    U8_APPEND_UNSAFE(encoded, size, code);
    bytes.append(encoded.data(), size);
}

bool isValidUtf8(std::string_view bytes)
{
    return isAscii(bytes) || simdjson::validate_utf8(bytes);
}

std::size_t characterCount(std::string_view bytes)
{
    if (isAscii(bytes))
        return bytes.size();
    std::size_t count = 0;
    for (std::size_t offset = 0; offset < bytes.size(); offset += decodeUtf8(bytes, offset).size)
        ++count;
    return count;
}

std::string_view firstCharacters(std::string_view bytes, std::size_t count)
{
    if (bytes.size() <= count || isAscii(bytes))
        return bytes.substr(0, count);
    std::size_t end = 0;
    for (; count > 0 && end < bytes.size(); --count)
        end += decodeUtf8(bytes, end).size;
    return bytes.substr(0, end);
}

} // namespace inquest
