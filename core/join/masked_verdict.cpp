#include "core/join/masked_verdict.h"

#include "core/base/words.h"

#include <fmt/format.h>

namespace inquest {

std::string maskedSentence(const Headroom& room)
{
    if (room.sentence.find(grouped(room.largest)) == std::string::npos)
        return room.sentence;
    return fmt::format("The largest key has {}, and is {} {}, up to which keys are exact.",
                       counted(std::to_string(room.largest).size(), "digit"),
                       room.largest > room.limit ? "past" : "within", grouped(room.limit));
}

Verdict maskedVerdict(const JoinAnalysis& analysis)
{
    Verdict verdict = analysis.verdict;
    if (const std::optional<Headroom>& room = analysis.headroom) {
        if (const std::size_t at = verdict.explanation.find(room->sentence); at != std::string::npos)
            verdict.explanation.replace(at, room->sentence.size(), maskedSentence(*room));
    }
    return verdict;
}

} // namespace inquest
