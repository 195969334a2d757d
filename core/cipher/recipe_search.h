#pragma once

#include "core/cipher/encrypted_column.h"
#include "core/cipher/secret_key.h"

#include <optional>

namespace inquest {

struct RecipeFit {
    Recipe recipe;
    std::uint64_t matches = 0; ///< Pairs of rows, once damage to the encoding is set aside.
};

/// Tries every recipe that the key and the shape of the values allow. Where several fit alike, the plainest wins.
class RecipeSearch {
public:
    /// The column and the key, which may be null, must outlive the search. `iv` is the user's fixed IV, or empty.
    RecipeSearch(const EncryptedColumn& encrypted, const SecretKey* key, std::string_view iv, const Progress& progress);

    /// The recipe that turns most of a sample into text, whether or not another column has that text.
    [[nodiscard]] const std::optional<Recipe>& decrypting() const { return m_decrypting; }

    /// The most matches that a few plain values gain under any likely recipe: for choosing how to prepare them.
    [[nodiscard]] std::uint64_t quickMatches(const Column& sample, const Progress& progress) const;

    /// Nothing if no recipe gains a match.
    [[nodiscard]] std::optional<RecipeFit> best(const Column& plain, const Progress& progress) const;

private:
    void addBlockCiphers(std::string_view iv, const Progress& progress);
    void addHashes();
    [[nodiscard]] std::uint64_t matches(const Column& plain, const Recipe& recipe, const Progress& progress) const;

    const EncryptedColumn& m_encrypted;
    const SecretKey* m_key;
    std::vector<Recipe> m_candidates;
    /// Those worth a pass over all rows even if a sample gains nothing: the hashes, and the ciphers that decrypt.
    std::vector<Recipe> m_likely;
    std::optional<Recipe> m_decrypting;
};

} // namespace inquest
