#include "core/engines/grammar/dates.h"

namespace inquest {
namespace {

int fullMysqlYear(int twoDigits)
{
    return twoDigits + (twoDigits < 70 ? 2000 : 1900);
}

bool isMysqlSeparator(char c)
{
    return isAsciiPunctuation(c) || isAsciiSpace(c);
}

bool startsOffset(const Scanner& scanner)
{
    return scanner.peek() == '+' || scanner.peek() == '-';
}

/// Only +hh:mm, with nothing but white space after it.
std::optional<int> readMysqlOffset(std::string_view text)
{
    text = trimEnd(text, isAsciiSpace);
    const std::optional<int> offset = text.size() == 6 && text[3] == ':' ? readFixedZone(text) : std::nullopt;
    return offset && std::abs(*offset) <= 14 * 3600 && text != "-00:00" ? offset : std::nullopt;
}

/// Year to second, with any punctuation between them or with none. Says whether at least the date is there.
bool takeMysqlFields(Scanner& scanner, CivilTime& time, bool& hasSeconds)
{
    Scanner ahead = scanner;
    const std::size_t run = ahead.takeWhile([](char c) { return isAsciiDigit(c) || c == 'T'; }).size();
    const bool packed = ahead.atEnd() || ahead.peek() == '.';
    const std::size_t packedYear = run == 4 || run == 8 || run >= 14 ? 4 : 2;

    const std::array fields{&time.year, &time.month, &time.day, &time.hour, &time.minute, &time.second};
    std::size_t count = 0;
    while (count < fields.size() && isAsciiDigit(scanner.peek())) {
        const std::string_view digits = scanner.takeDigits(!packed ? std::string_view::npos : count ? 2 : packedYear);
        const bool shortYear = count == 0 && (packed ? packedYear : digits.size()) == 2;
        *fields[count++] = shortYear ? fullMysqlYear(smallNumber(digits)) : smallNumber(digits);
        if (count == fields.size() || (count == 3 && scanner.take('T')))
            continue;
        const std::string_view gap = scanner.takeWhile(isMysqlSeparator);
        if (count != 3 && std::ranges::any_of(gap, isAsciiSpace))
            return false;
    }
    hasSeconds = count == fields.size();
    return count >= 3;
}

} // namespace

std::optional<CivilTime> readMysqlTime(std::string_view text)
{
    Scanner scanner(trimStart(text, isAsciiSpace));
    CivilTime time;
    bool hasSeconds = false;
    if (!takeMysqlFields(scanner, time, hasSeconds) || time.year > 9999 || !time.exists())
        return std::nullopt;
    if (hasSeconds && scanner.take('.')) {
        const std::string_view digits = scanner.takeDigits();
        time.nanosecond = fractionNanoseconds(digits);
        // The digit that rounds the sixth can stand behind a separator.
        if (digits.size() == 6 && !startsOffset(scanner) && !scanner.takeWhile(isMysqlSeparator).empty())
            time.nanosecond += 100 * smallNumber(scanner.takeDigits(1));
    }
    if (hasSeconds && startsOffset(scanner)) {
        const std::optional<int> offset = readMysqlOffset(scanner.rest());
        if (!offset)
            return std::nullopt;
        // MySQL forgets the offset when the fraction rounds up to the next second.
        time.offset = time.nanosecond < 999'999'500 ? *offset : 0;
    }
    time = civilTime(roundedTimestamp(time, 1000));
    return time.year <= 9999 ? std::optional(time) : std::nullopt;
}

std::optional<CivilTime> mysqlTimeFromNumber(Int128 number)
{
    if (number < 101 || number > 9999'12'31'23'59'59)
        return std::nullopt;
    const auto given = static_cast<std::int64_t>(number);
    const std::int64_t digits = given <= 9999'12'31 ? given * 1'00'00'00 : given;
    const auto pair = [&](std::int64_t place) { return static_cast<int>(digits / place % 100); };
    const auto year = static_cast<int>(digits / 1'00'00'00'00'00);
    const CivilTime time{year < 100 ? fullMysqlYear(year) : year,
                         pair(1'00'00'00'00),
                         pair(1'00'00'00),
                         pair(1'00'00),
                         pair(1'00),
                         pair(1)};
    return time.exists() ? std::optional(time) : std::nullopt;
}

} // namespace inquest
