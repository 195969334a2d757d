#pragma once

#include "core/join/diagnosis.h"

namespace inquest {

/// How far the largest whole-number key is from where a type or the engine's comparison fails.
struct Headroom {
    std::uint64_t largest = 0;
    std::uint64_t limit = 0;
    std::string sentence;
};

/// For the column of the key that is nearest its limit. Nothing where no column holds whole numbers as numbers.
std::optional<Headroom> findHeadroom(const Diagnosis& diagnosis);

} // namespace inquest
