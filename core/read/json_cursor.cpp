#include "core/read/json_cursor.h"

#include "core/base/ascii.h"
#include "core/read/limits.h"
#include "core/text/hex.h"
#include "core/text/utf8.h"

#include <fmt/format.h>

namespace inquest::read {

void JsonCursor::refuse(std::string expected) const
{
    throw Error{m_next, std::move(expected)};
}

bool JsonCursor::atEnd()
{
    while (m_next < m_end && (*m_next == ' ' || *m_next == '\n' || *m_next == '\r' || *m_next == '\t'))
        ++m_next;
    if (m_next == m_end && !m_ended)
        refuse("more");
    return m_next == m_end;
}

void JsonCursor::refuseMissing(char byte) const
{
    refuse(fmt::format("'{}'", byte));
}

std::string_view JsonCursor::escapedString(const char* run)
{
    m_scratch.clear();
    for (;; run = m_next, passPlainText()) {
        if (m_next == m_end || *m_next == '\n')
            refuse("a closing quote");
        m_scratch.append(run, m_next);
        if (*m_next++ == '"')
            return m_scratch;
        appendEscape();
    }
}

char32_t JsonCursor::hexUnit()
{
    char32_t unit = 0;
    for (int i = 0; i < 4; ++i, ++m_next) {
        if (m_next == m_end || hexDigit(*m_next) < 0)
            refuse("four hex digits");
        unit = unit * 16 + hexDigit(*m_next);
    }
    return unit;
}

void JsonCursor::appendEscape()
{
    const std::size_t index = m_next == m_end ? std::string_view::npos : std::string_view("\"\\/bfnrtu").find(*m_next);
    if (index == std::string_view::npos)
        refuse("an escape such as \\n or \\\\");
    if (*m_next++ != 'u') {
        m_scratch += "\"\\/\b\f\n\r\t"[index];
        return;
    }
    char32_t code = hexUnit();
    if (code >> 10 == 0xD800 >> 10 && std::string_view(m_next, m_end - m_next).starts_with("\\u")) {
        const char* const second = m_next;
        m_next += 2;
        if (const char32_t low = hexUnit(); low >> 10 == 0xDC00 >> 10)
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        else
            m_next = second;
    }
    // This is how exports, and Python, spell a byte that is not UTF-8.
    appendUtf8(m_scratch, code >= 0xDC80 && code <= 0xDCFF ? invalidByteBase + (code - 0xDC00) : code);
}

void JsonCursor::passWord()
{
    const char* const start = m_next;
    const auto inNumber = [](char c) { return isAsciiDigit(c) || c == '.' || c == '-' || c == '+'; };
    bool onlyNumber = true;
    while (m_next < m_end && isAsciiDigit(*m_next))
        ++m_next;
    for (; m_next < m_end && (inNumber(*m_next) || isAsciiLetter(*m_next)); ++m_next)
        onlyNumber = onlyNumber && (inNumber(*m_next) || (*m_next | 0x20) == 'e');
    const std::string_view word(start, m_next - start);
    if (m_next == m_end && !m_ended)
        refuse("more");
    const auto isDigitAt = [&](std::size_t at) { return at < word.size() && isAsciiDigit(word[at]); };
    // Python writes the last three.
    const bool known = onlyNumber ? isDigitAt(word.starts_with('-') ? 1 : 0)
                                  : word == "null" || word == "true" || word == "false" || word == "NaN" ||
                                        word == "Infinity" || word == "-Infinity";
    if (!known) {
        m_next = start;
        refuse("a value");
    }
}

Cell JsonCursor::valueAsWritten(std::size_t depth)
{
    const char first = peek();
    const char* const start = m_next;
    if (depth >= maxNesting)
        refuse(fmt::format("nesting within the limit of {} levels", maxNesting));
    if (first == '{')
        members([&](std::string_view) { value(depth + 1); });
    else if (first == '[')
        sequence('[', ']', [&] { value(depth + 1); });
    else
        passWord();
    return first == 'n' ? Cell() : Cell(std::in_place, start, m_next - start);
}

} // namespace inquest::read
