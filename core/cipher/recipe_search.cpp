#include "core/cipher/recipe_search.h"

#include "core/base/parallel.h"
#include "core/cipher/key_derivation.h"
#include "core/cipher/recipe_runner.h"
#include "core/text/utf8.h"

#include <atomic>
#include <list>

namespace inquest {
namespace {

using Cipher = Recipe::Cipher;
using Derivation = Recipe::Derivation;

constexpr std::size_t plainSampleRows = 1024;
constexpr std::size_t decryptSampleRows = 48;

bool isWorkable(const Recipe& recipe)
{
    return attempt([&] { checkRecipe(recipe); }).has_value();
}

/// One recipe for each cipher and each different key that the user's text can mean.
std::vector<Recipe> keyedCiphers(const SecretKey& key)
{
    using enum Recipe::Derivation;
    std::vector<Recipe> recipes;
    std::list<SecretKey> derivedKeys;
    for (const Derivation derivation : {Utf8, Hex, Base64, MysqlFold, ZeroPad, Sha1Prng, Md5, Sha256, Md5Hex}) {
        for (const Cipher cipher : {Cipher::Aes128, Cipher::Aes192, Cipher::Aes256}) {
            const Recipe recipe{.cipher = cipher, .derivation = derivation};
            Result<SecretKey> derived = deriveKey(recipe, key);
            if (!derived || derived->size() != recipe.keyBytes() ||
                std::ranges::count(derivedKeys, derived->text(), &SecretKey::text) > 0)
                continue;
            derivedKeys.push_back(std::move(*derived));
            recipes.push_back(recipe);
            if (cipher == Cipher::Aes128)
                recipes.push_back({.cipher = Cipher::Sm4, .derivation = derivation});
        }
    }
    return recipes;
}

/// Modes, paddings and IVs, with the cipher and its key still to be filled in.
std::vector<Recipe> modeVariants(const CipherShape& shape, std::string_view userIv)
{
    using enum Recipe::Iv;
    using Mode = Recipe::Mode;
    std::vector<Recipe> variants;
    const auto add = [&](Mode mode, Recipe::Iv iv, std::string_view ivBytes = {}, unsigned randomBytes = 0) {
        for (const auto padding : {Recipe::Padding::Pkcs7, Recipe::Padding::Zero, Recipe::Padding::None}) {
            // Without padding, whole blocks come out as they do with NULs.
            const Recipe variant{.mode = mode,
                                 .padding = padding,
                                 .iv = iv,
                                 .ivBytes = std::string(ivBytes),
                                 .randomIvBytes = randomBytes};
            if ((mode == Mode::Gcm) == (padding == Recipe::Padding::None) && isWorkable(variant))
                variants.push_back(variant);
        }
    };
    add(Mode::Ecb, Recipe::Iv::None);
    for (const Mode mode : {Mode::Cbc, Mode::Gcm}) {
        // For one block, CBC with an IV of zeros is ECB.
        if (shape.mostBytes > cipherBlockBytes)
            add(mode, Zero);
        add(mode, Key);
        if (!userIv.empty()) {
            add(mode, Fixed, userIv);
            add(mode, FixedPrefix, userIv);
        }
        if (!shape.sharedStart.empty())
            add(mode, FixedPrefix, shape.sharedStart);
    }
    add(Mode::Gcm, Fixed, std::string(12, '\0'));
    add(Mode::Cbc, RandomPrefix, {}, 16);
    add(Mode::Gcm, RandomPrefix, {}, 12);
    add(Mode::Gcm, RandomPrefix, {}, 16);
    return variants;
}

std::vector<Recipe> passphraseRecipes()
{
    std::vector<Recipe> recipes;
    for (const Derivation derivation : {Derivation::EvpMd5, Derivation::EvpSha256, Derivation::Pbkdf2}) {
        for (const Cipher cipher : {Cipher::Aes256, Cipher::Aes128, Cipher::Aes192, Cipher::Sm4})
            recipes.push_back(
                {.cipher = cipher, .mode = Recipe::Mode::Cbc, .derivation = derivation, .iv = Recipe::Iv::Salted});
    }
    return recipes;
}

/// Text with control characters in it is what a wrong padding or a nearly right IV leaves.
std::size_t decryptsToText(const Column& sample, const Recipe& recipe, const SecretKey* key)
{
    const auto isControl = [](char c) { return c >= 0 && c < ' ' && c != '\t' && c != '\n' && c != '\r'; };
    RecipeRunner runner(recipe, key);
    std::size_t count = 0;
    for (std::size_t row = 0; row < sample.size(); ++row) {
        const CipherResult text = runner.decrypt(sample.text(row));
        // Any block passes for an IV followed by nothing.
        const bool vacuous = text && text->empty() && recipe.padding == Recipe::Padding::Zero;
        count += text && !vacuous && std::ranges::none_of(*text, isControl) ? 1 : 0;
    }
    return count;
}

/// Each recipe, and after them all their twins in GBK if that could make a difference.
std::vector<Recipe> inBothCharsets(std::vector<Recipe> recipes, const Column& plain)
{
    for (std::size_t index = 0, count = isAscii(plain.bytes()) ? 0 : recipes.size(); index < count; ++index) {
        recipes.push_back(recipes[index]);
        recipes.back().charset = Recipe::Charset::Gbk;
    }
    return recipes;
}

} // namespace

RecipeSearch::RecipeSearch(const EncryptedColumn& encrypted, const SecretKey* key, std::string_view iv,
                           const Progress& progress)
    : m_encrypted(encrypted), m_key(key)
{
    if (key)
        addBlockCiphers(iv, progress);
    addHashes();
    const auto finish = [&](Recipe& recipe) {
        recipe.encoding = encrypted.shape().encoding;
        recipe.wrap = encrypted.shape().wrap;
    };
    std::ranges::for_each(m_candidates, finish);
    std::ranges::for_each(m_likely, finish);
    if (m_decrypting)
        finish(*m_decrypting);
}

void RecipeSearch::addBlockCiphers(std::string_view iv, const Progress& progress)
{
    const CipherShape& shape = m_encrypted.shape();
    const bool salted = shape.most(shape.salted);
    std::vector<Recipe> recipes = salted ? passphraseRecipes() : std::vector<Recipe>();
    const std::vector<Recipe> ciphers = salted ? std::vector<Recipe>() : keyedCiphers(*m_key);
    for (Recipe recipe : modeVariants(shape, iv)) {
        for (const Recipe& keyed : ciphers) {
            recipe.cipher = keyed.cipher;
            recipe.derivation = keyed.derivation;
            if (recipe.mode != Recipe::Mode::Gcm || recipe.cipher != Cipher::Sm4)
                recipes.push_back(recipe);
        }
    }

    const Column sample = spreadSample(m_encrypted.bytes(), salted ? 6 : decryptSampleRows);
    std::size_t most = sample.size() / 2;
    for (const Recipe& recipe : recipes) {
        progress.check();
        Recipe readable = recipe;
        std::size_t count = decryptsToText(sample, recipe, m_key);
        // Random bytes are often GBK, so it takes a padding or a tag to believe it.
        if (count < sample.size() && recipe.padding != Recipe::Padding::Zero && sample.size() > 1) {
            Recipe twin = recipe;
            twin.charset = Recipe::Charset::Gbk;
            if (const std::size_t inGbk = decryptsToText(sample, twin, m_key); inGbk > count)
                std::tie(readable, count) = std::pair(twin, inGbk);
        }
        if (count > most)
            std::tie(m_decrypting, most) = std::pair(readable, count);
        if (recipe.isDeterministic())
            m_candidates.push_back(recipe);
        if (recipe.isDeterministic() && count > sample.size() / 16)
            m_likely.push_back(recipe);
    }
}

void RecipeSearch::addHashes()
{
    using enum Recipe::Derivation;
    const CipherShape& shape = m_encrypted.shape();
    const Column sample = spreadSample(m_encrypted.bytes(), decryptSampleRows);
    const auto add = [&](Cipher cipher, Derivation derivation) {
        Recipe recipe = usualRecipe(cipher);
        recipe.derivation = derivation;
        if (recipe.needsKey() && (!m_key || !deriveKey(recipe, *m_key)))
            return;
        const std::size_t size = RecipeRunner(recipe, m_key).encrypt("")->size();
        std::size_t fitting = 0;
        for (std::size_t row = 0; row < sample.size(); ++row)
            fitting += !recipe.isHash() || sample.text(row).size() == size ? 1 : 0;
        if (fitting > 0)
            m_candidates.push_back(recipe);
        // What decrypts is no hash.
        if (fitting > 0 && !m_decrypting && (recipe.isHash() || shape.most(shape.text)))
            m_likely.push_back(recipe);
    };
    add(Cipher::None, None);
    for (const Derivation derivation : {None, SaltPrefix, SaltSuffix}) {
        for (const Cipher cipher : {Cipher::Md5, Cipher::Sha1, Cipher::Sha256, Cipher::Sha512, Cipher::Sm3})
            add(cipher, derivation);
    }
    for (const Derivation derivation : {Utf8, Hex, Base64})
        add(Cipher::HmacSha256, derivation);
}

std::uint64_t RecipeSearch::matches(const Column& plain, const Recipe& recipe, const Progress& progress) const
{
    std::atomic<std::uint64_t> pairs = 0;
    parallelRanges(plain.size(), [&](std::size_t row, std::size_t end) {
        progress.check();
        RecipeRunner runner(recipe, m_key);
        std::uint64_t found = 0;
        for (const CipherResult& bytes : runner.encryptRows(plain, row, end))
            found += !plain.isNull(row++) && bytes ? m_encrypted.rowsWith(*bytes) : 0;
        pairs += found;
    });
    return pairs;
}

std::uint64_t RecipeSearch::quickMatches(const Column& sample, const Progress& progress) const
{
    std::uint64_t most = 0;
    for (const Recipe& recipe : inBothCharsets(m_likely, sample))
        most = std::max(most, matches(sample, recipe, progress));
    return most;
}

std::optional<RecipeFit> RecipeSearch::best(const Column& plain, const Progress& progress) const
{
    const Column sample = spreadSample(plain, plainSampleRows);
    if (m_encrypted.shape().values == 0) {
        // Empty values are all that there is to match, and any encoding of the empty text gives one.
        const std::uint64_t pairs = ValueCounts(plain, progress).rowsWith("") * m_encrypted.shape().empties;
        return pairs > 0 ? std::optional(RecipeFit{usualRecipe(Cipher::None), pairs}) : std::nullopt;
    }
    std::vector<Recipe> finalists;
    for (const Recipe& recipe : inBothCharsets(m_candidates, plain)) {
        if (matches(sample, recipe, progress) > 0)
            finalists.push_back(recipe);
    }
    if (finalists.empty())
        finalists = inBothCharsets(m_likely, plain);

    RecipeFit fit;
    for (std::size_t index = 0; index < finalists.size(); ++index) {
        progress.report(static_cast<double>(index) / static_cast<double>(finalists.size()));
        if (const std::uint64_t pairs = matches(plain, finalists[index], progress); pairs > fit.matches)
            fit = {finalists[index], pairs};
    }
    return fit.matches > 0 ? std::optional(fit) : std::nullopt;
}

} // namespace inquest
