#include "core/cipher/layers.h"

#include "core/base/words.h"
#include "core/cipher/encoding.h"
#include "core/cipher/key_derivation.h"
#include "core/cipher/recipe_runner.h"
#include "core/cipher/recipe_search.h"
#include "core/text/base64.h"
#include "core/text/hex.h"
#include "core/text/reveal.h"

#include <fmt/format.h>

namespace inquest {
namespace {

Layer textLayer(std::string_view value)
{
    constexpr std::size_t mostSpelledOut = 3;
    std::string pieces;
    std::size_t invisible = 0;
    std::size_t offset = 0;
    const auto addVisible = [&](std::size_t end, std::string_view then) {
        if (end > offset)
            pieces += fmt::format("{}{} visible{}", offset == 0 ? "" : ", ",
                                  grouped(characterCount(value.substr(offset, end - offset))), then);
    };
    for (auto next = nextInvisible(value); next; next = nextInvisible(value, offset = next->end())) {
        if (++invisible > mostSpelledOut)
            continue;
        addVisible(next->offset, invisible == 1 ? ", then " : ", ");
        pieces.append(markOpen)
            .append(isInvalidByte(next->code) ? "invalid" : abbreviation(next->code))
            .append(markClose);
    }
    addVisible(value.size(), "");
    if (invisible == 0 || invisible > mostSpelledOut) {
        pieces = fmt::format("{}, {}", counted(characterCount(value), "character"),
                             invisible == 0 ? "all visible" : grouped(invisible) + " invisible");
    }
    return {"Text", fmt::format("{}: {}", counted(value.size(), "byte"), pieces),
            invisible == 0 ? Tone::Neutral : Tone::Bad};
}

Layer base64Layer(std::string_view value)
{
    std::string repaired;
    const std::optional<Base64Damage> damage = readBase64(value, repaired);
    if (!damage)
        return {"Base64", "not valid, and beyond repair", Tone::Bad};
    Layer layer{"Base64", fmt::format("{} alphabet, {}", damage->urlSafe ? "URL-safe" : "standard",
                                      damage->paddingLost       ? "no padding"
                                      : repaired.ends_with('=') ? "padded"
                                                                : "needs no padding")};
    for (const auto& [found, words] : {std::pair{damage->lineWraps, ", wrapped"},
                                       {damage->plusAsSpace, ", + turned to space"},
                                       {damage->percentEscapes, ", percent escapes"},
                                       {damage->backslashEscapes, ", backslash escapes"}}) {
        layer.text += found ? words : "";
        layer.tone = found ? Tone::Bad : layer.tone;
    }
    return layer;
}

Layer hexLayer(std::string_view value, bool valid)
{
    const bool lower = value.find_first_of("abcdef") != std::string_view::npos;
    const bool upper = value.find_first_of("ABCDEF") != std::string_view::npos;
    if (!valid)
        return {"Hex", "not pairs of hex digits", Tone::Bad};
    return {"Hex", lower && upper ? "mixed case" : upper ? "upper case" : "lower case"};
}

Layer bytesLayer(std::string_view bytes)
{
    const std::size_t blocks = bytes.size() / cipherBlockBytes;
    const std::string shape = bytes.size() % cipherBlockBytes != 0 ? "not whole cipher blocks"
                              : blocks == 1                        ? "one cipher block"
                                                                   : counted(blocks, "cipher block");
    return {"Bytes", fmt::format("{}, {}{}", grouped(bytes.size()), shape,
                                 bytes.starts_with("Salted__") ? ", the first a random salt" : "")};
}

void addCipherLayers(ValueLayers& found, std::string_view bytes, const Recipe& recipe, const SecretKey* key)
{
    if (recipe.isHash()) {
        found.layers.push_back({"Hash", cipherLabel(recipe) + ", which cannot be undone"});
        return;
    }
    if (recipe.needsKey() && !key) {
        found.layers.push_back({"Cipher", cipherLabel(recipe)});
        found.layers.push_back({"Plain text", "needs the key", Tone::Unsure});
        return;
    }
    const Result<void> outcome = attempt([&] {
        RecipeRunner runner(recipe, key);
        const CipherResult plain = runner.decrypt(bytes);
        if (!plain)
            fail(std::string(cipherErrorText(plain.error())));
        found.plain = *plain;
    });
    found.layers.push_back({"Cipher", cipherLabel(recipe), outcome ? Tone::Good : Tone::Neutral});
    if (!outcome)
        found.layers.push_back({"Plain text", outcome.error().what, Tone::Bad});
}

std::optional<Recipe> recipeOfOneValue(std::string_view value, std::string_view bytes, const SecretKey* key)
{
    // A search over the largest cells would take minutes.
    constexpr std::size_t mostBytes = 1 << 16;
    if (!hasInvisibles(bytes))
        return usualRecipe(Recipe::Cipher::None);
    if (!key || bytes.size() > mostBytes)
        return std::nullopt;
    const EncryptedColumn alone({value}, {});
    return RecipeSearch(alone, key, {}, {}).decrypting();
}

} // namespace

ValueLayers valueLayers(Cell value, const ColumnShape& shape, const std::optional<Recipe>& recipe, const SecretKey* key)
{
    if (!value || value->empty())
        return {{{"Text", value ? "empty: it joins every other empty value" : "NULL: it joins nothing"}}};
    ValueLayers found{{textLayer(*value)}};
    std::string scratch;
    if (isRedisDump(*value)) {
        found.layers.push_back({"Content", describeRedisDump(*value), Tone::Bad});
        return found;
    }
    if (!shape.fits(*value, scratch))
        found.layers.push_back({"Shape", "does not fit: the others are " + shape.description(), Tone::Unsure});
    const bool hex = shape.isEncoded() ? shape.kind == ColumnShape::Kind::Hex : looksLikeHex(*value);
    if (!shape.isEncoded() && !hex && !looksLikeBase64(*value))
        return found;

    const std::optional<std::string_view> bytes = decodeText(*value, hex, scratch);
    found.layers.push_back(hex ? hexLayer(*value, bytes.has_value()) : base64Layer(*value));
    if (!bytes)
        return found;
    found.layers.push_back(bytesLayer(*bytes));
    ValueLayers expected = found;
    if (recipe)
        addCipherLayers(expected, *bytes, *recipe, key);
    if (expected.plain)
        return expected;
    // It may have been made in another way than the rest.
    if (const std::optional<Recipe> own = recipeOfOneValue(*value, *bytes, key)) {
        addCipherLayers(found, *bytes, *own, key);
        if (recipe)
            found.layers.push_back({"Note", "the column's recipe is " + cipherLabel(*recipe), Tone::Unsure});
        return found;
    }
    if (!recipe)
        expected.layers.push_back(
            {"Cipher", key ? "this key does not decrypt it" : "unknown: give the key to find it"});
    return expected;
}

} // namespace inquest
