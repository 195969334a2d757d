#pragma once

#include "core/join/causes.h"
#include "core/join/join_spec.h"

#include <random>
#include <span>

namespace inquest {

/// Only the engine's own output is the same with every standard library; distributions are not.
using Dice = std::mt19937_64;

/// The keys of one thing in both tables. A few things are `struck` by the fault.
using KeyMaker = BySide<OwnedCell> (*)(std::uint64_t serial, bool struck, Dice& dice);

struct MysteryFault {
    Cause cause;
    BySide<std::string_view> types;
    std::array<std::string_view, 2> engines;
    JoinKind kind;
    KeyMaker keys;
    std::string_view test; ///< How a learner can find it, or rule it out.
};

/// A seed picks by position, so a change of order or number changes every mystery.
std::span<const MysteryFault> mysteryFaults();

} // namespace inquest
