#pragma once

#include "core/join/analysis.h"

namespace inquest {

/// What a fix did on the rows, without the rows.
struct FixCandidate {
    Fix fix;
    std::string label;
    Outcome outcome = Outcome::Ok;
    PairDifference errors; ///< As in Trial.
    PairDifference change;
    std::string remark; ///< "recommended", "also exact", "no better"...
    Tone tone = Tone::Neutral;
};

FixCandidate describeTrial(const JoinAnalysis& analysis, const Trial& trial);

/// The recommended fix, then each of the usual ones, tried on all the rows.
std::vector<FixCandidate> tryUsualFixes(const JoinAnalysis& analysis, const Progress& progress);

} // namespace inquest
