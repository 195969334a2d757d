#include "core/join/encrypted_identify.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/cipher/column_cipher.h"
#include "core/cipher/scan_verdict.h"
#include "core/join/encrypted_preparation.h"
#include "core/join/steps.h"
#include "core/text/column_shape.h"
#include "core/text/hex.h"

#include <fmt/format.h>

namespace inquest {
namespace {

constexpr std::string_view afterCause = "damage-after-encryption";
constexpr std::string_view beforeCause = "difference-before-encryption";
constexpr std::string_view withinCause = "difference-within-encryption";
constexpr std::string_view randomCause = "randomised-encryption";

std::string valuesThat(std::uint64_t count, std::string_view singular, std::string_view plural)
{
    return fmt::format("{} {}", counted(count, "value"), count == 1 ? singular : plural);
}

/// The cleaning, and what then gives the encoding that a column written as `other` can reach too.
std::vector<Step> stepsToMeet(const Cleaning& cleaning, Recipe::Encoding other)
{
    std::vector<Step> steps = cleaning.steps;
    if (cleaning.encoding == other || cleaning.encoding == Recipe::Encoding::Base64)
        return steps;
    steps.push_back({Recipe{.encoding = cleaning.encoding}.isHex() ? StepKind::HexToBase64 : StepKind::RepairBase64});
    return steps;
}

class Identifier {
public:
    Identifier(const Column& cells, const SecretKey* key, std::string_view iv, const Progress& progress)
        : m_cells(cells),
          m_key(key),
          m_progress(progress),
          m_decoded(cells, progress.part(0, 0.3)),
          m_search(m_decoded, key, iv, progress.silent()),
          m_hasIv(!iv.empty())
    {
    }

    Identification run(const Column* plain, const std::vector<Step>& knownSteps)
    {
        m_result.decrypting = m_search.decrypting();
        m_result.findings = shapeFindings(m_decoded.shape());
        const Cleaning cleaning = findCleaning(m_cells, m_decoded, m_progress.silent());
        std::optional<Column> prepared;
        if (plain && !joinAsEncrypted(*plain, cleaning)) {
            const std::vector<Step> steps = findPlainSteps(*plain, m_search, knownSteps, m_progress.silent());
            if (!steps.empty())
                plain = &prepared.emplace(afterTextSteps(*plain, steps, m_progress.silent()));
            if (const std::optional<RecipeFit> fit = m_search.best(*plain, m_progress.part(0.4, 0.7)))
                adopt(*fit, steps, cleaning);
        }
        if (m_result.recipe || m_result.decrypting)
            dropGuesses();
        if (const std::uint64_t damaged = m_decoded.shape().damaged;
            damaged > 0 && m_decoded.shape().isEncoded() && !m_decoded.shape().caseFolded) {
            add(afterCause, Severity::Fault, damaged,
                fmt::format("Damage after encryption: {} line breaks or other changes to the encoding.",
                            valuesThat(damaged, "has", "have")),
                fmt::format("No key is needed to repair that: {}, and write the other side on one line.",
                            stepsInWords(cleaning.steps)));
        }
        if (m_result.decrypting)
            lookInside(m_bothEncrypted ? nullptr : plain);
        if (m_result.matches > 0 || m_result.decrypting)
            addUnreadable();
        else
            lookForSecondLayer();
        sortByGravity(m_result.findings);
        m_result.randomised = std::ranges::any_of(m_result.findings, [](const Finding& finding) {
            return finding.cause == randomCause && finding.severity == Severity::Fault;
        });
        m_result.verdict = verdict(plain != nullptr);
        return std::move(m_result);
    }

private:
    void add(std::string_view cause, Severity severity, std::uint64_t rows, std::string summary, std::string detail)
    {
        m_result.findings.push_back({std::string(cause), severity, rows, std::move(summary), std::move(detail)});
    }

    /// Where the other column is encrypted in the same way already, cleaning the two is all that it takes.
    bool joinAsEncrypted(const Column& other, const Cleaning& cleaning)
    {
        if (!m_decoded.shape().isEncoded() || !guessShape(spreadSample(other, 200)).isEncoded())
            return false;
        const EncryptedColumn decoded(other, m_progress.silent());
        for (std::size_t row = 0; row < other.size(); ++row)
            m_result.matches += decoded.bytes().isNull(row) ? 0 : m_decoded.rowsWith(decoded.bytes().text(row));
        m_bothEncrypted = m_result.matches > 0;
        if (m_bothEncrypted) {
            const Cleaning theirs = findCleaning(other, decoded, m_progress.silent());
            m_result.plainSteps = stepsToMeet(theirs, cleaning.encoding);
            m_result.encryptedSteps = stepsToMeet(cleaning, theirs.encoding);
        }
        return m_bothEncrypted;
    }

    void adopt(const RecipeFit& fit, const std::vector<Step>& plainSteps, const Cleaning& cleaning)
    {
        m_result.recipe = fit.recipe;
        m_result.matches = fit.matches;
        if (fit.recipe.isBlockCipher())
            m_result.decrypting = fit.recipe;
        Step encrypt{.kind = StepKind::Encrypt, .recipe = fit.recipe};
        encrypt.recipe.encoding = cleaning.encoding;
        encrypt.recipe.wrap = {};
        m_result.plainSteps = plainSteps;
        m_result.plainSteps.push_back(encrypt);
        m_result.encryptedSteps = cleaning.steps;
        if (!plainSteps.empty()) {
            add(beforeCause, Severity::Note, fit.matches,
                fmt::format("Before encryption the plain side needs: {}.", stepsInWords(plainSteps)),
                "The encrypted values were made from that, and not from the cells as they are.");
        }
    }

    /// The shape's guesses give way to what the key has shown.
    void dropGuesses()
    {
        std::erase_if(m_result.findings, [](const Finding& finding) {
            return finding.cause == "cipher-shape" || finding.cause == randomCause;
        });
    }

    /// Decrypts in memory, to count what differs under the cipher. No text is kept.
    void lookInside(const Column* plain)
    {
        const Recipe& recipe = *m_result.decrypting;
        const bool sampled = recipe.derivation == Recipe::Derivation::Pbkdf2 && m_cells.size() > 200;
        const CipherColumn decrypted =
            sampled ? decryptColumn(spreadSample(m_cells, 200), recipe, m_key, m_progress.part(0.7, 0.9))
                    : decryptColumn(m_cells, recipe, m_key, m_progress.part(0.7, 0.9));
        const TextOverlap overlap = plain ? compareTexts(*plain, decrypted.values, m_progress.silent()) : TextOverlap();
        const std::string among = sampled ? " in a sample of 200" : "";
        if (!recipe.isDeterministic())
            addRandomised(recipe, overlap, among);
        if (overlap.nearly > 0) {
            add(beforeCause, Severity::Fault, overlap.nearly,
                fmt::format("A difference before encryption: {}{} a plain value spelled another way.",
                            counted(overlap.nearly, "value") + among, overlap.nearly == 1 ? " holds" : " hold"),
                "It differs in spaces, invisible characters, case or a phone prefix. No repair of the encrypted text "
                "helps: "
                "spell the plain side that way too, or clean the text and encrypt it again.");
        }
        const auto failing =
            static_cast<std::uint64_t>(std::ranges::count_if(decrypted.errors, [](const RowError& row) {
                return row.error == CipherError::WrongKey || row.error == CipherError::NotText ||
                       row.error == CipherError::WrongHeader;
            }));
        if (failing > 0) {
            add(withinCause, Severity::Fault, failing,
                fmt::format("A difference within encryption: {} not decrypt as the others do{}.",
                            valuesThat(failing, "does", "do"), among),
                "They were made with another key, recipe or charset, or were changed since.");
        }
    }

    void addUnreadable()
    {
        const CipherShape& shape = m_decoded.shape();
        if (shape.unreadable > shape.cutShort) {
            add("unreadable-value", Severity::Fault, shape.unreadable,
                fmt::format("{} not whole {}.", valuesThat(shape.unreadable, "is", "are"),
                            Recipe{.encoding = shape.encoding}.isHex() ? "hex" : "Base64"),
                "They have lost characters, such as leading zeros, or are something else. They match nothing.");
        }
    }

    void lookForSecondLayer()
    {
        const CipherShape& shape = m_decoded.shape();
        if (!shape.isEncoded() || !shape.most(shape.text) ||
            !guessShape(spreadSample(m_decoded.bytes(), 200)).isEncoded())
            return;
        add("encoded-twice", Severity::Fault, shape.text,
            "Damage after encryption: the values have been encoded twice.",
            "No key is needed to undo that. Decode them once, and look for the recipe again.");
    }

    void addRandomised(const Recipe& recipe, const TextOverlap& overlap, const std::string& among)
    {
        // CBC under an IV that we lack also decrypts this way, but loses its first block.
        const bool proven = recipe.mode == Recipe::Mode::Gcm || recipe.iv == Recipe::Iv::Salted || overlap.same > 0;
        if (!proven) {
            add(randomCause, Severity::Possible, m_decoded.shape().readable(),
                "The first block may be a random IV, in which case the values can never join on equality.",
                "Or else it is text under a fixed IV: give that IV, if you have one.");
            return;
        }
        add(randomCause, Severity::Fault, m_decoded.shape().readable(),
            "The encryption is randomised, so it can never join on equality.",
            fmt::format("The same text gives another value each time. {}Decrypt this side, or have it produced with a "
                        "deterministic recipe or a keyed hash.",
                        overlap.same > 0
                            ? fmt::format("Decrypted, {}{} would match. ", counted(overlap.same, "value"), among)
                            : ""));
    }

    [[nodiscard]] Verdict verdict(bool hasPlain) const
    {
        const std::vector<Finding>& findings = m_result.findings;
        const auto telling = std::ranges::find_if(findings, [](const Finding& finding) {
            return finding.severity == Severity::Fault && finding.cause != afterCause;
        });
        if (m_result.matches > 0) {
            const std::string matches = counted(m_result.matches, "match", "matches");
            return {telling == findings.end() ? Tone::Good : Tone::Unsure,
                    m_bothEncrypted ? "Both columns are encrypted in the same way, and give " + matches
                                    : fmt::format("{} gives {}", cipherLabel(*m_result.recipe), matches),
                    telling == findings.end() ? whatItTakes() : telling->summary};
        }
        if (telling != findings.end())
            return {Tone::Bad, telling->summary.substr(0, telling->summary.size() - 1), telling->detail};
        if (m_result.decrypting) {
            return {hasPlain ? Tone::Bad : Tone::Good,
                    fmt::format("The key decrypts the values: {}", cipherLabel(*m_result.decrypting)),
                    !hasPlain ? "Choose a plain column to join them to."
                    : m_result.decrypting->isDeterministic()
                        ? "But the plain column has none of those texts, so the difference lies before encryption."
                        : "But the plain column has none of those texts. If there is a fixed IV, give it."};
        }
        return unidentifiedVerdict(hasPlain);
    }

    [[nodiscard]] std::string whatItTakes() const
    {
        if (m_bothEncrypted)
            return "They hold the same bytes, so no key is needed: only write them in the same way.";
        const std::vector<Step> before(m_result.plainSteps.begin(), m_result.plainSteps.end() - 1);
        return (before.empty() ? "" : fmt::format("The plain side first needs: {}. ", stepsInWords(before))) +
               (m_decoded.shape().damaged > 0
                    ? "The damage came after encryption, so cleaning the encrypted text repairs it."
                    : "The encrypted values are clean. Encrypting the plain side joins them, and exposes nothing.");
    }

    [[nodiscard]] Verdict unidentifiedVerdict(bool hasPlain) const
    {
        const CipherShape& shape = m_decoded.shape();
        if (!shape.isEncoded())
            return {
                Tone::Neutral, "These values are not Base64 or hex",
                hasPlain
                    ? "So there is no cipher to look for in this column. If the other is the encrypted one, swap them."
                    : "So there is no cipher to look for in this column."};
        std::string told;
        for (const Finding& finding : m_result.findings) {
            if (finding.cause == "cipher-shape" || finding.cause == randomCause)
                told += finding.summary + ' ' +
                        (finding.cause == randomCause ? "If so, it can never join on equality." : finding.detail) + ' ';
        }
        if (!m_key)
            return {Tone::Unsure, "With no key, only the shape can be told", told + "Give the key to find the recipe."};
        return {hasPlain ? Tone::Bad : Tone::Unsure,
                hasPlain ? "No recipe fits this key" : "This key does not decrypt the values",
                told + (!hasPlain ? "For a hash, choose the plain column. Otherwise check the key."
                        : m_hasIv ? "Check the key and the IV."
                                  : "Check the key, and give the IV if there is a fixed one.")};
    }

    const Column& m_cells;
    const SecretKey* m_key;
    const Progress& m_progress;
    EncryptedColumn m_decoded;
    RecipeSearch m_search;
    bool m_hasIv;
    bool m_bothEncrypted = false;
    Identification m_result;
};

} // namespace

std::string stepsInWords(const std::vector<Step>& steps)
{
    std::string words;
    for (const Step& step : steps)
        words += (words.empty() ? "" : " → ") + stepLabel(step);
    return words.empty() ? "as it is" : words;
}

std::string ivFromHex(std::string_view text)
{
    std::optional<std::string> iv = fromHex(text);
    if (!iv)
        fail("The IV is not hex.", "Give two hex digits for each byte.");
    return std::move(*iv);
}

Identification identifyCipher(const Column* plain, const Column& encrypted, const SecretKey* key, std::string_view iv,
                              const std::vector<Step>& knownSteps, const Progress& progress)
{
    return Identifier(encrypted, key, iv, progress).run(plain, knownSteps);
}

} // namespace inquest
