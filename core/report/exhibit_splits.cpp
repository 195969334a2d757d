#include "core/base/words.h"
#include "core/report/exhibit.h"
#include "core/report/pictures.h"
#include "core/store/splits_sources.h"

#include <fmt/ranges.h>

namespace inquest::report {
namespace {

constexpr std::size_t partitionsShown = 12;
/// Past this many partitions, exploring every variant of the loader takes seconds.
constexpr std::size_t partitionsForAllVariants = 8;

std::string countOrUnknown(std::optional<std::uint64_t> count)
{
    return count ? grouped(*count) : "unknown";
}

std::set<std::string> partitionNames(const splits::Scene& scene)
{
    std::set<std::string> names(scene.view.scenario.names.begin(), scene.view.scenario.names.end());
    for (const splits::Outcome& run : scene.runs()) {
        for (const splits::PartitionTally& partition : run.partitions)
            names.insert(partition.name);
    }
    return names;
}

splits::Timeline withMaskedNames(splits::Timeline timeline, const Masker& masker)
{
    for (std::size_t index = 0; index < timeline.shortNames.size(); ++index) {
        std::string& name = timeline.outcome.partitions[index].name;
        if (const std::string standIn = masker.sentence(name); standIn != name) {
            name = standIn;
            const std::size_t lastDot = standIn.rfind("•");
            const bool endsInDot =
                lastDot == std::string::npos || standIn.ends_with("•") || standIn.find('/') != std::string::npos;
            timeline.shortNames[index] = endsInDot ? standIn : standIn.substr(lastDot);
        }
    }
    return timeline;
}

Picture timelinePicture(const splits::Timeline& timeline, const splits::View& view, std::string title)
{
    const std::size_t steps = timeline.steps.size();
    const std::size_t playhead = std::min(view.playhead.value_or(steps), steps);
    const std::size_t firstWrong = std::ranges::find_if(timeline.steps, &splits::Step::wrong) - timeline.steps.begin();
    const std::size_t focus = playhead < steps ? playhead : firstWrong < steps ? firstWrong : 0;
    const std::size_t first =
        std::min(focus - std::min(focus, stepsDrawn * 2 / 3), steps - std::min(steps, stepsDrawn));
    const std::size_t end = std::min(first + stepsDrawn, steps);

    std::vector<std::string> sentences;
    for (std::size_t index = first; index < std::min(end, playhead) && sentences.size() < 4; ++index) {
        if (timeline.steps[index].overwrites() || timeline.steps[index].wrong())
            sentences.push_back(timeline.describe(index));
    }
    if (end - first < steps)
        sentences.push_back(
            fmt::format("These are steps {} to {} of {}.", grouped(first + 1), grouped(end), grouped(steps)));
    sentences.emplace_back(timeline.inferred ? "The calls were observed; the order of their writes and reads is "
                                               "inferred from the paths that they returned."
                           : view.tab == splits::View::Tab::WhatIf ? "This run is simulated."
                                                                   : "");
    Picture picture = drawTimeline(timeline, first, playhead);
    picture.title = std::move(title);
    picture.caption = fmt::to_string(fmt::join(sentences, " "));
    return picture;
}

Table partitionsTable(const splits::Outcome& outcome, const Masker& masker)
{
    const auto isWrong = [](const splits::PartitionTally& partition) {
        return partition.missing() || partition.duplicated() ||
               (partition.measured && partition.rows && partition.measured != partition.rows);
    };
    std::vector<splits::PartitionTally> partitions = outcome.partitions;
    Table table{.title = "What was counted",
                .columns = {{"Partition"}, {"Rows", true}, {"Times read", true}, {"Counted", true}}};
    if (partitions.size() > partitionsShown) {
        std::stable_partition(partitions.begin(), partitions.end(), isWrong);
        partitions.resize(partitionsShown);
        table.caption = fmt::format("{} of {}, the wrong ones first.", partitionsShown,
                                    counted(outcome.partitions.size(), "partition"));
    }
    for (const splits::PartitionTally& partition : partitions) {
        const Tone tone = isWrong(partition) ? Tone::Bad : Tone::Neutral;
        table.rows.push_back({{code(masker.sentence(partition.name)), tone},
                              {words(countOrUnknown(partition.rows)), tone},
                              {words(std::string(signOf(tone)) + grouped(partition.listed)), tone},
                              {words(countOrUnknown(partition.counted())), tone}});
    }
    table.rows.push_back({strong("Total"),
                          strong(countOrUnknown(outcome.trueCount())),
                          {},
                          strong(countOrUnknown(outcome.countSoFar()))});
    return table;
}

Picture countsPicture(const splits::Scene& scene)
{
    const splits::Exploration& exploration = *scene.exploration;
    Picture picture = drawCounts(exploration, scene.seen);
    picture.title = exploration.exact ? "Every count that this loader can give"
                                      : "The counts of a sample of this loader's schedules";
    picture.caption = fmt::format("From a model with {} and these partitions. A bar's height is its share of the "
                                  "schedules, which is not a probability.",
                                  counted(exploration.scenario.threads, "thread"));
    return picture;
}

Blocks splitsImpact(const splits::Scene& scene)
{
    const std::span<const splits::Outcome> runs = scene.runs();
    const splits::Outcome outcome = scene.outcomeAt({});
    const auto wrong = static_cast<std::uint64_t>(std::ranges::count(runs, Tone::Bad, &splits::Outcome::tone));
    Totals totals;
    if (!runs.empty())
        totals.push_back({fmt::format("{} of {}", grouped(wrong), grouped(runs.size())), "runs of the query went wrong",
                          wrong > 0 ? Tone::Bad : Tone::Neutral});
    if (outcome.trueCount())
        totals.push_back({countOrUnknown(outcome.trueCount()), "rows in the table"});
    if (scene.seen.size() > 1)
        totals.push_back(
            {fmt::format("{} – {}", grouped(std::ranges::min(scene.seen)), grouped(std::ranges::max(scene.seen))),
             "the counts that were seen", Tone::Bad});
    else if (outcome.observedCount())
        totals.push_back({countOrUnknown(outcome.observedCount()),
                          runs.empty() ? "counted in the simulated run" : "counted", outcome.tone()});
    return totals.empty() ? Blocks() : Blocks{totals};
}

Listing loaderListing(std::string title, splits::Fix fix)
{
    return {std::move(title), "text", fmt::to_string(fmt::join(splits::infoOf(fix).code, "\n"))};
}

Table variantsTable(splits::Scenario scenario, const Progress& progress)
{
    Table table{.title = "Before and after, on a model of the loader with these partitions",
                .columns = {{"Loader"}, {"Counts it can give", true}, {"Why"}}};
    for (const splits::FixInfo& info : splits::fixes()) {
        if (scenario.rows.size() > partitionsForAllVariants && info.fix != splits::Fix::None &&
            info.fix != splits::Fix::Copy)
            continue;
        scenario.fix = info.fix;
        const splits::Exploration exploration = explore(scenario, progress.silent());
        const std::vector<std::uint64_t>& counts = exploration.distribution.counts;
        const Tone tone = exploration.anyWrong() ? Tone::Bad : Tone::Good;
        const std::string range = counts.size() == 1
                                      ? fmt::format("only {}{}", grouped(counts.front()),
                                                    exploration.anyWrong() ? ", some from wrong rows" : "")
                                      : fmt::format("{}, from {} to {}", counted(counts.size(), "count"),
                                                    grouped(counts.front()), grouped(counts.back()));
        table.rows.push_back(
            {words(info.title),
             {words(fmt::format("{}{}{}", signOf(tone), range, exploration.exact ? "" : " (sampled)")), tone},
             words(info.explanation)});
    }
    return table;
}

void concludeSplits(Exhibit& exhibit, const splits::Scene& scene, const Progress& progress)
{
    exhibit.impact = splitsImpact(scene);
    if (scene.verdict.tone != Tone::Bad)
        return;
    const bool isModel = scene.view.tab == splits::View::Tab::WhatIf;
    const splits::Outcome outcome = scene.outcomeAt({});
    if (outcome.sharesConf == false || (scene.timeline && !scene.timeline->fitsEvidence)) {
        exhibit.cause = {Paragraph{
            {words("The evidence shows wrong partitions, but a race on one shared JobConf does not explain them.")}}};
        return;
    }
    const splits::Fix loader = isModel ? scene.view.scenario.fix : splits::Fix::None;
    const std::string_view certainty =
        isModel          ? "In the model, "
        : scene.timeline ? ""
                         : "The results do not show the threads, so this is the likely cause and not a proven one. ";
    exhibit.cause = {
        Paragraph{{strong("A race on a shared JobConf."),
                   words(fmt::format(" {}{} loader thread writes its partition's path into the JobConf and then lists "
                                     "whatever path is there. {}",
                                     certainty, isModel ? "each" : "Each", splits::infoOf(loader).explanation))}},
        loaderListing("The loader, in outline", loader)};
    const splits::FixInfo& copy = splits::infoOf(splits::Fix::Copy);
    exhibit.fix = {Paragraph{{strong(std::string(copy.title) + '.'), words(fmt::format(" {}", copy.explanation))}},
                   loaderListing("With the fix", copy.fix)};
    exhibit.remedy = {strong("Fix:"),
                      words(" give each partition its own copy of the JobConf before its path is written.")};
    if (scene.charted)
        exhibit.fix.emplace_back(variantsTable(*scene.charted, progress));
}

} // namespace

Exhibit splitsExhibit(Bench& bench, const splits::View& view, Depth depth, const Progress& progress)
{
    bench.scene = withExploration(sceneOf(view, splitsSources(bench.file), progress.part(0, 0.6), bench.scene),
                                  progress.part(0.6, 0.8));
    const splits::Scene& scene = bench.scene;
    const bool isModel = view.tab == splits::View::Tab::WhatIf;
    if (!isModel && scene.runs().empty())
        return {};
    bench.masker.replacePartitions(partitionNames(scene));

    const std::string source = isModel ? "a model" : view.evidence.empty() ? listed(view.pathTables) : view.evidence;
    Exhibit exhibit{.subject = "splits",
                    .title = "The loading of splits, from " + source,
                    .weight = isModel          ? 0
                              : scene.timeline ? 2
                                               : 1,
                    .verdict = bench.card(scene.verdict)};
    exhibit.setting = {words(
        isModel
            ? fmt::format("A model of a query engine's loader: {} list the files of {}.",
                          counted(view.scenario.threads, "thread"), counted(view.scenario.rows.size(), "partition"))
            : fmt::format(
                  "The evidence is {} of a query on a partitioned table, in {}. A right run reads each partition once.",
                  counted(scene.runs().size(), "run"), source))};
    if (scene.timeline && !scene.timeline->steps.empty()) {
        const std::string title = isModel
                                      ? fmt::format("One run of the model: {}", splits::infoOf(view.scenario.fix).title)
                                      : fmt::format("Query {} in {}", scene.timeline->outcome.query, source);
        exhibit.evidence.emplace_back(timelinePicture(withMaskedNames(*scene.timeline, bench.masker), view, title));
    }
    if (scene.correctRun && !scene.correctRun->steps.empty())
        exhibit.evidence.emplace_back(
            timelinePicture(withMaskedNames(*scene.correctRun, bench.masker), {}, "A correct run, to compare"));
    exhibit.evidence.emplace_back(partitionsTable(scene.outcomeAt({}), bench.masker));
    if (scene.exploration && scene.exploration->distribution.counts.size() > 1)
        exhibit.evidence.emplace_back(countsPicture(scene));
    if (!scene.notices.empty())
        exhibit.evidence.emplace_back(bench.findingsTable(scene.notices));
    if (depth == Depth::Conclusions)
        concludeSplits(exhibit, scene, progress);
    return exhibit;
}

} // namespace inquest::report
