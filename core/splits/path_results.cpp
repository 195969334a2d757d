#include "core/splits/path_results.h"

#include "core/base/problem.h"
#include "core/base/shares.h"
#include "core/base/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace inquest::splits {
namespace {

struct FileReads {
    std::size_t partition = 0;
    std::uint64_t once = std::numeric_limits<std::uint64_t>::max(); ///< The least that one listing of it gave.
    std::vector<std::uint64_t> rows;
};

class PathJudge {
public:
    PathJudge(std::size_t runs, const PartitionSizes& sizes) : m_sizes(sizes), m_readers(runs)
    {
        for (const PartitionSizes::Entry& entry : sizes.entries())
            partitionNamed(entry.name);
    }

    void add(std::size_t run, const std::vector<PathRow>& rows)
    {
        std::map<std::pair<std::string_view, std::size_t>, std::uint64_t> listings;
        for (const PathRow& row : rows) {
            const std::size_t owner = partitionNamed(row.owner);
            const std::size_t label = partitionNamed(row.label);
            m_partitions[owner].name = row.owner;
            m_readers[run].emplace(owner, label);
            m_files[row.path].partition = owner;
            listings[{row.path, label}] += row.rows;
        }
        for (const auto& [listing, count] : listings) {
            FileReads& file = m_files[std::string(listing.first)];
            file.rows.resize(m_readers.size());
            file.rows[run] += count;
            file.once = count > 0 ? std::min(file.once, count) : file.once;
        }
    }

    PathComparison finish()
    {
        PathComparison result;
        settleSizes();
        for (std::size_t run = 0; run < m_readers.size(); ++run)
            result.runs.push_back(outcomeOf(run));
        for (const auto& [path, file] : m_files) {
            if (std::ranges::adjacent_find(file.rows, std::not_equal_to()) != file.rows.end())
                result.files.push_back({path, file.rows});
        }
        return result;
    }

private:
    std::size_t partitionNamed(const std::string& name)
    {
        const PartitionSizes::Entry* sized = m_sizes.find(name);
        const auto [known, added] = m_numbers.try_emplace(sized ? sized->name : name, m_partitions.size());
        if (added)
            m_partitions.push_back({known->first, sized ? std::optional(sized->rows) : std::nullopt});
        return known->second;
    }

    static std::uint64_t rowsOf(const FileReads& file) { return std::min(file.once, std::ranges::max(file.rows)); }

    /// A partition has the rows of its files, where any run read them. One with no file is empty if the sizes do not
    /// name it, or if a run that read every file once and in its place had no rows for it.
    void settleSizes()
    {
        std::vector<std::optional<std::uint64_t>> seen(m_partitions.size());
        for (const auto& [path, file] : m_files)
            seen[file.partition] = seen[file.partition].value_or(0) + rowsOf(file);
        bool cleanRun = false;
        for (std::size_t run = 0; run < m_readers.size(); ++run) {
            const auto inPlace = [](const auto& reader) { return reader.first == reader.second; };
            const auto readOnce = [&](const auto& file) { return file.second.rows[run] == rowsOf(file.second); };
            cleanRun =
                cleanRun || (std::ranges::all_of(m_readers[run], inPlace) && std::ranges::all_of(m_files, readOnce));
        }
        for (std::size_t index = 0; index < m_partitions.size(); ++index) {
            PartitionTally& partition = m_partitions[index];
            if (!partition.rows)
                partition.rows = seen[index] || !(cleanRun || !m_sizes.empty()) ? seen[index] : 0;
            partition.empty = partition.rows == 0 && seen[index].value_or(0) == 0;
        }
    }

    [[nodiscard]] Outcome outcomeOf(std::size_t run) const
    {
        Outcome outcome{.partitions = m_partitions};
        for (PartitionTally& partition : outcome.partitions)
            partition.measured = 0;
        for (const auto& [path, file] : m_files) {
            std::optional<std::uint64_t>& measured = outcome.partitions[file.partition].measured;
            measured = measured.value_or(0) + file.rows[run];
            outcome.filesDiffer = outcome.filesDiffer || file.rows[run] != rowsOf(file);
        }
        for (const auto& [owner, label] : m_readers[run]) {
            ++outcome.partitions[owner].listed;
            if (owner != label)
                outcome.misloads.push_back({static_cast<std::uint32_t>(label), static_cast<std::uint32_t>(owner)});
        }
        // Without partition columns, a second listing shows only in the count.
        for (PartitionTally& partition : outcome.partitions) {
            const std::uint64_t rows = partition.rows.value_or(0);
            const std::uint64_t measured = partition.measured.value_or(0);
            if (rows > 0 && measured % rows == 0 && measured / rows <= maxThreads)
                partition.listed = static_cast<std::uint32_t>(measured / rows);
        }
        return outcome;
    }

    const PartitionSizes& m_sizes;
    std::vector<PartitionTally> m_partitions;
    std::map<std::string, std::size_t> m_numbers;
    std::map<std::string, FileReads> m_files;
    std::vector<std::set<std::pair<std::size_t, std::size_t>>> m_readers; ///< For each run: owner and label.
};

} // namespace

PathComparison comparePathResults(std::span<RowSource* const> runs, const PartitionSizes& sizes,
                                  const Progress& progress)
{
    PathJudge judge(runs.size(), sizes);
    bool labelled = true;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const auto [rows, hasLabels] = readPathResult(*runs[run], shareOf(progress, run, runs.size()));
        if (rows.empty() && runs.size() == 1 && sizes.empty())
            fail(fmt::format("{} has no rows.", runs[run]->name()), std::string(pathResultRemedy));
        labelled = labelled && hasLabels;
        judge.add(run, rows);
    }
    if (!labelled && runs.size() == 1 && sizes.empty())
        fail(fmt::format("{} has no partition columns, so one run alone can show nothing.", runs.front()->name()),
             "Add them to the query, or give a second run or the rows of each partition.");
    PathComparison comparison = judge.finish();
    for (std::size_t run = 0; run < runs.size(); ++run)
        comparison.runs[run].query = runs[run]->name();
    if (sizes.empty() && runs.size() == 1)
        comparison.notices.push_back({"one-run-alone", Severity::Note, 0,
                                      "One run alone cannot tell an empty partition from a lost one.",
                                      "Add a second run, or the rows of each partition."});
    return comparison;
}

Verdict verdictOf(const PathComparison& comparison, std::size_t run)
{
    Verdict verdict = verdictOf(comparison.runs, run, "run", "runs");
    if (!comparison.files.empty())
        verdict.explanation += fmt::format(" They disagree on {}.", counted(comparison.files.size(), "file"));
    return verdict;
}

} // namespace inquest::splits
