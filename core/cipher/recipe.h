#pragma once

#include "core/base/json.h"

#include <string>
#include <vector>

namespace inquest {

/// How text becomes an encrypted or hashed value. It never holds the key, so it can be saved and shown.
struct Recipe {
    enum class Cipher { Aes128, Aes192, Aes256, Sm4, Md5, Sha1, Sha256, Sha512, Sm3, HmacSha256, None };
    enum class Mode { Ecb, Cbc, Gcm, None };
    enum class Padding { Pkcs7, Zero, None };
    enum class Derivation {
        Utf8,
        Hex,
        Base64,
        ZeroPad,
        MysqlFold,
        Md5,
        Sha256,
        Md5Hex,
        Sha1Prng,
        EvpMd5,
        EvpSha256,
        Pbkdf2,
        SaltPrefix,
        SaltSuffix,
        None,
    };
    enum class Iv { None, Zero, Key, Fixed, FixedPrefix, RandomPrefix, Salted };
    enum class Encoding { Base64, Base64NoPad, Base64Url, Base64UrlNoPad, HexLower, HexUpper };
    enum class Charset { Utf8, Gbk };

    struct Wrap {
        /// Between lines only; after every line, the last too; or after each full line.
        enum class When { Between, Every, Full };

        unsigned width = 0; ///< 0 for one line.
        bool crlf = false;
        When when = When::Between;

        bool operator==(const Wrap&) const = default;
    };

    Cipher cipher = Cipher::Aes128;
    Mode mode = Mode::Ecb;
    Padding padding = Padding::Pkcs7;
    Derivation derivation = Derivation::Utf8;
    Iv iv = Iv::None;
    std::string ivBytes;        ///< For Iv::Fixed and Iv::FixedPrefix.
    unsigned randomIvBytes = 0; ///< For Iv::RandomPrefix.
    Encoding encoding = Encoding::Base64;
    Wrap wrap;
    Charset charset = Charset::Utf8;

    bool operator==(const Recipe&) const = default;

    [[nodiscard]] bool isBlockCipher() const { return cipher <= Cipher::Sm4; }
    [[nodiscard]] bool isHash() const { return !isBlockCipher() && cipher != Cipher::None; }
    [[nodiscard]] bool isHex() const { return encoding == Encoding::HexLower || encoding == Encoding::HexUpper; }
    [[nodiscard]] bool needsKey() const { return derivation != Derivation::None; }
    /// Whether one text always gives one value, without which an equality join finds nothing.
    [[nodiscard]] bool isDeterministic() const { return iv != Iv::RandomPrefix && iv != Iv::Salted; }
    /// Of the block cipher's key; 0 for the others.
    [[nodiscard]] std::size_t keyBytes() const;
};

/// The usual recipe around `cipher`: ECB with PKCS#7 to Base64 for a block cipher, lower-case hex for a hash.
Recipe usualRecipe(Recipe::Cipher cipher);

/// Fails, naming the field, where the fields contradict each other.
void checkRecipe(const Recipe& recipe);

/// The fields are cipher, mode, padding, key_derivation, iv, encoding, wrap and charset, all of them strings.
Json recipeToJson(const Recipe& recipe);

/// A missing field is as in `usualRecipe`. Fails on an unknown field or value, and as `checkRecipe` does.
Recipe recipeFromJson(const Json& json);

/// "AES-128 ECB, Base64"
std::string recipeLabel(const Recipe& recipe);

/// "AES-128 ECB, PKCS#7, key as UTF-8"
std::string cipherLabel(const Recipe& recipe);

/// "Base64, CR LF after every line of 76"
std::string encodingLabel(const Recipe& recipe);

struct RecipeChoice {
    std::string value; ///< As the JSON spells it.
    std::string label;
};

/// What a form offers for one field of the JSON. After an IV that ends in a colon come its hex bytes, or their number.
std::vector<RecipeChoice> recipeChoices(std::string_view field);

} // namespace inquest
