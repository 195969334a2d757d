#pragma once

#include "core/splits/loader.h"

namespace inquest::splits {

/// Whole numbers with commas, semicolons or blanks between them; where blanks or semicolons part them, they can have
/// thousands marks. `what` names them in the failure.
std::vector<std::uint64_t> parseNumbers(std::string_view text, std::string_view what);
/// Likewise, but `4,440` alone is one count if the scenario's partitions can add up to that much.
std::vector<std::uint64_t> parseSeenCounts(std::string_view text, std::string_view what, const Scenario& scenario);

} // namespace inquest::splits
