#pragma once

#include "core/cipher/recipe.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inquest {

/// No wrap, and then each that a known encoder writes.
std::vector<Recipe::Wrap> knownWraps();

/// The known Base64 encoders that write the most of these values byte for byte, line breaks and all; the best known
/// first. Values without a line break say nothing about it.
std::vector<std::string> encodersWriting(std::span<const std::string> values);

} // namespace inquest
