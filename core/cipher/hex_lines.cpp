#include "core/cipher/hex_lines.h"

#include "core/text/hex.h"
#include "core/text/reveal.h"

#include <map>

namespace inquest {

std::vector<HexLine> hexLines(std::string_view value, bool mask)
{
    constexpr std::size_t leadingLines = 6;
    constexpr std::size_t mostLines = 12;
    std::map<std::size_t, HexLine> lines;
    const auto addLine = [&](std::size_t line) {
        const std::string_view bytes = value.substr(line * HexLine::width, HexLine::width);
        lines.try_emplace(line, HexLine{line * HexLine::width, std::vector<std::string>(bytes.size(), "••"),
                                        std::vector<bool>(bytes.size())});
    };
    const std::size_t count = (value.size() + HexLine::width - 1) / HexLine::width;
    for (std::size_t line = 0; line < std::min(count, leadingLines); ++line)
        addLine(line);
    if (count > 0)
        addLine(count - 1);
    for (auto next = nextInvisible(value); next; next = nextInvisible(value, next->end())) {
        for (std::size_t offset = next->offset; offset < next->end(); ++offset) {
            if (lines.size() < mostLines)
                addLine(offset / HexLine::width);
            if (const auto line = lines.find(offset / HexLine::width); line != lines.end()) {
                line->second.invisible[offset % HexLine::width] = true;
                if (!isInvalidByte(next->code))
                    line->second.bytes[offset % HexLine::width] = toHex(value.substr(offset, 1));
            }
        }
    }
    std::vector<HexLine> shown;
    for (auto& [number, line] : lines) {
        for (std::size_t index = 0; !mask && index < line.bytes.size(); ++index)
            line.bytes[index] = toHex(value.substr(line.offset + index, 1));
        shown.push_back(std::move(line));
    }
    return shown;
}

} // namespace inquest
