#pragma once

// What a report says, apart from how a format writes it. Its values are masked already; none of its text is escaped.

#include "core/base/finding.h"

#include <string>
#include <variant>
#include <vector>

namespace inquest::report {

struct Span {
    enum class Kind { Words, Strong, Remark, Code, Hash, Value };

    std::string bytes;
    Kind kind = Kind::Words;
    std::size_t markBegin = 0; ///< These bytes of a Value are highlighted.
    std::size_t markEnd = 0;

    bool operator==(const Span&) const = default;
};

using Text = std::vector<Span>;

Span words(std::string_view bytes);
Span strong(std::string_view bytes);
Span remark(std::string_view bytes);
Span code(std::string_view bytes);

/// A stretch of a span that is drawn in one way.
struct Piece {
    std::string text;   ///< Printable UTF-8.
    bool boxed = false; ///< The abbreviation of an invisible character.
    bool marked = false;
    std::string name; ///< Of the invisible character, where it is known.
};

std::vector<Piece> piecesOf(const Span& span);

struct Heading {
    int level = 2;
    std::string text;

    bool operator==(const Heading&) const = default;
};

struct Paragraph {
    Text text;

    bool operator==(const Paragraph&) const = default;
};

/// From `embeddedMarkdown`.
struct Note {
    std::string markdown;

    bool operator==(const Note&) const = default;
};

struct Card {
    Tone tone = Tone::Neutral;
    std::string headline;
    std::string explanation;

    bool operator==(const Card&) const = default;
};

struct Total {
    std::string number;
    std::string label;
    Tone tone = Tone::Neutral;

    bool operator==(const Total&) const = default;
};

using Totals = std::vector<Total>;

struct Entry {
    Text text;
    Tone tone = Tone::Neutral;

    Entry(Text spans = {}, Tone shade = Tone::Neutral) : text(std::move(spans)), tone(shade) {}
    Entry(Span span, Tone shade = Tone::Neutral) : text{std::move(span)}, tone(shade) {}
    bool operator==(const Entry&) const = default;
};

struct TableColumn {
    std::string title;
    bool numeric = false;
    std::string group; ///< Stands above neighbours that share it.

    bool operator==(const TableColumn&) const = default;
};

/// The title of a column of row numbers.
inline constexpr const char* rowNumbers = "Row";

struct Table {
    std::string title;
    std::vector<TableColumn> columns;
    std::vector<std::vector<Entry>> rows;
    std::string caption;

    bool operator==(const Table&) const = default;
};

struct Listing {
    std::string title;
    std::string language;
    std::string text;

    bool operator==(const Listing&) const = default;
};

struct Picture {
    std::string title;
    std::string svg;
    std::string sketch; ///< The same in monospaced text, for Markdown: wikis and tickets drop embedded images.
    std::string caption;

    bool operator==(const Picture&) const = default;
};

using Block = std::variant<Heading, Paragraph, Note, Card, Totals, Table, Listing, Picture>;
using Blocks = std::vector<Block>;

struct Document {
    std::string title;
    std::string subtitle;
    bool masked = true;
    Blocks blocks;
};

/// Ends every report.
inline constexpr std::string_view colophon = "Written by Inquest from the rows of the case.";

/// How to read the values. `marking` says what the format does to a difference: "is highlighted".
std::string legendOf(const Document& document, std::string_view marking);

/// What tells tones apart without colour: "✕ ", "✓ ", "! " or nothing.
std::string_view signOf(Tone tone);

} // namespace inquest::report
