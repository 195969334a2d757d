#pragma once

#include "core/join/causes.h"
#include "core/join/key_rule.h"

namespace inquest {

/// The ways in which two spellings of one key differ, in the order in which they are undone.
enum class Repair {
    Normalise,
    FoldWidth,
    BreaksAsSpaces,
    StripInvisibles,
    RepairBase64,
    Trim,
    Lower,
    Upper,
    StripSeparators,
    StripPointZero,
    StripZeros,
    IsoDate,
    DropTime,
};

inline constexpr std::size_t repairCount = static_cast<std::size_t>(Repair::DropTime) + 1;

using RepairSet = std::uint16_t;

template <typename... Repairs>
constexpr RepairSet repairSet(Repairs... repairs)
{
    return static_cast<RepairSet>(((1 << static_cast<int>(repairs)) | ...));
}

/// A table can well hold two keys that differ only in these.
inline constexpr RepairSet repairsThatCanMislead = repairSet(Repair::Lower, Repair::Upper, Repair::StripZeros);

std::string_view applyRepairs(std::string_view text, RepairSet repairs, Scratch& scratch, Shape bits = shape::Unknown);
/// Those of `repairs` that change the text on its way through them.
RepairSet repairsThatAct(std::string_view text, RepairSet repairs, Scratch& scratch);
Shape shapesTouchedBy(RepairSet repairs);
RepairSet repairsThatTouch(Shape shape);

/// The key steps that do these repairs; some have none.
std::vector<Step> stepsFor(RepairSet repairs);

/// Names the difference between two cells that `repair` helps to remove.
Cause causeOf(Repair repair, std::string_view a, std::string_view b);

} // namespace inquest
