#include "core/join/join_keys.h"

#include "core/base/parallel.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/engines/plain_integer.h"
#include "core/join/bit_set.h"

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <xxhash.h>

#include <bit>
#include <random>

namespace inquest {
namespace {

// Drawn anew for each run, so that no file can be made to collide. Labels do not depend on it.
const std::uint64_t hashSeed = std::random_device()() * 0x9e3779b97f4a7c15ULL;

constexpr std::size_t rowsSampledForChanges = 2048;

[[gnu::noinline]] Key packedIfLong(Key key, Scratch& scratch)
{
    const std::optional<std::int64_t> integer = key.form == Key::Form::Spelled ? plainInteger(key.bytes) : std::nullopt;
    return integer && (shapeOfInteger(key.bytes) & KeyColumn::packedShape) != 0
               ? Key{Key::Form::Packed, scratch.bytesOf(*integer)}
               : key;
}

} // namespace

JoinKeys::JoinKeys(std::vector<BySide<Source>> sources) : m_sources(std::move(sources)), m_byteRules(width())
{
    m_rows = {column(0, Side::Left).size(), column(0, Side::Right).size()};
    if (size() > maxJoinRows)
        fail(fmt::format("The two tables have more than the limit of {} rows together.", grouped(maxJoinRows)));
}

std::shared_ptr<const JoinKeys> JoinKeys::read(const JoinSpec& spec, RowSource& left, RowSource& right,
                                               const Progress& progress)
{
    if (spec.keys.empty() || spec.keys.size() > maxKeyColumns)
        fail(fmt::format("A join takes from 1 to {} pairs of key columns.", maxKeyColumns));
    const BySide<RowSource*> tables{&left, &right};
    std::vector<BySide<Source>> sources(spec.keys.size());
    BySide<std::vector<std::size_t>> wanted;
    BySide<std::vector<std::shared_ptr<KeyColumn>>> columns;
    for (std::size_t key = 0; key < sources.size(); ++key) {
        for (const Side side : bothSides) {
            const std::size_t column = findColumn(*tables[side], spec.keys[key][side].column);
            const std::size_t place = std::ranges::find(wanted[side], column) - wanted[side].begin();
            if (place == wanted[side].size()) {
                wanted[side].push_back(column);
                columns[side].push_back(std::make_shared<KeyColumn>());
            }
            sources[key][side].column = columns[side][place];
        }
    }
    parallelFor(2, [&](std::size_t index) {
        const Side side = bothSides.at(index);
        const auto keep = [&](const Batch& batch) {
            for (std::size_t place = 0; place < wanted[side].size(); ++place)
                columns[side][place]->append(batch[place], progress);
        };
        tables[side]->scan(wanted[side], keep, side == Side::Left ? progress : progress.silent());
    });
    return std::make_shared<JoinKeys>(std::move(sources));
}

Key JoinKeys::keyOf(const KeyRules& rules, std::size_t key, Row row, Scratch& scratch) const
{
    const Side side = sideOf(row);
    const KeyColumn& source = column(key, side);
    const std::size_t at = row - firstRow(side);
    const Shape bits = source.shape(at);
    const KeyRule& rule = rules[key][side];
    if (bits == 0)
        return {};
    if ((bits & rule.touches) == 0)
        return {(bits & KeyColumn::packedShape) != 0 ? Key::Form::Packed : Key::Form::Spelled, source.held(at)};
    if (rule.roundsLongIntegers && (bits & shape::Over15Digits) != 0)
        return {Key::Form::Bits, scratch.bytesOf(static_cast<double>(source.packed(at)))};
    return packedIfLong(rule.keyOf(source.text(at, scratch.digits), scratch), scratch);
}

JoinKeys::Hashed JoinKeys::hashRow(const KeyRules& rules, Row row, Scratch& scratch) const
{
    Key::Form gravest = Key::Form::Spelled;
    bool allBlank = true;
    XXH128_hash_t hash{hashSeed, 0};
    for (std::size_t key = 0; key < width(); ++key) {
        const Key part = keyOf(rules, key, row, scratch);
        const bool blank = part.form == Key::Form::Blank;
        gravest = std::max(gravest, part.form);
        allBlank = allBlank && blank;
        const std::uint64_t earlier = hash.high64 * 31 + (blank ? 0 : static_cast<std::uint64_t>(part.form));
        hash = XXH3_128bits_withSeed(part.bytes.data(), part.bytes.size(), hash.low64);
        hash.high64 += earlier;
    }
    const HashedRow item{hash.low64, static_cast<std::uint32_t>(hash.high64), row};
    switch (gravest) {
    case Key::Form::Raises: return {raisesLabel, item};
    case Key::Form::Misfit: return {misfitLabel, item};
    case Key::Form::Null: return {nullLabel, item};
    case Key::Form::Unequal: return {0, {XXH3_64bits_withSeed(&row, sizeof row, item.low), item.high, row}};
    default: return {allBlank ? nullLabel : 0, item};
    }
}

inline bool JoinKeys::isTouched(const KeyRules& rules, Row row) const
{
    Shape touched = 0;
    for (std::size_t key = 0; key < width(); ++key)
        touched |= shape(key, row) & rules[key][sideOf(row)].touches;
    return touched != 0;
}

std::optional<JoinKeys::Hashed> JoinKeys::changedHash(const KeyRules& rules, Row row, Scratch& scratch) const
{
    const Hashed ruled = hashRow(rules, row, scratch);
    const Hashed plain = hashRow(m_byteRules, row, scratch);
    if (ruled.label == plain.label && ruled.item.low == plain.item.low && ruled.item.high == plain.item.high)
        return std::nullopt;
    return ruled;
}

template <typename Wanted, typename Seen>
SharedMatching JoinKeys::relabel(Buffer<Label> labels, const KeyRules& rules, Wanted wanted, Seen seen,
                                 const Progress& progress) const
{
    const auto hashRows = [&](std::size_t begin, std::size_t end, std::span<HashedRow> items) __attribute__((flatten))
    {
        Scratch scratch;
        std::size_t count = 0;
        for (Row row = begin; row < end; ++row) {
            if (!wanted(row))
                continue;
            const Hashed hashed = hashRow(rules, row, scratch);
            seen(hashed.item);
            labels[row] = hasKey(hashed.label) ? row : hashed.label;
            items[count] = hashed.item;
            count += hasKey(hashed.label);
        }
        return count;
    };
    labelByHash(labels, hashRows, progress);
    return std::make_shared<Matching>(std::move(labels), m_rows.left);
}

SharedMatching JoinKeys::matchBytes(const Progress& progress) const
{
    const std::scoped_lock lock(m_bytesMutex);
    if (!m_byBytes) {
        m_byteHashes.resize(size());
        const auto keepHash = [this](const HashedRow& item) { m_byteHashes[item.row] = item.high; };
        m_byBytes = relabel(
            Buffer<Label>(size()), m_byteRules, [](Row) { return true; }, keepHash, progress);
    }
    return m_byBytes;
}

SharedMatching JoinKeys::match(const KeyRules& rules, const Progress& progress) const
{
    std::size_t touched = 0;
    for (std::size_t key = 0; key < width(); ++key) {
        for (const Side side : bothSides)
            touched += column(key, side).count(rules[key][side].touches);
    }
    if (touched == 0)
        return matchBytes(progress);

    const std::size_t stride = size() / rowsSampledForChanges | 1;
    std::size_t expectedChanges = 0;
    Scratch scratch;
    for (std::size_t row = 0; row < size(); row += stride)
        expectedChanges += changedHash(rules, row, scratch) ? stride : 0;
    if (expectedChanges < size() / 5)
        return matchChanges(rules, expectedChanges + stride * 8, progress);
    return relabel(
        Buffer<Label>(size()), rules, [](Row) { return true; }, [](const HashedRow&) {}, progress);
}

SharedMatching JoinKeys::matchChanges(const KeyRules& rules, std::size_t expectedChanges,
                                      const Progress& progress) const
{
    SharedMatching byBytes = matchBytes(progress);

    // A class needs new labels only where a changed row leaves it or enters it.
    const std::size_t mask = std::bit_ceil(expectedChanges * 48) - 1;
    BitSet disturbed(mask + 1);
    std::atomic<bool> anyChanged = false;
    parallelRanges(size(), [&](std::size_t begin, std::size_t end) {
        progress.check();
        Scratch scratch;
        for (Row row = begin; row < end; ++row) {
            if (const std::optional<Hashed> changed =
                    isTouched(rules, row) ? changedHash(rules, row, scratch) : std::nullopt) {
                disturbed.add(m_byteHashes[row] & mask);
                disturbed.add(changed->item.high & mask);
                anyChanged.store(true, std::memory_order_relaxed);
            }
        }
    });
    if (!anyChanged)
        return byBytes;
    const auto isDisturbed = [&](Row row) { return disturbed.has(m_byteHashes[row] & mask); };
    return relabel(
        byBytes->labels(), rules, isDisturbed, [](const HashedRow&) {}, progress);
}

std::shared_ptr<const JoinKeys> JoinKeys::subset(std::span<const Row> chosen,
                                                 std::span<const std::size_t> columns) const
{
    std::vector<BySide<Source>> sources;
    for (std::size_t key = 0; key < width(); ++key) {
        if (!columns.empty() && std::ranges::count(columns, key) == 0)
            continue;
        sources.push_back(m_sources[key]);
        BySide<Column> cells;
        for (const Row row : chosen)
            cells[sideOf(row)].append(cell(key, row));
        for (const Side side : bothSides)
            sources.back()[side].column = std::make_shared<KeyColumn>(cells[side], Progress());
    }
    return std::make_shared<JoinKeys>(std::move(sources));
}

} // namespace inquest
