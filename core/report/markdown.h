#pragma once

// Notes are CommonMark with tables, and may come from a stranger's case. Whatever is made of one here runs nothing and
// fetches nothing: raw HTML becomes text, an image its description, and only web and mail addresses stay links.
// Invisible characters are marked.

#include <functional>
#include <string>
#include <string_view>

namespace inquest {

/// A fragment, with no <html> around it.
std::string markdownToHtml(std::string_view markdown);

/// Markdown again, to stand inside a larger document: no heading is above `topLevel`, and nothing is left open.
/// Each run of text, piece of code and address goes through `rewrite`; a link whose address it changes becomes text.
std::string embeddedMarkdown(std::string_view markdown, int topLevel,
                             const std::function<std::string(std::string_view)>& rewrite);

/// As `printable`, but line feeds and tabs stay: for code.
std::string printableLines(std::string_view text);

} // namespace inquest
