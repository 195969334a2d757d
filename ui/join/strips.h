#pragma once

#include "core/join/key_suggestion.h"
#include "core/store/join_state.h"
#include "ui/widgets/chips.h"

namespace inquest::ui {

// What the strips around the Join page's verdict say.

std::vector<ChipInfo> waitingEngineChips();
std::vector<ChipInfo> engineChips(const JoinAnalysis& analysis, std::span<const EngineAnswer> answers);
std::vector<ChipInfo> filterChips(const SideBySide& sides);

/// A sentence beyond the verdict, and perhaps a change to the join that follows from it.
struct Advice {
    QString text;
    QString action;
    JoinSpec spec;
};

Advice adviceOn(const JoinState& state, const std::optional<FurtherKey>& furtherKey);

} // namespace inquest::ui
