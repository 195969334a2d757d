#pragma once

#include "core/cipher/column_cipher.h"

#include <tl/expected.hpp>

#include <memory>

struct UConverter;
struct evp_cipher_ctx_st;
struct evp_mac_ctx_st;
struct evp_md_ctx_st;
struct evp_md_st;

namespace inquest {

/// Points into the runner, until its next call.
using CipherResult = tl::expected<std::string_view, CipherError>;

/// One recipe with one key, on one thread: from text to the cipher's bytes and back. Encoding them is another layer.
class RecipeRunner {
public:
    /// Fails if the recipe needs a key and `key`, which must outlive the runner, is null or does not fit.
    RecipeRunner(const Recipe& recipe, const SecretKey* key);
    ~RecipeRunner();

    CipherResult encrypt(std::string_view text);
    CipherResult decrypt(std::string_view bytes);

    /// The results for some consecutive rows, of which those of NULL rows mean nothing. ECB does them all in one call
    /// of OpenSSL, which costs more than a block does.
    std::span<const CipherResult> encryptRows(const Column& plain, std::size_t begin, std::size_t end);

private:
    struct Release {
        void operator()(UConverter* converter) const;
        void operator()(evp_cipher_ctx_st* context) const;
        void operator()(evp_mac_ctx_st* context) const;
        void operator()(evp_md_ctx_st* context) const;
        void operator()(evp_md_st* digest) const;
    };
    template <typename T>
    using Owned = std::unique_ptr<T, Release>;

    void openHash();
    CipherResult toCharset(std::string_view text);
    CipherResult fromCharset(std::string_view bytes);
    CipherResult hash(std::string_view bytes);
    /// Keys the cipher for one value that starts with `header`.
    void startCipher(std::string_view header, bool encrypting);
    void runCipher(char* bytes, std::size_t size);
    [[nodiscard]] std::size_t headerBytes() const;
    [[nodiscard]] std::size_t paddedSize(std::size_t size) const;
    void writePadded(char* out, std::string_view bytes) const;
    [[nodiscard]] CipherResult unpadded(std::string_view bytes) const;

    Recipe m_recipe;
    const SecretKey* m_userKey;
    SecretKey m_key;
    Owned<evp_cipher_ctx_st> m_cipher;
    std::optional<bool> m_keyedForEncrypting;
    Owned<evp_md_st> m_digest;
    Owned<evp_md_ctx_st> m_hash;
    Owned<evp_mac_ctx_st> m_mac;
    Owned<UConverter> m_gbk;
    std::string m_converted;
    std::string m_bytes;
    Buffer<char> m_batch;
    std::vector<CipherResult> m_results;
};

} // namespace inquest
