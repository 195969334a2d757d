#pragma once

#include "core/base/column.h"
#include "core/text/reveal.h"

#include <array>

namespace inquest {

struct ValueComparison {
    bool same = false;
    /// In each value, the first character that differs. Empty in one that ends before it.
    std::array<ByteRange, 2> marks;
    /// Gives places and lengths but no character, so it can stand beside masked values.
    std::string sentence;
};

ValueComparison compareValues(Cell first, Cell second);

} // namespace inquest
