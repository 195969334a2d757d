#pragma once

#include "core/join/analysis.h"

namespace inquest {

/// A script for the real engine: two new tables with the fewest rows that show the first finding, the query as written,
/// and the query with `fix`. It holds those rows' real keys. Empty for a join with no finding.
std::string smallestExample(const JoinAnalysis& analysis, const Trial& fix);

} // namespace inquest
