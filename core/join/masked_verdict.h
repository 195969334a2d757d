#pragma once

#include "core/join/analysis.h"

namespace inquest {

/// The headroom without the largest key, or the room that is left, which would give it away.
std::string maskedSentence(const Headroom& room);

/// The verdict with no value of the tables in it.
Verdict maskedVerdict(const JoinAnalysis& analysis);

} // namespace inquest
