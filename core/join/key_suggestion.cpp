#include "core/join/key_suggestion.h"

#include "core/base/ascii.h"
#include "core/base/words.h"
#include "core/join/spellings.h"
#include "core/text/steps.h"
#include "core/text/utf8.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <fmt/format.h>

namespace inquest {
namespace {

constexpr std::size_t cellsSampled = 400'000;
constexpr std::size_t mostRowsSampled = 50'000;
// Damage to long numbers sits at their ends.
constexpr std::size_t digitsCompared = 15;

using HashSet = boost::unordered_flat_set<std::size_t>;

struct ColumnSample {
    std::string name;
    HashSet values;
    std::size_t cells = 0;
    std::size_t bytes = 0;
    std::size_t fractions = 0;

    [[nodiscard]] double distinctShare() const { return cells > 0 ? 1.0 * values.size() / cells : 0; }
    [[nodiscard]] bool holdsAmounts() const { return fractions * 2 > cells; }
    [[nodiscard]] double meanLength() const { return cells > 0 ? 1.0 * bytes / cells : 0; }
};

std::size_t looseHash(std::string_view cell, Scratch& scratch)
{
    constexpr RepairSet repairs =
        repairSet(Repair::StripInvisibles, Repair::Trim, Repair::Lower, Repair::StripPointZero, Repair::StripZeros,
                  Repair::IsoDate, Repair::DropTime);
    std::string_view text = applyRepairs(cell, repairs, scratch);
    if (allBytesWithin(text, '0', '9'))
        text = text.substr(0, digitsCompared);
    return std::hash<std::string_view>()(text);
}

std::vector<ColumnSample> sampleColumns(RowSource& table, const Progress& progress)
{
    struct Enough {};
    std::vector<ColumnSample> samples;
    for (const ColumnInfo& column : table.columns())
        samples.push_back({column.name});
    std::size_t rowsLeft = std::min(cellsSampled / std::max<std::size_t>(samples.size(), 1), mostRowsSampled);
    Scratch scratch;
    const auto take = [&](const Batch& batch) {
        const std::size_t rows = std::min(rowsLeft, batch.front().size());
        for (std::size_t column = 0; column < samples.size(); ++column) {
            for (std::size_t row = 0; row < rows; ++row) {
                if (const std::string_view text = batch[column].text(row); !text.empty()) {
                    samples[column].values.insert(looseHash(text, scratch));
                    ++samples[column].cells;
                    samples[column].bytes += text.size();
                    samples[column].fractions += writtenNumber(text).value_or(WrittenNumber()).exponent < 0;
                }
            }
        }
        if ((rowsLeft -= rows) == 0)
            throw Enough();
    };
    try {
        table.scan({}, take, progress.silent());
    } catch (const Enough&) {
        return samples;
    }
    return samples;
}

std::string plainName(std::string_view name)
{
    std::string scratch;
    std::string plain(lowerCase(name, scratch));
    std::erase_if(plain, [](char c) { return c == '_' || c == ' ' || c == '-'; });
    return plain;
}

double nameScore(const std::string& a, const std::string& b, const std::string& tableOfB)
{
    const auto soundsLikeKey = [](const std::string& name) {
        return std::ranges::any_of(std::array{"id", "key", "code", "no", "ref", "hash", "token"},
                                   [&](std::string_view end) { return name.ends_with(end); });
    };
    // The names that a file without a header is given say nothing.
    if (a.starts_with("column") && isAsciiDigits(std::string_view(a).substr(6)))
        return 0;
    const double keyish = soundsLikeKey(a) && soundsLikeKey(b) ? 0.3 : 0;
    // orders.customer_id names customers.id, and orders.id is then another thing altogether.
    const std::string_view stem = std::string_view(a).substr(0, a.size() - std::min(a.size(), b.size()));
    if (a.ends_with(b) && stem.size() >= 3 && tableOfB.starts_with(stem.substr(0, stem.size() - 1)))
        return 0.9 + keyish;
    return (a == b ? 0.4 : a.find(b) != std::string::npos ? 0.25 : 0) + keyish;
}

double keyScore(const ColumnSample& left, const ColumnSample& right, std::size_t shared,
                const BySide<std::string>& tables)
{
    const std::string a = plainName(left.name);
    const std::string b = plainName(right.name);
    const double names = std::max(nameScore(a, b, plainName(tables.right)), nameScore(b, a, plainName(tables.left)));
    // The first rows of two large tables share few keys, so even a few long ones say much.
    const double overlap = shared == 0 ? 0 : 1.0 * shared / std::min(left.values.size(), right.values.size());
    const bool sharesLongValues = shared > 0 && std::min(left.meanLength(), right.meanLength()) >= 6;
    const double alikeLengths = std::abs(left.meanLength() - right.meanLength()) <= 2 ? 0.1 : 0;
    // A key is unique on at least one side; a day or a flag overlaps as well, and is not.
    const double distinct = std::max(left.distinctShare(), right.distinctShare());
    // Amounts are distinct and overlap by chance.
    return (std::max(overlap, sharesLongValues ? 0.7 : 0) + names + alikeLengths + 0.01) * (0.15 + distinct) *
           (left.holdsAmounts() || right.holdsAmounts() ? 0.3 : 1);
}

} // namespace

std::optional<KeyPair> suggestKey(RowSource& left, RowSource& right, std::span<const KeyPair> taken,
                                  const Progress& progress)
{
    const std::vector<ColumnSample> leftSamples = sampleColumns(left, progress);
    const std::vector<ColumnSample> rightSamples = sampleColumns(right, progress);
    boost::unordered_flat_map<std::size_t, std::vector<std::uint16_t>> rightColumnsOf;
    for (std::size_t column = 0; column < rightSamples.size(); ++column) {
        for (const std::size_t value : rightSamples[column].values)
            rightColumnsOf[value].push_back(column);
    }
    const auto isTaken = [&](Side side, const std::string& name) {
        return std::ranges::any_of(taken, [&](const KeyPair& key) { return key[side].column == name; });
    };

    std::optional<KeyPair> best;
    double bestScore = -1;
    for (const ColumnSample& sample : leftSamples) {
        progress.check();
        std::vector<std::size_t> shared(rightSamples.size());
        for (const std::size_t value : sample.values) {
            if (const auto found = rightColumnsOf.find(value); found != rightColumnsOf.end())
                std::ranges::for_each(found->second, [&](std::size_t column) { ++shared[column]; });
        }
        for (std::size_t column = 0; column < rightSamples.size(); ++column) {
            const ColumnSample& other = rightSamples[column];
            const double score = keyScore(sample, other, shared[column], {left.name(), right.name()});
            if (score > bestScore && !isTaken(Side::Left, sample.name) && !isTaken(Side::Right, other.name)) {
                bestScore = score;
                best = KeyPair{{.column = sample.name, .typeIsGuessed = true},
                               {.column = other.name, .typeIsGuessed = true}};
            }
        }
    }
    return best;
}

std::optional<FurtherKey> suggestFurtherKey(const Diagnosis& diagnosis, const RowSource& left, RowSource& right,
                                            const Progress& progress)
{
    const Matching& intended = *diagnosis.intended.matching;
    if (intended.pairs() == intended.matchedLeftRows())
        return std::nullopt;
    struct Contender {
        boost::unordered_flat_set<std::pair<Label, std::size_t>> seen;
        HashSet values;
        bool repeats = false;
    };
    const std::vector<ColumnInfo> columns = right.columns();
    std::vector<Contender> contenders(columns.size());
    std::size_t firstRow = intended.leftRows();
    const auto take = [&](const Batch& batch) {
        for (std::size_t column = 0; column < contenders.size(); ++column) {
            Contender& contender = contenders[column];
            for (std::size_t row = 0; row < batch[column].size() && !contender.repeats; ++row) {
                if (intended.partners(firstRow + row) < 2)
                    continue;
                const std::size_t value = std::hash<std::string_view>()(batch[column].text(row));
                contender.values.insert(value);
                if (!contender.seen.emplace(intended.label(firstRow + row), value).second)
                    contender = {.repeats = true};
            }
        }
        firstRow += batch.front().size();
    };
    right.scan({}, take, progress);

    // One that the left table has too, or else the one with the fewest values, which is no mere row number.
    const JoinSpec& spec = diagnosis.written.spec;
    std::optional<FurtherKey> best;
    std::pair<bool, std::size_t> bestRank;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        FurtherKey further{columns[column].name};
        for (const ColumnInfo& other : left.columns())
            further.left = equalIgnoringCase(other.name, further.right) ? other.name : further.left;
        const std::pair rank(further.left.empty(), contenders[column].values.size());
        const bool isKey =
            std::ranges::any_of(spec.keys, [&](const KeyPair& key) { return key.right.column == further.right; });
        if (!contenders[column].repeats && !isKey && (!best || rank < bestRank))
            std::tie(best, bestRank) = std::pair(further, rank);
    }
    if (best)
        best->sentence = fmt::format("{}.{} tells the repeats apart: {}.", spec.tables.right, best->right,
                                     best->left.empty() ? "filter on it to get one match" : "add it to the key");
    return best;
}

} // namespace inquest
