#pragma once

#include "core/samples/catalogue.h"

namespace inquest {

/// Two tables with one hidden fault, and a story that conceals the verdict until the learner names the cause.
/// A seed gives the same case on every machine.
Sample mysteryCase(std::uint32_t seed);

std::string mysteryId(std::uint32_t seed);

} // namespace inquest
