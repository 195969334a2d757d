#pragma once

// Unlike <cctype>, these take any char and do not depend on the locale, which Qt sets to the user's.

#include <algorithm>
#include <string_view>

namespace inquest {

constexpr bool isAsciiDigit(char c)
{
    return c >= '0' && c <= '9';
}

/// One or more.
constexpr bool isAsciiDigits(std::string_view text)
{
    return !text.empty() && std::ranges::all_of(text, isAsciiDigit);
}

constexpr bool isAsciiLetter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

constexpr bool isAsciiLetterOrDigit(char c)
{
    return isAsciiLetter(c) || isAsciiDigit(c);
}

constexpr bool isAsciiPunctuation(char c)
{
    return c > ' ' && c < 0x7F && !isAsciiLetterOrDigit(c);
}

/// What C calls white space: the space, tab, LF, VT, FF and CR.
constexpr bool isAsciiSpace(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

} // namespace inquest
