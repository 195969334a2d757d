#pragma once

#include <cstddef>
#include <functional>

namespace inquest {

std::size_t workerCount();

/// Calls `work(index)` for each index below `count`, on all cores. The first exception stops the rest and is rethrown.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

/// Rows that one task of `parallelRanges` covers: few enough to cancel promptly and to share out evenly.
inline constexpr std::size_t rowsPerRange = 1 << 15;

constexpr std::size_t rangeCount(std::size_t rows)
{
    return (rows + rowsPerRange - 1) / rowsPerRange;
}

/// Calls `work(begin, end)` over `rows` rows. `begin / rowsPerRange` numbers the ranges.
void parallelRanges(std::size_t rows, const std::function<void(std::size_t, std::size_t)>& work);

} // namespace inquest
