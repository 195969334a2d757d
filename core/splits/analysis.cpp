#include "core/splits/analysis.h"

#include "core/base/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace inquest::splits {
namespace {

class QueryJudge {
public:
    QueryJudge(const Recording& recording, const PartitionSizes& sizes)
        : m_recording(recording), m_tallyOfPath(recording.paths.size(), none)
    {
        for (const std::string& name : recording.partitions) {
            const PartitionSizes::Entry* entry = sizes.find(name);
            m_rows.push_back(entry ? std::optional(entry->rows) : std::nullopt);
        }
    }

    Outcome judge(const Query& query, std::vector<LoadFacts>& facts)
    {
        m_query = &query;
        m_outcome = {.query = query.id, .complete = !query.startCutOff};
        facts.resize(query.loads.size());
        m_outcome.partitions.reserve(facts.size());
        for (std::uint32_t index = 0; index < facts.size(); ++index) {
            const Load& load = query.loads[index];
            facts[index].meant = tallyOf(load.path, load.partition);
            PartitionTally& tally = m_outcome.partitions[facts[index].meant];
            ++tally.meant;
            tally.pending += load.finished() ? 0 : 1;
            m_outcome.complete = m_outcome.complete && load.finished();
            m_nextLoad.push_back(std::exchange(m_seen[facts[index].meant].firstLoad, index));
        }
        findEmptyLoads(facts);
        for (std::uint32_t index = 0; index < facts.size(); ++index) {
            if (query.loads[index].finished())
                settle(index, facts);
        }
        m_outcome.sharesConf = sharesConf();
        for (const Seen& seen : m_seen)
            m_tallyOfPath[seen.path] = none;
        m_seen.clear();
        m_nextLoad.clear();
        return std::move(m_outcome);
    }

private:
    struct Seen {
        std::uint32_t path = 0;
        std::uint32_t firstLoad = none;
    };

    std::uint32_t tallyOf(std::uint32_t path, std::uint32_t partition)
    {
        if (m_tallyOfPath[path] == none) {
            m_tallyOfPath[path] = static_cast<std::uint32_t>(m_seen.size());
            m_seen.push_back({path});
            const PathFacts& known = m_recording.paths[path];
            const std::optional<std::uint64_t> rows = m_rows[partition];
            const bool empty = rows ? rows == 0 : known.gaveNothing && !known.gaveData;
            m_outcome.partitions.push_back({m_recording.partitions[partition], rows, 0, 0, 0, empty});
        }
        return m_tallyOfPath[path];
    }

    /// The loads that can explain a listing with no splits: those of partitions that never gave data.
    void findEmptyLoads(const std::vector<LoadFacts>& facts)
    {
        m_emptyLoads.clear();
        for (std::uint32_t index = 0; index < facts.size(); ++index) {
            const PartitionTally& tally = m_outcome.partitions[facts[index].meant];
            if (tally.rows.value_or(0) == 0 && !m_recording.paths[m_query->loads[index].path].gaveData)
                m_emptyLoads.push_back(index);
        }
    }

    [[nodiscard]] bool canHaveRead(const Load& reader, const Load& writer) const
    {
        return &reader != &writer && (reader.conf == writer.conf || reader.conf == none || writer.conf == none);
    }

    /// No path says which empty partition it was, so this takes one that was written between the load's two calls.
    [[nodiscard]] std::uint32_t emptySourceOf(const Load& reader, const std::vector<LoadFacts>& facts) const
    {
        const auto startOf = [&](std::uint32_t index) { return m_query->loads[index].start.tick; };
        auto candidate = std::ranges::upper_bound(m_emptyLoads, reader.read.end.tick, {}, startOf);
        std::uint32_t best = none;
        for (std::uint32_t tried = 0; candidate != m_emptyLoads.begin() && tried < 2 * maxThreads; ++tried) {
            const Load& writer = m_query->loads[*--candidate];
            const bool inTime = writer.write.line == none || writer.write.end.tick >= reader.write.begin.tick;
            if (!inTime || writer.thread == reader.thread || !canHaveRead(reader, writer))
                continue;
            if (m_outcome.partitions[facts[*candidate].meant].empty)
                return *candidate;
            best = *candidate;
        }
        return best;
    }

    void settle(std::uint32_t index, std::vector<LoadFacts>& facts)
    {
        const Load& load = m_query->loads[index];
        LoadFacts& fact = facts[index];
        if (load.listedPath == load.path || (load.listedPath == none && m_outcome.partitions[fact.meant].empty)) {
            fact.source = index;
        } else if (load.listedPath != none) {
            fact.listed = tallyOf(load.listedPath, m_recording.paths[load.listedPath].partition);
            for (std::uint32_t other = m_seen[fact.listed].firstLoad; other != none; other = m_nextLoad[other]) {
                if (fact.source == none || canHaveRead(load, m_query->loads[other]))
                    fact.source = other;
            }
            if (PartitionTally& listed = m_outcome.partitions[fact.listed]; listed.meant == 0) {
                listed.meant = listed.pending = 1;
                m_outcome.complete = false;
            }
        } else {
            fact.source = emptySourceOf(load, facts);
            // With no size given and no path to have read instead, the partition was empty at the time.
            if (fact.source == none && !m_outcome.partitions[fact.meant].rows)
                fact.source = index;
            if (fact.source != none)
                m_outcome.partitions[facts[fact.source].meant].empty = true;
        }
        if (fact.source != none)
            fact.listed = facts[fact.source].meant;
        if (fact.listed != none)
            ++m_outcome.partitions[fact.listed].listed;
        if (fact.listed != fact.meant)
            m_outcome.misloads.push_back(
                {fact.meant, fact.listed, m_recording.threads[load.thread],
                 fact.source == none ? "" : m_recording.threads[m_query->loads[fact.source].thread]});
    }

    [[nodiscard]] std::optional<bool> sharesConf()
    {
        m_users.clear();
        for (const Load& load : m_query->loads) {
            if (load.conf != none)
                m_users.emplace_back(load.conf, load.thread);
        }
        std::ranges::sort(m_users);
        const auto shared = [](const auto& a, const auto& b) { return a.first == b.first && a.second != b.second; };
        if (std::ranges::adjacent_find(m_users, shared) != m_users.end())
            return true;
        return m_users.size() > 1 && m_users.front().first != m_users.back().first ? std::optional(false)
                                                                                   : std::nullopt;
    }

    const Recording& m_recording;
    std::vector<std::optional<std::uint64_t>> m_rows; ///< For each partition of the recording.
    std::vector<std::uint32_t> m_tallyOfPath;

    const Query* m_query = nullptr;
    Outcome m_outcome;
    std::vector<Seen> m_seen;              ///< For each tally.
    std::vector<std::uint32_t> m_nextLoad; ///< For each load, another that is meant for the same path.
    std::vector<std::uint32_t> m_emptyLoads;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> m_users;
};

void addSizeNotices(const PartitionSizes& sizes, Analysis& analysis)
{
    const Recording& recording = analysis.recording;
    std::vector<std::string> unsized;
    std::vector<std::string> takenAsEmpty;
    for (const PathFacts& path : recording.paths) {
        const std::string& name = recording.partitions[path.partition];
        if (sizes.find(name))
            continue;
        if (path.gaveNothing && !path.gaveData)
            takenAsEmpty.push_back(name);
        else if (!sizes.empty())
            unsized.push_back(name);
    }
    if (!unsized.empty())
        analysis.notices.push_back({"partition-without-rows", Severity::Possible, unsized.size(),
                                    fmt::format("The table of rows lacks {}, such as {}.",
                                                counted(unsized.size(), "partition"), unsized.front()),
                                    "A query that loads one gets no count. Spell partitions as their folders do."});
    if (!takenAsEmpty.empty())
        analysis.notices.push_back({"taken-as-empty", Severity::Note, takenAsEmpty.size(),
                                    fmt::format("{} never gave a byte and {} taken as empty, such as {}.",
                                                counted(takenAsEmpty.size(), "partition"),
                                                takenAsEmpty.size() == 1 ? "is" : "are", takenAsEmpty.front()),
                                    "One that was lost every time looks the same; its rows would tell them apart."});
}

} // namespace

std::uint32_t Analysis::threadsOf(std::size_t query) const
{
    std::set<std::uint32_t> threads;
    for (const Load& load : recording.queries[query].loads)
        threads.insert(load.thread);
    return static_cast<std::uint32_t>(threads.size());
}

std::optional<std::size_t> Analysis::correctLike(std::size_t query) const
{
    const auto pathsOf = [&](std::size_t index) {
        std::set<std::uint32_t> paths;
        for (const Load& load : recording.queries[index].loads)
            paths.insert(load.path);
        return paths;
    };
    const std::set<std::uint32_t> wanted = pathsOf(query);
    std::optional<std::size_t> any;
    for (std::size_t distance = 1; distance < outcomes.size(); ++distance) {
        for (const std::size_t other : {query + distance, query - distance}) {
            if (other >= outcomes.size() || outcomes[other].judgement() != Judgement::Correct)
                continue;
            if (outcomes[other].partitions.size() == wanted.size() && pathsOf(other) == wanted)
                return other;
            any = any.value_or(other);
        }
    }
    return any;
}

Analysis analyze(Recording recording, const PartitionSizes& sizes, const Progress& progress)
{
    Analysis analysis{std::move(recording)};
    const std::vector<Query>& queries = analysis.recording.queries;
    QueryJudge judge(analysis.recording, sizes);
    analysis.facts.resize(queries.size());
    for (std::size_t query = 0; query < queries.size(); ++query) {
        progress.check();
        Outcome& outcome = analysis.outcomes.emplace_back(judge.judge(queries[query], analysis.facts[query]));
        // A count of rows grouped by partition has no line for an empty one.
        for (PartitionTally& tally : outcome.partitions)
            tally.rows = tally.empty && !sizes.empty() ? 0 : tally.rows;
    }
    analysis.notices = analysis.recording.notices;
    addSizeNotices(sizes, analysis);
    return analysis;
}

} // namespace inquest::splits
