#pragma once

// The forms in which a value is shown or copied.

#include "core/text/invisible.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inquest {

/// One invisible character, or a whole run of ordinary text.
struct Glyph {
    std::size_t byteOffset = 0;
    std::size_t byteCount = 0;
    std::string label; ///< The abbreviation to box, or the text itself, which is valid UTF-8.
    bool invisible = false;
    char32_t code = 0; ///< Of an invisible one, for `characterName` and `codeText`.
};

/// The one source for grids, the terminal and reports. The glyphs cover `bytes` in order.
std::vector<Glyph> reveal(std::string_view bytes);

/// What stands around an abbreviation where no box can be drawn.
inline constexpr std::string_view markOpen = "⟦";
inline constexpr std::string_view markClose = "⟧";

/// "abc⟦CR⟧⟦LF⟧": for a value inside a sentence, a tooltip or a terminal.
std::string marked(std::string_view bytes);

/// As `marked`, but no ordinary space gets a mark: for a sentence that may hold a name or a path of the user's.
std::string printable(std::string_view sentence);

/// With \r, \n, \t, \\, \u200B, and \xFF for an invalid byte.
std::string escaped(std::string_view bytes);

/// "61 62 0d 0a"
std::string hexForm(std::string_view bytes);

/// The byte offset of the first character that differs, which is the length of the shorter value where it is the start
/// of the other. Nothing if they are equal.
std::optional<std::size_t> firstDifference(std::string_view a, std::string_view b);

struct ByteRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// A dot for each character, but for the invisible ones and those that touch `keep`. An invalid byte, which may be
/// half of a letter in another encoding, becomes U+FFFD. A dot takes three bytes, so offsets do not carry over.
std::string masked(std::string_view bytes, ByteRange keep = {});

/// The columns that valid, printable UTF-8 takes in a terminal.
std::size_t displayWidth(std::string_view text);

} // namespace inquest
