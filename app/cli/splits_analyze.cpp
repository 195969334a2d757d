#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/report/export.h"
#include "core/splits/analysis.h"
#include "core/splits/path_results.h"
#include "core/store/case_file.h"
#include "core/store/table_argument.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

namespace inquest::cli {
namespace {

using splits::Outcome;

Json countToJson(std::optional<std::uint64_t> count)
{
    return count ? Json(*count) : Json();
}

std::string countToText(std::optional<std::uint64_t> count)
{
    return count ? grouped(*count) : "?";
}

Json outcomeToJson(const Outcome& outcome)
{
    std::vector<std::string> missing;
    Json duplicated = Json::object();
    for (const splits::PartitionTally& partition : outcome.partitions) {
        if (partition.missing())
            missing.push_back(partition.name);
        if (partition.duplicated())
            duplicated[partition.name] = partition.listed;
    }
    std::ranges::sort(missing);
    Json misloads = Json::array();
    const auto nameOrNull = [](const std::string& name) { return name.empty() ? Json() : Json(name); };
    for (const splits::Misload& misload : outcome.misloads)
        misloads.push_back(
            {{"partition", outcome.partitions[misload.partition].name},
             {"listed", misload.listed == splits::none ? Json() : Json(outcome.partitions[misload.listed].name)},
             {"thread", nameOrNull(misload.thread)},
             {"overwritten_by", nameOrNull(misload.overwrittenBy)}});
    Json json = Json::object();
    json["query"] = outcome.query;
    json["verdict"] = nameOf(outcome.judgement());
    json["complete"] = outcome.complete;
    json["true_count"] = countToJson(outcome.complete ? outcome.trueCount() : std::nullopt);
    json["observed_count"] = countToJson(outcome.observedCount());
    json["missing"] = missing;
    json["duplicated"] = std::move(duplicated);
    json["misloads"] = std::move(misloads);
    return json;
}

Json outcomesToJson(std::span<const Outcome> outcomes, std::span<const Finding> notices)
{
    Json json = {{"queries", Json::array()}, {"notices", findingsToJson(notices)}};
    for (const Outcome& outcome : outcomes)
        json["queries"].push_back(outcomeToJson(outcome));
    return json;
}

void printOutcomes(std::span<const Outcome> outcomes, const std::string& title)
{
    constexpr std::size_t mostShown = 40;
    constexpr auto right = TextTable::Align::Right;
    TextTable table({{title}, {"count(*)", right}, {"True", right}, {"What happened"}});
    std::size_t notRight = 0;
    for (const Outcome& outcome : outcomes) {
        if (outcome.tone() != Tone::Good && ++notRight <= mostShown)
            table.add({shown(outcome.query), countToText(outcome.observedCount()),
                       countToText(outcome.complete ? outcome.trueCount() : std::nullopt),
                       outcome.tone() == Tone::Bad ? shown(describeDamage(outcome)) : "cut off"});
    }
    if (notRight == 0)
        return;
    printLine();
    table.print();
    if (notRight > mostShown)
        printLine(fmt::format("...and {} more; --json gives them all.", grouped(notRight - mostShown)));
}

void printFiles(const splits::PathComparison& comparison)
{
    if (comparison.files.empty())
        return;
    std::vector<TextTable::Heading> headings = {{"File"}};
    for (const Outcome& run : comparison.runs)
        headings.push_back({shown(run.query), TextTable::Align::Right});
    TextTable table(headings);
    for (const splits::FileDifference& file : comparison.files) {
        std::vector<std::string> cells = {shown(file.path)};
        std::ranges::transform(file.rows, std::back_inserter(cells), grouped);
        table.add(cells);
    }
    printHeading("Rows counted from the files that the runs disagree on");
    table.print();
}

/// Cut-off queries are usual at a log's ends, so they count only when there is nothing else.
Exit exitFor(std::span<const Outcome> outcomes)
{
    return outcomes[mostTelling(outcomes)].tone() == Tone::Good ? Exit::Healthy : Exit::NotHealthy;
}

Exit reportRecording(const Input& input, const splits::PartitionSizes& sizes, const Arguments& arguments)
{
    const std::string patterns = fmt::format("{}", fmt::join(arguments.all("--pattern"), "\n"));
    const splits::Analysis analysis = analyze(splits::readRecording(input, patterns), sizes);
    if (const auto target = arguments.optional("--trace")) {
        std::ostringstream trace;
        writeTrace(analysis.recording, trace);
        writeWholeFile(*target, trace.view(), PendingFile::Existing::Keep);
    }
    if (arguments.has("--json")) {
        printJson(outcomesToJson(analysis.outcomes, analysis.notices));
    } else {
        printVerdict(verdictOf(analysis.outcomes, mostTelling(analysis.outcomes), "query", "queries"));
        printOutcomes(analysis.outcomes, "Query");
        printFindings(analysis.notices);
    }
    return exitFor(analysis.outcomes);
}

Exit reportPaths(const splits::PathComparison& comparison, const Arguments& arguments)
{
    if (arguments.has("--trace"))
        fail("A \"$path\" result has no times, so it makes no trace.");
    if (arguments.has("--json")) {
        Json json = outcomesToJson(comparison.runs, comparison.notices);
        json["files"] = Json::array();
        for (const splits::FileDifference& file : comparison.files)
            json["files"].push_back({{"path", file.path}, {"rows", file.rows}});
        printJson(json);
    } else {
        printVerdict(verdictOf(comparison, mostTelling(comparison.runs)));
        printOutcomes(comparison.runs, "Run");
        printFiles(comparison);
        printFindings(comparison.notices);
    }
    return exitFor(comparison.runs);
}

/// A file, or a case's evidence file. Nothing for a table inside a case or a workbook.
std::optional<Input> evidenceArgument(const std::string& argument)
{
    const auto [file, part] = splitTableArgument(argument);
    if (!isCaseFile(file))
        return part.empty() && !std::filesystem::is_directory(file) ? std::optional(Input::file(file)) : std::nullopt;
    const auto caseFile = CaseFile::open(file, CaseFile::Access::Read);
    const std::vector<EvidenceInfo> files = caseFile->evidenceFiles();
    if (std::ranges::find(files, part, &EvidenceInfo::name) == files.end())
        return std::nullopt;
    return Input::pasted(part, caseFile->evidence(part));
}

Exit runSplitsAnalyze(const Arguments& arguments)
{
    splits::PartitionSizes sizes;
    if (const auto rows = arguments.optional("--rows"))
        sizes = splits::PartitionSizes::read(*openTableArgument(*rows));
    const std::string& first = arguments.required("FILE");
    const std::optional<Input> input = evidenceArgument(first);
    if (input && (arguments.has("--pattern") || splits::looksLikeRecording(*input))) {
        if (arguments.has("RUNS"))
            fail("Only \"$path\" results can be compared.", "Give one log or trace at a time.");
        return reportRecording(*input, sizes, arguments);
    }

    std::vector<std::unique_ptr<RowSource>> tables;
    const auto comparison = attempt([&] {
        tables.push_back(input ? openTable(*input) : openTableArgument(first));
        for (const std::string& other : arguments.all("RUNS"))
            tables.push_back(openTableArgument(other));
        std::vector<RowSource*> runs;
        std::ranges::transform(tables, std::back_inserter(runs), [](const auto& table) { return table.get(); });
        return comparePathResults(runs, sizes);
    });
    if (comparison)
        return reportPaths(*comparison, arguments);
    if (!input || arguments.has("RUNS") || (!tables.empty() && splits::isPathResult(tables.front()->columns())))
        throw Failure(comparison.error());
    // The loader's lines may lie far down a log of some other layout.
    return reportRecording(*input, sizes, arguments);
}

const Registration splitsAnalyze({
    "splits analyze",
    "Say which partitions each query of a loader log, a Chrome trace or a \"$path\" result lost or read twice",
    {{"FILE", Parameter::Use::Required,
      "A log, a trace, or the result of SELECT \"$path\", partition columns, count(*)"},
     {"RUNS", Parameter::Use::Repeated, "More results of the same \"$path\" query, to compare file by file"},
     {"--rows", Parameter::Use::Optional, "A table of partition (as its folders spell it) and row count"},
     {"--pattern", Parameter::Use::Repeated,
      "A regular expression for a log's own wording, with groups named partition, path, splits, and optionally query, "
      "conf, thread and time"},
     {"--trace", Parameter::Use::Optional,
      "Also write the recording to this new file as a Chrome trace, for Perfetto"}},
    runSplitsAnalyze,
});

} // namespace
} // namespace inquest::cli
