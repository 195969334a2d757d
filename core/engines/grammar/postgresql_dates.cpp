#include "core/base/words.h"
#include "core/engines/grammar/dates.h"
#include "core/engines/grammar/numbers.h"

#include <cmath>
#include <utility>

namespace inquest {
namespace {

bool isLetterOrDigit(char c)
{
    return isAsciiLetter(c) || isAsciiDigit(c);
}

/// From 1, or 0 for any other word.
int monthNamed(std::string_view word)
{
    constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
    for (std::size_t i = 0; i < months.size(); ++i) {
        if (isOneOf(word, {months[i], months[i].substr(0, 3)}))
            return static_cast<int>(i) + 1;
    }
    return equalIgnoringCase(word, "sept") ? 9 : 0;
}

bool isFiller(std::string_view word)
{
    return isOneOf(word,
                   {"at",  "on",  "mon", "tue",    "tues",    "wed",       "weds",     "thu",    "thur",     "thurs",
                    "fri", "sat", "sun", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});
}

/// In nanoseconds. It is read as a double, and rounded to the even microsecond.
int roundedFraction(std::string_view digits)
{
    return 1000 * static_cast<int>(std::nearbyint(readDecimal("0." + std::string(digits))->toDouble() * 1e6));
}

/// POSIX names a zone by any letters and h[:m[:s]], and its summer time likewise.
bool isPosixZone(std::string_view name)
{
    Scanner scanner(name);
    for (const bool isSummer : {false, true}) {
        if (scanner.takeWhile([](char c) { return !isAsciiDigit(c) && c != '+' && c != '-'; }).empty())
            return false;
        if (isSummer && scanner.atEnd())
            return true;
        scanner.takeSign();
        for (const int largest : {167, 59, 60}) {
            int number = 0;
            if (!scanner.takeNumber(number, 1, std::string_view::npos) || number > largest)
                return false;
            if (largest == 60 || !scanner.take(':'))
                break;
        }
        if (scanner.atEnd())
            return true;
    }
    return false;
}

/// h[:m[:s]], where a field has any number of digits, even none. Says how many fields it took.
int takeLooseClock(Scanner& scanner, CivilTime& time)
{
    int taken = 0;
    for (int* field : {&time.hour, &time.minute, &time.second}) {
        *field = 0;
        if (taken == 0 || scanner.take(':')) {
            *field = smallNumber(scanner.takeDigits());
            ++taken;
        }
    }
    return taken;
}

/// PostgreSQL cuts the text into fields, and gives each the first meaning that is still free.
class PostgresTimeReader {
public:
    explicit PostgresTimeReader(std::string_view text) : m_scanner(text) {}

    std::optional<CivilTime> read()
    {
        while (!m_scanner.atEnd()) {
            if (!takeField())
                return std::nullopt;
        }
        return m_awaitsClock ? std::nullopt : finish();
    }

private:
    enum Part : unsigned { Year = 1, Month = 2, Day = 4, Date = 7, Clock = 8, Zone = 16, Noon = 32, Era = 64 };

    bool claim(unsigned parts)
    {
        const bool free = (m_seen & parts) == 0;
        m_seen |= parts;
        return free;
    }
    [[nodiscard]] bool hasDate() const { return (m_seen & Date) == Date; }
    [[nodiscard]] bool hasMonthAndDay() const { return (m_seen & (Month | Day)) == (Month | Day); }
    [[nodiscard]] std::string_view since(std::string_view start) const
    {
        return start.substr(0, start.size() - m_scanner.rest().size());
    }

    bool takeField()
    {
        const char first = m_scanner.peek();
        if (isAsciiDigit(first))
            return takeNumericField();
        if (isAsciiLetter(first))
            return takeWordField();
        if (m_scanner.takeAny("+-")) {
            m_scanner.takeWhile(isAsciiSpace);
            return readOffset(
                m_scanner.takeWhile([](char c) { return isAsciiDigit(c) || c == ':' || c == '.' || c == '-'; }));
        }
        if (const std::string_view start = m_scanner.rest(); m_scanner.take('.')) {
            m_scanner.takeDigits();
            return readNumberField(since(start));
        }
        return (isAsciiSpace(first) || isAsciiPunctuation(first)) && m_scanner.take(first);
    }

    bool takeNumericField()
    {
        const std::string_view start = m_scanner.rest();
        m_scanner.takeDigits();
        const char separator = m_scanner.peek();
        if (separator == ':') {
            m_scanner.takeWhile([](char c) { return isAsciiDigit(c) || c == ':' || c == '.'; });
            return readClock(since(start));
        }
        if (!m_scanner.takeAny("-/."))
            return readNumberField(since(start));
        if (m_scanner.takeDigits().empty())
            m_scanner.takeWhile([&](char c) { return isLetterOrDigit(c) || c == separator; });
        else if (m_scanner.peek() == separator)
            m_scanner.takeWhile([&](char c) { return isAsciiDigit(c) || c == separator; });
        else if (separator == '.')
            return readNumberField(since(start));
        if (!hasMonthAndDay())
            return readDate(since(start));
        const std::string_view field = since(start);
        const std::size_t minus = field.find('-');
        return minus != std::string_view::npos && readOffset(field.substr(minus + 1)) &&
               readPacked(field.substr(0, minus));
    }

    /// Digits, perhaps with a point.
    bool readNumberField(std::string_view field)
    {
        const std::size_t point = field.find('.');
        const bool hasPoint = point != std::string_view::npos;
        if (hasPoint && (m_seen & Date) == 0)
            return readDate(field);
        if (m_awaitsClock || (hasPoint && point > 2) ||
            (field.size() >= 6 && ((m_seen & Date) == 0 || (m_seen & Clock) == 0)))
            return readPacked(field);
        if (hasPoint)
            m_time.nanosecond = roundedFraction(field.substr(point + 1));
        return point != 0 && readNumber(field, m_namedMonth);
    }

    bool takeWordField()
    {
        const std::string_view start = m_scanner.rest();
        const std::string_view word = m_scanner.takeWhile(isAsciiLetter);
        const char next = m_scanner.peek();
        const bool isKeyword = monthNamed(word) != 0 || isFiller(word) ||
                               isOneOf(word, {"t", "am", "pm", "ad", "bc", "d", "h", "m", "s", "y", "epoch"});
        if (next == '-' || next == '/' || next == '.' || ((next == '+' || isAsciiDigit(next)) && !isKeyword)) {
            m_scanner.takeWhile([](char c) {
                return isLetterOrDigit(c) || std::string_view("+-/_.:").find(c) != std::string_view::npos;
            });
            return hasMonthAndDay() ? readZoneName(since(start)) : readDate(since(start));
        }
        return readWord(word);
    }

    bool readWord(std::string_view word)
    {
        if (const int month = monthNamed(word)) {
            if ((m_seen & (Month | Day)) == Month && !m_namedMonth) {
                m_time.day = m_time.month;
                m_seen ^= Month | Day;
            }
            m_time.month = month;
            m_namedMonth = true;
            return claim(Month);
        }
        if (isOneOf(word, {"t"}))
            return hasDate() && !std::exchange(m_awaitsClock, true);
        if (isOneOf(word, {"am", "pm"})) {
            m_afternoon = equalIgnoringCase(word, "pm");
            return claim(Noon);
        }
        if (isOneOf(word, {"ad", "bc"})) {
            m_beforeChrist = equalIgnoringCase(word, "bc");
            return claim(Era);
        }
        return isFiller(word) || readZoneName(word);
    }

    bool readZoneName(std::string_view name)
    {
        return claim(Zone) &&
               (isPosixZone(name) ||
                isOneOf(name, {"z", "utc", "gmt", "edt", "cdt", "mdt", "pdt", "cest", "eest", "kst", "hkt", "msk"}) ||
                readZone(name, {}));
    }

    bool readOffset(std::string_view digits)
    {
        Scanner scanner(digits);
        CivilTime offset;
        if (digits.size() > 2 && std::ranges::all_of(digits, isAsciiDigit)) {
            const int packed = smallNumber(scanner.takeDigits());
            offset.hour = packed / 100;
            offset.minute = packed % 100;
        } else {
            takeLooseClock(scanner, offset);
        }
        return isAsciiDigit(Scanner(digits).peek()) && scanner.atEnd() && offset.hour <= 15 && offset.exists() &&
               claim(Zone);
    }

    bool readClock(std::string_view field)
    {
        Scanner scanner(field);
        const int fields = takeLooseClock(scanner, m_time);
        m_time.nanosecond = 0;
        if (scanner.take('.')) {
            m_time.nanosecond = roundedFraction(scanner.takeDigits());
            // Two fields and a fraction are minutes and seconds.
            if (fields == 2)
                m_time.second = std::exchange(m_time.minute, std::exchange(m_time.hour, 0));
        }
        m_awaitsClock = false;
        return scanner.atEnd() && claim(Clock);
    }

    /// Three parts with any separators, of which one can be a month's name.
    bool readDate(std::string_view field)
    {
        bool namedMonth = false;
        for (const bool numbers : {false, true}) {
            for (Scanner scanner(field); !scanner.atEnd();) {
                scanner.takeWhile([](char c) { return !isLetterOrDigit(c); });
                const bool isNumber = isAsciiDigit(scanner.peek());
                const std::string_view part = scanner.takeWhile(isNumber ? isAsciiDigit : isAsciiLetter);
                if (part.empty())
                    return false;
                scanner.take(scanner.peek());
                if (isNumber && numbers && !readNumber(part, namedMonth))
                    return false;
                if (!isNumber && !numbers) {
                    m_time.month = monthNamed(part);
                    namedMonth = true;
                    if (m_time.month == 0 || !claim(Month))
                        return false;
                }
            }
        }
        return (m_seen & ~Zone) == Date;
    }

    /// 20240105 or 240105 while the date is open; then 103000 or 1030.
    bool readPacked(std::string_view field)
    {
        Scanner scanner(field);
        const std::string_view digits = scanner.takeDigits();
        const auto pair = [&](std::size_t offset) { return smallNumber(digits.substr(offset, 2)); };
        if (!hasDate() && digits.size() >= 6 && scanner.atEnd()) {
            m_time.year = smallNumber(digits.substr(0, digits.size() - 4));
            m_time.month = pair(digits.size() - 4);
            m_time.day = pair(digits.size() - 2);
            m_shortYear = digits.size() == 6;
            return claim(Date);
        }
        if (digits.size() != 4 && digits.size() != 6)
            return false;
        m_awaitsClock = false;
        m_time.hour = pair(0);
        m_time.minute = pair(2);
        m_time.second = pair(4);
        if (scanner.take('.'))
            m_time.nanosecond = roundedFraction(scanner.takeDigits());
        return scanner.atEnd() && claim(Clock);
    }

    bool readNumber(std::string_view digits, bool namedMonth)
    {
        const int number = smallNumber(Scanner(digits).takeDigits());
        const bool isLong = digits.size() >= 3;
        const auto set = [&](int& field, Part part) {
            field = number;
            m_shortYear = part == Year ? !isLong : m_shortYear;
            return claim(part);
        };
        switch (m_seen & Date) {
        case 0: return isLong ? set(m_time.year, Year) : set(m_time.month, Month);
        case Year:
            if (digits.size() == 3 && number >= 1 && number <= 366)
                return set(m_dayOfYear, Day) && claim(Month);
            return set(m_time.month, Month);
        case Month: return namedMonth && isLong ? set(m_time.year, Year) : set(m_time.day, Day);
        case Year | Month: return set(m_time.day, Day);
        case Month | Day: return set(m_time.year, Year);
        default: return readPacked(digits);
        }
    }

    std::optional<CivilTime> finish()
    {
        if (m_shortYear && !m_beforeChrist)
            m_time.year += m_time.year < 70 ? 2000 : 1900;
        if (!hasDate() || m_time.year == 0 || ((m_seen & Noon) != 0 && m_time.hour > 12))
            return std::nullopt;
        if (m_beforeChrist)
            m_time.year = 1 - m_time.year;
        if ((m_seen & Noon) != 0)
            m_time.hour = m_time.hour % 12 + (m_afternoon ? 12 : 0);
        if (m_dayOfYear != 0) {
            const CivilTime day = civilFromDays(CivilTime{m_time.year, 1, m_dayOfYear}.days());
            m_time = {day.year, day.month, day.day, m_time.hour, m_time.minute, m_time.second, m_time.nanosecond};
        }
        const bool clockFits = m_time.minute < 60 && m_time.second <= 60 &&
                               roundedTimestamp(m_time, 1000).digits <= Int128{m_time.days() + 1} * nanosecondsPerDay;
        return m_time.dateExists() && clockFits ? std::optional(m_time) : std::nullopt;
    }

    Scanner m_scanner;
    CivilTime m_time;
    unsigned m_seen = 0;
    int m_dayOfYear = 0;
    bool m_awaitsClock = false; ///< After a T.
    bool m_shortYear = false;
    bool m_namedMonth = false;
    bool m_afternoon = false;
    bool m_beforeChrist = false;
};

} // namespace

std::optional<CivilTime> readPostgresTime(std::string_view text)
{
    return PostgresTimeReader(text).read();
}

} // namespace inquest
