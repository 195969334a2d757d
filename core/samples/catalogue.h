#pragma once

#include "core/store/case_file.h"

#include <functional>
#include <string>
#include <vector>

namespace inquest {

/// The setting that names the sample which a case was made from.
inline constexpr std::string_view sampleSetting = "sample";

/// A case that the program can make by itself.
struct Sample {
    std::string id;
    std::string page; ///< Where it opens.
    std::string title;
    std::string summary; ///< A sentence or two for the Start page.
    /// Adds the tables to an empty case, and each page's view under `viewSetting(page)`.
    std::function<void(CaseFile&, const Progress&)> fill;
    std::string demoKey; ///< Held in memory as the user's key would be.
};

/// The incidents, in the order of the Start page.
const std::vector<Sample>& samples();

/// Fails if there is none.
const Sample& findSample(std::string_view id);

} // namespace inquest
