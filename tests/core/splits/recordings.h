#pragma once

#include "core/base/json.h"
#include "core/splits/analysis.h"

namespace inquest::test {

/// The rows of each partition, from one of the recorded NAME.table.json files.
splits::PartitionSizes recordedSizes(const std::string& tableFile);

/// `verdict`, `observed_count`, `missing` and `duplicated`, as text that shows a difference well.
std::string summaryOf(const splits::Outcome& outcome);
std::string summaryOfExpected(const Json& query);

splits::Analysis analyzeText(const std::string& text, const splits::PartitionSizes& sizes = {},
                             const std::string& patterns = {});

} // namespace inquest::test
