#include "core/splits/recording.h"

#include "core/base/problem.h"
#include "core/splits/partitions.h"
#include "core/splits/recording_builder.h"

#include <fmt/format.h>

#include <algorithm>

namespace inquest::splits {
namespace {

std::string startOf(const Input& input)
{
    return openText(input)->readUpTo(std::size_t{1} << 16);
}

} // namespace

std::string Recording::placeOf(std::uint32_t line) const
{
    return fmt::format("{}{}{}", name, isTrace ? ", event " : ":", lineNumbers[line]);
}

std::string Recording::messageOf(std::uint32_t line) const
{
    std::string_view text = lines.text(line);
    if (const std::size_t query = isTrace ? text.npos : text.find("query="); query != text.npos)
        text.remove_prefix(text.find(' ', query) + 1);
    const std::size_t open = text.find(" [");
    std::string_view list = open == text.npos ? std::string_view() : text.substr(open + 2);
    const std::optional<Split> first = takeSplit(list);
    const std::string_view folder = first ? folderOf(first->path) : std::string_view();
    if (folder.empty())
        return std::string(text);
    return fmt::format("{}/…]", text.substr(0, folder.data() + folder.size() - text.data()));
}

Recording readRecording(const Input& input, const std::string& patterns, const Progress& progress)
{
    const bool isTrace = startsLikeTrace(startOf(input));
    Recording recording = isTrace ? readTrace(input, progress) : readLog(input, patterns, progress);
    recording.isTrace = isTrace;
    if (!std::ranges::all_of(recording.queries, [](const Query& query) { return query.loads.empty(); }))
        return recording;
    if (isTrace)
        fail(fmt::format("{} is a trace, but holds no split loading.", input.name),
             "Expected events named loadPartition (args query, partition), setInputPaths (path, conf) and getSplits "
             "(splits).");
    if (!patterns.empty())
        fail(fmt::format("No line of {} starts a load under this pattern.", input.name),
             "A line starts one when the group named partition or path matches in it.");
    fail(fmt::format("{} holds no split loading.", input.name),
         "Expected a log with the lines \"query=ID loading partition PARTITION\", \"query=ID setInputPaths PATH "
         "conf=HASH\" and \"query=ID getSplits returned N splits [PATH:OFFSET+LENGTH, ...]\" (a pattern maps other "
         "wording), a Chrome trace of those calls, or the result of SELECT \"$path\", partition columns, count(*).");
}

bool looksLikeRecording(const Input& input)
{
    const std::string start = startOf(input);
    return startsLikeTrace(start) || startsLikeLog(start);
}

std::string_view debugLines()
{
    return R"java(// In BackgroundHiveSplitLoader.loadPartition; log is Logger.get(BackgroundHiveSplitLoader.class).
log.debug("query=%s loading partition %s", session.getQueryId(), partitionName);

FileInputFormat.setInputPaths(jobConf, path);
log.debug("query=%s setInputPaths %s conf=%x", session.getQueryId(), path, System.identityHashCode(jobConf));

InputSplit[] splits = inputFormat.getSplits(jobConf, 0);
log.debug("query=%s getSplits returned %d splits %s", session.getQueryId(), splits.length, Arrays.toString(splits));
)java";
}

std::string_view examplePatterns()
{
    return R"(\[(?<query>\w+)\] begin (?<partition>.+)
\[(?<query>\w+)\] input dir is (?<path>.+) on (?<conf>\w+)
\[(?<query>\w+)\] found \[(?<splits>.*)\])";
}

} // namespace inquest::splits
