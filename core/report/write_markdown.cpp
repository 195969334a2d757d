#include "core/base/ascii.h"
#include "core/report/markdown.h"
#include "core/report/writers.h"
#include "core/text/reveal.h"

#include <fmt/format.h>

#include <cctype>

namespace inquest::report {
namespace {

std::string escapedMarkdown(std::string_view text)
{
    const auto isInWord = [&](std::size_t at) { return at < text.size() && isAsciiLetterOrDigit(text[at]); };
    std::string escaped;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char byte = text[at];
        if (byte == '<' || byte == '&') {
            escaped += byte == '<' ? "&lt;" : "&amp;";
            continue;
        }
        const bool isMarkup = std::string_view("\\`*[]>|#~$").find(byte) != std::string_view::npos ||
                              (byte == '_' && !(isInWord(at - 1) && isInWord(at + 1))) ||
                              (at == 0 && (byte == '-' || byte == '+'));
        escaped.append(isMarkup ? "\\" : "").push_back(byte);
    }
    return escaped;
}

std::string markdownOf(const Span& span)
{
    std::string text;
    bool isInMark = false;
    for (const Piece& piece : piecesOf(span)) {
        if (piece.marked != std::exchange(isInMark, piece.marked))
            text += isInMark ? "«" : "»";
        text += piece.boxed ? fmt::format("{}{}{}", markOpen, piece.text, markClose) : piece.text;
    }
    text += isInMark ? "»" : "";
    if (text.empty() || span.kind == Span::Kind::Words)
        return escapedMarkdown(text);
    if (span.kind == Span::Kind::Strong || span.kind == Span::Kind::Remark)
        return fmt::format("{0}{1}{0}", span.kind == Span::Kind::Strong ? "**" : "*", escapedMarkdown(text));
    // Wikis disagree on these inside a code span in a table, and one that ends the span early would let markup out.
    return text.find_first_of("`|\\<") == std::string::npos ? fmt::format("`{}`", text) : escapedMarkdown(text);
}

std::string markdownOf(const Text& text)
{
    std::string markdown;
    for (const Span& span : text)
        markdown += markdownOf(span);
    return markdown;
}

std::string markdownLine(const Span& span)
{
    return span.bytes.empty() ? "" : markdownOf(span) + "\n\n";
}

std::string fenced(std::string_view language, std::string_view text)
{
    std::size_t longestRun = 2;
    std::size_t run = 0;
    for (const char byte : text)
        longestRun = std::max(longestRun, run = byte == '`' ? run + 1 : 0);
    return fmt::format("{0}{1}\n{2}\n{0}\n\n", std::string(longestRun + 1, '`'), language, printableLines(text));
}

struct MarkdownWriter {
    std::string operator()(const Heading& heading) const
    {
        return std::string(heading.level, '#') + ' ' + markdownLine(words(heading.text));
    }

    std::string operator()(const Paragraph& paragraph) const { return markdownOf(paragraph.text) + "\n\n"; }

    std::string operator()(const Note& note) const { return note.markdown + '\n'; }

    std::string operator()(const Card& card) const
    {
        return fmt::format("> {}{}{}\n\n", signOf(card.tone), markdownOf(strong(card.headline)),
                           card.explanation.empty() ? "" : "\n>\n> " + markdownOf(words(card.explanation)));
    }

    std::string operator()(const Totals& totals) const
    {
        std::string list;
        for (const Total& total : totals)
            list += fmt::format("- {} {}\n", markdownOf(strong(total.number)), markdownOf(words(total.label)));
        return list + '\n';
    }

    std::string operator()(const Table& table) const
    {
        std::string markdown = markdownLine(strong(table.title));
        std::string rule;
        std::string_view group;
        for (const TableColumn& column : table.columns) {
            const bool opensGroup = std::exchange(group, column.group) != column.group && !column.group.empty();
            markdown +=
                fmt::format("| {} ", markdownOf(words(opensGroup ? column.group + ": " + column.title : column.title)));
            rule += column.numeric ? "| ---: " : "| --- ";
        }
        markdown += "|\n" + rule + "|\n";
        for (const std::vector<Entry>& row : table.rows) {
            for (const Entry& entry : row)
                markdown += fmt::format("| {} ", markdownOf(entry.text));
            markdown += "|\n";
        }
        return markdown + '\n' + markdownLine(words(table.caption));
    }

    std::string operator()(const Listing& listing) const
    {
        return markdownLine(strong(listing.title)) + fenced(listing.language, listing.text);
    }

    std::string operator()(const Picture& picture) const
    {
        return markdownLine(strong(picture.title)) + fenced("text", picture.sketch) +
               markdownLine(words(picture.caption));
    }
};

} // namespace

std::string toMarkdown(const Document& document)
{
    std::string markdown = MarkdownWriter()(Heading{1, document.title}) + markdownLine(words(document.subtitle));
    for (const Block& block : document.blocks)
        markdown += std::visit(MarkdownWriter(), block);
    return fmt::format("{}---\n\n{} {}\n", markdown, legendOf(document, "stands between « and »"), colophon);
}

} // namespace inquest::report
