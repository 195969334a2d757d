#pragma once

#include "core/base/finding.h"
#include "core/base/progress.h"
#include "core/cipher/secret_key.h"
#include "core/engines/step.h"

namespace inquest {

/// How an encrypted column was made, and why it does or does not join to a plain one.
struct Identification {
    /// Writes the encrypted values from the plain ones, line breaks and all. Nothing if none gains a match.
    std::optional<Recipe> recipe;
    /// Turns the values into text, even where they are randomised or match nothing.
    std::optional<Recipe> decrypting;
    /// The chains that give `matches`. It is the plain side that is encrypted, which exposes nothing. Where it is
    /// encrypted already, there are matches and no recipe.
    std::vector<Step> plainSteps;
    std::vector<Step> encryptedSteps;
    std::uint64_t matches = 0;
    bool randomised = false;
    Verdict verdict;
    std::vector<Finding> findings; ///< Gravest first.
};

/// "part 3 of ':' → trim"
std::string stepsInWords(const std::vector<Step>& steps);

/// The bytes of an IV that the user wrote in hex. Fails if it is not.
std::string ivFromHex(std::string_view text);

/// `plain` and `key` may be null, and `iv`, the bytes of a fixed IV, empty. `knownSteps` are tried on the plain side
/// first: those of the user's that come before any encryption.
Identification identifyCipher(const Column* plain, const Column& encrypted, const SecretKey* key, std::string_view iv,
                              const std::vector<Step>& knownSteps, const Progress& progress);

} // namespace inquest
