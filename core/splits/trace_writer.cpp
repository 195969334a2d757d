#include "core/base/json.h"
#include "core/splits/recording_builder.h"
#include "core/splits/trace_calls.h"

#include <algorithm>
#include <ostream>

namespace inquest::splits {
namespace {

class TraceWriter {
public:
    TraceWriter(const Recording& recording, std::ostream& out)
        : m_recording(recording), m_out(out), m_threadClock(recording.threads.size())
    {
        for (const Query& query : recording.queries) {
            for (const Load& load : query.loads) {
                m_loads.emplace_back(&query, &load);
                m_origin = std::min(m_origin, timeOf(load.start));
            }
        }
        std::ranges::stable_sort(m_loads, {}, [](const auto& entry) { return entry.second->start.tick; });
    }

    void write(const Progress& progress)
    {
        m_out << R"({"displayTimeUnit":"ms","traceEvents":[)" << '\n'
              << jsonText({{"name", "process_name"}, {"ph", "M"}, {"pid", 1}, {"args", {{"name", m_recording.name}}}});
        for (std::size_t thread = 0; thread < m_recording.threads.size(); ++thread)
            add({{"name", "thread_name"},
                 {"ph", "M"},
                 {"tid", thread + 1},
                 {"args", {{"name", m_recording.threads[thread]}}}});
        for (const auto& [query, load] : m_loads) {
            progress.check();
            addLoad(*query, *load);
        }
        m_out << "\n]}\n";
    }

private:
    /// A log with no clock gets a millisecond a line.
    static std::int64_t timeOf(const Moment& moment)
    {
        return moment.micros == noTime ? moment.tick * 1000 : moment.micros;
    }

    void add(Json event)
    {
        event["pid"] = 1;
        m_out << ",\n" << jsonText(event);
    }

    void addLoad(const Query& query, const Load& load)
    {
        // Slices of one thread must nest, even where the log's clock steps back.
        std::int64_t& clock = m_threadClock[load.thread];
        const auto advance = [&](const Moment& moment) { return clock = std::max(clock, timeOf(moment) - m_origin); };
        const std::array times = {advance(load.start), advance(load.write.begin), advance(load.write.end),
                                  load.finished() ? advance(load.read.begin) : clock,
                                  load.finished() ? advance(load.read.end) : clock};
        const auto addCall = [&](CallKind kind, std::int64_t begin, std::int64_t end, Json arguments) {
            arguments["query"] = query.id;
            add({{"name", callNames[kind]},
                 {"cat", "splits"},
                 {"ph", "X"},
                 {"ts", begin},
                 {"dur", end - begin},
                 {"tid", load.thread + 1},
                 {"args", std::move(arguments)}});
        };
        addCall(LoadPartition, times[0], times[4], {{"partition", m_recording.partitions[load.partition]}});
        if (load.write.line != none)
            addCall(SetInputPaths, times[1], times[2],
                    {{"path", m_recording.paths[load.path].text},
                     {"conf", load.conf == none ? "" : m_recording.confs[load.conf]}});
        if (!load.finished())
            return;
        Json splits = Json::array();
        std::string_view list = m_recording.lines.text(load.read.line);
        list.remove_prefix(std::min<std::size_t>(load.splitsAt, list.size()));
        while (const std::optional<Split> split = takeSplit(list))
            splits.push_back(split->length
                                 ? Json{{"path", split->path}, {"offset", split->offset}, {"length", *split->length}}
                                 : Json(split->path));
        addCall(GetSplits, times[3], times[4], {{"splits", std::move(splits)}});
    }

    const Recording& m_recording;
    std::ostream& m_out;
    std::vector<std::pair<const Query*, const Load*>> m_loads;
    std::vector<std::int64_t> m_threadClock;
    std::int64_t m_origin = std::numeric_limits<std::int64_t>::max();
};

} // namespace

void writeTrace(const Recording& recording, std::ostream& out, const Progress& progress)
{
    TraceWriter(recording, out).write(progress);
}

} // namespace inquest::splits
