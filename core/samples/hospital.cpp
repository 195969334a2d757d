#include "core/samples/hospital.h"

#include "core/read/open.h"
#include "core/splits/view.h"
#include "core/store/story.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <map>
#include <random>

namespace inquest {
namespace {

constexpr std::uint64_t hospitalSeed = 1;
constexpr std::uint32_t loaderThreads = 4;
constexpr std::string_view tableRoot = "hdfs://warehouse/hospital.db/visits";
constexpr std::string_view baseInstant = "20241102080000412";

constexpr std::string_view recordedLog =
#include "visits.log.inc"
    ;
constexpr std::string_view recordedRows =
#include "visits-rows.csv.inc"
    ;

/// A Hudi file group's latest slice: a base file and the logs to merge into it, which are one split.
struct FileSlice {
    std::string fileId;
    std::uint64_t logFiles = 0;
    std::uint64_t rows = 0;
};

struct Day {
    std::string date;
    std::vector<FileSlice> slices;

    [[nodiscard]] std::string partition() const { return "dt=" + date; }
    [[nodiscard]] std::string folder() const { return fmt::format("{}/{}", tableRoot, partition()); }
    [[nodiscard]] std::string baseFile(const FileSlice& slice) const
    {
        return fmt::format("{}/{}_0-13-60_{}.parquet", folder(), slice.fileId, baseInstant);
    }
};

void addHospitalTable(CaseFile& caseFile, const std::string& name, std::initializer_list<ColumnInfo> columns,
                      Batch cells)
{
    MemoryTable table(name, columns, std::move(cells));
    caseFile.addTable(table, {.origin = {.name = "a simulation for this sample"}});
}

void appendHospitalRow(Batch& batch, std::initializer_list<std::string> cells)
{
    batch.resize(cells.size());
    for (std::size_t column = 0; column < cells.size(); ++column)
        batch[column].appendText(cells.begin()[column]);
}

/// Newest first, as the engine queues them.
std::vector<Day> addVisits(CaseFile& caseFile, std::mt19937_64& random)
{
    constexpr std::array wards = {"cardiology", "emergency", "maternity", "oncology", "paediatrics", "surgery"};
    std::vector<Day> days = {{"2024-10-21"}, {"2024-10-20"}, {"2024-10-19"}, {"2024-10-18"}};
    Batch visits;
    std::uint64_t visit = 7'300'000;
    for (Day& day : days) {
        day.slices.resize(1 + random() % 2);
        for (FileSlice& slice : day.slices) {
            const std::uint64_t high = random();
            const std::uint64_t low = random();
            slice.fileId = fmt::format("{:08x}-{:04x}-4{:03x}-a{:03x}-{:012x}-0", high >> 32, high >> 16 & 0xFFFF,
                                       high & 0xFFF, low >> 52, low & 0xFFFF'FFFF'FFFF);
            slice.logFiles = 1 + random() % 2;
        }
        for (std::uint64_t left = 200 + random() % 2000; left > 0; --left) {
            FileSlice& slice = day.slices[random() % day.slices.size()];
            ++slice.rows;
            appendHospitalRow(visits,
                              {std::to_string(++visit), wards[random() % wards.size()], day.date, slice.fileId});
        }
    }
    addHospitalTable(caseFile, "visits_rt",
                     {{"visit_id", "bigint"}, {"ward", "string"}, {"dt", "string"}, {"file_id", "string"}},
                     std::move(visits));
    return days;
}

splits::Scenario addPartitionRows(CaseFile& caseFile, const std::vector<Day>& days)
{
    splits::Scenario scenario{.threads = loaderThreads};
    Batch sizes;
    for (const Day& day : days) {
        std::uint64_t& rows = scenario.rows.emplace_back();
        for (const FileSlice& slice : day.slices)
            rows += slice.rows;
        appendHospitalRow(sizes, {day.partition(), std::to_string(rows)});
    }
    addHospitalTable(caseFile, "partition_rows", {{"partition", "string"}, {"rows", "bigint"}}, std::move(sizes));
    return scenario;
}

/// Each digit is the thread that moves: first to write its path, then to list it.
constexpr std::array<std::string_view, 8> simulatedSchedules = {"00112233", "00112332", "00221133", "11002233",
                                                                "10012233", "00113322", "11002332", "00112233"};

std::vector<splits::Move> simulateQuery(const splits::Scenario& scenario, std::string_view threads)
{
    splits::Schedule schedule;
    for (const char thread : threads)
        schedule.push_back(thread - '0');
    return play(scenario, schedule);
}

std::string splitsOfDay(const Day& day)
{
    std::vector<std::string> splits;
    for (const FileSlice& slice : day.slices) {
        std::vector<std::string> logs;
        for (std::uint64_t version = 1; version <= slice.logFiles; ++version)
            logs.push_back(fmt::format("{}/.{}_{}.log.{}_0-21-94", day.folder(), slice.fileId, baseInstant, version));
        splits.push_back(
            fmt::format("HoodieRealtimeFileSplit{{DataPath={}, deltaLogPaths=[{}], maxCommitTime='20241102084500077', "
                        "basePath='{}'}}",
                        day.baseFile(slice), fmt::join(logs, ", "), tableRoot));
    }
    return fmt::format("{} splits [{}]", splits.size(), fmt::join(splits, ", "));
}

/// In openLooKeng's layout.
std::string logOfQuery(std::size_t query, const std::vector<splits::Move>& moves, const std::vector<Day>& days,
                       std::mt19937_64& random)
{
    const std::size_t minute = 15 + query;
    const std::uint64_t conf = random() >> 33;
    std::uint64_t millisecond = random() % 500;
    std::string log;
    for (const splits::Move& move : moves) {
        const auto write = [&](const std::string& message) {
            millisecond += random() % 9;
            log += fmt::format("2024-11-02T09:{0}:00.{1:03}+0800\tDEBUG\thive-hive-{2}\tio.prestosql.plugin.hive."
                               "BackgroundHiveSplitLoader\tquery=20241102_01{0}00_{3:05}_simul {4}\n",
                               minute, millisecond, move.thread, query, message);
        };
        if (move.action == splits::Action::Write) {
            write("loading partition " + days[move.meant].partition());
            write(fmt::format("setInputPaths {} conf={:x}", days[move.meant].folder(), conf));
        } else {
            write("getSplits returned " + splitsOfDay(days[move.path]));
        }
    }
    return log;
}

void addPathResult(CaseFile& caseFile, const std::string& name, const std::vector<splits::Move>& moves,
                   const std::vector<Day>& days)
{
    Batch result;
    for (const splits::Move& move : moves) {
        if (move.action != splits::Action::List)
            continue;
        for (const FileSlice& slice : days[move.path].slices)
            appendHospitalRow(result,
                              {days[move.path].baseFile(slice), days[move.meant].date, std::to_string(slice.rows)});
    }
    addHospitalTable(caseFile, name, {{"$path", "string"}, {"dt", "string"}, {"count", "bigint"}}, std::move(result));
}

void fillHospital(CaseFile& caseFile, const Progress& progress)
{
    std::mt19937_64 random(hospitalSeed);
    const std::vector<Day> days = addVisits(caseFile, random);
    const splits::Scenario scenario = addPartitionRows(caseFile, days);
    std::string log = "Simulated from a model of the split loader: no engine wrote these lines.\n";
    std::map<bool, std::vector<splits::Move>> firstRunByRightness;
    for (std::size_t query = 0; query < simulatedSchedules.size(); ++query) {
        const std::vector<splits::Move> moves = simulateQuery(scenario, simulatedSchedules[query]);
        log += logOfQuery(query, moves, days, random);
        firstRunByRightness.emplace(
            std::ranges::all_of(moves, [](const splits::Move& move) { return move.path == move.meant; }), moves);
    }
    for (const auto& [right, moves] : firstRunByRightness)
        addPathResult(caseFile, right ? "simulated_right_run" : "simulated_wrong_run", moves, days);
    progress.report(0.7);

    const splits::View view{.evidence = caseFile.addEvidence("simulated-hudi.log", log)};
    caseFile.addEvidence("recorded-hadoop.log", recordedLog);
    caseFile.addTable(*openTable(Input::pasted("recorded_rows", std::string(recordedRows))),
                      {.name = "recorded_rows", .origin = {.name = "Counted by Hadoop's record reader"}});
    caseFile.setSetting(viewSetting("splits"), viewToJson(view));
}

} // namespace

Sample hospitalSample()
{
    return {"hospital", "splits", "The count that would not hold still",
            "count(*) on a hospital's Hudi table flips between a few values, though nobody writes to it.",
            fillHospital};
}

} // namespace inquest
