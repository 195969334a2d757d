#include "core/base/words.h"
#include "core/engines/grammar/dates.h"
#include "core/engines/grammar/numbers.h"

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
        return finish();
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
        return first != '.' && (isAsciiSpace(first) || isAsciiPunctuation(first)) && m_scanner.take(first);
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
            return since(start).size() >= 6 ? readPacked(since(start)) : readNumber(since(start), m_namedMonth);
        if (m_scanner.takeDigits().empty())
            m_scanner.takeWhile([&](char c) { return isLetterOrDigit(c) || c == separator; });
        else if (m_scanner.peek() == separator)
            m_scanner.takeWhile([&](char c) { return isAsciiDigit(c) || c == separator; });
        return hasDate() ? readPacked(since(start)) : readDate(since(start));
    }

    bool takeWordField()
    {
        const std::string_view start = m_scanner.rest();
        const std::string_view word = m_scanner.takeWhile(isAsciiLetter);
        const char next = m_scanner.peek();
        const bool isKeyword = monthNamed(word) != 0 || isOneOf(word, {"t", "am", "pm"});
        if (next == '-' || next == '/' || next == '.' || ((next == '+' || isAsciiDigit(next)) && !isKeyword)) {
            m_scanner.takeWhile([](char c) {
                return isLetterOrDigit(c) || std::string_view("+-/_.:").find(c) != std::string_view::npos;
            });
            return hasDate() ? readZoneName(since(start)) : readDate(since(start));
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
            return hasDate() && isAsciiDigit(Scanner(trimStart(m_scanner.rest(), isAsciiSpace)).peek());
        if (isOneOf(word, {"am", "pm"})) {
            m_afternoon = equalIgnoringCase(word, "pm");
            return claim(Noon);
        }
        if (isOneOf(word, {"ad", "bc"})) {
            m_beforeChrist = equalIgnoringCase(word, "bc");
            return claim(Era);
        }
        return isOneOf(word, {"at", "on", "mon", "tue", "wed", "thu", "fri", "sat", "sun", "monday", "tuesday",
                              "wednesday", "thursday", "friday", "saturday", "sunday"}) ||
               readZoneName(word);
    }

    bool readZoneName(std::string_view name)
    {
        // POSIX names a zone by any letters and its hours.
        Scanner posix(trimStart(name, isAsciiLetter));
        posix.takeSign();
        int hours = 0;
        const bool isPosix = posix.takeNumber(hours, 1, 9) && hours <= 167 && posix.atEnd();
        return claim(Zone) &&
               (isPosix ||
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
        } else if (takeClock(scanner, offset) % 4 == 0) {
            return false;
        }
        return scanner.atEnd() && offset.hour <= 15 && offset.exists() && claim(Zone);
    }

    bool readClock(std::string_view field)
    {
        Scanner scanner(field);
        if (const int fields = takeClock(scanner, m_time); fields < 4)
            scanner.take(fields == 3 ? '.' : ':');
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
        if (!hasDate() && digits.size() >= 6) {
            m_time.year = smallNumber(digits.substr(0, digits.size() - 4));
            m_time.month = pair(digits.size() - 4);
            m_time.day = pair(digits.size() - 2);
            m_shortYear = digits.size() == 6;
            return claim(Date);
        }
        if (digits.size() != 4 && digits.size() != 6)
            return false;
        m_time.hour = pair(0);
        m_time.minute = pair(2);
        m_time.second = pair(4);
        if (scanner.take('.'))
            m_time.nanosecond = fractionNanoseconds(scanner.takeDigits());
        return scanner.atEnd() && claim(Clock);
    }

    bool readNumber(std::string_view digits, bool namedMonth)
    {
        const int number = smallNumber(digits);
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
