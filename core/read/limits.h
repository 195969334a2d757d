#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace inquest {

inline constexpr std::size_t maxColumns = 2000; // What SQLite allows a table.
inline constexpr std::uint64_t maxRows = 2'000'000'000;
inline constexpr std::size_t maxRowBytes = std::size_t{64} << 20;
/// Levels of JSON or XML.
inline constexpr std::size_t maxNesting = 100;
/// For what has to be held whole: a pipe, a workbook's shared strings.
inline constexpr std::size_t maxHeldBytes = std::size_t{2} << 30;
/// For a result table as a client draws it.
inline constexpr std::size_t maxDrawnBytes = std::size_t{128} << 20;
inline constexpr std::size_t maxDrawnLines = 4'000'000;

/// Of text that one core parses at a time. A fuzzer's short inputs have to span several.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr std::size_t chunkBytes = 256;
#else
inline constexpr std::size_t chunkBytes = std::size_t{256} << 10;
#endif

/// Real tables reach about 50.
inline constexpr std::uint64_t maxPackingRatio = 500;

/// Packed data may unpack to 256 MiB, and beyond that to `maxPackingRatio` times its size.
constexpr bool unpacksTooFar(std::uint64_t packed, std::uint64_t unpacked)
{
    return unpacked > (std::uint64_t{256} << 20) && unpacked / maxPackingRatio > packed;
}

[[noreturn]] void refuseUnpacking(std::string_view name);

} // namespace inquest
