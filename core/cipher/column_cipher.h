#pragma once

// Whole columns through a recipe, on all cores. `key` may be null for a recipe that needs none. A missing key, or one
// that does not fit the recipe, fails the call; trouble with one value is an error of that row alone.

#include "core/base/column.h"
#include "core/base/progress.h"
#include "core/cipher/recipe.h"
#include "core/cipher/secret_key.h"

#include <cstdint>
#include <vector>

namespace inquest {

enum class CipherError : std::uint8_t {
    Empty,          ///< There is nothing to decrypt.
    NotEncoded,     ///< Neither Base64 nor hex, even after repair.
    WrongLength,    ///< Not whole blocks.
    WrongHeader,    ///< The salt or the fixed IV is not at the start.
    WrongKey,       ///< The padding or the tag is wrong.
    NotText,        ///< It decrypts to bytes that are no text in the recipe's charset.
    OutsideCharset, ///< When encrypting: the charset lacks one of its characters.
    NeedsPadding,   ///< When encrypting with no padding: not whole blocks.
    TooLong,        ///< The result would be larger than a cell can be.
};

/// One sentence, which never holds the value.
std::string_view cipherErrorText(CipherError error);

struct RowError {
    std::size_t row = 0;
    CipherError error = CipherError::NotEncoded;
};

struct CipherColumn {
    Column values;                ///< NULL for NULL, and where the row has an error.
    std::vector<RowError> errors; ///< By row.
};

/// Or hashes, or only encodes. The empty string is a text like any other.
CipherColumn encryptColumn(const Column& plain, const Recipe& recipe, const SecretKey* key,
                           const Progress& progress = {});

/// Damage to the encoding is repaired first, where it can be. Fails for a hash.
CipherColumn decryptColumn(const Column& encrypted, const Recipe& recipe, const SecretKey* key,
                           const Progress& progress = {});

} // namespace inquest
