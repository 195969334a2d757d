#pragma once

#include <span>
#include <string_view>

namespace inquest::fuzz {

/// Feeds any bytes to one parser. A refusal in words is a right answer; anything else that is thrown is a find.
struct Target {
    std::string_view name;
    void (*parse)(std::string_view bytes);

    void run(std::string_view bytes) const;
};

std::span<const Target> allTargets();

} // namespace inquest::fuzz
