#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inquest::read {

struct SqlToken {
    enum class Kind { Word, QuotedName, String, Symbol, End };

    Kind kind = Kind::End;
    std::string_view text; ///< As written.

    /// A keyword in any case, or a symbol.
    [[nodiscard]] bool is(std::string_view word) const;
    [[nodiscard]] bool isAnyOf(std::initializer_list<std::string_view> words) const;
    [[nodiscard]] bool isName() const;
    /// Without its quotes.
    [[nodiscard]] std::string name() const;
};

/// Walks pasted SQL of any dialect, without its comments.
class SqlTokens {
public:
    /// Fails past 1 MiB.
    explicit SqlTokens(std::string_view text);

    [[nodiscard]] const SqlToken& peek(std::size_t ahead = 0) const;
    [[nodiscard]] bool atEnd() const { return peek().kind == SqlToken::Kind::End; }
    const SqlToken& take();
    /// Takes the words only if all of them are next.
    bool accept(std::initializer_list<std::string_view> words);
    /// Takes one token, or a whole group in parentheses.
    void skip();
    /// Takes a.b.c. Empty if no name is next.
    std::vector<std::string> takeDottedName();

    [[nodiscard]] std::size_t position() const { return m_next; }
    void rewind(std::size_t position) { m_next = position; }
    /// The text from a position up to the current one.
    [[nodiscard]] std::string_view textSince(std::size_t position) const;

private:
    std::vector<SqlToken> m_tokens;
    std::size_t m_next = 0;
};

} // namespace inquest::read
