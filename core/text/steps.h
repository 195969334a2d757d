#pragma once

// The key steps that change text. Each returns `in`, a part of it, or `scratch`, which `in` must not point into.

#include "core/base/column.h"
#include "core/text/base64.h"

#include <string>
#include <string_view>

namespace inquest {

/// Piece number `part`, from 1; NULL where there is none. With an empty separator the whole text is piece 1.
Cell takePart(std::string_view in, std::string_view separator, int part);

/// Less the ASCII controls at its end, such as a closing line break: the commonest damage, and the quickest to undo.
inline std::string_view withoutClosingControls(std::string_view text)
{
    while (!text.empty() && static_cast<unsigned char>(text.back()) < ' ')
        text.remove_suffix(1);
    return text;
}

/// Removes each character that `isStrippable`, wherever it stands, as SQL can.
std::string_view stripInvisibles(std::string_view in, std::string& scratch);

/// The distinct characters that `stripInvisibles` would remove from the column, in order.
std::u32string strippableCharacters(const Column& column);

std::string_view trimSpaces(std::string_view in, std::string& scratch);
std::string_view lowerCase(std::string_view in, std::string& scratch);
std::string_view upperCase(std::string_view in, std::string& scratch);

/// NFC
std::string_view normalise(std::string_view in, std::string& scratch);

/// NFKC
std::string_view foldWidth(std::string_view in, std::string& scratch);

/// Anything but pairs of hex digits stays as it is.
std::string_view hexToBase64(std::string_view in, std::string& scratch);

inline constexpr std::string_view phonePunctuation = " ()-.";

/// Removes `phonePunctuation`, then a leading + or 00 with `countryCode`.
std::string_view stripPhonePrefix(std::string_view in, std::string_view countryCode, std::string& scratch);

/// 007 to 7 and 000 to 0, where the text is all digits.
std::string_view stripZeros(std::string_view in, std::string& scratch);

/// 7.0 and -7.00 to 7 and -7.
std::string_view stripPointZero(std::string_view in, std::string& scratch);

/// 2024/1/5, 2024.01.05 and 2024-1-5 to 2024-01-05.
std::string_view isoDate(std::string_view in, std::string& scratch);
/// 20240105, from 1900 to 2099, which `isoDate` takes for a day too.
bool isCompactDate(std::string_view in);

} // namespace inquest
