#include "core/join/encrypted_preparation.h"

#include "core/base/parallel.h"
#include "core/cipher/encoding.h"
#include "core/join/prepared_keys.h"
#include "core/join/steps.h"
#include "core/text/column_shape.h"
#include "core/text/steps.h"
#include "core/text/utf8.h"

#include <atomic>
#include <set>

namespace inquest {
namespace {

using Steps = std::vector<Step>;

constexpr std::size_t preparationSampleRows = 4096;
constexpr std::size_t longestCountryCode = 3;

/// Each part of the separators that most values have.
std::vector<Steps> partChoices(const Column& sample)
{
    constexpr std::ptrdiff_t mostParts = 8;
    std::vector<Steps> choices;
    for (const char separator : partSeparators) {
        std::vector<std::ptrdiff_t> counts(sample.size() + 1);
        for (std::size_t row = 0; row < sample.size(); ++row)
            counts[row] = std::ranges::count(sample.text(row), separator);
        std::ranges::sort(counts);
        const std::ptrdiff_t usual = counts[counts.size() / 2];
        for (int part = 1; usual > 0 && part <= std::min(usual + 1, mostParts); ++part)
            choices.push_back({{.kind = StepKind::TakePart, .separator = std::string(1, separator), .part = part}});
    }
    return choices;
}

std::vector<Steps> cleanUpChoices(const Column& sample)
{
    using enum StepKind;
    std::vector<Steps> choices{
        {},        {{Trim}},          {{StripInvisibles}}, {{StripInvisibles}, {Trim}}, {{Lower}},
        {{Upper}}, {{Trim}, {Lower}}, {{Normalise}},       {{StripPointZero}}};
    std::string scratch;
    for (std::size_t row = 0; row < sample.size(); ++row) {
        const std::string_view text = sample.text(row);
        const bool international = text.starts_with('+') || text.starts_with("00");
        const std::string_view digits = stripPhonePrefix(text, "", scratch);
        if (digits.size() == text.size() || digits.size() < 7 || !allBytesWithin(digits, '0', '9'))
            continue;
        for (std::size_t size = 1; size <= (international ? longestCountryCode : 1); ++size) {
            const Steps strip{
                {.kind = StripPhonePrefix, .separator = international ? std::string(digits.substr(0, size)) : "1"}};
            if (choices.size() < 20 && std::ranges::count(choices, strip) == 0)
                choices.push_back(strip);
        }
    }
    return choices;
}

/// Calls `take` with the text in its loosest spelling, and a phone number also without each possible country code.
template <typename Take>
void forEachLooseForm(std::string_view text, std::array<std::string, 4>& scratch, Take take)
{
    text = lowerCase(foldWidth(stripInvisibles(text, scratch[0]), scratch[1]), scratch[2]);
    text = trimSpaces(text, scratch[3]);
    const std::string_view digits = stripPhonePrefix(text, "", scratch[3]);
    if (digits.size() < 7 || !allBytesWithin(digits, '0', '9'))
        return take(text);
    const bool international = text.starts_with('+') || text.starts_with("00");
    for (std::size_t size = 0; size <= (international ? longestCountryCode : 0); ++size)
        take(digits.substr(size));
}

} // namespace

Column afterTextSteps(const Column& cells, const std::vector<Step>& steps, const Progress& progress)
{
    return applySteps(cells, {.steps = steps}, findEngine(JoinSpec().engine), nullptr, progress);
}

std::vector<Step> findPlainSteps(const Column& plain, const RecipeSearch& search, const std::vector<Step>& known,
                                 const Progress& progress)
{
    const Column sample = spreadSample(plain, preparationSampleRows);
    std::vector<Steps> starts = partChoices(sample);
    starts.insert(starts.begin(), {known, {}});

    Steps best = known;
    std::uint64_t most = 0;
    std::set<std::size_t> tried;
    for (const Steps& start : starts) {
        const Column started = afterTextSteps(sample, start, progress);
        for (const Steps& cleanUp : cleanUpChoices(started)) {
            const Column prepared = afterTextSteps(started, cleanUp, progress);
            if (!tried.insert(std::hash<std::string_view>()(prepared.bytes())).second)
                continue;
            if (const std::uint64_t matches = search.quickMatches(prepared, progress); matches > most) {
                most = matches;
                best = start;
                best.insert(best.end(), cleanUp.begin(), cleanUp.end());
            }
        }
    }
    return best;
}

Cleaning findCleaning(const Column& cells, const EncryptedColumn& decoded, const Progress& progress)
{
    using enum StepKind;
    const Recipe::Encoding encoding = decoded.shape().encoding;
    if (decoded.shape().damaged == 0)
        return {{}, encoding};
    Cleaning strip{{{StripInvisibles}}, encoding};
    const Column stripped = afterTextSteps(cells, strip.steps, progress);
    std::atomic<bool> enough = true;
    parallelRanges(cells.size(), [&](std::size_t row, std::size_t end) {
        std::string scratch;
        for (; row < end && enough; ++row) {
            if (const Cell bytes = decoded.bytes()[row];
                bytes && encodeBytes(*bytes, encoding, {}, scratch) != stripped.text(row))
                enough = false;
        }
    });
    if (enough)
        return strip;
    if (Recipe{.encoding = encoding}.isHex())
        return {{{StripInvisibles}, {Trim}, {Lower}}, Recipe::Encoding::HexLower};
    return {{{RepairBase64}}, Recipe::Encoding::Base64};
}

TextOverlap compareTexts(const Column& plain, const Column& decrypted, const Progress& progress)
{
    std::array<std::string, 4> scratch;
    Column respelled;
    for (std::size_t row = 0; row < plain.size(); ++row) {
        if (row % rowsPerRange == 0)
            progress.check();
        forEachLooseForm(plain.text(row), scratch, [&](std::string_view form) {
            if (form != plain.text(row))
                respelled.appendText(form);
        });
    }
    const ValueCounts exact(plain, progress);
    const ValueCounts loose(respelled, progress);

    std::atomic<std::uint64_t> same = 0;
    std::atomic<std::uint64_t> nearly = 0;
    parallelRanges(decrypted.size(), [&](std::size_t row, std::size_t end) {
        progress.check();
        std::array<std::string, 4> forms;
        TextOverlap found;
        for (; row < end; ++row) {
            const std::string_view text = decrypted.text(row);
            if (text.empty() || exact.rowsWith(text) > 0) {
                found.same += text.empty() ? 0 : 1;
                continue;
            }
            bool twin = false;
            forEachLooseForm(text, forms, [&](std::string_view form) {
                twin = twin || (form != text && exact.rowsWith(form) > 0) || loose.rowsWith(form) > 0;
            });
            found.nearly += twin ? 1 : 0;
        }
        same += found.same;
        nearly += found.nearly;
    });
    return {same, nearly};
}

} // namespace inquest
