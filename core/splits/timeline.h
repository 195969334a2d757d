#pragma once

// A run laid out for drawing. The window and the report draw this and compute nothing. Along x, events are spaced by
// their order and not by the clock: a step is one unit wide.

#include "core/splits/analysis.h"

namespace inquest::splits {

/// On a thread's lane, a call from its start to its end; on a JobConf's lane, how long it held a path.
struct Bar {
    double begin = 0;
    double end = 0;
    std::uint32_t step = 0; ///< The instant at which the call took effect, or the write of the path.
};

struct Lane {
    std::string name;
    bool isConf = false;
    std::vector<Bar> bars; ///< From left to right, none overlapping.
};

struct Step {
    double x = 0;
    Action action = Action::Write;
    std::uint32_t lane = 0;
    std::uint32_t confLane = none; ///< `none` if the step touches no shared JobConf.
    std::uint32_t meant = 0;       ///< In the outcome's partitions.
    std::uint32_t path = none;     ///< The partition whose path it wrote or got.
    /// For a write, the lane whose path it replaced before that was read; for a read, the lane whose path it got in
    /// place of its own.
    std::uint32_t rival = none;
    std::uint32_t line = none; ///< In the recording.

    [[nodiscard]] bool overwrites() const { return action == Action::Write && rival != none; }
    [[nodiscard]] bool wrong() const { return path != meant; }
};

struct ClockMark {
    double x = 0;
    std::int64_t micros = 0; ///< Since the run's first line.
};

struct Timeline {
    Outcome outcome;
    std::vector<std::string> shortNames; ///< Of the partitions, without keys and what all of them start with.
    std::vector<std::uint32_t> colours;  ///< A number for each partition, the same in every run that has them all.
    std::vector<Lane> lanes;             ///< Threads, then shared JobConfs.
    std::vector<Step> steps;             ///< In order.
    std::vector<ClockMark> clock;
    double width = 0;
    /// Threads' bars were observed. The steps' places inside them, and so the JobConf's lane, were inferred.
    bool inferred = false;
    /// False if no order on a shared JobConf agrees with both the returned paths and the times of the calls.
    bool fitsEvidence = true;

    /// "set 10-31", "getSplits → 10-30 ✕", or a partition's name on a JobConf's lane.
    /// The brief forms are "get 10-30 ✕" and the short name.
    [[nodiscard]] std::string labelOf(const Lane& lane, const Bar& bar, bool brief) const;
    /// One sentence.
    [[nodiscard]] std::string describe(std::size_t step) const;

    // A playhead is the number of steps that have been taken.

    [[nodiscard]] double xOf(std::size_t playhead) const { return playhead == 0 ? 0 : steps[playhead - 1].x; }
    [[nodiscard]] std::size_t playheadAt(double x) const;
    /// Just after the next overwrite, going round past the end.
    [[nodiscard]] std::optional<std::size_t> nextOverwrite(std::size_t playhead) const;
    /// The partitions and the count as they stand.
    [[nodiscard]] Outcome outcomeAt(std::size_t playhead) const;
    /// Of an imagined run.
    [[nodiscard]] Schedule scheduleUpTo(std::size_t playhead) const;
    /// Of a recorded run: the steps that have a line, in the order of those lines.
    [[nodiscard]] std::vector<std::uint32_t> stepsByLine() const;
};

/// The bars that reach into `from`..`to`.
std::span<const Bar> barsIn(const Lane& lane, double from, double to);

/// A bar, or a crowd of bars too narrow to tell apart.
struct Patch {
    Bar bar; ///< Of a crowd: its extent and its first step.
    bool crowd = false;
    bool faulty = false; ///< It holds an overwrite or a wrong read.
};

/// What to draw of a lane, so that the work depends on the width of the screen and not on the number of bars.
std::vector<Patch> patchesIn(const Timeline& timeline, const Lane& lane, double from, double to, double narrowest);

/// A recorded query, in an order of writes and reads that gives the paths that it returned.
Timeline timelineOf(const Analysis& analysis, std::size_t query);

/// An imagined run. The schedule may stop early.
Timeline timelineOf(const Scenario& scenario, const Schedule& schedule);

} // namespace inquest::splits
