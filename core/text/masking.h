#pragma once

#include "core/text/reveal.h"

namespace inquest {

struct MaskedValue {
    std::string bytes;
    ByteRange mark; ///< In `bytes`.
};

/// Hides a value and keeps its defect: a dot for each character but the invisible ones and some of those in `mark`.
///
/// The mark keeps its punctuation, and its zeros where it has nothing else. Of other letters and digits it keeps all if
/// there are at most four, else the first two, and never more than half of those in the value. So two keys that differ
/// throughout are not given away by the mark on their difference.
MaskedValue maskValue(std::string_view bytes, ByteRange mark = {});

} // namespace inquest
