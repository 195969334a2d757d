#include "app/cli/command.h"
#include "app/cli/options.h"
#include "app/cli/terminal.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/splits/real_threads.h"
#include "core/splits/scene.h"
#include "core/splits/typed_counts.h"
#include "core/store/table_argument.h"

#include <fmt/format.h>

#include <iostream>

namespace inquest::cli {
namespace {

struct Explored {
    splits::Exploration exploration;
    std::vector<splits::CountExplanation> explanations;
    std::vector<splits::RealRun> realRuns;
};

splits::Scenario scenarioFrom(const Arguments& arguments)
{
    const std::int64_t threads = numberOption(arguments, "--threads", 1, splits::maxThreads).value_or(0);
    splits::Scenario scenario{.threads = static_cast<std::uint32_t>(threads),
                              .fix = splits::parseFix(arguments.optional("--fix").value_or("none"))};
    const std::string& rows = arguments.required("--rows");
    std::error_code tooLongForAName;
    const bool onlyNumbers = rows.find_first_not_of("0123456789, ") == rows.npos;
    if (onlyNumbers || !std::filesystem::exists(splitTableArgument(rows).file, tooLongForAName)) {
        scenario.rows = splits::parseNumbers(rows, "--rows");
        scenario.check();
        return scenario;
    }
    splits::Scenario named = scenarioOf(splits::PartitionSizes::read(*openTableArgument(rows)), scenario.threads);
    named.fix = scenario.fix;
    return named;
}

std::vector<std::string> stepsOfCounterExample(const splits::Scenario& scenario)
{
    const splits::Timeline timeline = timelineOf(scenario, counterExample(scenario));
    std::vector<std::string> steps;
    for (std::size_t step = 0; step < timeline.steps.size(); ++step)
        steps.push_back(timeline.describe(step));
    return steps;
}

void printExploredJson(const Explored& explored)
{
    const splits::Exploration& exploration = explored.exploration;
    const splits::Distribution& all = exploration.distribution;
    Json json = {{"exact", exploration.exact},
                 {"fix", infoOf(exploration.scenario.fix).id},
                 {"true_count", exploration.scenario.trueCount()},
                 {"schedules", all.total},
                 {"correct_schedules", all.correct},
                 {"right_count_wrong_rows_schedules", all.rightCountWrongRows}};
    if (!exploration.exact)
        json["seed"] = exploration.seed;
    if (exploration.anyWrong())
        json["counter_example"] = stepsOfCounterExample(exploration.scenario);
    for (const splits::CountExplanation& explanation : explored.explanations) {
        const bool decided = explanation.impossible || !explanation.listings.empty();
        json["seen"].push_back({{"count", explanation.count},
                                {"possible", decided ? Json(!explanation.impossible) : Json()},
                                {"times_listed", explanation.listings},
                                {"complete", explanation.complete}});
    }
    for (const splits::RealRun& run : explored.realRuns)
        json["real_counts"].push_back(run.count);

    // There can be a million counts, all digits: a tree of them would take longer than finding them did.
    std::string text = R"({"counts":{)";
    for (std::size_t index = 0; index < all.counts.size(); ++index) {
        text += index == 0 ? "\"" : ",\"";
        text += fmt::format_int(all.counts[index]).c_str();
        text.append("\":\"").append(all.schedules.text(index)) += '"';
    }
    std::cout << text << "}," << asciiJson(json).substr(1) << '\n';
}

void printCounts(const splits::Exploration& exploration)
{
    constexpr std::size_t mostBars = 40;
    constexpr double longestBar = 40;
    const splits::Distribution& all = exploration.distribution;
    const std::vector<splits::CountBar> bars = countBars(all, 0, all.counts.size() - 1, mostBars);
    const double tallest = std::ranges::max(bars, {}, &splits::CountBar::share).share;
    const std::uint64_t trueCount = exploration.scenario.trueCount();
    constexpr auto right = TextTable::Align::Right;
    TextTable table({{"count(*)", right}, {exploration.exact ? "Schedules" : "Sampled schedules", right}, {""}});
    for (const splits::CountBar& bar : bars) {
        const bool single = bar.first == bar.last;
        const bool holdsTruth = all.counts[bar.first] <= trueCount && trueCount <= all.counts[bar.last];
        table.add({grouped(all.counts[bar.first]) + (single ? "" : " to " + grouped(all.counts[bar.last])),
                   single ? splits::readableSchedules(all.schedules.text(bar.first))
                          : fmt::format("{:.3g}%", 100 * bar.share),
                   std::string(static_cast<std::size_t>(std::ceil(longestBar * bar.share / tallest)), '#') +
                       (holdsTruth ? " true" : "")});
    }
    printLine();
    table.print();
}

void printExplored(const Explored& explored)
{
    const splits::Scenario& scenario = explored.exploration.scenario;
    printVerdict(explored.explanations.empty() ? verdictOf(explored.exploration)
                                               : verdictOf(scenario, explored.explanations));
    for (const splits::CountExplanation& explanation : explored.explanations) {
        if (!explanation.listings.empty())
            printHeading(fmt::format("Ways to get {}, simplest first", grouped(explanation.count)));
        for (const splits::Listing& listing : explanation.listings)
            printLine("  " + describeListing(scenario, listing));
    }
    if (explored.explanations.empty()) {
        printCounts(explored.exploration);
        if (explored.exploration.anyWrong() && scenario.rows.size() <= 12) {
            printHeading("The simplest schedule that goes wrong");
            for (const std::string& step : stepsOfCounterExample(scenario))
                printLine("  " + step);
        }
    }
    if (!explored.realRuns.empty()) {
        printHeading("On real threads");
        printLine("  " + describe(explored.realRuns));
    }
}

Exit runSplitsExplore(const Arguments& arguments)
{
    constexpr std::size_t explanationsShown = 10;
    const splits::Scenario scenario = scenarioFrom(arguments);
    const std::uint64_t seed = numberOption(arguments, "--seed", 0).value_or(splits::defaultSeed);
    const std::vector<std::uint64_t> seen =
        parseSeenCounts(arguments.optional("--seen").value_or(""), "--seen", scenario);
    Explored explored{explore(scenario, {}, seed)};
    for (const std::uint64_t count : seen)
        explored.explanations.push_back(explainCount(scenario, count, explanationsShown));
    if (arguments.has("--real"))
        explored.realRuns = runForReal(scenario, usualRunCount(scenario));
    arguments.has("--json") ? printExploredJson(explored) : printExplored(explored);
    return explored.exploration.anyWrong() ? Exit::NotHealthy : Exit::Healthy;
}

const Registration splitsExplore({
    "splits explore",
    "Find every count that loader threads can give when they share a JobConf, and check a fix over all schedules",
    {{"--threads", Parameter::Use::Required, "How many loader threads there are"},
     {"--rows", Parameter::Use::Required,
      "The rows of each partition in queue order (700,120,45), or a table of partition and rows"},
     {"--fix", Parameter::Use::Optional, "copy, lock or one-thread; or a false fix: lock-each-call, copy-after-write"},
     {"--seen", Parameter::Use::Optional,
      "Counts that people saw (790,1445): say which lost and doubled partitions give each"},
     {"--seed", Parameter::Use::Optional, "For the sample that is drawn when there are too many states (default 1)"},
     {"--real", Parameter::Use::Flag, "Also run the loader on real threads, many times"}},
    runSplitsExplore,
});

} // namespace
} // namespace inquest::cli
