#pragma once

// Where the engine's comparison parts from what the keys mean.

#include "core/join/diagnosis.h"

namespace inquest {

/// Why the engine joins a left and a right row whose keys are not the same.
CauseSet whyJoined(const Diagnosis& diagnosis, Row left, Row right);

/// Why it does not join a left and a right row that were meant to match.
CauseSet whyMissed(const Diagnosis& diagnosis, Row left, Row right);

/// Notes the causes of all false matches, and counts them.
std::uint64_t findFalseMatches(const Diagnosis& diagnosis, RowCauses& causes, const Progress& progress);

/// Notes the causes where keys that `same` joins with no repair are not joined as written.
void findMissedMatches(const Diagnosis& diagnosis, const Matching& same, RowCauses& causes, const Progress& progress);

/// Notes the rows that have no key as written. Comes after the others, which can name a better cause.
void findKeylessRows(const Diagnosis& diagnosis, RowCauses& causes);

} // namespace inquest
