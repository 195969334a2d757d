#pragma once

// From a view and a case's evidence to everything that the Splits page, or a report of it, draws.

#include "core/splits/explorer.h"
#include "core/splits/path_results.h"
#include "core/splits/solver.h"
#include "core/splits/sources.h"
#include "core/splits/timeline.h"
#include "core/splits/view.h"

namespace inquest::splits {

struct Scene {
    View view;
    Verdict verdict;
    std::vector<Finding> notices;

    std::shared_ptr<const Analysis> analysis;    ///< Of a log or trace.
    std::shared_ptr<const PathComparison> paths; ///< Of `$path` results.
    std::string revision;
    std::string rowsTable; ///< The one in use.
    std::size_t run = 0;   ///< In `runs()`.

    std::shared_ptr<const Timeline> timeline;   ///< Null for `$path` results, which have no order.
    std::shared_ptr<const Timeline> correctRun; ///< To draw beside it.

    std::optional<Scenario> charted; ///< Unset while the partitions' rows are unknown.
    std::shared_ptr<const Exploration> exploration;
    std::vector<std::uint64_t> seen; ///< Counts to mark on the chart.
    std::vector<CountExplanation> explanations;

    /// The recorded queries or runs. None in "What if".
    [[nodiscard]] std::span<const Outcome> runs() const;
    /// The partitions as they stand at the playhead.
    [[nodiscard]] Outcome outcomeAt(std::optional<std::size_t> playhead) const;
};

/// Work that `previous` has done for the same evidence or scenario is not done again. A recorded scene may lack its
/// `exploration`, which can take seconds: see `withExploration`.
Scene sceneOf(const View& view, const Sources& sources, const Progress& progress = {}, const Scene& previous = {});

/// The scene with its chart, if it can have one.
Scene withExploration(Scene scene, const Progress& progress = {});

/// The partitions in the table's order. Fails past the explorer's limits.
Scenario scenarioOf(const PartitionSizes& sizes, std::uint32_t threads);

/// The view that carries a recorded scene's partitions, counts and fault over to "What if". `charted` must be set.
View whatIfFrom(const Scene& scene);

} // namespace inquest::splits
