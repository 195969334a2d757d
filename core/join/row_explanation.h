#pragma once

#include "core/join/line_text.h"
#include "core/join/number_line.h"

namespace inquest {

/// One key cell on its way from the table to the comparison.
struct KeyTrace {
    struct Stage {
        std::string step; ///< "double", "trim"
        OwnedCell value;  ///< Absent for NULL, and after an error.
        bool fails = false;
    };

    std::string column;
    MarkedCell cell;
    std::vector<Stage> stages;
};

/// Why a line's rows match as written, or do not.
struct RowExplanation {
    std::string title;
    std::string sentence;
    std::vector<KeyTrace> traces;
    std::optional<NumberLine> numberLine;
    /// For a key that has lost digits: the first few keys that it may have been.
    std::vector<MarkedCell> candidates;
};

RowExplanation explainLine(const SideBySide& sides, const JoinLine& line, const Progress& progress);

} // namespace inquest
