#pragma once

#include "core/base/progress.h"

namespace inquest {

/// The progress of the one at `index` of `count` equal stages.
inline Progress shareOf(const Progress& progress, std::size_t index, std::size_t count)
{
    return progress.part(static_cast<double>(index) / static_cast<double>(count),
                         static_cast<double>(index + 1) / static_cast<double>(count));
}

} // namespace inquest
