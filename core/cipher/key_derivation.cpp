#include "core/cipher/key_derivation.h"

#include "core/base/words.h"
#include "core/cipher/encoding.h"
#include "core/text/hex.h"

#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/evp.h>

#include <algorithm>

namespace inquest {
namespace {

SecretKey digestOf(const EVP_MD* algorithm, const SecretKey& input)
{
    SecretKey digest(static_cast<std::size_t>(EVP_MD_get_size(algorithm)));
    checkOpenSsl(EVP_Digest(input.bytes().data(), input.size(), digest.bytes().data(), nullptr, algorithm, nullptr));
    return digest;
}

SecretKey cutOrFilled(const SecretKey& input, std::size_t size)
{
    SecretKey key(size);
    std::copy_n(input.bytes().begin(), std::min(size, input.size()), key.bytes().begin());
    return key;
}

SecretKey folded(const SecretKey& input, std::size_t size)
{
    SecretKey key(size);
    for (std::size_t index = 0; index < input.size(); ++index)
        key.bytes()[index % size] ^= input.bytes()[index];
    return key;
}

SecretKey md5InHex(const SecretKey& input)
{
    SecretKey key(32);
    writeHex(reinterpret_cast<char*>(key.bytes().data()), digestOf(EVP_md5(), input).text());
    return key;
}

/// Java's SHA1PRNG, seeded before its first use.
SecretKey fromSha1Prng(const SecretKey& seed, std::size_t size)
{
    SecretKey state = digestOf(EVP_sha1(), seed);
    SecretKey key(size);
    for (std::size_t filled = 0; filled < size;) {
        const SecretKey block = digestOf(EVP_sha1(), state);
        int carry = 1;
        for (std::size_t index = 0; index < block.size(); ++index) {
            if (filled < size)
                key.bytes()[filled++] = block.bytes()[index];
            // Java's bytes are signed.
            const int sum =
                static_cast<signed char>(state.bytes()[index]) + static_cast<signed char>(block.bytes()[index]) + carry;
            state.bytes()[index] = static_cast<unsigned char>(sum);
            carry = sum >> 8;
        }
    }
    return key;
}

SecretKey fromPassphrase(const Recipe& recipe, const SecretKey& passphrase, std::string_view salt)
{
    const std::size_t size = recipe.keyBytes();
    SecretKey keyAndIv(size + cipherBlockBytes);
    unsigned char* out = keyAndIv.bytes().data();
    const auto* saltBytes = salt.empty() ? nullptr : reinterpret_cast<const unsigned char*>(salt.data());
    const auto length = static_cast<int>(passphrase.size());
    if (recipe.derivation == Recipe::Derivation::Pbkdf2) {
        checkOpenSsl(PKCS5_PBKDF2_HMAC(passphrase.text().data(), length, saltBytes, static_cast<int>(salt.size()),
                                       10'000, EVP_sha256(), static_cast<int>(keyAndIv.size()), out));
    } else {
        // Only the cipher's key and IV lengths count here.
        const EVP_CIPHER* lengths = size == 16 ? EVP_aes_128_cbc() : size == 24 ? EVP_aes_192_cbc() : EVP_aes_256_cbc();
        const EVP_MD* digest = recipe.derivation == Recipe::Derivation::EvpMd5 ? EVP_md5() : EVP_sha256();
        checkOpenSsl(EVP_BytesToKey(lengths, digest, saltBytes, passphrase.bytes().data(), length, 1, out, out + size) >
                     0);
    }
    return keyAndIv;
}

Result<SecretKey> asGiven(const Recipe& recipe, const SecretKey& key)
{
    const bool hex = recipe.derivation == Recipe::Derivation::Hex;
    // Large enough never to move, so that wiping it leaves no copy.
    std::string scratch(key.size() + 4, '\0');
    const std::optional<std::string_view> bytes =
        recipe.derivation == Recipe::Derivation::Utf8 ? key.text() : decodeText(key.text(), hex, scratch);
    SecretKey decoded(bytes.value_or(""));
    scratch.resize(scratch.capacity());
    wipe(scratch.data(), scratch.size());
    const char* remedy = "Check the key, or choose another way to derive it.";
    if (decoded.size() == 0)
        return tl::unexpected(Problem{fmt::format("The key is not {}.", hex ? "hex" : "Base64"), remedy});
    if (recipe.isBlockCipher() && decoded.size() != recipe.keyBytes()) {
        return tl::unexpected(Problem{fmt::format("The key has {}, and this cipher needs {}.",
                                                  counted(decoded.size(), "byte"), recipe.keyBytes()),
                                      remedy});
    }
    return decoded;
}

} // namespace

Result<SecretKey> deriveKey(const Recipe& recipe, const SecretKey& key, std::string_view salt)
{
    using enum Recipe::Derivation;
    const std::size_t size = recipe.keyBytes();
    switch (recipe.derivation) {
    case Utf8:
    case Hex:
    case Base64: return asGiven(recipe, key);
    case ZeroPad: return cutOrFilled(key, size);
    case MysqlFold: return folded(key, size);
    case Md5: return digestOf(EVP_md5(), key);
    case Sha256: return cutOrFilled(digestOf(EVP_sha256(), key), size);
    case Md5Hex: return md5InHex(key);
    case Sha1Prng: return fromSha1Prng(key, size);
    case EvpMd5:
    case EvpSha256:
    case Pbkdf2: return fromPassphrase(recipe, key, salt);
    case SaltPrefix:
    case SaltSuffix: return SecretKey(key.text());
    case None: break;
    }
    return SecretKey(0);
}

void checkOpenSsl(int status)
{
    if (status == 1)
        return;
    const char* reason = ERR_reason_error_string(ERR_get_error());
    ERR_clear_error();
    fail(fmt::format("OpenSSL cannot run this recipe: {}.", reason ? reason : "it gives no reason"));
}

} // namespace inquest
