#pragma once

#include "core/cipher/recipe.h"
#include "core/engines/type.h"

#include <string>

namespace inquest {

enum class StepKind {
    TakePart,        ///< Piece number `part`, from 1, between `separator`s; NULL where there is none.
    StripInvisibles, ///< Removes every invisible character but the ordinary space.
    Trim,            ///< Removes ordinary spaces at both ends.
    Lower,
    Upper,
    Normalise,    ///< To NFC.
    FoldWidth,    ///< To NFKC.
    RepairBase64, ///< To the standard alphabet, padded, on one line; any other text stays as it is.
    HexToBase64,
    StripPhonePrefix, ///< Removes punctuation, then a leading + or 00 with the country code in `separator`.
    StripZeros,       ///< 007 to 7, where the text is all digits.
    StripPointZero,   ///< 7.0 and 7.00 to 7.
    IsoDate,          ///< 2024/1/5, 2024.01.05 and 20240105 to 2024-01-05; any other text stays as it is.
    EmptyIsNull,
    AsBytes, ///< Changes no value, but the comparison sets the collation aside.
    Encrypt, ///< Or hashes, as `recipe` says.
    Cast,    ///< The engine's own CAST to `type`.
    TryCast, ///< The same, but NULL where CAST would fail the query.
};

/// One change to a key before it is compared. All but the casts take and give text.
struct Step {
    StepKind kind = StepKind::Trim;
    Type type;
    std::string separator;
    int part = 1;
    Recipe recipe;
    /// For StripInvisibles: the characters that the rows hold, so that SQL with no class for them can list them.
    std::u32string characters;

    bool operator==(const Step&) const = default;
};

} // namespace inquest
