#pragma once

#include "core/base/column.h"
#include "core/read/lane.h"

namespace inquest::read {

/// Walks JSON text without converting it, so that a number keeps every digit and a string every byte.
class JsonCursor {
public:
    /// Thrown at the first byte that cannot be right. At the end of the text, more of it may be all that is missing.
    struct Error {
        const char* where;
        std::string expected;
    };

    /// `ended` says that no more text follows.
    JsonCursor(std::string_view text, bool ended) : m_next(text.data()), m_end(m_next + text.size()), m_ended(ended) {}

    [[nodiscard]] const char* position() const { return m_next; }
    /// Passes white space, and says whether the input ends there.
    bool atEnd();
    /// The next byte that is not white space.
    char peek() { return (m_next != m_end && *m_next > ' ') || !atEnd() ? *m_next : '\0'; }
    bool accept(char byte)
    {
        const bool found = peek() == byte;
        m_next += found ? 1 : 0;
        return found;
    }
    void expect(char byte)
    {
        if (!accept(byte))
            refuseMissing(byte);
    }

    /// Without its quotes and escapes. Valid until the next string.
    std::string_view string()
    {
        expect('"');
        const char* const start = m_next;
        passPlainText();
        if (m_next == m_end || *m_next != '"') [[unlikely]]
            return escapedString(start);
        return {start, static_cast<std::size_t>(m_next++ - start)};
    }
    /// A string as `string` gives it, NULL for null, and anything else as written.
    Cell value(std::size_t depth = 1) { return peek() == '"' ? string() : valueAsWritten(depth); }

    /// Calls `member(name)` with the cursor at each value of an object, which it has to pass.
    template <typename Member>
    void members(const Member& member)
    {
        sequence('{', '}', [&] {
            const std::string_view name = string();
            expect(':');
            member(name);
        });
    }
    template <typename Element>
    void sequence(char open, char close, const Element& element)
    {
        expect(open);
        if (accept(close))
            return;
        do
            element();
        while (accept(','));
        expect(close);
    }

private:
    [[noreturn]] void refuse(std::string expected) const;
    [[noreturn]] void refuseMissing(char byte) const;
    /// Moves to the next quote, backslash or line feed.
    void passPlainText()
    {
        const char* next = m_next;
        for (; m_end - next >= 16; next += 16) {
            if (const auto stops = Lane(next).find('"') | Lane(next).find('\\') | Lane(next).find('\n')) {
                m_next = next + std::countr_zero(stops);
                return;
            }
        }
        while (next < m_end && *next != '"' && *next != '\\' && *next != '\n')
            ++next;
        m_next = next;
    }
    std::string_view escapedString(const char* run);
    Cell valueAsWritten(std::size_t depth);
    void appendEscape();
    char32_t hexUnit();
    void passWord();

    const char* m_next;
    const char* m_end;
    bool m_ended;
    std::string m_scratch;
};

} // namespace inquest::read
