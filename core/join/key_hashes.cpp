#include "core/join/key_hashes.h"

#include "core/engines/plain_integer.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <random>

namespace inquest {
namespace {

// Drawn anew for each run, so that no file can be made to collide. Labels do not depend on it.
const std::uint64_t hashSeed = std::random_device()() * 0x9e3779b97f4a7c15ULL;

constexpr std::size_t mostCellsRemembered = 1024;

constexpr std::uint32_t bitOf(Key::Form form)
{
    return 1U << static_cast<int>(form);
}

/// One to one, and not linear, so that the order of a key's columns counts.
template <typename Word>
Word stirred(Word word)
{
    return (word ^ word >> 15) * static_cast<Word>(0xbf58476d1ce4e5b9);
}

Key ownKey(const KeyColumn& column, std::size_t row, Shape bits)
{
    return {bits == 0                           ? Key::Form::Null
            : (bits & shape::Over9Digits) != 0  ? Key::Form::Packed
            : (bits & shape::PlainInstant) != 0 ? Key::Form::Instant
                                                : Key::Form::Spelled,
            column.held(row)};
}

bool isRounded(const KeyRule& rule, Shape bits)
{
    return rule.roundsLongIntegers && (bits & shape::Over15Digits) != 0;
}

Key roundedKey(const KeyColumn& column, std::size_t row, Scratch& scratch)
{
    return {Key::Form::Bits, scratch.bytesOf(static_cast<double>(column.packed(row)))};
}

/// Packed as `KeyColumn` would pack a cell that is spelled so.
Key ruledKey(const KeyRule& rule, std::string_view cell, Shape bits, Scratch& scratch)
{
    Key key = rule.keyOf(cell, bits, scratch);
    if (key.form != Key::Form::Spelled || key.bytes.size() <= 9 || key.bytes[0] > '9')
        return key;
    const std::optional<std::int64_t> integer = plainInteger(key.bytes);
    if (integer && (shapeOfInteger(key.bytes) & KeyColumn::packedShape) != 0)
        key = {Key::Form::Packed, scratch.bytesOf(*integer)};
    else if (key.bytes.size() == 19 && (shapeOfOtherText(key.bytes).bits & shape::PlainInstant) != 0)
        key = {Key::Form::Instant, scratch.bytesOf(KeyColumn::packInstant(key.bytes))};
    return key;
}

} // namespace

Key keyOfCell(const KeyColumn& column, const KeyRule& rule, std::size_t row, Scratch& scratch)
{
    const Shape bits = column.shape(row);
    if ((bits & rule.touches) == 0)
        return ownKey(column, row, bits);
    if (isRounded(rule, bits))
        return roundedKey(column, row, scratch);
    return ruledKey(rule, column.text(row, scratch.digits), bits, scratch);
}

KeyHashes::KeyHashes(std::vector<RuledColumn> columns, Row firstRow)
    : m_columns(std::move(columns)),
      m_firstRow(firstRow),
      m_sums(blockRows),
      m_labels(blockRows),
      m_remembered(m_columns.size())
{
}

std::span<const Row> KeyHashes::touchedRows(Row begin, Row end) const
{
    std::array<Shape, blockRows> bits{};
    bool any = false;
    for (const RuledColumn& each : m_columns) {
        const Shape touches = each.rule->touches;
        if (each.column->count(touches) == 0)
            continue;
        any = true;
        const std::size_t first = begin - m_firstRow;
        for (std::size_t place = 0; place < end - begin; ++place)
            bits[place] |= each.column->shape(first + place) & touches;
    }
    return rowsWhere(begin, any ? end : begin, [&](Row row) { return bits[row - begin] != 0; });
}

[[gnu::always_inline]] inline KeyHashes::Sum KeyHashes::sumOf(Key key)
{
    const XXH128_hash_t hash = XXH3_128bits_withSeed(key.bytes.data(), key.bytes.size(), hashSeed);
    // Beside a column that has something, a blank is empty text like any other.
    const Key::Form form = key.form == Key::Form::Blank ? Key::Form::Spelled : key.form;
    return {hash.low64, static_cast<std::uint32_t>(hash.high64) + static_cast<std::uint32_t>(form), bitOf(key.form)};
}

[[gnu::noinline]] KeyHashes::Sum KeyHashes::ruledSum(std::size_t key, std::size_t row, Sum ofCell)
{
    const RuledColumn& ruled = m_columns[key];
    std::vector<Remembered>& remembered = m_remembered[key];
    if (remembered.empty())
        remembered.resize(std::min(std::bit_ceil(ruled.column->size()), mostCellsRemembered));
    Remembered& known = remembered[ofCell.low & (remembered.size() - 1)];
    if (known.cell == ofCell)
        return known.key;
    Sum ofKey = sumOf(keyOfCell(*ruled.column, *ruled.rule, row, m_scratch));
    ofKey.traits |= ofKey == ofCell ? 0 : changed;
    known.cell = ofCell;
    known.key = ofKey;
    return ofKey;
}

[[gnu::flatten]] void KeyHashes::addColumn(std::size_t key)
{
    const KeyColumn& column = *m_columns[key].column;
    const KeyRule& rule = *m_columns[key].rule;
    const Row firstRow = m_firstRow;
    if (m_rows.size() * 2 < m_rows.back() - m_rows.front()) {
        for (const Row row : m_rows)
            column.prefetch(row - firstRow);
    }
    Sum* sum = m_sums.data();
    for (const Row joinRow : m_rows) {
        const std::size_t row = joinRow - firstRow;
        const Shape bits = column.shape(row);
        Sum part;
        if (isRounded(rule, bits)) {
            part = sumOf(roundedKey(column, row, m_scratch));
            part.traits |= changed;
        } else {
            part = sumOf(ownKey(column, row, bits));
            if ((bits & rule.touches) != 0)
                part = ruledSum(key, row, part);
        }
        if (key > 0)
            part = {part.low + stirred(sum->low), part.high + stirred(sum->high), part.traits | sum->traits};
        *sum++ = part;
    }
}

void KeyHashes::hash(std::span<const Row> rows)
{
    m_rows = rows;
    for (std::size_t key = 0; key < m_columns.size() && !rows.empty(); ++key)
        addColumn(key);
    for (std::size_t place = 0; place < rows.size(); ++place) {
        Sum& sum = m_sums[place];
        const std::uint32_t forms = sum.traits & ~changed;
        m_labels[place] = rows[place];
        if (forms < bitOf(Key::Form::Blank)) [[likely]]
            continue;
        if (forms >= bitOf(Key::Form::Misfit))
            m_labels[place] = forms >= bitOf(Key::Form::Raises) ? raisesLabel : misfitLabel;
        else if (forms >= bitOf(Key::Form::Null) || forms == bitOf(Key::Form::Blank))
            m_labels[place] = nullLabel;
        else if (forms >= bitOf(Key::Form::Unequal))
            sum.low = XXH3_64bits_withSeed(&rows[place], sizeof(Row), sum.low);
    }
}

std::uint64_t KeyHashes::fingerprint(std::size_t place) const
{
    const HashedRow hashed = item(place);
    return XXH3_64bits_withSeed(&hashed, sizeof hashed, m_labels[place]);
}

} // namespace inquest
