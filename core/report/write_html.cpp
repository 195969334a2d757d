#include "core/report/markdown.h"
#include "core/report/writers.h"
#include "core/text/utf8.h"

#include <fmt/format.h>

#include <algorithm>

namespace inquest::report {
namespace {

constexpr std::string_view layoutStyles = R"(
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { max-width: 62rem; margin: 0 auto; padding: 3rem 1.5rem; background: #fff; overflow-wrap: break-word;
  font: 16px/1.55 Inter, system-ui, sans-serif; }
h1 { font-size: 2rem; line-height: 1.2; margin: 0 0 .4rem; }
h2 { font-size: 1.4rem; margin: 2.8rem 0 1rem; padding-bottom: .35rem; border-bottom: 1px solid #d9dde5; }
h3 { font-size: 1.15rem; margin: 2.2rem 0 .6rem; }
h2 + h3 { margin-top: 1rem; }
h1, h2, h3, .title { break-after: avoid; }
p { margin: .7rem 0; }
p.title { font-size: .95rem; font-weight: 600; margin: 1.6rem 0 .4rem; }
p.caption { font-size: .875rem; margin: .5rem 0 1.2rem; }
nav a { margin-right: 1.2rem; text-decoration: none; }
code, pre { font: .85em/1.5 'JetBrains Mono', ui-monospace, monospace; font-variant-ligatures: none; }
code, td, th { unicode-bidi: isolate; }
code.value, .short { white-space: nowrap; }
code.long { display: inline-block; vertical-align: top; min-width: 12em; white-space: normal; overflow-wrap: anywhere; }
code.hash { display: block; width: 32.5ch; font-size: .72rem; word-break: break-all; }
pre { margin: .4rem 0 1rem; padding: .8rem 1rem; border-radius: 6px; white-space: pre-wrap; }
pre code { font: inherit; }
blockquote { margin: 1rem 0; padding: .1rem 1rem; border-left: 3px solid #2456c9; background: #f3f6fd; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .38rem .6rem; text-align: left; vertical-align: baseline; border-bottom: 1px solid #e6e9ef; font-size: .9rem; }
th { font-size: .8rem; font-weight: 600; }
th.long { overflow-wrap: anywhere; }
th.group { overflow-wrap: anywhere; border-bottom: 2px solid #b9c0cf; border-left: 8px solid #fff; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.number + .text { padding-left: 1.2rem; }
tr, svg, pre, table.card { break-inside: avoid; }
table.card { margin: 1rem 0; }
table.card td { padding: .85rem 1.1rem; border: 0; font-size: .95rem; }
table.card td.edge { width: 5px; padding: 0; }
.headline { font-size: 1.15rem; font-weight: 700; }
table.totals { table-layout: fixed; margin: 1rem 0; }
table.totals td { padding: .8rem 1rem; border: 0; border-right: 8px solid #fff; }
table.totals td:last-child { border: 0; }
.total { font-size: 1.7rem; font-weight: 700; line-height: 1.2; }
.mark { border-radius: 3px; }
.box { margin: 0 1px; padding: 0 3px; border-radius: 3px; font: 700 .7rem Inter, system-ui, sans-serif; }
svg { display: block; width: 100%; height: auto; }
@media (max-width: 40rem) { table.totals td { display: block; border: 0; } table.rows { display: block; overflow-x: auto; } }
@media print { body { padding: 0; font-size: 13px; } html { font-size: 13px; } nav { display: none; } }
)";

/// Only a value or an entry with more characters than this may break across lines.
constexpr std::size_t unbrokenCharacters = 26;

std::string_view toneClass(Tone tone)
{
    return tone == Tone::Bad ? "bad" : tone == Tone::Good ? "good" : tone == Tone::Unsure ? "unsure" : "neutral";
}

std::string htmlOf(const Span& span)
{
    std::string html;
    for (const Piece& piece : piecesOf(span)) {
        const std::string text = escapedHtml(piece.text);
        if (piece.boxed)
            html +=
                fmt::format(R"(<span class="box" title="{}">&#8239;{}&#8239;</span>)", escapedHtml(piece.name), text);
        else
            html += piece.marked ? fmt::format(R"(<span class="mark">{}</span>)", text) : text;
    }
    switch (span.kind) {
    case Span::Kind::Strong: return fmt::format("<b>{}</b>", html);
    case Span::Kind::Remark: return fmt::format(R"(<i class="muted">{}</i>)", html);
    case Span::Kind::Code: return fmt::format("<code>{}</code>", html);
    case Span::Kind::Hash: return fmt::format(R"(<code class="hash">{}</code>)", html);
    case Span::Kind::Value:
        return fmt::format(R"(<code class="value{}">{}</code>)",
                           characterCount(span.bytes) > unbrokenCharacters ? " long" : "", html);
    case Span::Kind::Words: break;
    }
    return html;
}

std::string htmlOf(const Text& text)
{
    std::string html;
    for (const Span& span : text)
        html += htmlOf(span);
    return html;
}

std::string htmlLine(std::string_view style, std::string_view text)
{
    return text.empty() ? "" : fmt::format("<p class=\"{}\">{}</p>\n", style, htmlOf(words(text)));
}

std::string htmlHead(const std::vector<TableColumn>& columns)
{
    std::string groups;
    for (auto first = columns.begin(); first != columns.end();) {
        const auto end =
            std::find_if(first, columns.end(), [&](const TableColumn& next) { return next.group != first->group; });
        groups += fmt::format(R"(<th class="{}" colspan="{}">{}</th>)", first->group.empty() ? "blank" : "group",
                              end - first, htmlOf(words(first->group)));
        first = end;
    }
    std::string titles;
    for (const TableColumn& column : columns)
        titles += fmt::format(R"(<th class="{}"{}>{}</th>)",
                              column.numeric                                      ? "number"
                              : characterCount(column.title) > unbrokenCharacters ? "long"
                                                                                  : "text",
                              column.title == rowNumbers ? R"( width="6%")" : "", htmlOf(words(column.title)));
    const bool isGrouped =
        std::ranges::any_of(columns, [](const TableColumn& column) { return !column.group.empty(); });
    return fmt::format("<thead>{}<tr>{}</tr></thead>\n", isGrouped ? "<tr>" + groups + "</tr>" : "", titles);
}

struct HtmlWriter {
    const std::function<std::string(const Picture&)>& draw;
    int sections = 0;

    std::string operator()(const Heading& heading)
    {
        const std::string id = heading.level == 2 ? fmt::format(R"( id="section-{}")", ++sections) : "";
        return fmt::format("<h{0}{1}>{2}</h{0}>\n", heading.level, id, htmlOf(words(heading.text)));
    }

    std::string operator()(const Paragraph& paragraph) const
    {
        return fmt::format("<p>{}</p>\n", htmlOf(paragraph.text));
    }

    std::string operator()(const Note& note) const { return markdownToHtml(note.markdown); }

    std::string operator()(const Card& card) const
    {
        return fmt::format(
            R"(<table class="card" role="presentation" width="100%" cellspacing="0"><tr><td class="edge {0}-solid" width="5"></td>)"
            R"(<td class="inside {0}-fill"><span class="headline">{1}{2}</span>{3}</td></tr></table>)"
            "\n",
            toneClass(card.tone), signOf(card.tone), htmlOf(words(card.headline)),
            card.explanation.empty() ? "" : "<br>" + htmlOf(words(card.explanation)));
    }

    std::string operator()(const Totals& totals) const
    {
        std::string html = R"(<table class="totals" role="presentation" width="100%" cellspacing="0"><tr>)";
        for (const Total& total : totals) {
            html += fmt::format(
                R"(<td class="inside neutral-fill" width="{}%"><span class="total {}">{}</span><br>{}</td>)",
                100 / totals.size(), toneClass(total.tone), escapedHtml(total.number), htmlOf(words(total.label)));
        }
        return html + "</tr></table>\n";
    }

    std::string operator()(const Table& table) const
    {
        std::string html = htmlLine("title", table.title) + R"(<table class="rows" width="100%" cellspacing="0">)" +
                           htmlHead(table.columns);
        for (const std::vector<Entry>& row : table.rows) {
            html += "<tr>";
            for (std::size_t column = 0; column < row.size(); ++column) {
                const Tone tone = row[column].tone;
                const Text& text = row[column].text;
                const bool isShort = text.size() == 1 && characterCount(text.front().bytes) <= unbrokenCharacters;
                html +=
                    fmt::format(R"(<td class="{}{}">{}</td>)",
                                table.columns.at(column).numeric ? "number"
                                : isShort                        ? "text short"
                                                                 : "text",
                                tone == Tone::Neutral ? "" : fmt::format(" {}-fill", toneClass(tone)), htmlOf(text));
            }
            html += "</tr>\n";
        }
        return html + "</table>\n" + htmlLine("caption", table.caption);
    }

    std::string operator()(const Listing& listing) const
    {
        return fmt::format("{}<pre>{}</pre>\n", htmlLine("title", listing.title), escapedHtml(listing.text));
    }

    std::string operator()(const Picture& picture) const
    {
        return htmlLine("title", picture.title) + draw(picture) + '\n' + htmlLine("caption", picture.caption);
    }
};

std::string contentsOf(const Document& document)
{
    std::string links;
    int section = 0;
    for (const Block& block : document.blocks) {
        if (const auto* heading = std::get_if<Heading>(&block); heading && heading->level == 2)
            links += fmt::format(R"(<a href="#section-{}">{}</a> )", ++section, escapedHtml(heading->text));
    }
    return links;
}

std::string htmlAround(const Document& document, std::string_view contents,
                       const std::function<std::string(const Picture&)>& draw)
{
    std::string html =
        fmt::format("<h1>{}</h1>\n{}{}", htmlOf(words(document.title)), htmlLine("muted", document.subtitle), contents);
    HtmlWriter writer{draw};
    for (const Block& block : document.blocks)
        html += std::visit(writer, block);
    return html + htmlLine("caption", fmt::format("{} {}", legendOf(document, "is highlighted"), colophon));
}

} // namespace

std::string escapedHtml(std::string_view text)
{
    std::string html;
    for (const char byte : printableLines(text)) {
        switch (byte) {
        case '<': html += "&lt;"; break;
        case '>': html += "&gt;"; break;
        case '&': html += "&amp;"; break;
        case '"': html += "&quot;"; break;
        default: html += byte;
        }
    }
    return html;
}

std::string_view colourStyles()
{
    return R"(
body { color: #1b2130; }
a { color: #2456c9; }
th, .muted, .caption { color: #5a637a; }
pre, .neutral-fill { background-color: #f3f4f7; }
.mark { background-color: #ffd982; }
.box { background-color: #7a3ec8; color: #ffffff; }
.bad { color: #b92a20; }
.good { color: #19713f; }
.unsure { color: #8a5a00; }
.bad-fill { background-color: #fdeeec; }
.good-fill { background-color: #eaf6ee; }
.unsure-fill { background-color: #fff6df; }
.bad-solid { background-color: #c73227; }
.good-solid { background-color: #1e8a4c; }
.unsure-solid { background-color: #d99a00; }
.neutral-solid { background-color: #8b93a7; }
)";
}

std::string toHtmlBody(const Document& document, const std::function<std::string(const Picture&)>& draw)
{
    return htmlAround(document, {}, draw);
}

std::string toHtml(const Document& document)
{
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>{}{}</style>
</head>
<body>
{}</body>
</html>
)",
                       escapedHtml(document.title), layoutStyles, colourStyles(),
                       htmlAround(document, fmt::format("<nav>{}</nav>\n", contentsOf(document)),
                                  [](const Picture& picture) { return picture.svg; }));
}

} // namespace inquest::report
