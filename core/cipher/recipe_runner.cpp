#include "core/cipher/recipe_runner.h"

#include "core/cipher/key_derivation.h"
#include "core/text/utf8.h"

#include <fmt/format.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <unicode/ucnv.h>

#include <array>

namespace inquest {
namespace {

constexpr std::string_view saltMagic = "Salted__";
constexpr std::size_t saltBytes = 8;
constexpr std::size_t gcmTagBytes = 16;
constexpr std::array<char, cipherBlockBytes> zeroIv{};

unsigned char* asUnsigned(char* bytes)
{
    return reinterpret_cast<unsigned char*>(bytes);
}

SecretKey runnerKey(const Recipe& recipe, const SecretKey* key)
{
    checkRecipe(recipe);
    if (!recipe.needsKey())
        return SecretKey(0);
    if (!key)
        fail(fmt::format("{} needs the key.", recipeLabel(recipe)), "Give the key: it is never saved.");
    if (recipe.iv == Recipe::Iv::Salted)
        return SecretKey(0);
    Result<SecretKey> derived = deriveKey(recipe, *key);
    if (!derived)
        throw Failure(derived.error());
    return std::move(*derived);
}

/// OpenSSL knows the ciphers and hashes by the names that a recipe gives them.
std::string algorithmName(const Recipe& recipe)
{
    const Json json = recipeToJson(recipe);
    const std::string name = json["cipher"];
    return recipe.isBlockCipher() ? name + '-' + json["mode"].get<std::string>() : name;
}

} // namespace

void RecipeRunner::Release::operator()(UConverter* converter) const
{
    ucnv_close(converter);
}

void RecipeRunner::Release::operator()(evp_cipher_ctx_st* context) const
{
    EVP_CIPHER_CTX_free(context);
}

void RecipeRunner::Release::operator()(evp_mac_ctx_st* context) const
{
    EVP_MAC_CTX_free(context);
}

void RecipeRunner::Release::operator()(evp_md_ctx_st* context) const
{
    EVP_MD_CTX_free(context);
}

void RecipeRunner::Release::operator()(evp_md_st* digest) const
{
    EVP_MD_free(digest);
}

RecipeRunner::RecipeRunner(const Recipe& recipe, const SecretKey* key)
    : m_recipe(recipe), m_userKey(key), m_key(runnerKey(recipe, key))
{
    if (recipe.isBlockCipher()) {
        const std::unique_ptr<EVP_CIPHER, void (*)(EVP_CIPHER*)> cipher(
            EVP_CIPHER_fetch(nullptr, algorithmName(recipe).c_str(), nullptr), &EVP_CIPHER_free);
        m_cipher.reset(EVP_CIPHER_CTX_new());
        checkOpenSsl(cipher && m_cipher ? EVP_CipherInit_ex2(m_cipher.get(), cipher.get(), nullptr, nullptr, 1, nullptr)
                                        : 0);
        checkOpenSsl(EVP_CIPHER_CTX_set_padding(m_cipher.get(), 0));
    } else if (recipe.isHash()) {
        openHash();
    }
    if (recipe.charset == Recipe::Charset::Gbk) {
        UErrorCode status = U_ZERO_ERROR;
        m_gbk.reset(ucnv_open("GBK", &status));
        ucnv_setFromUCallBack(m_gbk.get(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
        ucnv_setToUCallBack(m_gbk.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
        if (U_FAILURE(status) != 0)
            fail(fmt::format("ICU cannot convert to GBK: {}.", u_errorName(status)));
    }
}

RecipeRunner::~RecipeRunner() = default;

void RecipeRunner::openHash()
{
    if (m_recipe.cipher != Recipe::Cipher::HmacSha256) {
        m_digest.reset(EVP_MD_fetch(nullptr, algorithmName(m_recipe).c_str(), nullptr));
        m_hash.reset(EVP_MD_CTX_new());
        checkOpenSsl(m_digest && m_hash ? 1 : 0);
        return;
    }
    const std::unique_ptr<EVP_MAC, void (*)(EVP_MAC*)> hmac(EVP_MAC_fetch(nullptr, "HMAC", nullptr), &EVP_MAC_free);
    m_mac.reset(hmac ? EVP_MAC_CTX_new(hmac.get()) : nullptr);
    std::string digest = "SHA-256";
    const std::array parameters{OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
                                OSSL_PARAM_construct_end()};
    checkOpenSsl(m_mac ? EVP_MAC_init(m_mac.get(), m_key.bytes().data(), m_key.size(), parameters.data()) : 0);
}

CipherResult RecipeRunner::toCharset(std::string_view text)
{
    if (!m_gbk || isAscii(text))
        return text;
    // No character is longer in GBK than in UTF-8.
    m_converted.resize(text.size() + 1);
    UErrorCode status = U_ZERO_ERROR;
    const std::int32_t size =
        ucnv_fromAlgorithmic(m_gbk.get(), UCNV_UTF8, m_converted.data(), static_cast<std::int32_t>(m_converted.size()),
                             text.data(), static_cast<std::int32_t>(text.size()), &status);
    if (U_FAILURE(status) != 0)
        return tl::unexpected(CipherError::OutsideCharset);
    return std::string_view(m_converted.data(), size);
}

CipherResult RecipeRunner::fromCharset(std::string_view bytes)
{
    if (!m_gbk || isAscii(bytes)) {
        // Without a tag to check, being text is the only sign that the key was right.
        const bool trusted = !m_cipher || m_recipe.mode == Recipe::Mode::Gcm;
        return trusted || isValidUtf8(bytes) ? CipherResult(bytes) : tl::unexpected(CipherError::NotText);
    }
    m_converted.resize(bytes.size() * 3 + 1);
    UErrorCode status = U_ZERO_ERROR;
    const std::int32_t size =
        ucnv_toAlgorithmic(UCNV_UTF8, m_gbk.get(), m_converted.data(), static_cast<std::int32_t>(m_converted.size()),
                           bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
    if (U_FAILURE(status) != 0)
        return tl::unexpected(CipherError::NotText);
    return std::string_view(m_converted.data(), size);
}

CipherResult RecipeRunner::hash(std::string_view bytes)
{
    m_bytes.resize(EVP_MAX_MD_SIZE);
    if (m_mac) {
        std::size_t size = 0;
        checkOpenSsl(EVP_MAC_init(m_mac.get(), nullptr, 0, nullptr));
        checkOpenSsl(EVP_MAC_update(m_mac.get(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()));
        checkOpenSsl(EVP_MAC_final(m_mac.get(), asUnsigned(m_bytes.data()), &size, m_bytes.size()));
        return std::string_view(m_bytes.data(), size);
    }
    const bool saltFirst = m_recipe.derivation == Recipe::Derivation::SaltPrefix;
    checkOpenSsl(EVP_DigestInit_ex2(m_hash.get(), m_digest.get(), nullptr));
    for (const std::string_view part : {saltFirst ? m_key.text() : bytes, saltFirst ? bytes : m_key.text()})
        checkOpenSsl(EVP_DigestUpdate(m_hash.get(), part.data(), part.size()));
    unsigned size = 0;
    checkOpenSsl(EVP_DigestFinal_ex(m_hash.get(), asUnsigned(m_bytes.data()), &size));
    return std::string_view(m_bytes.data(), size);
}

std::size_t RecipeRunner::headerBytes() const
{
    switch (m_recipe.iv) {
    case Recipe::Iv::FixedPrefix: return m_recipe.ivBytes.size();
    case Recipe::Iv::RandomPrefix: return m_recipe.randomIvBytes;
    case Recipe::Iv::Salted: return saltMagic.size() + saltBytes;
    default: return 0;
    }
}

std::size_t RecipeRunner::paddedSize(std::size_t size) const
{
    if (m_recipe.padding == Recipe::Padding::None)
        return size;
    const std::size_t room = cipherBlockBytes - (m_recipe.padding == Recipe::Padding::Zero ? 1 : 0);
    return (size + room) / cipherBlockBytes * cipherBlockBytes;
}

void RecipeRunner::writePadded(char* out, std::string_view bytes) const
{
    const std::size_t size = paddedSize(bytes.size());
    if (size > bytes.size()) {
        const std::size_t filler = m_recipe.padding == Recipe::Padding::Pkcs7 ? size - bytes.size() : 0;
        std::memset(out + size - cipherBlockBytes, static_cast<int>(filler), cipherBlockBytes);
    }
    std::ranges::copy(bytes, out);
}

CipherResult RecipeRunner::unpadded(std::string_view bytes) const
{
    if (m_recipe.padding == Recipe::Padding::None)
        return bytes;
    if (m_recipe.padding == Recipe::Padding::Zero)
        return bytes.substr(0, bytes.find_last_not_of('\0') + 1);
    const std::size_t count = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.back());
    if (count == 0 || count > cipherBlockBytes ||
        bytes.find_first_not_of(bytes.back(), bytes.size() - count) != std::string_view::npos)
        return tl::unexpected(CipherError::WrongKey);
    return bytes.substr(0, bytes.size() - count);
}

void RecipeRunner::startCipher(std::string_view header, bool encrypting)
{
    using enum Recipe::Iv;
    const bool salted = m_recipe.iv == Salted;
    const SecretKey perValue =
        salted ? *deriveKey(m_recipe, *m_userKey, header.substr(saltMagic.size())) : SecretKey(0);
    const std::string_view iv = salted                 ? perValue.text().substr(m_recipe.keyBytes())
                                : m_recipe.iv == Zero  ? std::string_view(zeroIv.data(), zeroIv.size())
                                : m_recipe.iv == Key   ? m_key.text().substr(0, cipherBlockBytes)
                                : m_recipe.iv == Fixed ? std::string_view(m_recipe.ivBytes)
                                                       : header;
    const bool keyed = !salted && m_keyedForEncrypting == encrypting;
    if (keyed && m_recipe.mode == Recipe::Mode::Ecb)
        return;
    if (!keyed && m_recipe.mode == Recipe::Mode::Gcm)
        checkOpenSsl(
            EVP_CIPHER_CTX_ctrl(m_cipher.get(), EVP_CTRL_AEAD_SET_IVLEN, static_cast<int>(iv.size()), nullptr));
    const unsigned char* key = keyed ? nullptr : (salted ? perValue : m_key).bytes().data();
    checkOpenSsl(EVP_CipherInit_ex2(m_cipher.get(), nullptr, key,
                                    iv.empty() ? nullptr : reinterpret_cast<const unsigned char*>(iv.data()),
                                    encrypting ? 1 : 0, nullptr));
    m_keyedForEncrypting = encrypting;
}

void RecipeRunner::runCipher(char* bytes, std::size_t size)
{
    constexpr std::size_t mostPerCall = std::size_t{1} << 30;
    for (std::size_t done = 0; done < size; done += mostPerCall) {
        int written = 0;
        checkOpenSsl(EVP_CipherUpdate(m_cipher.get(), asUnsigned(bytes + done), &written, asUnsigned(bytes + done),
                                      static_cast<int>(std::min(size - done, mostPerCall))));
    }
}

CipherResult RecipeRunner::encrypt(std::string_view text)
{
    const CipherResult bytes = toCharset(text);
    if (!bytes || m_recipe.cipher == Recipe::Cipher::None)
        return bytes;
    if (m_recipe.isHash())
        return hash(*bytes);

    const bool gcm = m_recipe.mode == Recipe::Mode::Gcm;
    const std::size_t header = headerBytes();
    const std::size_t body = paddedSize(bytes->size());
    if (!gcm && body % cipherBlockBytes != 0)
        return tl::unexpected(CipherError::NeedsPadding);
    m_bytes.resize(header + body + (gcm ? gcmTagBytes : 0));
    char* const out = m_bytes.data();
    if (!m_recipe.isDeterministic())
        checkOpenSsl(RAND_bytes(asUnsigned(out), static_cast<int>(header)));
    if (m_recipe.iv == Recipe::Iv::Salted)
        std::ranges::copy(saltMagic, out);
    if (m_recipe.iv == Recipe::Iv::FixedPrefix)
        std::ranges::copy(m_recipe.ivBytes, out);
    writePadded(out + header, *bytes);
    startCipher({out, header}, true);
    runCipher(out + header, body);
    if (gcm) {
        int written = 0;
        checkOpenSsl(EVP_CipherFinal_ex(m_cipher.get(), asUnsigned(out + header + body), &written));
        checkOpenSsl(EVP_CIPHER_CTX_ctrl(m_cipher.get(), EVP_CTRL_AEAD_GET_TAG, gcmTagBytes, out + header + body));
    }
    return m_bytes;
}

CipherResult RecipeRunner::decrypt(std::string_view bytes)
{
    if (!m_cipher)
        return fromCharset(bytes);
    const bool gcm = m_recipe.mode == Recipe::Mode::Gcm;
    const std::size_t header = headerBytes();
    const std::size_t shortest = header + paddedSize(0) + (gcm ? gcmTagBytes : 0);
    if (bytes.size() < shortest || (!gcm && (bytes.size() - header) % cipherBlockBytes != 0))
        return tl::unexpected(bytes.empty() ? CipherError::Empty : CipherError::WrongLength);
    if ((m_recipe.iv == Recipe::Iv::Salted && !bytes.starts_with(saltMagic)) ||
        (m_recipe.iv == Recipe::Iv::FixedPrefix && !bytes.starts_with(m_recipe.ivBytes)))
        return tl::unexpected(CipherError::WrongHeader);

    m_bytes.assign(bytes.substr(header));
    const std::size_t body = m_bytes.size() - (gcm ? gcmTagBytes : 0);
    startCipher(bytes.substr(0, header), false);
    runCipher(m_bytes.data(), body);
    if (gcm) {
        int written = 0;
        checkOpenSsl(EVP_CIPHER_CTX_ctrl(m_cipher.get(), EVP_CTRL_AEAD_SET_TAG, gcmTagBytes, m_bytes.data() + body));
        if (EVP_CipherFinal_ex(m_cipher.get(), asUnsigned(m_bytes.data() + body), &written) != 1) {
            ERR_clear_error();
            return tl::unexpected(CipherError::WrongKey);
        }
    }
    const CipherResult text = unpadded({m_bytes.data(), body});
    return text ? fromCharset(*text) : text;
}

std::span<const CipherResult> RecipeRunner::encryptRows(const Column& plain, std::size_t begin, std::size_t end)
{
    const bool together = m_recipe.mode == Recipe::Mode::Ecb && m_recipe.iv == Recipe::Iv::None &&
                          m_recipe.padding != Recipe::Padding::None && !m_gbk;
    // The batch must not move while results point into it.
    const std::string_view last = plain.text(end - 1);
    const auto textBytes = static_cast<std::size_t>(last.data() + last.size() - plain.text(begin).data());
    m_batch.resize(textBytes + (end - begin) * (headerBytes() + EVP_MAX_MD_SIZE));
    m_results.resize(end - begin);
    char* out = m_batch.data();
    for (std::size_t row = begin; row < end; ++row) {
        const std::string_view text = plain.text(row);
        CipherResult& result = m_results[row - begin];
        if (together) {
            writePadded(out, text);
            result = std::string_view(out, paddedSize(text.size()));
        } else if (result = plain.isNull(row) ? text : encrypt(text); result) {
            result = std::string_view(out, std::ranges::copy(*result, out).out);
        }
        out += result ? result->size() : 0;
    }
    if (together) {
        startCipher({}, true);
        runCipher(m_batch.data(), out - m_batch.data());
    }
    return m_results;
}

} // namespace inquest
