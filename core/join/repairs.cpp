#include "core/join/repairs.h"

#include "core/join/spellings.h"
#include "core/join/steps.h"
#include "core/text/steps.h"

#include <bit>

namespace inquest {
namespace {

struct RepairFacts {
    std::string_view (*change)(std::string_view, std::string&);
    std::optional<StepKind> step;
    Cause cause;
    Shape touches = shapesTouched(*step);
};

[[gnu::always_inline]] inline const RepairFacts& repairFacts(int repair)
{
    static const std::array<RepairFacts, repairCount> facts{{
        {normalise, StepKind::Normalise, Cause::UnicodeNormalisation},
        {foldWidth, StepKind::FoldWidth, Cause::UnicodeNormalisation},
        {breaksAsSpaces, std::nullopt, Cause::InvisibleCharacter, shape::Control},
        {stripInvisibles, StepKind::StripInvisibles, Cause::InvisibleCharacter},
        {repairBase64, StepKind::RepairBase64, Cause::Base64Damage},
        {trimSpaces, StepKind::Trim, Cause::Whitespace},
        {lowerCase, StepKind::Lower, Cause::LetterCase},
        {upperCase, StepKind::Upper, Cause::LetterCase},
        {stripSeparators, std::nullopt, Cause::NumberFormat, shape::Numeral},
        {stripPointZero, StepKind::StripPointZero, Cause::FloatSuffix},
        {stripZeros, StepKind::StripZeros, Cause::LeadingZeros},
        {isoDate, StepKind::IsoDate, Cause::DateFormat},
        {dropTime, std::nullopt, Cause::DateVsTimestamp, shape::LooseDate},
    }};
    return facts[repair];
}

bool isWrapped(std::string_view text)
{
    std::string repaired;
    return text.find_first_of("\r\n") < text.find_last_not_of("\r\n\t ") && looksLikeBase64(text) &&
           readBase64(text, repaired).value_or(Base64Damage()).lineWraps;
}

/// Whether all that NFKC changes in it are invisible characters, as when it turns a no-break space into a space.
bool foldsOnlyInvisibles(std::string_view text)
{
    std::string visible;
    std::string composed;
    std::string folded;
    const std::string_view rest = stripInvisibles(text, visible);
    return foldWidth(rest, folded) == normalise(rest, composed);
}

} // namespace

std::string_view applyRepairs(std::string_view text, RepairSet repairs, Scratch& scratch, Shape bits)
{
    for (; repairs != 0; repairs &= repairs - 1) {
        if (const RepairFacts& facts = repairFacts(std::countr_zero(repairs)); (facts.touches & bits) != 0) {
            text = facts.change(text, scratch.apartFrom(text));
            // No change of case makes a number or a date.
            bits = facts.cause == Cause::LetterCase ? bits : shape::Unknown;
        }
    }
    return text;
}

RepairSet repairsThatAct(std::string_view text, RepairSet repairs, Scratch& scratch)
{
    RepairSet acting = 0;
    for (; repairs != 0; repairs &= repairs - 1) {
        const RepairSet next = repairs & -repairs;
        const std::string_view before = std::exchange(text, applyRepairs(text, next, scratch));
        acting |= text != before ? next : 0;
    }
    return acting;
}

Shape shapesTouchedBy(RepairSet repairs)
{
    Shape touched = 0;
    for (; repairs != 0; repairs &= repairs - 1)
        touched |= repairFacts(std::countr_zero(repairs)).touches;
    return touched;
}

RepairSet repairsThatTouch(Shape shape)
{
    RepairSet repairs = 0;
    for (std::size_t repair = 0; repair < repairCount; ++repair)
        repairs |= (repairFacts(repair).touches & shape) != 0 ? 1 << repair : 0;
    return repairs;
}

std::vector<Step> stepsFor(RepairSet repairs)
{
    std::vector<Step> steps;
    for (; repairs != 0; repairs &= repairs - 1) {
        if (const std::optional<StepKind> kind = repairFacts(std::countr_zero(repairs)).step)
            steps.push_back({.kind = *kind});
    }
    return steps;
}

Cause causeOf(Repair repair, std::string_view a, std::string_view b)
{
    if (repair == Repair::StripInvisibles && isWrapped(a) != isWrapped(b))
        return Cause::Base64Damage;
    if (repair == Repair::FoldWidth && foldsOnlyInvisibles(a) && foldsOnlyInvisibles(b))
        return Cause::InvisibleCharacter;
    return repairFacts(static_cast<int>(repair)).cause;
}

} // namespace inquest
