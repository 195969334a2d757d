#pragma once

#include "core/base/ascii.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

namespace inquest {

constexpr bool isBlank(char c)
{
    return c == ' ';
}

/// What Java's `trim` removes.
constexpr bool isSpaceOrControl(char c)
{
    return static_cast<unsigned char>(c) <= ' ';
}

using CharacterClass = bool (*)(char);

constexpr std::string_view trimStart(std::string_view text, CharacterClass trimmed)
{
    while (!text.empty() && trimmed(text.front()))
        text.remove_prefix(1);
    return text;
}

constexpr std::string_view trimEnd(std::string_view text, CharacterClass trimmed)
{
    while (!text.empty() && trimmed(text.back()))
        text.remove_suffix(1);
    return text;
}

constexpr std::string_view trimEnds(std::string_view text, CharacterClass trimmed)
{
    return trimEnd(trimStart(text, trimmed), trimmed);
}

/// The number that ASCII digits spell, or a billion where it is more.
constexpr int smallNumber(std::string_view digits)
{
    std::int64_t number = 0;
    for (const char digit : digits)
        number = std::min<std::int64_t>(number * 10 + (digit - '0'), 1'000'000'000);
    return static_cast<int>(number);
}

/// Reads text from left to right. Each `take` moves on only past what it finds.
class Scanner {
public:
    explicit Scanner(std::string_view text) : m_rest(text) {}

    [[nodiscard]] std::string_view rest() const { return m_rest; }
    [[nodiscard]] bool atEnd() const { return m_rest.empty(); }
    /// Zero at the end.
    [[nodiscard]] char peek() const { return m_rest.empty() ? '\0' : m_rest.front(); }

    bool take(char c) { return takeAny({&c, 1}); }
    bool takeAny(std::string_view choices)
    {
        const bool found = !atEnd() && std::find(choices.begin(), choices.end(), peek()) != choices.end();
        m_rest.remove_prefix(found);
        return found;
    }
    /// 1 where there is none.
    int takeSign()
    {
        if (take('-'))
            return -1;
        take('+');
        return 1;
    }
    template <typename Test>
    std::string_view takeWhile(Test test, std::size_t most = std::string_view::npos)
    {
        std::size_t count = 0;
        while (count < m_rest.size() && count < most && test(m_rest[count]))
            ++count;
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(count);
        return taken;
    }
    std::string_view takeDigits(std::size_t most = std::string_view::npos) { return takeWhile(isAsciiDigit, most); }
    /// Reads up to `most` digits into `number`, and says whether there were at least `fewest`.
    bool takeNumber(int& number, std::size_t fewest, std::size_t most)
    {
        const std::string_view digits = takeDigits(most);
        number = smallNumber(digits);
        return digits.size() >= fewest;
    }

private:
    std::string_view m_rest;
};

} // namespace inquest
