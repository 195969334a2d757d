#include "core/read/sql_tokens.h"

#include "core/base/ascii.h"
#include "core/base/problem.h"
#include "core/base/words.h"

#include <algorithm>

namespace inquest::read {
namespace {

constexpr std::string_view noBreakSpace = "\xC2\xA0";

bool isWordByte(unsigned char c)
{
    return isAsciiLetterOrDigit(static_cast<char>(c)) || c == '_' || c == '$' || c >= 0x80;
}

std::size_t sizeThrough(std::string_view text, std::string_view end, std::size_t from)
{
    const std::size_t at = text.find(end, from);
    return at == std::string_view::npos ? text.size() : at + end.size();
}

/// The size of the white space or comment at the start.
std::size_t gapSize(std::string_view text)
{
    if (text.starts_with("--") || text.starts_with('#'))
        return sizeThrough(text, "\n", 1);
    if (text.starts_with("/*"))
        return sizeThrough(text, "*/", 2);
    // SQL that is copied from a web page or a chat often has these.
    if (text.starts_with("```"))
        return text.starts_with("```sql") ? 6 : 3;
    if (text.starts_with(noBreakSpace))
        return noBreakSpace.size();
    return static_cast<unsigned char>(text.front()) <= ' ' ? 1 : 0;
}

std::size_t quotedSize(std::string_view text)
{
    for (std::size_t i = 1; i < text.size(); ++i) {
        if (text[i] == text.front() && (i + 1 == text.size() || text[i + 1] != text.front()))
            return i + 1;
        if (text[i] == text.front() || (text[i] == '\\' && text.front() == '\''))
            ++i;
    }
    return text.size();
}

SqlToken firstToken(std::string_view text)
{
    using Kind = SqlToken::Kind;
    const char first = text.front();
    if (first == '\'' || first == '"' || first == '`')
        return {first == '\'' ? Kind::String : Kind::QuotedName, text.substr(0, quotedSize(text))};
    if (first == '[' && !text.starts_with("[]"))
        return {Kind::QuotedName, text.substr(0, sizeThrough(text, "]", 1))};
    std::size_t size = 0;
    while (size < text.size() && isWordByte(text[size]) && !text.substr(size).starts_with(noBreakSpace))
        ++size;
    if (size > 0)
        return {Kind::Word, text.substr(0, size)};
    return {Kind::Symbol, text.substr(0, text.starts_with("==") ? 2 : 1)};
}

} // namespace

bool SqlToken::is(std::string_view word) const
{
    return equalIgnoringCase(text, word);
}

bool SqlToken::isAnyOf(std::initializer_list<std::string_view> words) const
{
    return std::ranges::any_of(words, [&](std::string_view word) { return is(word); });
}

bool SqlToken::isName() const
{
    return kind == Kind::QuotedName || (kind == Kind::Word && text.find_first_not_of("0123456789") != text.npos);
}

std::string SqlToken::name() const
{
    if (kind != Kind::QuotedName && kind != Kind::String)
        return std::string(text);
    std::string plain;
    for (std::size_t i = 1; i + 1 < text.size(); i += text[i] == text.front() ? 2 : 1)
        plain += text[i];
    return plain;
}

SqlTokens::SqlTokens(std::string_view text)
{
    if (text.size() > std::size_t{1} << 20)
        fail("The pasted SQL is longer than the limit of 1 MiB.");
    while (!text.empty()) {
        const std::size_t gap = gapSize(text);
        text.remove_prefix(gap > 0 ? gap : m_tokens.emplace_back(firstToken(text)).text.size());
    }
    m_tokens.push_back({SqlToken::Kind::End, text});
}

const SqlToken& SqlTokens::peek(std::size_t ahead) const
{
    return m_tokens[std::min(m_next + ahead, m_tokens.size() - 1)];
}

const SqlToken& SqlTokens::take()
{
    return m_tokens[atEnd() ? m_next : m_next++];
}

bool SqlTokens::accept(std::initializer_list<std::string_view> words)
{
    std::size_t ahead = 0;
    for (const std::string_view word : words) {
        if (!peek(ahead++).is(word))
            return false;
    }
    m_next += ahead;
    return true;
}

void SqlTokens::skip()
{
    int depth = 0;
    do {
        const SqlToken& token = take();
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    } while (depth > 0 && !atEnd());
}

std::vector<std::string> SqlTokens::takeDottedName()
{
    std::vector<std::string> names;
    while (peek().isName()) {
        names.push_back(take().name());
        if (!peek(1).isName() || !accept({"."}))
            break;
    }
    return names;
}

std::string_view SqlTokens::textSince(std::size_t position) const
{
    if (position >= m_next)
        return {};
    return {m_tokens[position].text.begin(), m_tokens[m_next - 1].text.end()};
}

} // namespace inquest::read
