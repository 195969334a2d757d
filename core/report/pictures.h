#pragma once

// Each gives a Picture its drawing and its sketch. Their labels are drawn as they come, so mask them first.

#include "core/join/number_line.h"
#include "core/report/document.h"
#include "core/splits/explorer.h"
#include "core/splits/timeline.h"

namespace inquest::report {

Picture drawNumberLine(const NumberLine& line, const BySide<std::string>& keys);

inline constexpr std::size_t stepsDrawn = 16;

/// Up to `stepsDrawn` steps from `first`. Those from `playhead` on are faint.
Picture drawTimeline(const splits::Timeline& timeline, std::size_t first, std::size_t playhead);

/// Every count that the scenario can give, with the true one and those in `seen` picked out.
Picture drawCounts(const splits::Exploration& exploration, std::span<const std::uint64_t> seen);

} // namespace inquest::report
