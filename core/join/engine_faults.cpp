#include "core/join/engine_faults.h"

#include "core/join/spellings.h"

#include <bit>

namespace inquest {
namespace {

using Domain = KeyMeaning::Domain;

// A row can collide with any number of others; the first few name its causes.
constexpr std::size_t maxPartnersAsked = 3;

bool passesThroughReal(const KeyMeaning& meaning, const Comparison& comparison)
{
    return comparison.comparedAs.isReal() || meaning.type(Side::Left).isReal() || meaning.type(Side::Right).isReal();
}

bool roundsItsOneKey(const Diagnosis& diagnosis)
{
    return diagnosis.meanings.size() == 1 &&
           passesThroughReal(diagnosis.meanings[0], diagnosis.written.plan.comparisons[0]);
}

Cause whyNumbersJoined(const KeyMeaning& meaning, const Comparison& comparison, std::string_view a, std::string_view b)
{
    const std::optional<WrittenNumber> first = writtenNumber(a);
    const std::optional<WrittenNumber> second = writtenNumber(b);
    if (!first || !second)
        return Cause::StringPrefixAsNumber;
    const bool hasFraction = first->exponent < 0 || second->exponent < 0;
    if (hasFraction && !comparison.comparedAs.isReal() && first->digits.size() < 16 && second->digits.size() < 16)
        return Cause::FractionLost;
    // SQLite holds a long decimal as a double, so neighbours meet there too.
    const bool areNeighbours = first->digits.substr(0, 14) == second->digits.substr(0, 14);
    return passesThroughReal(meaning, comparison) || areNeighbours ? Cause::PrecisionLoss
           : hasFraction                                           ? Cause::FractionLost
                                                                   : Cause::CastChangesValue;
}

Cause whyColumnJoined(const KeyMeaning& meaning, const Comparison& comparison, std::string_view a, std::string_view b)
{
    switch (meaning.domain()) {
    case Domain::Text:
        return a == b ? Cause::EmptyStringKey : comparison.collated ? Cause::Collation : Cause::CastChangesValue;
    case Domain::Number: return whyNumbersJoined(meaning, comparison, a, b);
    default: return dayNumber(a) && dayNumber(b) ? Cause::FractionLost : Cause::CastChangesValue;
    }
}

CauseSet causesOfRepairs(RepairSet repairs, std::string_view a, std::string_view b)
{
    CauseSet causes = 0;
    for (; repairs != 0; repairs &= repairs - 1)
        causes |= only(causeOf(static_cast<Repair>(std::countr_zero(repairs)), a, b));
    return causes;
}

/// For two cells that are the same with no repair.
Cause whyColumnMissed(const KeyMeaning& meaning, bool converted, std::string_view a, std::string_view b)
{
    Scratch scratch;
    if (meaning.domain() == Domain::Text)
        return Cause::CharPadding;
    if (meaning.domain() != Domain::Number) {
        const bool oneHasTime = (a.find(':') == std::string_view::npos) != (b.find(':') == std::string_view::npos);
        return oneHasTime && converted ? Cause::DateVsTimestamp : Cause::DateFormat;
    }
    if (!converted)
        return Cause::FailedCast;
    if (meaning.eitherIs(TypeKind::Float))
        return Cause::FloatWidening;
    const RepairSet spellings = repairSet(Repair::StripPointZero, Repair::StripZeros);
    const RepairSet acting = repairsThatAct(a, spellings, scratch) ^ repairsThatAct(b, spellings, scratch);
    return acting == 0 ? Cause::CastChangesValue : causeOf(static_cast<Repair>(std::countr_zero(acting)), a, b);
}

/// Calls `visit(part, partner)` for each part of the class with a few of the right rows that are in other parts.
template <typename Visit>
void forEachStranger(SplitClass rows, std::size_t leftRows, Visit visit)
{
    std::array<const Member*, maxPartnersAsked + 1> partners{};
    std::size_t count = 0;
    for (SplitClass rest = rows; !rest.empty() && count < partners.size();) {
        if (const Member& last = takePart(rest).back(); last.row >= leftRows)
            partners.at(count++) = &last;
    }
    while (!rows.empty()) {
        const SplitClass part = takePart(rows);
        const SplitClass left = part.first(part.size() - rightRowsIn(part, leftRows));
        for (const Member* partner : std::span(partners).first(left.empty() ? 0 : count)) {
            if (partner != &part.back())
                visit(left, partner->row);
        }
    }
}

CauseSet whyNoValue(const Diagnosis& diagnosis, Row row)
{
    const JoinKeys& keys = *diagnosis.keys;
    Scratch scratch;
    CauseSet causes = 0;
    for (std::size_t key = 0; key < keys.width(); ++key) {
        if (keys.keyOf(diagnosis.written.plan.rules, key, row, scratch).form != Key::Form::Null)
            continue;
        const std::string_view cell = keys.text(key, row, scratch.digits);
        const bool isNumber = diagnosis.meanings[key].domain() == Domain::Number;
        if (cell.empty() || diagnosis.meanings[key].domain() == Domain::Text)
            return only(Cause::NullKey);
        causes |= only(isNumber && stripSeparators(cell, scratch.apartFrom(cell)) != cell ? Cause::NumberFormat
                       : !isNumber && hasYearLast(cell)                                   ? Cause::DateFormat
                                                                                          : Cause::FailedCast);
    }
    return causes;
}

} // namespace

CauseSet whyJoined(const Diagnosis& diagnosis, Row left, Row right)
{
    // Two plain integers meet in one way only, and fetching their cells would cost more than all the rest.
    if (roundsItsOneKey(diagnosis) &&
        ((diagnosis.keys->shape(0, left) | diagnosis.keys->shape(0, right)) & shape::NotInteger) == 0)
        return only(Cause::PrecisionLoss);

    CauseSet causes = 0;
    BySide<KeyColumn::Digits> room;
    for (std::size_t key = 0; key < diagnosis.meanings.size(); ++key) {
        const std::string_view a = diagnosis.keys->text(key, left, room.left);
        const std::string_view b = diagnosis.keys->text(key, right, room.right);
        if (!diagnosis.meanings[key].areSame(a, b, diagnosis.repairs[key]))
            causes |= only(whyColumnJoined(diagnosis.meanings[key], diagnosis.written.plan.comparisons[key], a, b));
    }
    return causes != 0 ? causes : only(Cause::EmptyStringKey);
}

CauseSet whyMissed(const Diagnosis& diagnosis, Row left, Row right)
{
    const JoinKeys& keys = *diagnosis.keys;
    BySide<Scratch> scratch;
    CauseSet causes = 0;
    for (std::size_t key = 0; key < keys.width(); ++key) {
        const Key first = keys.keyOf(diagnosis.written.plan.rules, key, left, scratch.left);
        const Key second = keys.keyOf(diagnosis.written.plan.rules, key, right, scratch.right);
        const bool converted = first.isPresent() && second.isPresent();
        if (converted && first.form == second.form && first.bytes == second.bytes)
            continue;
        const std::string_view a = keys.text(key, left, scratch.left.digits);
        const std::string_view b = keys.text(key, right, scratch.right.digits);
        const std::optional<RepairSet> repairs = diagnosis.meanings[key].repairsBetween(a, b);
        if (first.form == Key::Form::Misfit || second.form == Key::Form::Misfit)
            causes |= only(Cause::DoesNotFitType);
        else if (repairs == 0)
            causes |= only(whyColumnMissed(diagnosis.meanings[key], converted, a, b));
        else if (repairs)
            causes |= causesOfRepairs(*repairs, a, b);
    }
    return causes;
}

std::uint64_t findFalseMatches(const Diagnosis& diagnosis, RowCauses& causes, const Progress& progress)
{
    const Matching& intended = *diagnosis.intended.matching;
    std::atomic<std::uint64_t> pairs = 0;
    const auto holdsIntegers = [&](Side side) { return diagnosis.keys->column(0, side).count(shape::NotInteger) == 0; };
    const bool onlyRounds = roundsItsOneKey(diagnosis) && std::ranges::all_of(bothSides, holdsIntegers);
    const auto note = [&](SplitClass left, Row partner) {
        const Row row = left.front().row;
        const CauseSet found = onlyRounds ? only(Cause::PrecisionLoss) : whyJoined(diagnosis, row, partner);
        for (const Member& member : left)
            causes.add(member.row, found, partner);
        // Ignoring case may be just what was wanted, unless one of the two has an exact partner as well.
        const CauseSet doubtful = found & (only(Cause::Collation) | only(Cause::CastChangesValue));
        const bool isRival = doubtful != 0 && (intended.isMatched(row) || intended.isMatched(partner));
        causes.rate(found, Severity::Possible);
        causes.rate(isRival ? found : found & ~doubtful, Severity::Fault);
    };
    const auto visit = [&](SplitClass rows) {
        pairs += pairsSplit(rows, intended.leftRows());
        forEachStranger(rows, intended.leftRows(), note);
    };
    forEachSplitClass(*diagnosis.written.matching, intended, Classes::WithPairs, visit, progress,
                      onlyRounds ? nullptr : diagnosis.keys.get());
    return pairs;
}

void findMissedMatches(const Diagnosis& diagnosis, const Matching& same, RowCauses& causes, const Progress& progress)
{
    const Matching& written = *diagnosis.written.matching;
    const auto note = [&](SplitClass left, Row partner) {
        const CauseSet found = whyMissed(diagnosis, left.front().row, partner);
        const CauseSet ofCells = only(Cause::FailedCast) | only(Cause::DoesNotFitType);
        causes.rate(found, Severity::Fault);
        for (const Member& member : left)
            causes.add(member.row, hasKey(member.label) ? found & ~ofCells : found, partner);
    };
    const auto visit = [&](SplitClass rows) {
        forEachStranger(rows, same.leftRows(), note);
        const auto left =
            std::ranges::find_if(rows, [&](const Member& member) { return member.row < same.leftRows(); });
        for (const Member& member : rows) {
            if (member.row >= same.leftRows() && !hasKey(member.label))
                causes.add(member.row, whyMissed(diagnosis, left->row, member.row));
        }
    };
    forEachSplitClass(same, written, Classes::WithPairs, visit, progress, diagnosis.keys.get());
}

void findKeylessRows(const Diagnosis& diagnosis, RowCauses& causes)
{
    const Matching& written = *diagnosis.written.matching;
    std::size_t keyless = written.keyless(nullLabel) + written.keyless(misfitLabel) + written.keyless(raisesLabel);
    for (Row row = 0; keyless > 0; ++row) {
        const Label label = written.label(row);
        if (hasKey(label))
            continue;
        --keyless;
        if (label != nullLabel) {
            const CauseSet cause = only(label == raisesLabel ? Cause::FailedCast : Cause::DoesNotFitType);
            causes.add(row, cause);
            causes.rate(cause, label == raisesLabel ? Severity::Fault : Severity::Possible);
        } else if (causes.of(row) == 0) {
            const CauseSet found = whyNoValue(diagnosis, row);
            causes.add(row, found);
            causes.rate(found & ~only(Cause::NullKey), Severity::Possible);
        }
    }
}

} // namespace inquest
