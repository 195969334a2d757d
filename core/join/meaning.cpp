#include "core/join/meaning.h"

#include "core/base/words.h"
#include "core/engines/plain_integer.h"
#include "core/join/spellings.h"
#include "core/join/steps.h"
#include "core/text/base64.h"

#include <algorithm>
#include <bit>

namespace inquest {
namespace {

constexpr RepairSet repairsAtTheEnds = repairSet(Repair::StripInvisibles, Repair::Trim);
constexpr RepairSet repairsThatMakeSpaces = repairSet(Repair::FoldWidth, Repair::BreaksAsSpaces);

bool holdsBase64(const KeyColumn& column)
{
    std::size_t present = 0;
    std::size_t base64 = 0;
    KeyColumn::Digits room;
    for (std::size_t row = 0; row < column.size(); row += column.size() / 256 | 1) {
        const std::string_view text = column.text(row, room);
        present += !text.empty();
        base64 += looksLikeBase64(text);
    }
    return base64 * 2 > present;
}

RepairSet textRepairs(const KeyColumn& left, const KeyColumn& right)
{
    if (holdsBase64(left) || holdsBase64(right))
        return repairsAtTheEnds | repairSet(Repair::RepairBase64);
    RepairSet repairs = repairsAtTheEnds | repairsThatMakeSpaces |
                        repairSet(Repair::Normalise, Repair::StripSeparators, Repair::StripPointZero,
                                  Repair::StripZeros, Repair::IsoDate);
    // Towards the case that most keys have already, so that the fewest change.
    const auto rowsWith = [&](Shape bits) { return left.count(bits) + right.count(bits); };
    repairs |= repairSet(rowsWith(shape::Lower) < rowsWith(shape::Upper) ? Repair::Upper : Repair::Lower);
    if (std::min(left.mostCharacters(), right.mostCharacters()) <= std::string_view("yyyy-mm-dd").size())
        repairs |= repairSet(Repair::DropTime);
    return repairs;
}

std::string_view withoutSpaces(std::string_view text, std::string& scratch)
{
    char* const kept = scratch.assign(text).data();
    std::size_t size = 0;
    for (const char byte : text) {
        kept[size] = byte;
        size += byte != ' ';
    }
    return {kept, size};
}

std::optional<std::string_view> truthAsNumber(std::string_view text)
{
    const auto isAmong = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view word) { return equalIgnoringCase(text, word); });
    };
    if (isAmong({"true", "t", "yes", "y", "on"}))
        return "1";
    return isAmong({"false", "f", "no", "n", "off"}) ? std::optional("0") : std::nullopt;
}

} // namespace

KeyMeaning::KeyMeaning(const JoinSpec& spec, const JoinKeys& keys, std::size_t key)
{
    // A cast in the query says what the key is as surely as a declared type does.
    std::vector<Type> types;
    for (const Side side : bothSides) {
        const KeySide& written = spec.keys[key][side];
        m_types[side] = keys.source(key, side).stepsApplied > 0 ? Type() : written.type;
        types.push_back(m_types[side]);
        types.push_back(typeAfter(written.type, written.steps));
    }
    const auto anyIs = [&](TypeKind kind) { return std::ranges::count(types, kind, &Type::kind) > 0; };
    m_domain = anyIs(TypeKind::Date)                       ? Domain::Day
               : anyIs(TypeKind::Timestamp)                ? Domain::Instant
               : std::ranges::all_of(types, &Type::isText) ? Domain::Text
                                                           : Domain::Number;
    m_usable = m_domain == Domain::Text ? textRepairs(keys.column(key, Side::Left), keys.column(key, Side::Right))
                                        : repairSet(Repair::FoldWidth, Repair::StripInvisibles);
    if (m_domain == Domain::Number)
        m_usable |= repairSet(Repair::StripSeparators);
    for (const Side side : bothSides)
        m_hasOddSpaces = m_hasOddSpaces || keys.column(key, side).count(shape::Unsettled | shape::Control) > 0;
}

Key KeyMeaning::keyOf(std::string_view cell, RepairSet repairs, Scratch& scratch, Shape bits) const
{
    std::optional<std::string_view> meant = applyRepairs(cell, repairs, scratch, bits);
    const std::string_view text = *meant;
    switch (m_domain) {
    case Domain::Text:
        // A char(n) column cannot tell a key from the same key padded.
        if (eitherIs(TypeKind::Char))
            meant = text.substr(0, text.find_last_not_of(' ') + 1);
        return {meant->empty() ? Key::Form::Blank : Key::Form::Spelled, *meant};
    case Domain::Number:
        if (!plainInteger(text))
            meant = exactNumber(text, scratch.apartFrom(text));
        if (!meant && eitherIs(TypeKind::Boolean))
            meant = truthAsNumber(text);
        break;
    default:
        meant =
            exactMoment(text, m_domain == Domain::Day ? Resolution::Day : Resolution::Instant, scratch.apartFrom(text));
    }
    return meant ? Key::spelled(*meant) : Key();
}

bool KeyMeaning::areSame(std::string_view a, std::string_view b, BySide<RepairSet> repairs) const
{
    thread_local BySide<Scratch> scratch;
    const Key first = keyOf(a, repairs.left, scratch.left);
    const Key second = keyOf(b, repairs.right, scratch.right);
    return first.isPresent() && second.isPresent() && first.bytes == second.bytes;
}

KeyRule KeyMeaning::rule(RepairSet repairs) const
{
    const Shape touches = m_domain == Domain::Text ? shape::Empty | (eitherIs(TypeKind::Char) ? shape::EndSpace : 0U)
                          : m_domain == Domain::Number ? shape::NotInteger & ~shape::PlainAmount
                          : m_domain == Domain::Day    ? shape::Any & ~shape::PlainDay
                                                       : shape::Any & ~(shape::PlainDay | shape::PlainInstant);
    return {touches | shapesTouchedBy(repairs),
            [meaning = *this, repairs](std::string_view cell, Shape bits, Scratch& scratch) {
                return meaning.keyOf(cell, repairs, scratch, bits);
            }};
}

KeyRule KeyMeaning::looseRule() const
{
    KeyRule loose = rule(m_usable);
    if (m_domain != Domain::Text || (m_usable & repairSet(Repair::FoldWidth)) == 0 || !m_hasOddSpaces)
        return loose;
    // A no-break space or a tab can stand for a space or for nothing, so spaces must not part keys here.
    loose.touches |= shape::Space;
    loose.keyOf = [meaning = *this](std::string_view cell, Shape bits, Scratch& scratch) {
        Key key = meaning.keyOf(cell, meaning.m_usable, scratch, bits);
        key.bytes = withoutSpaces(key.bytes, scratch.apartFrom(key.bytes));
        return key;
    };
    return loose;
}

std::optional<RepairSet> KeyMeaning::fewestOf(RepairSet choices, std::string_view a, std::string_view b) const
{
    for (int size = 1; size <= std::popcount(choices); ++size) {
        // Steps through the subsets of `choices` in rising order.
        for (RepairSet repairs = choices & -choices; repairs != 0; repairs = (repairs - choices) & choices) {
            if (std::popcount(repairs) == size && areSame(a, b, {repairs, repairs}))
                return repairs;
        }
    }
    return std::nullopt;
}

std::optional<RepairSet> KeyMeaning::repairsBetween(std::string_view a, std::string_view b) const
{
    if (areSame(a, b))
        return 0;
    // Stray characters are the plainest explanation, and the most common.
    const Shape bits = shapeOf(a) | shapeOf(b);
    const RepairSet likely = repairsThatTouch((bits & shape::Space) != 0 ? bits | shape::EndSpace : bits);
    if (const std::optional<RepairSet> repairs = fewestOf(m_usable & likely & repairsAtTheEnds, a, b))
        return repairs;

    // NFKC turns a no-break space into a space before it could be stripped, so both routes are followed.
    thread_local Scratch scratch;
    RepairSet acting = 0;
    for (const std::string_view cell : {a, b}) {
        acting |= repairsThatAct(cell, m_usable, scratch);
        if ((acting & repairsThatMakeSpaces) != 0)
            acting |= repairsThatAct(cell, m_usable & ~repairsThatMakeSpaces, scratch);
    }
    // A no-break space at an end is stripped; folding it to a space and trimming that would name the wrong cause.
    const std::optional<RepairSet> unfolded = fewestOf(acting & ~repairsThatMakeSpaces, a, b);
    return unfolded || (acting & repairsThatMakeSpaces) == 0 ? unfolded : fewestOf(acting, a, b);
}

} // namespace inquest
