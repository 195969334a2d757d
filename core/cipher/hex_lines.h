#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inquest {

struct HexLine {
    static constexpr std::size_t width = 16;

    std::size_t offset = 0;
    std::vector<std::string> bytes; ///< Two digits each, or two dots where masked.
    std::vector<bool> invisible;
};

/// Of a long value only the first lines, the last, and some that have an invisible character.
std::vector<HexLine> hexLines(std::string_view value, bool mask);

} // namespace inquest
