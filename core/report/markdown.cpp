#include "core/report/markdown.h"

#include "core/text/reveal.h"

#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <vector>

// Its own header includes a config.h that some packages of the library leave out.
extern "C" void cmark_gfm_core_extensions_ensure_registered(); // NOLINT(readability-identifier-naming)

namespace inquest {
namespace {

using Rewrite = std::function<std::string(std::string_view)>;

/// The parser takes quadratic time on some input, so a longer note is shown as plain text.
constexpr std::size_t maxParsedNoteBytes = 32 << 10;
/// Its writers indent every line by the depth.
constexpr int maxNoteDepth = 24;

bool isWebOrMail(std::string_view address)
{
    return address.starts_with("https://") || address.starts_with("http://") || address.starts_with("mailto:");
}

cmark_node* newLeaf(cmark_node_type type, const std::string& literal)
{
    cmark_node* node = cmark_node_new(type);
    cmark_node_set_literal(node, literal.c_str());
    if (type == CMARK_NODE_CODE_BLOCK)
        cmark_node_set_fence_info(node, "text");
    return node;
}

void replaceNode(cmark_node* node, cmark_node* replacement)
{
    cmark_node_replace(node, replacement);
    cmark_node_free(node);
}

void replaceByChildren(cmark_node* node)
{
    while (cmark_node* child = cmark_node_first_child(node))
        cmark_node_insert_before(node, child);
    cmark_node_free(node);
}

class ParsedNote {
public:
    ParsedNote(std::string_view markdown, int topLevel, const Rewrite& rewrite)
    {
        static std::once_flag registered;
        std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
        cmark_parser_attach_syntax_extension(m_parser.get(), cmark_find_syntax_extension("table"));
        if (markdown.size() <= maxParsedNoteBytes)
            cmark_parser_feed(m_parser.get(), markdown.data(), markdown.size());
        m_root.reset(cmark_parser_finish(m_parser.get()));
        if (markdown.size() > maxParsedNoteBytes || depth() > maxNoteDepth) {
            m_root.reset(cmark_node_new(CMARK_NODE_DOCUMENT));
            cmark_node_append_child(m_root.get(), newLeaf(CMARK_NODE_CODE_BLOCK, std::string(markdown)));
        }
        for (cmark_node* node : nodes())
            disarm(node, topLevel, rewrite);
        cmark_consolidate_text_nodes(m_root.get());
        for (cmark_node* node : nodes()) {
            if (const char* literal = cmark_node_get_literal(node))
                cmark_node_set_literal(node, printableLines(rewrite(literal)).c_str());
        }
    }

    [[nodiscard]] std::string html() const
    {
        return owned(
            cmark_render_html(m_root.get(), CMARK_OPT_DEFAULT, cmark_parser_get_syntax_extensions(m_parser.get())));
    }
    [[nodiscard]] std::string markdown() const
    {
        return owned(cmark_render_commonmark(m_root.get(), CMARK_OPT_DEFAULT, 0));
    }

private:
    static std::string owned(char* text) { return std::unique_ptr<char, decltype(&std::free)>(text, std::free).get(); }

    static void disarm(cmark_node* node, int topLevel, const Rewrite& rewrite)
    {
        switch (cmark_node_get_type(node)) {
        case CMARK_NODE_HTML_INLINE: return replaceNode(node, newLeaf(CMARK_NODE_TEXT, cmark_node_get_literal(node)));
        case CMARK_NODE_HTML_BLOCK:
            return replaceNode(node, newLeaf(CMARK_NODE_CODE_BLOCK, cmark_node_get_literal(node)));
        case CMARK_NODE_IMAGE: return replaceByChildren(node);
        case CMARK_NODE_LINK:
            if (const std::string_view url = cmark_node_get_url(node);
                !isWebOrMail(url) || hasInvisibles(url) || rewrite(url) != url)
                return replaceByChildren(node);
            cmark_node_set_title(node, "");
            return;
        case CMARK_NODE_HEADING:
            cmark_node_set_heading_level(node, std::min(cmark_node_get_heading_level(node) + topLevel - 1, 6));
            return;
        case CMARK_NODE_CODE_BLOCK:
            // Wikis run some languages, such as diagrams.
            cmark_node_set_fence_info(node,
                                      std::string_view(cmark_node_get_fence_info(node)) == "sql" ? "sql" : "text");
            return;
        default: return;
        }
    }

    [[nodiscard]] std::vector<cmark_node*> nodes() const
    {
        std::vector<cmark_node*> all;
        const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(m_root.get()),
                                                                           cmark_iter_free);
        for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
            if (event == CMARK_EVENT_ENTER)
                all.push_back(cmark_iter_get_node(walk.get()));
        }
        return all;
    }

    /// Counts no further than one past the limit.
    [[nodiscard]] int depth() const
    {
        int deepest = 0;
        for (cmark_node* node : nodes()) {
            for (int level = 0; node && level <= maxNoteDepth + 1; node = cmark_node_parent(node))
                deepest = std::max(deepest, level++);
        }
        return deepest;
    }

    std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> m_parser{cmark_parser_new(CMARK_OPT_VALIDATE_UTF8),
                                                                         cmark_parser_free};
    std::unique_ptr<cmark_node, decltype(&cmark_node_free)> m_root{nullptr, cmark_node_free};
};

} // namespace

std::string markdownToHtml(std::string_view markdown)
{
    return ParsedNote(markdown, 1, [](std::string_view text) { return std::string(text); }).html();
}

std::string embeddedMarkdown(std::string_view markdown, int topLevel, const Rewrite& rewrite)
{
    return ParsedNote(markdown, topLevel, rewrite).markdown();
}

std::string printableLines(std::string_view text)
{
    std::string lines;
    for (std::size_t end = 0; (end = text.find_first_of("\n\t")) != std::string_view::npos; text.remove_prefix(end + 1))
        lines.append(printable(text.substr(0, end))).push_back(text[end]);
    return lines + printable(text);
}

} // namespace inquest
