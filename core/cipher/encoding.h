#pragma once

// The last layer of a recipe: bytes as Base64 or hex, cut into lines.

#include "core/cipher/recipe.h"

#include <optional>
#include <string>
#include <string_view>

namespace inquest {

/// The result points into `scratch`.
std::string_view encodeBytes(std::string_view bytes, Recipe::Encoding encoding, const Recipe::Wrap& wrap,
                             std::string& scratch);

/// The bytes of hex or Base64 text, in any variant and with any damage that can be repaired. They point into `scratch`.
std::optional<std::string_view> decodeText(std::string_view text, bool hex, std::string& scratch);

} // namespace inquest
