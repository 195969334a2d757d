#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace inquest {

/// Gravest first: the rows prove it, they suggest it, it is worth knowing.
enum class Severity { Fault, Possible, Note };

constexpr std::string_view severityName(Severity severity)
{
    return severity == Severity::Fault ? "fault" : severity == Severity::Possible ? "possible" : "note";
}

/// One thing that an analysis found. The window, the command line and the report all draw these.
struct Finding {
    std::string cause; ///< A stable id, such as "precision-loss".
    Severity severity = Severity::Note;
    std::uint64_t rows = 0; ///< Exact, over the whole input.
    std::string summary;    ///< One plain sentence.
    std::string detail;     ///< Why, and what to do; may be empty.
};

enum class Tone { Good, Bad, Unsure, Neutral };

/// The sentence that a page or a command opens with.
struct Verdict {
    Tone tone = Tone::Neutral;
    std::string headline;
    std::string explanation;
};

} // namespace inquest
