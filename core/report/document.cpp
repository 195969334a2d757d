#include "core/report/document.h"

#include "core/text/reveal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace inquest::report {
namespace {

std::vector<Piece> piecesOfValue(const Span& span)
{
    std::vector<Piece> pieces;
    for (const Glyph& glyph : reveal(span.bytes)) {
        const std::size_t at = glyph.byteOffset;
        if (glyph.invisible) {
            pieces.push_back({glyph.label, true, at >= span.markBegin && at < span.markEnd, characterName(glyph.code)});
            continue;
        }
        const auto inside = [&](std::size_t offset) { return std::clamp(offset, at, at + glyph.byteCount) - at; };
        const std::array<std::size_t, 4> cuts{0, inside(span.markBegin), inside(span.markEnd), glyph.byteCount};
        for (std::size_t part = 0; part < 3; ++part) {
            if (cuts.at(part) < cuts.at(part + 1))
                pieces.push_back(
                    {glyph.label.substr(cuts.at(part), cuts.at(part + 1) - cuts.at(part)), false, part == 1});
        }
    }
    return pieces;
}

/// Core's sentences carry their marks as text.
std::vector<Piece> piecesOfWords(std::string_view bytes)
{
    const std::string text = printable(bytes);
    std::vector<Piece> pieces;
    std::size_t at = 0;
    for (std::size_t open = 0; (open = text.find(markOpen, at)) != std::string::npos;) {
        const std::size_t close = text.find(markClose, open);
        if (close == std::string::npos)
            break;
        pieces.push_back({text.substr(at, open - at)});
        pieces.push_back({text.substr(open + markOpen.size(), close - open - markOpen.size()), true});
        at = close + markClose.size();
    }
    pieces.push_back({text.substr(at)});
    return pieces;
}

} // namespace

Span words(std::string_view bytes)
{
    return {std::string(bytes)};
}

Span strong(std::string_view bytes)
{
    return {std::string(bytes), Span::Kind::Strong};
}

Span remark(std::string_view bytes)
{
    return {std::string(bytes), Span::Kind::Remark};
}

Span code(std::string_view bytes)
{
    return {std::string(bytes), Span::Kind::Code};
}

std::vector<Piece> piecesOf(const Span& span)
{
    return span.kind == Span::Kind::Value ? piecesOfValue(span) : piecesOfWords(span.bytes);
}

std::string legendOf(const Document& document, std::string_view marking)
{
    return fmt::format(
        "{} The part of a value that matters {}, and a character that you cannot see is named, as in {}. "
        "Rows are numbered from 1.",
        document.masked ? "Values are masked: each • hides one character." : "Values are not masked.", marking,
        marked("\r\n"));
}

std::string_view signOf(Tone tone)
{
    return tone == Tone::Bad ? "✕ " : tone == Tone::Good ? "✓ " : tone == Tone::Unsure ? "! " : "";
}

} // namespace inquest::report
