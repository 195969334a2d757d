#pragma once

#include "core/join/side_by_side.h"
#include "core/text/reveal.h"

namespace inquest {

/// A key cell, with the bytes in which it differs from the key that it is set against.
struct MarkedCell {
    OwnedCell text;
    ByteRange mark;
};

/// Marks from the first difference to the last.
BySide<MarkedCell> markDifference(Cell left, Cell right);

/// What one pane shows of a line.
struct PaneLine {
    std::string status;        ///< "dropped", "false match"...
    Tone tone = Tone::Neutral; ///< Bad where the pane is wrong, and good where it mends the other.
    /// A cell for each column of the key; none for a table that has no row here.
    BySide<std::vector<MarkedCell>> keys;
};

BySide<PaneLine> describeLine(const SideBySide& sides, const JoinLine& line);

/// The right row that best shows what happens to the line's left row: a false partner, a lost one or a true one.
Row counterpartOf(const SideBySide& sides, const JoinLine& line);

} // namespace inquest
