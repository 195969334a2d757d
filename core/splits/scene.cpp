#include "core/splits/scene.h"

#include "core/base/problem.h"

#include <algorithm>
#include <set>

namespace inquest::splits {
namespace {

constexpr std::size_t explanationsShown = 20;

/// The table that the view names, or else the one that names most of `partitions`, if it names over half.
PartitionSizes chooseSizes(Scene& scene, const Sources& sources, const std::vector<std::string>& partitions,
                           const Progress& progress)
{
    if (scene.view.rowsTable) {
        scene.rowsTable = *scene.view.rowsTable;
        return scene.rowsTable.empty() ? PartitionSizes()
                                       : PartitionSizes::read(*sources.table(scene.rowsTable), progress);
    }
    PartitionSizes best;
    std::size_t mostNamed = partitions.size() / 2;
    for (const std::string& name : sources.smallTables) {
        const std::unique_ptr<RowSource> table = sources.table(name);
        if (isPathResult(table->columns()))
            continue;
        const Result<PartitionSizes> sizes = attempt([&] { return PartitionSizes::read(*table, progress); });
        const auto named = [&](const std::string& partition) { return sizes && sizes->names(partition); };
        if (const auto count = static_cast<std::size_t>(std::ranges::count_if(partitions, named)); count > mostNamed) {
            mostNamed = count;
            best = *sizes;
            scene.rowsTable = name;
        }
    }
    return best;
}

void readEvidence(Scene& scene, const Sources& sources, const Progress& progress)
{
    const View& view = scene.view;
    if (!view.evidence.empty()) {
        Recording recording = readRecording(sources.evidence(view.evidence), view.patterns, progress.part(0, 0.9));
        const PartitionSizes sizes = chooseSizes(scene, sources, recording.partitions, progress.silent());
        scene.analysis = std::make_shared<Analysis>(analyze(std::move(recording), sizes, progress));
        return;
    }
    std::vector<std::unique_ptr<RowSource>> tables;
    std::vector<RowSource*> runs;
    for (const std::string& name : view.pathTables)
        runs.push_back(tables.emplace_back(sources.table(name)).get());
    std::vector<std::string> partitions;
    if (const auto alone = attempt([&] { return comparePathResults(runs, {}, progress.silent()); })) {
        for (const PartitionTally& partition : alone->runs.front().partitions)
            partitions.push_back(partition.name);
    }
    const PartitionSizes sizes = chooseSizes(scene, sources, partitions, progress.silent());
    scene.paths = std::make_shared<PathComparison>(comparePathResults(runs, sizes, progress));
}

bool sameEvidence(const Scene& a, const Scene& b)
{
    const auto key = [](const Scene& scene) {
        const View& view = scene.view;
        return std::tie(view.evidence, view.pathTables, view.patterns, view.rowsTable, scene.revision);
    };
    return key(a) == key(b);
}

void chartRecorded(Scene& scene)
{
    const Outcome& outcome = scene.runs()[scene.run];
    const std::optional<std::uint64_t> trueCount = outcome.trueCount();
    if (!trueCount || !outcome.complete)
        return;
    // A `$path` result does not say how many threads there were, so any number may have been.
    auto threads = static_cast<std::uint32_t>(scene.analysis ? 1 : outcome.partitions.size());
    std::set<std::uint64_t> seen;
    for (std::size_t run = 0; run < scene.runs().size(); ++run) {
        const std::optional<std::uint64_t> observed = scene.runs()[run].observedCount();
        if (!observed || scene.runs()[run].trueCount() != trueCount)
            continue;
        const bool isNew = seen.insert(*observed).second;
        if (scene.analysis && (isNew || run == scene.run || run < 100))
            threads = std::max(threads, scene.analysis->threadsOf(run));
    }
    scene.seen.assign(seen.begin(), seen.end());
    scene.charted = scenarioOf(outcome, threads);
    if (scene.charted && outcome.sharesConf == false)
        scene.charted->fix = Fix::Copy;
}

void fillRecorded(Scene& scene, const Scene& previous)
{
    const std::span<const Outcome> runs = scene.runs();
    const auto named = std::ranges::find(runs, scene.view.query, &Outcome::query);
    scene.run = named == runs.end() ? mostTelling(runs) : named - runs.begin();
    if (scene.analysis) {
        scene.verdict = verdictOf(runs, scene.run, "query", "queries");
        scene.notices = scene.analysis->notices;
        scene.timeline = std::make_shared<Timeline>(timelineOf(*scene.analysis, scene.run));
        if (const auto correct = scene.view.compare ? scene.analysis->correctLike(scene.run) : std::nullopt)
            scene.correctRun = std::make_shared<Timeline>(timelineOf(*scene.analysis, *correct));
        if (!scene.timeline->fitsEvidence)
            scene.notices.push_back({"no-order-fits", Severity::Possible, 0,
                                     "No order of writes and reads on one JobConf fits this query's lines and paths.",
                                     "The lines may have been sorted or merged, or the cause may be another."});
    } else {
        scene.verdict = verdictOf(*scene.paths, scene.run);
        scene.notices = scene.paths->notices;
    }
    chartRecorded(scene);
    if (previous.exploration && previous.exploration->scenario == scene.charted)
        scene.exploration = previous.exploration;
}

void fillWhatIf(Scene& scene, const Scene& previous, const Progress& progress)
{
    const View& view = scene.view;
    const bool explored = previous.exploration && previous.exploration->scenario == view.scenario;
    scene.charted = view.scenario;
    scene.exploration =
        explored ? previous.exploration : std::make_shared<Exploration>(explore(view.scenario, progress));
    scene.verdict = verdictOf(*scene.exploration);
    scene.seen = view.seen;

    Schedule schedule = view.schedule ? *view.schedule : counterExample(view.scenario);
    if (view.scenario.fix == Fix::None && !view.seen.empty()) {
        if (explored && previous.view.seen == view.seen)
            scene.explanations = previous.explanations;
        for (std::size_t index = scene.explanations.size(); index < view.seen.size(); ++index)
            scene.explanations.push_back(
                explainCount(view.scenario, view.seen[index], explanationsShown, progress.silent()));
        scene.verdict = verdictOf(view.scenario, scene.explanations);
        const auto shown = std::ranges::find_if(scene.explanations, [&](const CountExplanation& explanation) {
            return explanation.count != view.scenario.trueCount() && !explanation.listings.empty();
        });
        if (!view.schedule && shown != scene.explanations.end())
            schedule = scheduleFor(view.scenario, shown->listings.front()).value_or(schedule);
    }
    scene.timeline = std::make_shared<Timeline>(timelineOf(view.scenario, schedule));
}

} // namespace

std::span<const Outcome> Scene::runs() const
{
    if (view.tab == View::Tab::WhatIf)
        return {};
    return analysis ? std::span(analysis->outcomes) : paths ? std::span(paths->runs) : std::span<const Outcome>();
}

Outcome Scene::outcomeAt(std::optional<std::size_t> playhead) const
{
    if (timeline)
        return timeline->outcomeAt(std::min(playhead.value_or(timeline->steps.size()), timeline->steps.size()));
    return runs().empty() ? Outcome() : runs()[run];
}

Scene sceneOf(const View& view, const Sources& sources, const Progress& progress, const Scene& previous)
{
    Scene scene{.view = view, .revision = sources.revision};
    if (sameEvidence(scene, previous)) {
        scene.analysis = previous.analysis;
        scene.paths = previous.paths;
        scene.rowsTable = previous.rowsTable;
    }
    if (view.tab == View::Tab::WhatIf) {
        fillWhatIf(scene, previous, progress);
    } else if (view.evidence.empty() && view.pathTables.empty()) {
        scene.verdict = {Tone::Neutral, "Does a count change from run to run?",
                         "Drop a loader log, a Chrome trace or the result of a \"$path\" query here. With only the "
                         "numbers, turn to What if."};
    } else {
        if (!scene.analysis && !scene.paths)
            readEvidence(scene, sources, progress);
        fillRecorded(scene, previous);
    }
    return scene;
}

Scene withExploration(Scene scene, const Progress& progress)
{
    if (scene.charted && !scene.exploration)
        scene.exploration = std::make_shared<Exploration>(explore(*scene.charted, progress));
    return scene;
}

Scenario scenarioOf(const PartitionSizes& sizes, std::uint32_t threads)
{
    Scenario scenario{.threads = threads};
    for (const PartitionSizes::Entry& entry : sizes.entries()) {
        scenario.names.push_back(entry.name);
        scenario.rows.push_back(entry.rows);
    }
    scenario.check();
    return scenario;
}

View whatIfFrom(const Scene& scene)
{
    View view = scene.view;
    view.tab = View::Tab::WhatIf;
    view.scenario = scene.charted.value_or(view.scenario);
    view.seen = scene.seen;
    std::erase(view.seen, view.scenario.trueCount());
    view.seen.resize(std::min(view.seen.size(), explanationsShown));
    Listing listing;
    for (const PartitionTally& partition : scene.runs()[scene.run].partitions)
        listing.push_back(partition.listed);
    view.schedule = scheduleFor(view.scenario, listing);
    view.playhead.reset();
    view.from = view.to = 0;
    return view;
}

} // namespace inquest::splits
