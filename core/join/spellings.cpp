#include "core/join/spellings.h"

#include "core/base/ascii.h"
#include "core/base/words.h"
#include "core/engines/calendar.h"
#include "core/engines/decimal.h"
#include "core/engines/engine.h"
#include "core/text/utf8.h"

#include <fmt/format.h>

#include <charconv>

namespace inquest {
namespace {

class Cursor {
public:
    explicit Cursor(std::string_view text) : m_rest(text)
    {
        const auto isBlank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
        while (!m_rest.empty() && isBlank(m_rest.front()))
            m_rest.remove_prefix(1);
        while (!m_rest.empty() && isBlank(m_rest.back()))
            m_rest.remove_suffix(1);
    }

    [[nodiscard]] std::string_view rest() const { return m_rest; }
    [[nodiscard]] bool atEnd() const { return m_rest.empty(); }
    /// The next character if it is one of these, or else 0.
    char take(std::string_view choices)
    {
        if (atEnd() || choices.find(m_rest.front()) == std::string_view::npos)
            return 0;
        return std::exchange(m_rest, m_rest.substr(1)).front();
    }
    std::string_view digits(std::size_t most = std::string_view::npos)
    {
        std::size_t size = 0;
        while (size < std::min(most, m_rest.size()) && isAsciiDigit(m_rest[size]))
            ++size;
        return std::exchange(m_rest, m_rest.substr(size)).substr(0, size);
    }
    /// -1 where there are fewer than `least` digits.
    int number(std::size_t least, std::size_t most)
    {
        const std::string_view text = digits(most);
        int value = -1;
        if (text.size() >= least)
            std::from_chars(text.begin(), text.end(), value);
        return value;
    }

private:
    std::string_view m_rest;
};

std::string_view withoutEndZeros(std::string_view digits)
{
    return digits.substr(0, digits.find_last_not_of('0') + 1);
}

std::optional<std::string_view> specialNumber(std::string_view text)
{
    Cursor cursor(text);
    const bool negative = cursor.take("+-") == '-';
    if (equalIgnoringCase(cursor.rest(), "inf") || equalIgnoringCase(cursor.rest(), "infinity"))
        return negative ? "-inf" : "inf";
    return equalIgnoringCase(cursor.rest(), "nan") ? std::optional("nan") : std::nullopt;
}

std::optional<CivilTime> writtenTime(std::string_view text)
{
    Cursor cursor(text);
    if (cursor.rest().size() != 8 || !allBytesWithin(cursor.rest(), '0', '9'))
        return readUsualTime(cursor.rest());
    const CivilTime time{cursor.number(4, 4), cursor.number(2, 2), cursor.number(2, 2)};
    return time.exists() ? std::optional(time) : std::nullopt;
}

} // namespace

std::optional<WrittenNumber> writtenNumber(std::string_view text)
{
    const std::optional<DecimalText> read = readDecimal(Cursor(text).rest());
    if (!read)
        return std::nullopt;
    WrittenNumber number{read->negative, std::string(read->whole).append(read->fraction), read->exponent,
                         read->hasExponent};
    const std::size_t significant = withoutEndZeros(number.digits).size();
    number.exponent += static_cast<long>(number.digits.size() - significant) - static_cast<long>(read->fraction.size());
    number.digits.resize(significant);
    number.digits.erase(0, number.digits.find_first_not_of('0'));
    return number.digits.empty() ? WrittenNumber() : number;
}

void appendShortestSpelling(const Value& value, std::string& text)
{
    if (value.form == Value::Form::Timestamp && Int128{dayOf(value.digits)} * nanosecondsPerDay == value.digits)
        appendValueText(Value::date(dayOf(value.digits)), text);
    else
        appendValueText(value.form == Value::Form::Exact ? withoutTrailingZeros(value) : value, text);
}

std::optional<std::string_view> exactNumber(std::string_view text, std::string& scratch)
{
    const std::optional<WrittenNumber> number = writtenNumber(text);
    if (!number)
        return specialNumber(text);
    scratch.assign(number->negative ? "-" : "").append(number->digits.empty() ? "0" : number->digits);
    if (std::abs(number->exponent) > 40) {
        fmt::format_to(std::back_inserter(scratch), "e{}", number->exponent);
    } else if (number->exponent >= 0) {
        scratch.append(number->exponent, '0');
    } else {
        scratch.insert(number->negative, std::max(1 - number->exponent - std::ssize(number->digits), 0L), '0');
        scratch.insert(scratch.size() + number->exponent, 1, '.');
    }
    return scratch;
}

std::string_view stripSeparators(std::string_view text, std::string& scratch)
{
    Cursor cursor(text);
    scratch.assign(cursor.take("-") ? "-" : "");
    const std::string_view head = cursor.digits();
    scratch += head;
    char separator = 0;
    int groups = 0;
    for (Cursor ahead = cursor; head.size() <= 3 && !head.starts_with('0'); cursor = ahead, ++groups) {
        const char next = ahead.take(",.' ");
        const std::string_view group = ahead.digits();
        if (!next || (separator && next != separator) || group.size() != 3)
            break;
        separator = next;
        scratch += group;
    }
    const char point = cursor.take(separator == ',' ? "." : separator == '.' || !separator ? "," : ",.");
    const std::string_view fraction = cursor.digits();
    const bool isPlainDecimal = separator == '.' && groups == 1 && !point;
    if (head.empty() || !cursor.atEnd() || (point != 0) == fraction.empty() || (!point && !groups) || isPlainDecimal)
        return text;
    return point ? scratch.append(".").append(fraction) : scratch;
}

std::optional<std::string_view> exactMoment(std::string_view text, Resolution resolution, std::string& scratch)
{
    const std::optional<CivilTime> time = writtenTime(text);
    if (!time)
        return std::nullopt;
    scratch.clear();
    appendShortestSpelling(
        resolution == Resolution::Day ? Value::date(time->days()) : Value::timestamp(time->nanoseconds()), scratch);
    return scratch;
}

std::optional<int> dayNumber(std::string_view text)
{
    const std::optional<CivilTime> time = writtenTime(text);
    return time ? std::optional<int>(time->days()) : std::nullopt;
}

bool hasYearLast(std::string_view text)
{
    Cursor cursor(text);
    return cursor.number(1, 2) > 0 && cursor.take("-/.") && cursor.number(1, 2) > 0 && cursor.take("-/.") &&
           cursor.number(2, 4) >= 0;
}

std::string_view breaksAsSpaces(std::string_view text, std::string& scratch)
{
    const auto isBreak = [](char c) { return c == '\t' || c == '\r' || c == '\n'; };
    const auto isVisible = [](char c) { return static_cast<unsigned char>(c) > ' '; };
    const auto* const first = std::find_if(text.begin(), text.end(), isVisible);
    const auto* const end = std::find_if(text.rbegin(), std::make_reverse_iterator(first), isVisible).base();
    if (std::none_of(first, end, isBreak))
        return text;
    scratch.assign(text.begin(), first);
    for (const auto* at = first; at < end; ++at) {
        if (!isBreak(*at) || !isBreak(at[-1]))
            scratch += isBreak(*at) ? ' ' : *at;
    }
    return scratch.append(end, text.end());
}

std::string_view dropTime(std::string_view text, std::string& /*scratch*/)
{
    return text.size() > 10 && readUsualTime(text) ? text.substr(0, text.find_first_of(" T")) : text;
}

} // namespace inquest
