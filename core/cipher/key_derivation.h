#pragma once

#include "core/base/problem.h"
#include "core/cipher/recipe.h"
#include "core/cipher/secret_key.h"

namespace inquest {

inline constexpr std::size_t cipherBlockBytes = 16;

/// What the cipher or hash is given for the user's key. For a passphrase it is the key and then the IV. The problem
/// says why the key does not fit, and nothing of it but its length.
Result<SecretKey> deriveKey(const Recipe& recipe, const SecretKey& key, std::string_view salt = {});

/// Fails with OpenSSL's own reason unless `status` is 1.
void checkOpenSsl(int status);

} // namespace inquest
