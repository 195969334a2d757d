#pragma once

// One value taken apart: text, Base64 or hex, bytes and blocks, cipher, plain text.

#include "core/base/finding.h"
#include "core/cipher/recipe.h"
#include "core/cipher/secret_key.h"
#include "core/text/column_shape.h"

namespace inquest {

struct Layer {
    std::string name;
    std::string text; ///< It never holds a visible character of the value.
    Tone tone = Tone::Neutral;
};

struct ValueLayers {
    std::vector<Layer> layers;
    /// What it decrypts or decodes to. Show it only when the user asks, and never save it.
    OwnedCell plain;
};

/// `key` may be null. Where `recipe` is not given or does not decrypt the value, one that does is looked for.
ValueLayers valueLayers(Cell value, const ColumnShape& shape, const std::optional<Recipe>& recipe,
                        const SecretKey* key);

} // namespace inquest
