#pragma once

#include "core/base/json.h"

#include <string>
#include <vector>

namespace inquest::test {

struct CliRun {
    int status = -1; ///< Below 0 after a crash.
    std::string out;
    std::string err;

    [[nodiscard]] Json json() const { return Json::parse(out); }
};

/// Runs the real inquest-cli.
CliRun runCli(const std::vector<std::string>& arguments);

} // namespace inquest::test
