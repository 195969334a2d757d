#include "core/splits/recording_builder.h"

#include "core/base/words.h"
#include "core/splits/partitions.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <fmt/format.h>

#include <charconv>

namespace inquest::splits {
namespace {

/// Numbers distinct strings from 0.
class Numbering {
public:
    std::uint32_t add(std::string_view text)
    {
        if (const std::uint32_t known = find(text); known != none)
            return known;
        m_numbers.emplace(text, static_cast<std::uint32_t>(texts.size()));
        texts.emplace_back(text);
        return static_cast<std::uint32_t>(texts.size() - 1);
    }

    [[nodiscard]] std::uint32_t find(std::string_view text) const
    {
        const auto found = m_numbers.find(text);
        return found == m_numbers.end() ? none : found->second;
    }

    std::vector<std::string> texts;

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    boost::unordered_flat_map<std::string, std::uint32_t, Hash, std::equal_to<>> m_numbers;
};

/// Hadoop qualifies the paths of splits, so `/data/t` comes back as `hdfs://host:8020/data/t`.
std::string looseForm(std::string_view path)
{
    if (const std::size_t scheme = path.find(":/"); scheme < path.find('/')) {
        path.remove_prefix(scheme + 1);
        if (path.starts_with("//"))
            path.remove_prefix(std::min(path.find('/', 2), path.size()));
    }
    return std::string(path);
}

/// Ties each folder that splits came from to a partition's path, and each path to a partition.
class PathResolver {
public:
    PathResolver(Numbering& paths, Numbering& partitions, std::vector<Query>& queries)
        : m_paths(paths), m_partitions(partitions), m_partitionOf(paths.texts.size(), none)
    {
        for (std::uint32_t path = 0; path < paths.texts.size(); ++path)
            m_loosePaths.emplace(looseForm(paths.texts[path]), path);
        m_pathOf.resize(partitions.texts.size(), none);
        for (const Query& query : queries) {
            for (const Load& load : query.loads) {
                if (load.path != none && load.partition != none) {
                    m_partitionOf[load.path] = load.partition;
                    m_pathOf[load.partition] = load.path;
                }
            }
        }
    }

    std::uint32_t pathOfFolder(std::string_view folder)
    {
        for (std::string_view above = folder; !above.empty(); above = folderOf(above)) {
            if (const std::uint32_t path = m_paths.find(above); path != none)
                return path;
            if (const auto loose = m_loosePaths.find(looseForm(above)); loose != m_loosePaths.end())
                return loose->second;
            if (const std::uint32_t partition = partitionEnding(above); partition != none)
                return pathOf(partition, above);
        }
        return m_paths.add(folder);
    }

    /// Where no line gave the partition's path, `standIn` becomes it.
    std::uint32_t pathOf(std::uint32_t partition, std::string_view standIn)
    {
        if (m_pathOf[partition] == none) {
            m_pathOf[partition] = m_paths.add(standIn);
            m_partitionOf.resize(m_paths.texts.size(), none);
            m_partitionOf[m_pathOf[partition]] = partition;
        }
        return m_pathOf[partition];
    }

    std::uint32_t partitionOf(std::uint32_t path)
    {
        m_partitionOf.resize(m_paths.texts.size(), none);
        if (m_partitionOf[path] == none) {
            const std::string_view text = m_paths.texts[path];
            m_partitionOf[path] = m_partitions.add(partitionIn(text).empty() ? text : partitionIn(text));
        }
        return m_partitionOf[path];
    }

private:
    [[nodiscard]] std::uint32_t partitionEnding(std::string_view folder) const
    {
        for (std::size_t slash = folder.find('/'); slash != folder.npos; slash = folder.find('/', slash + 1)) {
            if (const std::uint32_t partition = m_partitions.find(folder.substr(slash + 1));
                partition < m_pathOf.size())
                return partition;
        }
        return none;
    }

    Numbering& m_paths;
    Numbering& m_partitions;
    boost::unordered_flat_map<std::string, std::uint32_t> m_loosePaths;
    std::vector<std::uint32_t> m_partitionOf;
    std::vector<std::uint32_t> m_pathOf;
};

} // namespace

std::optional<Split> takeSplit(std::string_view& list)
{
    // Hudi prints a merge-on-read split as its base file, then its log files, which lie in the same folder.
    if (constexpr std::string_view hudi = "HoodieRealtimeFileSplit{DataPath="; list.starts_with(hudi)) {
        const std::size_t logs = list.find(", deltaLogPaths=");
        if (logs == list.npos)
            return std::nullopt;
        const Split slice{list.substr(hudi.size(), logs - hudi.size())};
        const std::size_t next = list.find("'}, ", logs);
        list = next == list.npos ? std::string_view() : list.substr(next + 4);
        return slice;
    }
    // A path can hold commas, colons and plus signs, so an entry ends only where the next starts as this one does.
    const std::string_view scheme = list.substr(0, list.find('/') + 1);
    const char* const end = list.data() + list.size();
    for (std::size_t colon = list.find(':'); colon != list.npos; colon = list.find(':', colon + 1)) {
        Split split{list.substr(0, colon), 0, 0};
        const auto offset = std::from_chars(list.data() + colon + 1, end, split.offset);
        if (offset.ec != std::errc() || offset.ptr == end || *offset.ptr != '+')
            continue;
        const auto length = std::from_chars(offset.ptr + 1, end, *split.length);
        const std::string_view rest(length.ptr, end - length.ptr);
        const bool last = rest.empty() || (rest.starts_with(']') && rest.find('/') == rest.npos);
        const bool more = rest.starts_with(", ") && scheme.starts_with(rest.substr(2, scheme.size()));
        if (length.ec == std::errc() && (last || more)) {
            list = last ? std::string_view() : rest.substr(2);
            return split;
        }
    }
    // Another wording may give bare paths.
    const std::size_t next = list.find(fmt::format(", {}", scheme));
    if (scheme.empty() || (next == list.npos && !list.ends_with(']')))
        return std::nullopt;
    const Split bare{list.substr(0, next == list.npos ? list.size() - 1 : next)};
    list = next == list.npos ? std::string_view() : list.substr(next + 2);
    return bare;
}

struct RecordingBuilder::State {
    struct Place {
        std::uint32_t query = none;
        std::uint32_t load = 0;
    };

    Recording recording;
    Numbering threads, partitions, confs, paths, folders, queries;
    std::vector<Place> current; ///< The load that each thread last began.
    std::vector<bool> folderGaveData;
    std::vector<std::uint32_t> lastUnnamedRun; ///< For each partition.
    std::uint32_t unnamedRuns = 1;
    std::uint64_t strayListings = 0;

    std::uint32_t keep(const Sighting& sighting)
    {
        recording.lines.appendText(sighting.text.substr(0, maxCellBytes));
        recording.lineNumbers.push_back(sighting.number);
        return static_cast<std::uint32_t>(recording.lineNumbers.size() - 1);
    }

    std::uint32_t queryNamed(std::string_view id)
    {
        const std::uint32_t query = id.empty() ? queries.add(fmt::format("run {}", unnamedRuns)) : queries.add(id);
        if (query == recording.queries.size())
            recording.queries.push_back({queries.texts[query]});
        return query;
    }

    /// Without query ids, a partition that comes up again starts the next run.
    void noteUnnamed(std::uint32_t partition)
    {
        lastUnnamedRun.resize(partitions.texts.size());
        unnamedRuns += lastUnnamedRun[partition] == unnamedRuns ? 1 : 0;
        lastUnnamedRun[partition] = unnamedRuns;
    }

    Load& begin(const Sighting& sighting)
    {
        const std::uint32_t query = queryNamed(sighting.query);
        const std::uint32_t thread = threads.add(sighting.thread);
        std::vector<Load>& loads = recording.queries[query].loads;
        current.resize(threads.texts.size());
        current[thread] = {query, static_cast<std::uint32_t>(loads.size())};
        const Moment start = sighting.begin.value_or(sighting.end);
        return loads.emplace_back(Load{.thread = thread, .start = start, .write = {start, start}});
    }

    Load* underWay(const Sighting& sighting)
    {
        const std::uint32_t thread = threads.find(sighting.thread);
        if (thread == none)
            return nullptr;
        Query& query = recording.queries[current[thread].query];
        Load& load = query.loads[current[thread].load];
        return load.finished() || (!sighting.query.empty() && sighting.query != query.id) ? nullptr : &load;
    }
};

RecordingBuilder::RecordingBuilder(const std::string& name) : m_state(std::make_unique<State>())
{
    m_state->recording.name = name;
}

RecordingBuilder::~RecordingBuilder() = default;

void RecordingBuilder::loading(const Sighting& sighting, std::string_view partition)
{
    const std::uint32_t number = m_state->partitions.add(partition);
    if (sighting.query.empty())
        m_state->noteUnnamed(number);
    m_state->begin(sighting).partition = number;
}

void RecordingBuilder::wrote(const Sighting& sighting, std::string_view path, std::string_view conf)
{
    path = path.substr(0, path.find_last_not_of('/') + 1);
    Load* load = m_state->underWay(sighting);
    if (!load || load->path != none) {
        if (sighting.query.empty())
            m_state->noteUnnamed(m_state->partitions.add(partitionIn(path).empty() ? path : partitionIn(path)));
        load = &m_state->begin(sighting);
        // Its write may have come at any time before this line.
        load->start.tick -= sighting.begin ? 0 : 1;
    }
    load->path = m_state->paths.add(path);
    load->conf = conf.empty() ? none : m_state->confs.add(conf);
    load->write = {sighting.begin.value_or(load->start), sighting.end, m_state->keep(sighting)};
}

void RecordingBuilder::listed(const Sighting& sighting, std::size_t splitsAt)
{
    State& state = *m_state;
    Load* load = state.underWay(sighting);
    if (!load) {
        state.recording.queries[state.queryNamed(sighting.query)].startCutOff = true;
        ++state.strayListings;
        return;
    }
    std::string_view list = sighting.text.substr(splitsAt);
    if (!list.starts_with(']')) {
        std::optional<Split> split = takeSplit(list);
        if (!split)
            return;
        load->listedPath = state.folders.add(folderOf(split->path));
        while (split && split->length == 0)
            split = takeSplit(list);
        state.folderGaveData.resize(state.folders.texts.size());
        if (split)
            state.folderGaveData[load->listedPath] = true;
    }
    load->splitsAt = static_cast<std::uint32_t>(splitsAt);
    load->read = {sighting.begin.value_or(load->write.end), sighting.end, state.keep(sighting)};
}

Recording RecordingBuilder::finish()
{
    State& state = *m_state;
    Recording& recording = state.recording;
    PathResolver resolver(state.paths, state.partitions, recording.queries);
    std::vector<std::uint32_t> pathOfFolder;
    for (const std::string& folder : state.folders.texts)
        pathOfFolder.push_back(resolver.pathOfFolder(folder));
    for (Query& query : recording.queries) {
        for (Load& load : query.loads) {
            if (load.path == none)
                load.path = resolver.pathOf(load.partition, state.partitions.texts[load.partition]);
            if (load.partition == none)
                load.partition = resolver.partitionOf(load.path);
            if (load.listedPath != none)
                load.listedPath = pathOfFolder[load.listedPath];
        }
    }

    for (std::uint32_t path = 0; path < state.paths.texts.size(); ++path)
        recording.paths.push_back({state.paths.texts[path], resolver.partitionOf(path)});
    for (std::size_t folder = 0; folder < pathOfFolder.size(); ++folder) {
        PathFacts& facts = recording.paths[pathOfFolder[folder]];
        (state.folderGaveData[folder] ? facts.gaveData : facts.gaveNothing) = true;
    }
    for (const Query& query : recording.queries) {
        for (const Load& load : query.loads)
            recording.paths[load.path].gaveNothing |= load.finished() && load.listedPath == none;
    }
    if (state.strayListings > 0)
        recording.notices.push_back({"listing-without-load", Severity::Note, state.strayListings,
                                     counted(state.strayListings, "listing has", "listings have") +
                                         " no line before it that names the partition.",
                                     "The start of the file was probably cut off."});
    recording.threads = std::move(state.threads.texts);
    recording.partitions = std::move(state.partitions.texts);
    recording.confs = std::move(state.confs.texts);
    return std::move(recording);
}

} // namespace inquest::splits
