#include "core/cipher/recipe.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/cipher/encoders.h"
#include "core/text/hex.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

namespace inquest {
namespace {

struct Spelling {
    std::string_view value;
    std::string_view label;
};
using Spellings = std::span<const Spelling>;

// Each list is in the order of its enum.
// clang-format off
constexpr auto cipherSpellings = std::to_array<Spelling>({
    {"aes-128", "AES-128"}, {"aes-192", "AES-192"}, {"aes-256", "AES-256"}, {"sm4", "SM4"}, {"md5", "MD5"},
    {"sha-1", "SHA-1"}, {"sha-256", "SHA-256"}, {"sha-512", "SHA-512"}, {"sm3", "SM3"},
    {"hmac-sha-256", "HMAC-SHA-256"}, {"none", "no cipher"}});
constexpr auto modeSpellings = std::to_array<Spelling>({
    {"ecb", "ECB"}, {"cbc", "CBC"}, {"gcm", "GCM"}, {"none", "no mode"}});
constexpr auto paddingSpellings = std::to_array<Spelling>({
    {"pkcs7", "PKCS#7"}, {"zero", "NUL padding"}, {"none", "no padding"}});
constexpr auto derivationSpellings = std::to_array<Spelling>({
    {"utf8", "key as UTF-8"}, {"hex", "key in hex"}, {"base64", "key in Base64"},
    {"zero-pad", "key filled with NULs (pgcrypto)"}, {"mysql-fold", "key folded (MySQL)"}, {"md5", "MD5 of the key"},
    {"sha256", "SHA-256 of the key"}, {"md5-hex", "MD5 of the key, in hex"}, {"sha1prng", "key from SHA1PRNG (Java)"},
    {"evp-md5", "passphrase with MD5 (crypto-js)"}, {"evp-sha256", "passphrase with SHA-256 (openssl enc)"},
    {"pbkdf2-sha256-10000", "passphrase with PBKDF2"}, {"salt-prefix", "salt before the text"},
    {"salt-suffix", "salt after the text"}, {"none", "no key"}});
constexpr auto ivSpellings = std::to_array<Spelling>({
    {"none", "no IV"}, {"zero", "IV of zeros"}, {"key", "the key as IV"}, {"fixed:", "fixed IV"},
    {"fixed-prefix:", "fixed IV, written first"}, {"random-prefix:", "random IV, written first"},
    {"salted", "random salt, written first"}});
constexpr auto encodingSpellings = std::to_array<Spelling>({
    {"base64", "Base64"}, {"base64-nopad", "unpadded Base64"}, {"base64url", "URL-safe Base64"},
    {"base64url-nopad", "unpadded URL-safe Base64"}, {"hex-lower", "lower-case hex"}, {"hex-upper", "upper-case hex"}});
constexpr auto charsetSpellings = std::to_array<Spelling>({{"utf-8", "UTF-8"}, {"gbk", "GBK"}});
constexpr auto whenSpellings = std::to_array<Spelling>({
    {"between", "between lines"}, {"every", "after every line"}, {"full", "after each full line"}});
// clang-format on

template <typename Enum>
const Spelling& spelling(Spellings spellings, Enum value)
{
    return spellings[static_cast<std::size_t>(value)];
}

// No message repeats a value, in case somebody put the key there.
[[noreturn]] void refuseField(std::string_view field, Spellings spellings)
{
    std::vector<std::string> values;
    for (const Spelling& known : spellings)
        values.emplace_back(known.value);
    fail(fmt::format("The recipe's {} is not a known one.", field), fmt::format("Use {}.", listed(values, "or")));
}

template <typename Enum>
Enum parseSpelling(std::string_view field, Spellings spellings, std::string_view value)
{
    const auto found = std::ranges::find(spellings, value, &Spelling::value);
    if (found == spellings.end())
        refuseField(field, spellings);
    return static_cast<Enum>(found - spellings.begin());
}

/// 0 unless it is all digits.
unsigned parseCount(std::string_view text)
{
    unsigned count = 0;
    return std::from_chars(text.data(), text.data() + text.size(), count).ptr == text.data() + text.size() ? count : 0;
}

Recipe::Wrap parseWrap(std::string_view text)
{
    if (text == "none")
        return {};
    Recipe::Wrap wrap{parseCount(text.substr(0, text.find('-')))};
    const std::string_view rest = text.substr(text.find('-') + 1);
    wrap.crlf = rest.starts_with("crlf-");
    if (wrap.width == 0 || (!wrap.crlf && !rest.starts_with("lf-")))
        fail("The recipe's wrap is not a known one.", "Use none, or a width, lf or crlf, and when: 76-crlf-every.");
    wrap.when = parseSpelling<Recipe::Wrap::When>("wrap", whenSpellings, rest.substr(rest.find('-') + 1));
    return wrap;
}

std::string wrapText(const Recipe::Wrap& wrap)
{
    if (wrap.width == 0)
        return "none";
    return fmt::format("{}-{}-{}", wrap.width, wrap.crlf ? "crlf" : "lf", spelling(whenSpellings, wrap.when).value);
}

std::string wrapLabel(const Recipe::Wrap& wrap)
{
    if (wrap.width == 0)
        return "on one line";
    return fmt::format("{} {} of {}", wrap.crlf ? "CR LF" : "LF", spelling(whenSpellings, wrap.when).label, wrap.width);
}

void parseIv(Recipe& recipe, std::string_view text)
{
    const std::size_t colon = text.find(':');
    const std::string_view argument = colon == std::string_view::npos ? "" : text.substr(colon + 1);
    recipe.iv = parseSpelling<Recipe::Iv>("iv", ivSpellings, text.substr(0, text.size() - argument.size()));
    if (recipe.iv == Recipe::Iv::RandomPrefix) {
        recipe.randomIvBytes = parseCount(argument);
    } else if (const std::optional<std::string> bytes = fromHex(argument)) {
        recipe.ivBytes = *bytes;
    } else {
        fail("The recipe's IV is not hex.", "Give two hex digits for each byte.");
    }
}

std::string ivText(const Recipe& recipe)
{
    const std::string name(spelling(ivSpellings, recipe.iv).value);
    if (recipe.iv == Recipe::Iv::RandomPrefix)
        return name + std::to_string(recipe.randomIvBytes);
    return name.ends_with(':') ? name + toHex(recipe.ivBytes) : name;
}

void require(bool condition, std::string_view rule)
{
    if (!condition)
        fail(fmt::format("This recipe cannot work: {}.", rule));
}

void checkBlockCipher(const Recipe& recipe)
{
    using enum Recipe::Derivation;
    const bool passphrase =
        recipe.derivation == EvpMd5 || recipe.derivation == EvpSha256 || recipe.derivation == Pbkdf2;
    const bool gcm = recipe.mode == Recipe::Mode::Gcm;
    require(recipe.mode != Recipe::Mode::None, "a block cipher needs a mode");
    require(recipe.derivation < SaltPrefix, "a block cipher needs a key, and a salt is for hashes");
    require(passphrase == (recipe.iv == Recipe::Iv::Salted), "a passphrase and the salted IV go together");
    require(!gcm || recipe.cipher != Recipe::Cipher::Sm4, "SM4 has ECB and CBC only");
    require(!gcm || recipe.padding == Recipe::Padding::None, "GCM takes no padding");
    if (recipe.mode == Recipe::Mode::Ecb)
        require(recipe.iv == Recipe::Iv::None || passphrase, "ECB takes no IV");
    else
        require(recipe.iv != Recipe::Iv::None, "CBC and GCM need an IV");
    if (recipe.iv >= Recipe::Iv::Fixed && recipe.iv <= Recipe::Iv::RandomPrefix) {
        const std::size_t size = recipe.iv == Recipe::Iv::RandomPrefix ? recipe.randomIvBytes : recipe.ivBytes.size();
        require(gcm ? size >= 1 && size <= 128 : size == 16,
                gcm ? "a GCM IV has 1 to 128 bytes" : "a CBC IV has 16 bytes");
    }
    if (recipe.derivation == Md5)
        require(recipe.keyBytes() == 16, "MD5 gives a key of 128 bits");
    if (recipe.derivation == Md5Hex)
        require(recipe.keyBytes() == 32, "MD5 in hex gives a key of 256 bits");
}

} // namespace

std::size_t Recipe::keyBytes() const
{
    return cipher == Cipher::Aes256 ? 32 : cipher == Cipher::Aes192 ? 24 : isBlockCipher() ? 16 : 0;
}

Recipe usualRecipe(Recipe::Cipher cipher)
{
    Recipe recipe{cipher};
    if (recipe.isBlockCipher())
        return recipe;
    recipe.mode = Recipe::Mode::None;
    recipe.padding = Recipe::Padding::None;
    if (cipher != Recipe::Cipher::HmacSha256)
        recipe.derivation = Recipe::Derivation::None;
    if (recipe.isHash())
        recipe.encoding = Recipe::Encoding::HexLower;
    return recipe;
}

void checkRecipe(const Recipe& recipe)
{
    if (recipe.isBlockCipher())
        return checkBlockCipher(recipe);
    require(recipe.mode == Recipe::Mode::None && recipe.padding == Recipe::Padding::None &&
                recipe.iv == Recipe::Iv::None,
            "only a block cipher has a mode, padding and an IV");
    if (recipe.cipher == Recipe::Cipher::HmacSha256)
        require(recipe.derivation <= Recipe::Derivation::Base64, "HMAC takes its key as UTF-8, hex or Base64");
    else if (recipe.isHash())
        require(recipe.derivation >= Recipe::Derivation::SaltPrefix, "a hash takes a salt or nothing, not a key");
    else
        require(!recipe.needsKey(), "an encoding alone takes no key");
}

Json recipeToJson(const Recipe& recipe)
{
    return {{"cipher", spelling(cipherSpellings, recipe.cipher).value},
            {"mode", spelling(modeSpellings, recipe.mode).value},
            {"padding", spelling(paddingSpellings, recipe.padding).value},
            {"key_derivation", spelling(derivationSpellings, recipe.derivation).value},
            {"iv", ivText(recipe)},
            {"encoding", spelling(encodingSpellings, recipe.encoding).value},
            {"wrap", wrapText(recipe.wrap)},
            {"charset", spelling(charsetSpellings, recipe.charset).value}};
}

Recipe recipeFromJson(const Json& json)
{
    const Json known = recipeToJson({});
    const auto refuse = [] {
        fail("A recipe is a JSON object of strings.",
             "Its fields are cipher, mode, padding, key_derivation, iv, encoding, wrap and charset.");
    };
    if (!json.is_object())
        refuse();
    for (const auto& field : json.items()) {
        if (!known.contains(field.key()) || !field.value().is_string())
            refuse();
    }
    const auto read = [&]<typename Enum>(const char* field, Spellings spellings, Enum& value) {
        if (json.contains(field))
            value = parseSpelling<Enum>(field, spellings, json[field].get_ref<const std::string&>());
    };
    Recipe recipe;
    read("cipher", cipherSpellings, recipe.cipher);
    recipe = usualRecipe(recipe.cipher);
    read("mode", modeSpellings, recipe.mode);
    if (recipe.mode == Recipe::Mode::Gcm)
        recipe.padding = Recipe::Padding::None;
    read("padding", paddingSpellings, recipe.padding);
    read("key_derivation", derivationSpellings, recipe.derivation);
    read("encoding", encodingSpellings, recipe.encoding);
    read("charset", charsetSpellings, recipe.charset);
    parseIv(recipe, json.value("iv", "none"));
    recipe.wrap = parseWrap(json.value("wrap", "none"));
    checkRecipe(recipe);
    return recipe;
}

std::string recipeLabel(const Recipe& recipe)
{
    std::string label;
    if (recipe.cipher != Recipe::Cipher::None) {
        label = spelling(cipherSpellings, recipe.cipher).label;
        if (recipe.isBlockCipher())
            label.append(" ").append(spelling(modeSpellings, recipe.mode).label);
        label += ", ";
    }
    label += spelling(encodingSpellings, recipe.encoding).label;
    if (recipe.wrap.width > 0)
        label += recipe.wrap.when != Recipe::Wrap::When::Every ? ", wrapped" : recipe.wrap.crlf ? " + CR LF" : " + LF";
    return label;
}

std::string cipherLabel(const Recipe& recipe)
{
    std::string label(spelling(cipherSpellings, recipe.cipher).label);
    const auto add = [&](bool applies, std::string_view part, std::string_view joint = ", ") {
        if (applies)
            label.append(joint).append(part);
    };
    add(recipe.isBlockCipher(), spelling(modeSpellings, recipe.mode).label, " ");
    add(recipe.padding != Recipe::Padding::None, spelling(paddingSpellings, recipe.padding).label);
    add(recipe.needsKey(), spelling(derivationSpellings, recipe.derivation).label);
    add(recipe.iv != Recipe::Iv::None, spelling(ivSpellings, recipe.iv).label);
    add(recipe.charset == Recipe::Charset::Gbk, "text in GBK");
    return label;
}

std::string encodingLabel(const Recipe& recipe)
{
    return fmt::format("{}, {}", spelling(encodingSpellings, recipe.encoding).label, wrapLabel(recipe.wrap));
}

std::vector<RecipeChoice> recipeChoices(std::string_view field)
{
    std::vector<RecipeChoice> choices;
    if (field == "wrap") {
        for (const Recipe::Wrap& wrap : knownWraps())
            choices.push_back({wrapText(wrap), wrapLabel(wrap)});
        return choices;
    }
    const Spellings spellings = field == "cipher"           ? Spellings(cipherSpellings)
                                : field == "mode"           ? Spellings(modeSpellings)
                                : field == "padding"        ? Spellings(paddingSpellings)
                                : field == "key_derivation" ? Spellings(derivationSpellings)
                                : field == "iv"             ? Spellings(ivSpellings)
                                : field == "encoding"       ? Spellings(encodingSpellings)
                                                            : Spellings(charsetSpellings);
    for (const Spelling& known : spellings)
        choices.push_back({std::string(known.value), std::string(known.label)});
    return choices;
}

} // namespace inquest
