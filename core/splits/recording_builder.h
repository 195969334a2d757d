#pragma once

#include "core/splits/recording.h"

#include <memory>

namespace inquest::splits {

/// A line of a log, or an event of a trace.
struct Sighting {
    std::string_view query; ///< May be empty.
    std::string_view thread;
    std::optional<Moment> begin; ///< A log has none: the call began after the thread's line before.
    Moment end;
    std::string_view text;
    std::uint64_t number = 0;
};

struct Split {
    std::string_view path;
    std::uint64_t offset = 0;
    std::optional<std::uint64_t> length;
};

/// Takes the first of `PATH:OFFSET+LENGTH, ...]` off `list`, or one of Hudi's merge-on-read splits. Nothing at its end,
/// or where it was cut off.
std::optional<Split> takeSplit(std::string_view& list);

/// Gathers the sightings, in order of time, into loads and queries.
class RecordingBuilder {
public:
    explicit RecordingBuilder(const std::string& name);
    ~RecordingBuilder();

    void loading(const Sighting& sighting, std::string_view partition);
    void wrote(const Sighting& sighting, std::string_view path, std::string_view conf);
    /// The splits start at `splitsAt` in the sighting's text.
    void listed(const Sighting& sighting, std::size_t splitsAt);

    Recording finish();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

Recording readLog(const Input& input, const std::string& patterns, const Progress& progress);
Recording readTrace(const Input& input, const Progress& progress);

/// By the start of a file's text.
bool startsLikeLog(std::string_view start);
bool startsLikeTrace(std::string_view start);

} // namespace inquest::splits
