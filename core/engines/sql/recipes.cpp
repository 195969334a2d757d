#include "core/engines/sql/writer.h"
#include "core/text/hex.h"

#include <fmt/format.h>

namespace inquest {
namespace {

using Cipher = Recipe::Cipher;
using Derivation = Recipe::Derivation;
using Encoding = Recipe::Encoding;

const std::string keyPlaceholder = "'<key>'";

Sql keyBytesSql(const Dialect& dialect, const Recipe& recipe)
{
    Sql text = fillPattern(dialect.utf8Bytes, {keyPlaceholder});
    const auto digest = [&](std::string_view pattern, std::size_t size) {
        const Sql hex = fillPattern(pattern, {text});
        if (recipe.keyBytes() > size)
            return Sql();
        const std::string digits = std::to_string(recipe.keyBytes() * 2);
        return fillPattern(dialect.fromHex,
                           {recipe.keyBytes() == size ? hex : fillPattern("substr({0}, 1, {1})", {hex, digits})});
    };
    switch (recipe.derivation) {
    case Derivation::Utf8: return text;
    case Derivation::Hex: return fillPattern(dialect.fromHex, {keyPlaceholder});
    case Derivation::Base64: return fillPattern(dialect.fromBase64, {keyPlaceholder});
    case Derivation::MysqlFold: return dialect.aesFoldsKey ? text : std::nullopt;
    case Derivation::Md5: return digest(dialect.md5, 16);
    case Derivation::Sha256: return digest(dialect.sha256, 32);
    case Derivation::Md5Hex:
        return recipe.keyBytes() == 32 ? fillPattern(dialect.utf8Bytes, {fillPattern(dialect.md5, {text})})
                                       : std::nullopt;
    default: return std::nullopt;
    }
}

Sql aesSql(const Dialect& dialect, const Recipe& recipe, const Sql& bytes)
{
    if (recipe.cipher == Cipher::Sm4 || recipe.padding != Recipe::Padding::Pkcs7 ||
        (dialect.aesFoldsKey && recipe.cipher != Cipher::Aes128))
        return std::nullopt;
    const Sql key = keyBytesSql(dialect, recipe);
    if (recipe.mode == Recipe::Mode::Ecb)
        return fillPattern(dialect.aesEcb, {bytes, key});
    if (recipe.mode != Recipe::Mode::Cbc)
        return std::nullopt;
    const auto withIv = [&](const std::string& iv) {
        return fillPattern(dialect.aesCbc, {bytes, key, fillPattern(dialect.fromHex, {'\'' + toHex(iv) + '\''})});
    };
    switch (recipe.iv) {
    case Recipe::Iv::Zero: return withIv(std::string(16, '\0'));
    case Recipe::Iv::Fixed: return withIv(recipe.ivBytes);
    case Recipe::Iv::Key:
        return recipe.keyBytes() == 16 ? fillPattern(dialect.aesCbc, {bytes, key, key}) : std::nullopt;
    default: return std::nullopt;
    }
}

Sql hashSql(const Dialect& dialect, const Recipe& recipe, const Sql& bytes)
{
    switch (recipe.cipher) {
    case Cipher::Md5: return fillPattern(dialect.md5, {bytes});
    case Cipher::Sha1: return fillPattern(dialect.sha1, {bytes});
    case Cipher::Sha256: return fillPattern(dialect.sha256, {bytes});
    case Cipher::Sha512: return fillPattern(dialect.sha512, {bytes});
    case Cipher::HmacSha256: return fillPattern(dialect.hmacSha256, {bytes, keyBytesSql(dialect, recipe)});
    default: return std::nullopt;
    }
}

Sql wrappedSql(const Dialect& dialect, const Recipe::Wrap& wrap, const Sql& line)
{
    using When = Recipe::Wrap::When;
    if (wrap.width == 0)
        return line;
    const std::string regex = fmt::format("(.{{{}{}}})", wrap.when == When::Full ? "" : "1,", wrap.width);
    const Sql lines = regexReplace(dialect, line, regex, wrap.crlf ? "$1\r\n" : "$1\n");
    return wrap.when == When::Between ? regexReplace(dialect, lines, fmt::format(R"(\r?\n{})", dialect.regexEnd), "")
                                      : lines;
}

Sql base64Sql(const Dialect& dialect, Encoding encoding, const Sql& bytes)
{
    Sql text = fillPattern(dialect.toBase64, {bytes});
    if (encoding == Encoding::Base64Url || encoding == Encoding::Base64UrlNoPad)
        text = fillPattern("replace(replace({0}, '+', '-'), '/', '_')", {text});
    if (encoding == Encoding::Base64NoPad || encoding == Encoding::Base64UrlNoPad)
        text = fillPattern("replace({0}, '=', '')", {text});
    return text;
}

} // namespace

Sql recipeSql(const Dialect& dialect, const Recipe& recipe, const std::string& operand)
{
    Sql plain = operand;
    if (recipe.derivation == Derivation::SaltPrefix)
        plain = fillPattern(dialect.concatenation, {keyPlaceholder, operand});
    if (recipe.derivation == Derivation::SaltSuffix)
        plain = fillPattern(dialect.concatenation, {operand, keyPlaceholder});
    Sql bytes = fillPattern(recipe.charset == Recipe::Charset::Gbk ? dialect.gbkBytes : dialect.utf8Bytes, {plain});

    Sql hex;
    if (recipe.isHash()) {
        hex = hashSql(dialect, recipe, bytes);
        bytes = fillPattern(dialect.fromHex, {hex});
    } else {
        bytes = recipe.isBlockCipher() ? aesSql(dialect, recipe, bytes) : bytes;
        hex = fillPattern(dialect.toHex, {bytes});
    }
    const Sql line = recipe.encoding == Encoding::HexLower   ? hex
                     : recipe.encoding == Encoding::HexUpper ? fillPattern("upper({0})", {hex})
                                                             : base64Sql(dialect, recipe.encoding, bytes);
    return wrappedSql(dialect, recipe.wrap, line);
}

} // namespace inquest
