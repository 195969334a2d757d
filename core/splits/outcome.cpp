#include "core/splits/outcome.h"

#include "core/base/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace inquest::splits {
namespace {

/// A sentence names the first few and counts the rest.
std::string someOf(std::vector<std::string> items, std::string_view rest)
{
    constexpr std::size_t named = 2;
    if (items.size() > named + 1) {
        const std::size_t more = items.size() - named;
        items.resize(named);
        items.push_back(fmt::format("{} {}", grouped(more), rest));
    }
    return listed(items);
}

std::string describeMisloads(const Outcome& outcome)
{
    if (outcome.misloads.empty())
        return {};
    const Misload& first = outcome.misloads.front();
    const std::string& meant = outcome.partitions[first.partition].name;
    std::string text;
    if (first.listed == none)
        text = fmt::format("The load of {} returned no splits, though it has rows.", meant);
    else if (first.overwrittenBy.empty())
        text = fmt::format("Files of {} were read as {}.", outcome.partitions[first.listed].name, meant);
    else
        text = fmt::format("{} overwrote the path in the shared JobConf between {}'s write and its read{}.",
                           first.overwrittenBy, first.thread,
                           outcome.partitions[first.listed].empty ? ", with that of an empty partition" : "");
    if (outcome.misloads.size() > 1)
        text += fmt::format(" {} went wrong.", counted(outcome.misloads.size() - 1, "more load"));
    return text;
}

std::string headlineOf(const Outcome& outcome)
{
    const std::optional<std::uint64_t> observed = outcome.observedCount();
    const std::optional<std::uint64_t> truth = outcome.trueCount();
    switch (outcome.judgement()) {
    case Judgement::Correct:
        return observed ? fmt::format("count(*) gave {}, and every partition was read once", grouped(*observed))
                        : "Every partition was read once";
    case Judgement::Incomplete: return "This query is cut off; what there is of it is right";
    case Judgement::RightCountWrongRows:
        return fmt::format("count(*) gave the right {} from the wrong rows: {}", grouped(observed.value_or(0)),
                           describeDamage(outcome));
    case Judgement::WrongCount:
        if (observed && truth)
            return fmt::format("count(*) gave {}, not {}: {}", grouped(*observed), grouped(*truth),
                               describeDamage(outcome));
        return "The count is wrong: " + describeDamage(outcome);
    case Judgement::WrongRows: break;
    }
    return "The rows are wrong: " + describeDamage(outcome);
}

void addSentence(std::string& text, std::string_view sentence)
{
    text += text.empty() ? "" : " ";
    text += sentence;
}

} // namespace

std::string_view nameOf(Judgement judgement)
{
    constexpr std::string_view names[] = {"correct", "wrong_count", "right_count_wrong_rows", "wrong_rows",
                                          "incomplete"};
    return names[static_cast<std::size_t>(judgement)];
}

std::optional<std::uint64_t> PartitionTally::counted() const
{
    if (measured)
        return measured;
    if (rows || listed == 0)
        return rows.value_or(0) * listed;
    return std::nullopt;
}

std::optional<std::uint64_t> Outcome::trueCount() const
{
    std::uint64_t total = 0;
    for (const PartitionTally& partition : partitions) {
        if (!partition.rows)
            return std::nullopt;
        total += *partition.rows * partition.meant;
    }
    return total;
}

std::optional<std::uint64_t> Outcome::countSoFar() const
{
    std::uint64_t total = 0;
    for (const PartitionTally& partition : partitions) {
        const std::optional<std::uint64_t> rows = partition.counted();
        if (!rows)
            return std::nullopt;
        total += *rows;
    }
    return total;
}

Judgement Outcome::judgement() const
{
    const bool lost = std::ranges::any_of(partitions, &PartitionTally::missing);
    const bool doubled = std::ranges::any_of(partitions, &PartitionTally::duplicated);
    const bool wrongRows = lost || doubled || filesDiffer || !misloads.empty();
    if (!complete)
        return wrongRows ? Judgement::WrongRows : Judgement::Incomplete;
    const std::optional<std::uint64_t> observed = countSoFar();
    const std::optional<std::uint64_t> truth = trueCount();
    if (observed && truth)
        return observed != truth ? Judgement::WrongCount
               : wrongRows       ? Judgement::RightCountWrongRows
                                 : Judgement::Correct;
    if (lost != doubled)
        return Judgement::WrongCount;
    return wrongRows ? Judgement::WrongRows : Judgement::Correct;
}

Tone Outcome::tone() const
{
    const Judgement judged = judgement();
    return judged == Judgement::Correct ? Tone::Good : judged == Judgement::Incomplete ? Tone::Unsure : Tone::Bad;
}

std::string describeDamage(const Outcome& outcome)
{
    std::vector<std::string> doubled;
    std::vector<std::string> lost;
    std::vector<std::string> changed;
    for (const PartitionTally& partition : outcome.partitions) {
        if (partition.duplicated())
            doubled.push_back(fmt::format("{}{} {}", partition.name, doubled.empty() ? " was read" : "",
                                          partition.listed == 2 ? "twice" : counted(partition.listed, "time")));
        else if (partition.missing())
            lost.push_back(partition.name);
        else if (partition.measured && partition.rows && partition.measured != partition.rows)
            changed.push_back(fmt::format("{} gave {} in place of {}", partition.name,
                                          counted(*partition.measured, "row"), grouped(*partition.rows)));
    }
    if (doubled.size() > 3 && lost.size() > 3)
        return fmt::format("{} partitions were read more than once and {} never", grouped(doubled.size()),
                           grouped(lost.size()));
    if (!doubled.empty() && !lost.empty())
        return fmt::format("{}{} and {} never", someOf(doubled, "others repeatedly"),
                           doubled.size() + lost.size() > 2 ? "," : "", someOf(lost, "others"));
    if (!doubled.empty())
        return someOf(doubled, "others repeatedly");
    if (!lost.empty())
        return fmt::format("{} {} never read", someOf(lost, "others"), lost.size() == 1 ? "was" : "were");
    if (!changed.empty())
        return someOf(changed, "others differ");
    if (!outcome.misloads.empty())
        return outcome.partitions[outcome.misloads.front().partition].name + " got the files of another partition";
    return outcome.filesDiffer ? "it read other files than another run did" : "every partition was read once";
}

Verdict verdictOf(const Outcome& outcome)
{
    Verdict verdict{outcome.tone(), headlineOf(outcome), describeMisloads(outcome)};
    if (!outcome.complete)
        addSentence(verdict.explanation, "Some of its loads have no start or no listing, so its count is not known.");
    else if (!outcome.trueCount())
        addSentence(verdict.explanation, "Add the rows of each partition to see the true count.");
    return verdict;
}

Verdict verdictOf(std::span<const Outcome> runs, std::size_t chosen, std::string_view noun, std::string_view plural)
{
    Verdict verdict = verdictOf(runs[chosen]);
    const auto wrong = static_cast<std::uint64_t>(std::ranges::count(runs, Tone::Bad, &Outcome::tone));
    const auto cutOff = static_cast<std::uint64_t>(std::ranges::count(runs, Tone::Unsure, &Outcome::tone));
    if (runs.size() > 1) {
        const std::string all = counted(runs.size(), noun, plural);
        addSentence(verdict.explanation,
                    wrong == 0 ? fmt::format("None of the {} is wrong.", all)
                               : fmt::format("{} of {} {} wrong.", grouped(wrong), all, wrong == 1 ? "is" : "are"));
        if (cutOff > 0)
            addSentence(verdict.explanation, counted(cutOff, "is cut off.", "are cut off."));
    }
    if (const std::optional<bool> shares = runs[chosen].sharesConf; wrong == 0 && shares)
        addSentence(verdict.explanation, *shares ? "The threads do share one JobConf, so unless a lock covers both "
                                                   "calls, a later run can go wrong."
                                                 : "No two threads share a JobConf.");
    return verdict;
}

std::size_t mostTelling(std::span<const Outcome> runs)
{
    for (const Tone tone : {Tone::Bad, Tone::Good}) {
        if (const auto found = std::ranges::find(runs, tone, &Outcome::tone); found != runs.end())
            return found - runs.begin();
    }
    return 0;
}

std::optional<Scenario> scenarioOf(const Outcome& outcome, std::uint32_t threads)
{
    Scenario scenario{.threads = std::clamp(threads, 1U, maxThreads)};
    for (const PartitionTally& partition : outcome.partitions) {
        if (!partition.rows || partition.meant != 1)
            return std::nullopt;
        scenario.rows.push_back(*partition.rows);
        scenario.names.push_back(partition.name);
    }
    if (scenario.rows.empty() || scenario.rows.size() > maxPartitions)
        return std::nullopt;
    return scenario;
}

} // namespace inquest::splits
