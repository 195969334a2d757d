#include "core/join/join_keys.h"

#include "core/base/parallel.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/join/bit_set.h"

#include <fmt/format.h>

#include <bit>

namespace inquest {
namespace {

constexpr std::size_t rowsSampledForChanges = 2048;

std::span<const Row> everyRow(const KeyHashes& /*hashes*/, Row begin, Row end)
{
    return rowsWhere(begin, end, [](Row) { return true; });
}

/// Gives the row a class of its own, and passes it on if it may share one.
void handOver(const KeyHashes& hashes, std::size_t place, Buffer<Label>& labels, HashedRow*& next)
{
    *next = hashes.item(place);
    labels[next->row] = hashes.label(place);
    next += hasKey(hashes.label(place));
}

} // namespace

JoinKeys::JoinKeys(std::vector<BySide<Source>> sources) : m_sources(std::move(sources))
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

template <typename Visit>
void JoinKeys::forEachHash(const KeyRules& rules, Row begin, Row end, const RowPicker& pick, Visit visit) const
{
    while (begin < end) {
        const Side side = sideOf(begin);
        std::vector<RuledColumn> columns;
        for (std::size_t key = 0; key < width(); ++key)
            columns.push_back({&column(key, side), &rules[key][side]});
        KeyHashes hashes(std::move(columns), firstRow(side));
        for (const Row last = std::min<Row>(end, firstRow(side) + rows(side)); begin < last;) {
            const Row blockEnd = std::min<Row>(last, begin + KeyHashes::blockRows);
            const std::span<const Row> picked = pick(hashes, begin, blockEnd);
            hashes.hash(picked);
            for (std::size_t place = 0; place < picked.size(); ++place)
                visit(hashes, place);
            begin = blockEnd;
        }
    }
}

SharedMatching JoinKeys::matchBytes(const Progress& progress) const
{
    const std::scoped_lock lock(m_bytesMutex);
    if (m_byBytes)
        return m_byBytes;
    m_byteHashes.resize(size());
    Buffer<Label> labels(size());
    const auto hashRows = [&, none = KeyRules(width())](Row begin, Row end, HashedRow* next) {
        forEachHash(none, begin, end, everyRow, [&](const KeyHashes& hashes, std::size_t place) {
            m_byteHashes[hashes.item(place).row] = hashes.item(place).high;
            handOver(hashes, place, labels, next);
        });
        return next;
    };
    HashPartitions(labels, hashRows, progress).label(progress);
    return m_byBytes = std::make_shared<Matching>(std::move(labels), m_rows.left);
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
    const std::size_t changes = estimateChanges(rules);
    return changes < size() / 5 ? matchChanges(rules, changes, progress) : matchAll(rules, progress);
}

std::size_t JoinKeys::estimateChanges(const KeyRules& rules) const
{
    const std::size_t stride = size() / rowsSampledForChanges | 1;
    std::vector<Row> picked;
    const auto sample = [&](const KeyHashes&, Row begin, Row end) {
        picked.clear();
        for (std::size_t row = (begin + stride - 1) / stride * stride; row < end; row += stride)
            picked.push_back(row);
        return std::span<const Row>(picked);
    };
    std::size_t changes = 0;
    forEachHash(rules, 0, size(), sample,
                [&](const KeyHashes& hashes, std::size_t place) { changes += hashes.isChanged(place) ? stride : 0; });
    return changes;
}

SharedMatching JoinKeys::matchAll(const KeyRules& rules, const Progress& progress) const
{
    Buffer<Label> labels(size());
    std::atomic<std::uint64_t> changes = 0;
    const auto hashRows = [&](Row begin, Row end, HashedRow* next) {
        std::uint64_t inRange = 0;
        forEachHash(rules, begin, end, everyRow, [&](const KeyHashes& hashes, std::size_t place) {
            inRange += hashes.isChanged(place) ? hashes.fingerprint(place) : 0;
            handOver(hashes, place, labels, next);
        });
        changes += inRange;
        return next;
    };
    HashPartitions partitions(labels, hashRows, progress);
    return shared(changes, [&] {
        std::move(partitions).label(progress);
        return std::make_shared<Matching>(std::move(labels), m_rows.left);
    });
}

SharedMatching JoinKeys::matchChanges(const KeyRules& rules, std::size_t expectedChanges,
                                      const Progress& progress) const
{
    SharedMatching byBytes = matchBytes(progress);

    // A class needs new labels only where a changed row leaves it or enters it.
    const std::size_t mask = std::bit_ceil(expectedChanges * 48 + size() / 4 + 64) - 1;
    BitSet disturbed(mask + 1);
    std::atomic<std::uint64_t> changes = 0;
    parallelRanges(size(), [&](std::size_t begin, std::size_t end) {
        progress.check();
        std::uint64_t inRange = 0;
        std::vector<std::uint32_t> bits;
        forEachHash(rules, begin, end, &KeyHashes::touchedRows, [&](const KeyHashes& hashes, std::size_t place) {
            if (hashes.isChanged(place)) {
                bits.push_back(m_byteHashes[hashes.item(place).row] & mask);
                bits.push_back(hashes.item(place).high & mask);
                inRange += hashes.fingerprint(place);
            }
        });
        // Sifted first, since reads overlap and atomic writes do not.
        std::erase_if(bits, [&](std::uint32_t bit) { return disturbed.has(bit); });
        for (const std::uint32_t bit : bits)
            disturbed.add(bit);
        changes += inRange;
    });
    if (changes == 0)
        return byBytes;

    const auto pickDisturbed = [&](const KeyHashes&, Row begin, Row end) {
        return rowsWhere(begin, end, [&disturbed, mask, hashes = m_byteHashes.data()](Row row) {
            return disturbed.has(hashes[row] & mask);
        });
    };
    return shared(changes, [&] {
        Buffer<Label> labels(size());
        const auto hashRows = [&](Row begin, Row end, HashedRow* next) {
            std::copy_n(byBytes->labels().data() + begin, end - begin, labels.data() + begin);
            forEachHash(rules, begin, end, pickDisturbed,
                        [&](const KeyHashes& hashes, std::size_t place) { handOver(hashes, place, labels, next); });
            return next;
        };
        HashPartitions(labels, hashRows, progress).label(progress);
        return std::make_shared<Matching>(std::move(labels), m_rows.left);
    });
}

SharedMatching JoinKeys::shared(std::uint64_t changes, const std::function<SharedMatching()>& make) const
{
    std::unique_lock lock(m_madeMutex);
    if (SharedMatching known = m_made[changes].lock())
        return known;
    m_latest.reset();
    std::erase_if(m_made, [](const auto& made) { return made.second.expired(); });
    lock.unlock();
    SharedMatching made = make();
    lock.lock();
    m_made[changes] = m_latest = made;
    return made;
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
