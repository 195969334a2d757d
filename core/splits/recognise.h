#pragma once

#include "core/read/input.h"

namespace inquest::splits {

/// Whether the file starts like a table of partitions and their rows, or like a `$path` result.
bool looksLikeSizes(const Input& input);
bool looksLikePathResult(const Input& input);
/// One with no header, as Trino's command line prints it by default.
bool looksLikeBarePathResult(const Input& input);

} // namespace inquest::splits
