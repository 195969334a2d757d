#include "core/cipher/column_cipher.h"

#include "core/base/parallel.h"
#include "core/base/problem.h"
#include "core/cipher/encoding.h"
#include "core/cipher/recipe_runner.h"

#include <fmt/format.h>

#include <map>
#include <mutex>

namespace inquest {
namespace {

/// Joins up the parts of a column in order while later ones are still being made, and hands their memory out again.
class OrderedParts {
public:
    CipherColumn blankPart()
    {
        const std::scoped_lock lock(m_sparesMutex);
        if (m_spares.empty())
            return {};
        CipherColumn part = std::move(m_spares.back());
        m_spares.pop_back();
        return part;
    }

    void add(std::size_t index, CipherColumn part)
    {
        const std::scoped_lock lock(m_wholeMutex);
        m_waiting.emplace(index, std::move(part));
        for (; m_waiting.contains(m_next); ++m_next) {
            CipherColumn ready = std::move(m_waiting.extract(m_next).mapped());
            m_whole.values.appendAll(ready.values);
            m_whole.errors.insert(m_whole.errors.end(), ready.errors.begin(), ready.errors.end());
            ready.values.clear();
            ready.errors.clear();
            const std::scoped_lock sparesLock(m_sparesMutex);
            m_spares.push_back(std::move(ready));
        }
    }

    CipherColumn takeWhole() { return std::move(m_whole); }

private:
    std::mutex m_wholeMutex;
    CipherColumn m_whole;
    std::map<std::size_t, CipherColumn> m_waiting;
    std::size_t m_next = 0;
    std::mutex m_sparesMutex;
    std::vector<CipherColumn> m_spares;
};

using RowsWork = std::function<void(RecipeRunner&, std::size_t begin, std::size_t end, CipherColumn&)>;

CipherColumn runOnAllCores(const Column& input, const Recipe& recipe, const SecretKey* key, const Progress& progress,
                           const RowsWork& work)
{
    // Even with no rows, a key that does not fit is an error.
    const RecipeRunner checked(recipe, key);
    // PBKDF2 takes milliseconds for each value.
    const bool slow = recipe.derivation == Recipe::Derivation::Pbkdf2;
    const std::size_t partRows = slow ? 16 : rowsPerRange / 2;
    const std::size_t batchRows = 256;
    OrderedParts parts;
    parallelFor((input.size() + partRows - 1) / partRows, [&](std::size_t index) {
        const std::size_t end = std::min(input.size(), (index + 1) * partRows);
        progress.report(static_cast<double>(index * partRows) / static_cast<double>(input.size()));
        RecipeRunner runner(recipe, key);
        CipherColumn part = parts.blankPart();
        for (std::size_t begin = index * partRows; begin < end; begin += batchRows)
            work(runner, begin, std::min(end, begin + batchRows), part);
        parts.add(index, std::move(part));
    });
    return parts.takeWhole();
}

inline void appendResult(CipherColumn& part, std::size_t row, const CipherResult& result)
{
    if (result && result->size() <= maxCellBytes) [[likely]] {
        part.values.appendText(*result);
    } else {
        part.values.appendNull();
        part.errors.push_back({row, result ? CipherError::TooLong : result.error()});
    }
}

} // namespace

std::string_view cipherErrorText(CipherError error)
{
    switch (error) {
    case CipherError::Empty: return "The value is empty, so there is nothing to decrypt.";
    case CipherError::NotEncoded: return "The value is not in the recipe's encoding, and cannot be repaired.";
    case CipherError::WrongLength:
        return "The value is cut short or has bytes to spare: it is not whole cipher blocks.";
    case CipherError::WrongHeader: return "The value does not start with the salt or IV that the recipe writes.";
    case CipherError::WrongKey: return "It does not decrypt: the key or the recipe is wrong, or the value was changed.";
    case CipherError::NotText:
        return "It decrypts to bytes that are not text: the key, the IV or the charset is wrong.";
    case CipherError::OutsideCharset: return "The text has a character that the recipe's charset lacks.";
    case CipherError::NeedsPadding: return "The text is not whole blocks of 16 bytes, and the recipe has no padding.";
    case CipherError::TooLong: break;
    }
    return "The result would be larger than a cell can be.";
}

CipherColumn encryptColumn(const Column& plain, const Recipe& recipe, const SecretKey* key, const Progress& progress)
{
    return runOnAllCores(
        plain, recipe, key, progress, [&](RecipeRunner& runner, std::size_t row, std::size_t end, CipherColumn& part) {
            std::string scratch;
            for (const CipherResult& bytes : runner.encryptRows(plain, row, end)) {
                if (plain.isNull(row))
                    part.values.appendNull();
                else
                    appendResult(part, row, bytes ? encodeBytes(*bytes, recipe.encoding, recipe.wrap, scratch) : bytes);
                ++row;
            }
        });
}

CipherColumn decryptColumn(const Column& encrypted, const Recipe& recipe, const SecretKey* key,
                           const Progress& progress)
{
    if (recipe.isHash())
        fail(fmt::format("{} is a hash, which cannot be decrypted.", cipherLabel(recipe)),
             "Hash the plain side instead.");
    return runOnAllCores(encrypted, recipe, key, progress,
                         [&](RecipeRunner& runner, std::size_t row, std::size_t end, CipherColumn& part) {
                             std::string scratch;
                             for (; row < end; ++row) {
                                 if (encrypted.isNull(row))
                                     part.values.appendNull();
                                 else if (const auto bytes = decodeText(encrypted.text(row), recipe.isHex(), scratch))
                                     appendResult(part, row, runner.decrypt(*bytes));
                                 else
                                     appendResult(part, row, tl::unexpected(CipherError::NotEncoded));
                             }
                         });
}

} // namespace inquest
