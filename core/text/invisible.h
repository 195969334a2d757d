#pragma once

// The one rule for what cannot be seen, and the names that such characters go by.

#include "core/text/utf8.h"

#include <optional>
#include <string>
#include <string_view>

namespace inquest {

/// Control, format, white space and default-ignorable characters, three more that draw as nothing or stand for
/// something lost, and invalid bytes. The ordinary space is among them.
bool isInvisible(char32_t code);

/// What `stripInvisibles` removes. Invalid bytes and U+FFFD stand for real letters, so without them names would merge.
bool isStrippable(char32_t code);

struct Invisible {
    std::size_t offset = 0;
    std::size_t size = 0;
    char32_t code = 0;

    [[nodiscard]] std::size_t end() const { return offset + size; }
};

/// The first character at or after `from` that deserves a mark. Those that ordinary writing needs do not: a single
/// space between words, the joiners and selectors of an emoji, and the joiners of Arabic and Indic scripts.
std::optional<Invisible> nextInvisible(std::string_view bytes, std::size_t from = 0);

inline bool hasInvisibles(std::string_view bytes)
{
    return !allBytesWithin(bytes, '!', '~') && nextInvisible(bytes).has_value();
}

/// "U+200B", or "0xFF" for an invalid byte.
std::string codeText(char32_t code);

/// What goes in the box: "CR", "ZWSP", or else the code.
std::string abbreviation(char32_t code);

/// "carriage return", "zero width space"
std::string characterName(char32_t code);

} // namespace inquest
