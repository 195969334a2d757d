#include "tests/core/splits/recordings.h"

#include "tests/support/files.h"

namespace inquest::test {

splits::PartitionSizes recordedSizes(const std::string& tableFile)
{
    splits::PartitionSizes sizes;
    const Json table = readJson(dataPath("splits/" + tableFile));
    for (const Json& partition : table["partitions"])
        sizes.add(partition["name"], partition["rows"]);
    return sizes;
}

std::string summaryOf(const splits::Outcome& outcome)
{
    std::set<std::string> missing;
    Json duplicated = Json::object();
    for (const splits::PartitionTally& partition : outcome.partitions) {
        if (partition.missing())
            missing.insert(partition.name);
        if (partition.duplicated())
            duplicated[partition.name] = partition.listed;
    }
    const auto count = outcome.observedCount();
    return summaryOfExpected({{"verdict", nameOf(outcome.judgement())},
                              {"observed_count", count ? Json(*count) : Json()},
                              {"missing", missing},
                              {"duplicated", duplicated}});
}

std::string summaryOfExpected(const Json& query)
{
    return fmt::format("{} {} {} {}", query["verdict"].get<std::string>(), query["observed_count"].dump(),
                       query["missing"].dump(), query["duplicated"].dump());
}

splits::Analysis analyzeText(const std::string& text, const splits::PartitionSizes& sizes, const std::string& patterns)
{
    return analyze(splits::readRecording(Input::pasted("server.log", text), patterns), sizes);
}

} // namespace inquest::test
