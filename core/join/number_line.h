#pragma once

#include "core/join/join_spec.h"

namespace inquest {

/// Two numbers among the doubles or floats around them.
struct NumberLine {
    std::array<std::string, 3> ticks; ///< The one that the left key becomes, between its neighbours.
    BySide<double> places;            ///< Of the two keys: -1, 0 and 1 are the ticks.
    std::string caption;
};

/// Nothing unless both cells are numbers, close enough to be drawn together, and one of them has to be rounded.
std::optional<NumberLine> numberLine(std::string_view left, std::string_view right, Type comparedAs);

} // namespace inquest
