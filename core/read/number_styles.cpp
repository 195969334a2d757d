#include "core/read/number_styles.h"

#include "core/read/value_text.h"

#include <algorithm>
#include <cmath>

namespace inquest::read {

/// ECMA-376, 18.8.30. Those from 27 to 36 and from 50 to 58 are East Asian.
NumberStyle builtInStyle(int id)
{
    if (id == 22)
        return NumberStyle::Timestamp;
    if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47)
        return NumberStyle::Time;
    const bool date = (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    return date ? NumberStyle::Date : NumberStyle::Plain;
}

NumberStyle styleOfCode(std::string_view code)
{
    std::string letters;
    for (std::size_t i = 0; i < code.size(); ++i) {
        const char c = code[i];
        if (c == '[' && code.find_first_not_of("hHmMsS", i + 1) == code.find(']', i))
            return NumberStyle::Plain; // Elapsed time.
        if (c == '"' || c == '[')
            i = std::min(code.size(), code.find(c == '"' ? '"' : ']', i + 1));
        else if (c == '\\' || c == '_' || c == '*')
            ++i;
        else
            letters += static_cast<char>(c | 0x20);
    }
    const auto has = [&](const char* any) { return letters.find_first_of(any) != std::string::npos; };
    const bool time = has("hs");
    if (has("yd") || (has("m") && !time))
        return time ? NumberStyle::Timestamp : NumberStyle::Date;
    return time ? NumberStyle::Time : NumberStyle::Plain;
}

NumberStyle spellDate(double serial, NumberStyle style, bool countsFrom1904, std::string& text)
{
    constexpr std::int64_t perDay = 86'400'000;
    if (!(serial >= 0 && serial < 2'958'466))
        return NumberStyle::Plain;
    const std::int64_t milliseconds = std::llround(serial * perDay);
    const std::int64_t day = milliseconds / perDay;
    if (style == NumberStyle::Time && day == 0) {
        text = timeText(milliseconds, 1000);
        return style;
    }
    // Excel counts a 29 February 1900, which never was.
    text = dateText(countsFrom1904 ? day - 24'107 : day < 60 ? day - 25'568 : day - 25'569);
    if (style == NumberStyle::Date && milliseconds % perDay == 0)
        return style;
    text += ' ' + timeText(milliseconds % perDay, 1000);
    return NumberStyle::Timestamp;
}

} // namespace inquest::read
