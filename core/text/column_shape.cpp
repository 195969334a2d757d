#include "core/text/column_shape.h"

#include "core/text/hex.h"
#include "core/text/steps.h"
#include "core/text/utf8.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <vector>

namespace inquest {
namespace {

bool isNumberText(std::string_view text)
{
    if (allBytesWithin(text, '0', '9'))
        return true;
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    double number = 0;
    return std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size();
}

bool fitsAsItIs(const ColumnShape& shape, std::string_view text)
{
    switch (shape.kind) {
    case ColumnShape::Kind::Number: return isNumberText(text);
    case ColumnShape::Kind::Hex: return isHexDigits(text);
    case ColumnShape::Kind::Base64: return isStrictBase64(text);
    case ColumnShape::Kind::Parts:
        return static_cast<std::size_t>(std::ranges::count(text, shape.separator)) + 1 == shape.parts;
    case ColumnShape::Kind::None: break;
    }
    return true;
}

} // namespace

bool ColumnShape::fits(std::string_view value, std::string& scratch) const
{
    if (fitsAsItIs(*this, withoutClosingControls(value)) || (kind == Kind::Base64 && readBase64(value, scratch)))
        return true;
    const std::string_view visible = trimSpaces(stripInvisibles(value, scratch), scratch);
    return visible.empty() || fitsAsItIs(*this, visible);
}

std::string ColumnShape::description() const
{
    switch (kind) {
    case Kind::Number: return "numbers";
    case Kind::Hex: return "hex";
    case Kind::Base64: return "Base64";
    case Kind::Parts: return fmt::format("{} parts between '{}'", parts, separator);
    case Kind::None: break;
    }
    return "free text";
}

ColumnShape guessShape(const Column& sample)
{
    std::vector<std::string> values;
    std::string scratch;
    for (std::size_t row = 0; row < sample.size(); ++row) {
        const std::string_view visible = trimSpaces(stripInvisibles(sample.text(row), scratch), scratch);
        if (!visible.empty() && !isRedisDump(visible))
            values.emplace_back(visible);
    }
    const auto holdsFor = [&](std::ptrdiff_t percent, const auto& test) {
        return !values.empty() && std::ranges::count_if(values, test) * 100 >= std::ssize(values) * percent;
    };
    if (holdsFor(75, looksLikeHex))
        return {ColumnShape::Kind::Hex};
    if (holdsFor(90, isNumberText))
        return {ColumnShape::Kind::Number};
    // Base64 whose case was folded has only its padding left to show for it.
    if (holdsFor(70, [](std::string_view text) {
            return looksLikeBase64(text) || (isStrictBase64(text) && text.ends_with('='));
        }))
        return {ColumnShape::Kind::Base64};
    for (const char separator : partSeparators) {
        std::vector<std::size_t> counts;
        counts.reserve(values.size());
        for (const std::string& value : values)
            counts.push_back(std::ranges::count(value, separator));
        std::ranges::sort(counts);
        const ColumnShape parts{ColumnShape::Kind::Parts, separator,
                                counts.empty() ? 1 : counts[counts.size() / 2] + 1};
        if (parts.parts > 1 && holdsFor(90, [&](std::string_view text) { return fitsAsItIs(parts, text); }))
            return parts;
    }
    return {};
}

std::string describeRedisDump(std::string_view value)
{
    // The end marker, FF, comes straight after the header where there are no keys. Lossy decoding makes it U+FFFD.
    const std::string_view rest = value.substr(9);
    const bool empty = rest.starts_with('\xFF') || rest.starts_with("\uFFFD");
    const bool whole = empty && characterCount(rest) <= 9;
    std::string unused;
    return fmt::format("{} Redis dump (RDB version {})", whole ? "the whole of an empty" : "the header of a",
                       stripZeros(value.substr(5, 4), unused));
}

} // namespace inquest
