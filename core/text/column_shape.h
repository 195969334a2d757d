#pragma once

#include "core/base/column.h"

#include <string>
#include <string_view>

namespace inquest {

/// What nearly all values of a column look like, once invisible characters are set aside.
struct ColumnShape {
    enum class Kind { None, Number, Hex, Base64, Parts };

    Kind kind = Kind::None;
    char separator = 0; ///< For Parts.
    std::size_t parts = 0;

    [[nodiscard]] bool isEncoded() const { return kind == Kind::Hex || kind == Kind::Base64; }
    /// A value with nothing visible in it fits any shape.
    [[nodiscard]] bool fits(std::string_view value, std::string& scratch) const;
    /// "Base64", "4 parts between ':'"
    [[nodiscard]] std::string description() const;
};

/// What may separate the parts of a key.
inline constexpr std::string_view partSeparators = ":|@/;,_-";

ColumnShape guessShape(const Column& sample);

/// Whether it starts as a Redis dump file does: REDIS and a version of four digits.
inline bool isRedisDump(std::string_view value)
{
    return value.size() >= 9 && value.starts_with("REDIS") && value.find_first_not_of("0123456789", 5) >= 9;
}

/// "the whole of an empty Redis dump (RDB version 6)"
std::string describeRedisDump(std::string_view value);

} // namespace inquest
