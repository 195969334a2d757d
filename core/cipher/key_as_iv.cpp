#include "core/cipher/key_as_iv.h"

#include "core/cipher/key_derivation.h"
#include "core/text/hex.h"

namespace inquest {

bool ivGivesKeyAway(std::string_view iv, const SecretKey& key)
{
    const std::string bytes = fromHex(iv).value_or(std::string(iv));
    if (bytes.empty())
        return false;
    const auto overlaps = [&](std::string_view secret) {
        return !secret.empty() && (secret.starts_with(iv) || secret.starts_with(bytes) || iv.starts_with(secret) ||
                                   bytes.starts_with(secret));
    };
    using enum Recipe::Cipher;
    using Derivation = Recipe::Derivation;
    for (const auto cipher : {Aes128, Aes192, Aes256}) {
        for (const auto derivation : {Derivation::Hex, Derivation::Base64, Derivation::MysqlFold, Derivation::Md5,
                                      Derivation::Sha256, Derivation::Md5Hex, Derivation::Sha1Prng}) {
            const Result<SecretKey> derived = deriveKey({.cipher = cipher, .derivation = derivation}, key);
            if (derived && bytes.size() > 8 && overlaps(derived->text()))
                return true;
        }
    }
    return overlaps(key.text());
}

Json withoutKeyAsIv(Json view, const SecretKey& key)
{
    if (view.is_structured()) {
        for (Json& part : view)
            part = withoutKeyAsIv(std::move(part), key);
    }
    if (!view.contains("iv") || !view["iv"].is_string())
        return view;
    // An IV that is written before each value is in the table already.
    constexpr std::string_view fixed = "fixed:";
    const std::string iv = view["iv"];
    if (iv.starts_with(fixed) && ivGivesKeyAway(iv.substr(fixed.size()), key))
        view["iv"] = "key";
    else if (!view.contains("cipher") && ivGivesKeyAway(iv, key))
        view["iv"] = "";
    return view;
}

} // namespace inquest
