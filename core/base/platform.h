#pragma once

// Every call that only Linux has stands in platform.cpp.

#include <cstddef>

namespace inquest::platform {

/// Like realloc, but large blocks grow without a copy, on huge pages. A new size of 0 frees. Throws std::bad_alloc.
void* resizeBlock(void* block, std::size_t oldSize, std::size_t newSize);

} // namespace inquest::platform
