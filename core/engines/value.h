#pragma once

#include <cstdint>
#include <string_view>

namespace inquest {

using Int128 = __int128;

/// One value inside an engine. Cheap to copy: text points into the cell, or into the caller's scratch string.
struct Value {
    enum class Form : std::uint8_t {
        Null,
        Error,     ///< The engine would fail the query on it, or the cell does not fit its column.
        Text,      ///< `text`
        Exact,     ///< `digits` / 10^`scale`: integers, decimals, and booleans as 1 and 0.
        Real,      ///< `real`; a float is held widened.
        Date,      ///< `digits` days since 1970-01-01.
        Timestamp, ///< `digits` nanoseconds since then.
    };

    Form form = Form::Null;
    int scale = 0;
    double real = 0;
    Int128 digits = 0;
    std::string_view text;

    static Value null() { return {}; }
    static Value error() { return {.form = Form::Error}; }
    static Value ofText(std::string_view text) { return {.form = Form::Text, .text = text}; }
    static Value exact(Int128 digits, int scale = 0) { return {.form = Form::Exact, .scale = scale, .digits = digits}; }
    static Value ofReal(double real) { return {.form = Form::Real, .real = real}; }
    static Value date(Int128 days) { return {.form = Form::Date, .digits = days}; }
    static Value timestamp(Int128 nanoseconds) { return {.form = Form::Timestamp, .digits = nanoseconds}; }

    [[nodiscard]] bool isPresent() const { return form != Form::Null && form != Form::Error; }
};

} // namespace inquest
