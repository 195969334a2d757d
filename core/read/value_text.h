#pragma once

// For formats that store numbers and dates as such.

#include <cstdint>
#include <string>

namespace inquest::read {

/// The shortest text that reads back as the same number; a whole number keeps its ".0".
std::string shortestText(double number);
std::string shortestText(float number);

/// "2024-01-05", for days since 1970.
std::string dateText(std::int64_t days);
/// "13:20:11.25", for the ticks of one day.
std::string timeText(std::int64_t ticks, std::int64_t ticksPerSecond);

} // namespace inquest::read
