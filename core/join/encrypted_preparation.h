#pragma once

// What has to happen to each side before a plain column and an encrypted one can meet.

#include "core/cipher/recipe_search.h"
#include "core/engines/step.h"

namespace inquest {

/// Steps that take and give text.
Column afterTextSteps(const Column& cells, const std::vector<Step>& steps, const Progress& progress);

/// The part and the clean-up with which a sample of `plain` gains the most matches; `known` if none gains more.
std::vector<Step> findPlainSteps(const Column& plain, const RecipeSearch& search, const std::vector<Step>& known,
                                 const Progress& progress);

struct Cleaning {
    std::vector<Step> steps;
    Recipe::Encoding encoding = Recipe::Encoding::Base64; ///< What they leave, on one line.
};

/// The least that removes all damage which can be repaired.
Cleaning findCleaning(const Column& cells, const EncryptedColumn& decoded, const Progress& progress);

struct TextOverlap {
    std::uint64_t same = 0;
    /// The same but for invisible characters, spaces, case, normal form, or a phone number's prefix and punctuation.
    std::uint64_t nearly = 0;
};

/// Counts the rows of `decrypted` that `plain` has too.
TextOverlap compareTexts(const Column& plain, const Column& decrypted, const Progress& progress);

} // namespace inquest
