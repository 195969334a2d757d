#pragma once

#include "core/join/diagnosis.h"

namespace inquest {

/// Notes the unmatched keys that have lost digits or characters for good, each with one key that it may have been.
void findLostDigits(const Diagnosis& diagnosis, RowCauses& causes, const Progress& progress);

struct Candidate {
    std::size_t key; ///< The column that has lost its end.
    Row row;
};

/// The first `most` rows of the other table that a row with such a cause may have matched.
std::vector<Candidate> candidatesFor(const Diagnosis& diagnosis, Row row, std::size_t most, const Progress& progress);

} // namespace inquest
