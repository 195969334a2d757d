#pragma once

// What a loader log or a trace says, before anything is inferred from it.

#include "core/base/column.h"
#include "core/base/finding.h"
#include "core/read/input.h"
#include "core/splits/loader.h"

#include <iosfwd>

namespace inquest::splits {

inline constexpr std::int64_t noTime = std::numeric_limits<std::int64_t>::min();

struct Moment {
    /// Orders moments. In a log it is the line's number: clocks step back and tie, but a call always lies between the
    /// line that its thread wrote before it and the one after.
    std::int64_t tick = 0;
    std::int64_t micros = noTime;
};

/// The call took effect at some instant from `begin` to `end`.
struct Call {
    Moment begin;
    Moment end;
    std::uint32_t line = none; ///< In `Recording::lines`.
};

/// One thread's work on one partition. Its numbers index the recording's lists.
struct Load {
    std::uint32_t thread = 0;
    std::uint32_t partition = none;
    std::uint32_t path = none; ///< The partition's own.
    std::uint32_t conf = none;
    std::uint32_t listedPath = none; ///< Where the returned splits lie; `none` if there were none.
    std::uint32_t splitsAt = 0;      ///< Where they start in the line of `read`.
    Moment start;
    Call write;
    Call read;

    [[nodiscard]] bool finished() const { return read.line != none; }
};

struct Query {
    std::string id;
    std::vector<Load> loads; ///< In the order in which they began.
    bool startCutOff = false;
};

struct PathFacts {
    std::string text;
    std::uint32_t partition = none;
    bool gaveData = false;    ///< Some load got a split with bytes from it.
    bool gaveNothing = false; ///< Some load that was meant for it got none.
};

struct Recording {
    std::string name;
    bool isTrace = false;
    std::vector<std::string> threads;
    std::vector<std::string> partitions;
    std::vector<std::string> confs;
    std::vector<PathFacts> paths;
    std::vector<Query> queries;
    Column lines; ///< The loader's lines, or a trace's events in the same words.
    std::vector<std::uint64_t> lineNumbers;
    std::vector<Finding> notices;

    /// "server.log:27", or "trace.json, event 27"
    [[nodiscard]] std::string placeOf(std::uint32_t line) const;
    /// The line without its time, logger and query, and with a list of splits cut short after their folder.
    [[nodiscard]] std::string messageOf(std::uint32_t line) const;
};

/// A log or a Chrome trace, packed with gzip or not. Each line of `patterns` is a regular expression whose named groups
/// (`time`, `thread`, `query`, `partition`, `path`, `conf`, `splits`) map a log's own wording. Fails, showing what was
/// expected, if it finds no load.
Recording readRecording(const Input& input, const std::string& patterns = {}, const Progress& progress = {});

/// Whether the file starts like a log or a trace, and so not like a table.
bool looksLikeRecording(const Input& input);

/// Chrome Trace Event JSON, which `readRecording` and Perfetto open.
void writeTrace(const Recording& recording, std::ostream& out, const Progress& progress = {});

/// The Java to add to `loadPartition`, which writes the lines that `readRecording` expects.
std::string_view debugLines();

/// A pattern for some other wording, to start from.
std::string_view examplePatterns();

} // namespace inquest::splits
