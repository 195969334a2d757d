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
/// For what has to be held whole: a pipe, a drawn table, a workbook's shared strings.
inline constexpr std::size_t maxHeldBytes = std::size_t{2} << 30;

/// Packed data may unpack to 256 MiB, and beyond that to 500 times its size. Real tables reach about 50 times.
constexpr bool unpacksTooFar(std::uint64_t packed, std::uint64_t unpacked)
{
    return unpacked > (std::uint64_t{256} << 20) && unpacked / 500 > packed;
}

[[noreturn]] void refuseUnpacking(std::string_view name);

} // namespace inquest
