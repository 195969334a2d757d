#include "core/engines/grammar/dates.h"

#include "core/engines/decimal.h"

#include <fmt/format.h>
#include <unicode/ucal.h>

#include <chrono>
#include <memory>

namespace inquest {

std::optional<CivilTime> readPlainTime(std::string_view text)
{
    if ((text.size() != 10 && text.size() != 19) || text[4] != '-' || text[7] != '-')
        return std::nullopt;
    unsigned largest = 0;
    const auto pair = [&](std::size_t offset) {
        const unsigned tens = static_cast<unsigned char>(text[offset] - '0');
        const unsigned ones = static_cast<unsigned char>(text[offset + 1] - '0');
        largest = std::max({largest, tens, ones});
        return static_cast<int>(tens * 10 + ones);
    };
    CivilTime time{pair(0) * 100 + pair(2), pair(5), pair(8)};
    if (text.size() == 19) {
        if (text[10] != ' ' || text[13] != ':' || text[16] != ':')
            return std::nullopt;
        time.hour = pair(11);
        time.minute = pair(14);
        time.second = pair(17);
    }
    return largest <= 9 && time.year > 1582 && time.exists() ? std::optional(time) : std::nullopt;
}

bool takeMonthAndDay(Scanner& scanner, char separator, CivilTime& time)
{
    return scanner.take(separator) && scanner.takeNumber(time.month, 1, 2) && scanner.take(separator) &&
           scanner.takeNumber(time.day, 1, 2);
}

int takeClock(Scanner& scanner, CivilTime& time)
{
    int taken = 0;
    for (int* field : {&time.hour, &time.minute, &time.second}) {
        Scanner ahead = scanner;
        if ((taken > 0 && !ahead.take(':')) || !ahead.takeNumber(*field, 1, 2))
            return taken;
        scanner = ahead;
        ++taken;
    }
    if (Scanner ahead = scanner; ahead.take('.') && isAsciiDigit(ahead.peek())) {
        time.nanosecond = fractionNanoseconds(ahead.takeDigits());
        scanner = ahead;
        ++taken;
    }
    return taken;
}

int fractionNanoseconds(std::string_view digits)
{
    digits = digits.substr(0, 9);
    return smallNumber(digits) * static_cast<int>(powersOfTen[9 - digits.size()]);
}

std::optional<int> readFixedZone(std::string_view text)
{
    if (text == "Z" || text == "UTC" || text == "GMT")
        return 0;
    if (text.starts_with("UTC") || text.starts_with("GMT"))
        text.remove_prefix(3);
    if (!text.starts_with('+') && !text.starts_with('-'))
        return std::nullopt;
    Scanner scanner(text);
    const int sign = scanner.takeSign();
    int hours = 0;
    int minutes = 0;
    int seconds = 0;
    if (!scanner.takeNumber(hours, 1, 2))
        return std::nullopt;
    for (int* field : {&minutes, &seconds}) {
        if (!scanner.atEnd() && (scanner.take(':'), !scanner.takeNumber(*field, 2, 2) || *field > 59))
            return std::nullopt;
    }
    const int offset = (hours * 60 + minutes) * 60 + seconds;
    return scanner.atEnd() && offset <= 18 * 3600 ? std::optional(sign * offset) : std::nullopt;
}

std::optional<int> readZone(std::string_view text, const CivilTime& local)
{
    if (const std::optional<int> fixed = readFixedZone(text))
        return fixed;
    std::array<UChar, 64> canonical{};
    if (text.empty() || text.size() >= canonical.size())
        return std::nullopt;
    const std::u16string id(text.begin(), text.end());
    const auto length = static_cast<int>(id.size());
    UErrorCode status = U_ZERO_ERROR;
    UBool isKnown = 0;
    ucal_getCanonicalTimeZoneID(id.data(), length, canonical.data(), canonical.size(), &isKnown, &status);
    if (U_FAILURE(status) || !isKnown)
        return std::nullopt;
    const std::unique_ptr<UCalendar, decltype(&ucal_close)> calendar(
        ucal_open(id.data(), length, "", UCAL_GREGORIAN, &status), &ucal_close);
    const Int128 milliseconds = local.nanoseconds() / 1'000'000;
    ucal_setMillis(calendar.get(), static_cast<UDate>(milliseconds), &status);
    int standard = 0;
    int summer = 0;
    ucal_getTimeZoneOffsetFromLocal(calendar.get(), UCAL_TZ_LOCAL_FORMER, UCAL_TZ_LOCAL_FORMER, &standard, &summer,
                                    &status);
    return U_SUCCESS(status) ? std::optional((standard + summer) / 1000) : std::nullopt;
}

void appendJavaTime(const Value& value, int fewestDigits, std::string& text)
{
    if (civilTime(value).year > 9999)
        text += '+';
    appendIsoTime(value, fewestDigits, text);
}

void appendTimeWithEra(const Value& value, bool inBrackets, std::string& text)
{
    const int year = civilTime(value).year;
    const std::size_t start = text.size();
    appendIsoTime(value, 0, text);
    if (year > 0)
        return;
    text.replace(start, text.find('-', start + 1) - start, fmt::format("{:04}", 1 - year));
    text.insert(inBrackets ? std::min(text.find(' ', start), text.size()) : text.size(), inBrackets ? " (BC)" : " BC");
}

CivilTime today()
{
    return civilFromDays(
        std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()).time_since_epoch().count());
}

Value dateOf(const CivilTime& time)
{
    return Value::date(time.days());
}

Value roundedTimestamp(const CivilTime& time, int unit)
{
    const int rest = time.nanosecond % unit;
    return Value::timestamp(time.nanoseconds() - rest + (rest * 2 >= unit ? unit : 0));
}

Value microsecondTimestamp(CivilTime time)
{
    time.nanosecond -= time.nanosecond % 1000;
    return Value::timestamp(time.nanoseconds());
}

} // namespace inquest
