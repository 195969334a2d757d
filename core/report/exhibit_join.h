#pragma once

// The parts of a join's exhibit. Each draws `bench.join`.

#include "core/report/exhibit.h"

namespace inquest::report {

/// The rows side by side, and what became of one of them.
Blocks joinEvidence(const Bench& bench, const Progress& progress);

/// Its impact, cause and fix.
void addJoinConclusions(const Bench& bench, Exhibit& exhibit, const Progress& progress);

/// "12 rows", "refused" or "fails"
std::string resultInWords(const JoinRun& run);

} // namespace inquest::report
