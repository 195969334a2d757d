#include "core/base/json.h"
#include "core/base/problem.h"
#include "core/read/limits.h"
#include "core/splits/recording_builder.h"
#include "core/splits/trace_calls.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace inquest::splits {
namespace {

struct TraceEvent {
    CallKind kind = OtherCall;
    std::uint64_t number = 0;
    std::int64_t begin = 0;
    std::int64_t end = 0;
    std::string query;
    std::string subject; ///< The partition, the path, or the splits as a log gives them.
    std::string conf;
};

struct TraceThread {
    std::string name;
    std::array<std::vector<TraceEvent>, callNames.size()> events;
    std::vector<TraceEvent> begun;
};

/// Keeps the loader's events as they stream past, so that a trace that is cut off still gives what it has.
class TraceParser : public nlohmann::json_sax<Json> {
public:
    explicit TraceParser(const Progress& progress) : m_progress(progress) {}

    std::map<std::string, TraceThread> threads;
    std::size_t errorAt = 0;

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool number_integer(number_integer_t value) override { return number(static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return number(static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return number(value); }
    bool string(string_t& value) override
    {
        if (m_eventDepth != 0)
            keep(value);
        return true;
    }
    bool key(string_t& name) override
    {
        m_key = name;
        return true;
    }
    bool start_array(std::size_t /*size*/) override
    {
        if (m_depth == 0 || (m_depth == 1 && m_key == "traceEvents"))
            m_eventDepth = m_depth + 2;
        m_inSplits = m_inSplits || (m_depth == m_eventDepth + 1 && m_key == "splits");
        return ++m_depth <= maxNesting;
    }
    bool end_array() override
    {
        --m_depth;
        m_inSplits = m_inSplits && m_depth > m_eventDepth + 1;
        m_eventDepth = m_depth + 2 == m_eventDepth ? 0 : m_eventDepth;
        return true;
    }
    bool start_object(std::size_t /*size*/) override { return ++m_depth <= maxNesting; }
    bool end_object() override
    {
        if (m_depth == m_eventDepth)
            endEvent();
        else if (m_inSplits && m_depth == m_eventDepth + 3)
            addSplit(fmt::format("{}:{}+{}", m_split.path, m_split.offset, m_split.length));
        --m_depth;
        return true;
    }
    bool parse_error(std::size_t at, const std::string& /*token*/,
                     const nlohmann::detail::exception& /*error*/) override
    {
        errorAt = at;
        return false;
    }

private:
    struct Fields {
        std::string name, phase, process, thread, threadName;
        double start = 0;
        double duration = 0;
        TraceEvent event;
    };
    struct SplitFields {
        std::string path;
        std::string offset = "0";
        std::string length = "1";
    };

    bool number(double value)
    {
        if (m_depth == m_eventDepth && m_key == "ts")
            m_fields.start = value;
        else if (m_depth == m_eventDepth && m_key == "dur")
            m_fields.duration = value;
        else if (m_eventDepth != 0)
            keep(std::to_string(wholeNumber(value)));
        return true;
    }

    static std::int64_t wholeNumber(double value) { return std::llround(std::clamp(value, -1e18, 1e18)); }

    void keep(const std::string& value)
    {
        const auto keepIf = [&](std::string_view key, std::string& field) {
            if (m_key == key)
                field = value;
        };
        if (m_depth == m_eventDepth) {
            keepIf("name", m_fields.name);
            keepIf("ph", m_fields.phase);
            keepIf("pid", m_fields.process);
            keepIf("tid", m_fields.thread);
        } else if (m_depth == m_eventDepth + 1) {
            keepIf("name", m_fields.threadName);
            keepIf("query", m_fields.event.query);
            keepIf("conf", m_fields.event.conf);
            keepIf("partition", m_partition);
            keepIf("path", m_path);
        } else if (m_inSplits && m_depth == m_eventDepth + 2) {
            addSplit(value);
        } else if (m_inSplits) {
            keepIf("path", m_split.path);
            keepIf("offset", m_split.offset);
            keepIf("length", m_split.length);
        }
    }

    void addSplit(const std::string& split)
    {
        m_splits += (m_splits.empty() ? "" : ", ") + split;
        m_split = {};
    }

    void endEvent()
    {
        if (++m_events % 4096 == 0)
            m_progress.check();
        Fields fields = std::exchange(m_fields, {});
        std::array<std::string, OtherCall + 1> subjects = {std::exchange(m_partition, {}), std::exchange(m_path, {}),
                                                           std::exchange(m_splits, {})};
        TraceThread& thread = threads[fields.process + '/' + fields.thread];
        if (fields.phase == "M" && fields.name == "thread_name")
            thread.name = fields.threadName;
        else if (thread.name.empty())
            thread.name = "thread " + fields.thread;

        TraceEvent& event = fields.event;
        event.kind = static_cast<CallKind>(std::ranges::find(callNames, fields.name) - callNames.begin());
        event.number = m_events;
        event.begin = wholeNumber(fields.start);
        event.end = event.begin + std::max<std::int64_t>(wholeNumber(fields.duration), 0);
        event.subject = subjects[event.kind];
        if (fields.phase == "B") {
            thread.begun.push_back(std::move(event));
        } else if (fields.phase == "E" && !thread.begun.empty()) {
            TraceEvent whole = std::move(thread.begun.back());
            thread.begun.pop_back();
            whole.end = std::max(whole.begin, event.begin);
            whole.subject = whole.subject.empty() ? subjects[whole.kind] : whole.subject;
            if (whole.kind != OtherCall)
                thread.events[whole.kind].push_back(std::move(whole));
        } else if (fields.phase == "X" && event.kind != OtherCall) {
            thread.events[event.kind].push_back(std::move(event));
        }
    }

    const Progress& m_progress;
    std::size_t m_depth = 0;
    std::size_t m_eventDepth = 0; ///< 0 outside the list of events.
    bool m_inSplits = false;
    std::string m_key;
    Fields m_fields;
    SplitFields m_split;
    std::string m_partition, m_path, m_splits;
    std::uint64_t m_events = 0;
};

struct ThreadEvent {
    const TraceThread* thread;
    const TraceEvent* event;
};

/// Events may come in any order. Of those that begin in one microsecond, the call that is due comes first.
void addInOrder(TraceThread& thread, std::vector<ThreadEvent>& ordered)
{
    for (TraceEvent& unended : thread.begun) {
        if (unended.kind == LoadPartition)
            thread.events[LoadPartition].push_back(std::move(unended));
    }
    for (std::vector<TraceEvent>& events : thread.events)
        std::ranges::stable_sort(events, {}, &TraceEvent::begin);
    std::array<std::size_t, callNames.size()> taken{};
    for (std::size_t due = LoadPartition;;) {
        const TraceEvent* next = nullptr;
        for (std::size_t offset = 0; offset < callNames.size(); ++offset) {
            const std::size_t kind = (due + offset) % callNames.size();
            if (taken[kind] < thread.events[kind].size() &&
                (!next || thread.events[kind][taken[kind]].begin < next->begin))
                next = &thread.events[kind][taken[kind]];
        }
        if (!next)
            return;
        ++taken[next->kind];
        due = next->kind + 1;
        ordered.push_back({&thread, next});
    }
}

void addToRecording(const TraceEvent& event, const std::string& thread, RecordingBuilder& builder)
{
    Sighting sighting{event.query, thread, Moment{event.begin, event.begin}, {event.end, event.end}, {}, event.number};
    std::string text = fmt::format("[{}] {} at {} us for {} us: ", thread, callNames[event.kind], event.begin,
                                   event.end - event.begin);
    const std::size_t subjectAt = text.size();
    text += event.kind == GetSplits ? fmt::format("[{}]", event.subject) : event.subject;
    text += event.conf.empty() || event.kind != SetInputPaths ? "" : " conf=" + event.conf;
    sighting.text = text;
    if (event.kind == LoadPartition)
        builder.loading(sighting, event.subject);
    else if (event.kind == SetInputPaths)
        builder.wrote(sighting, event.subject, event.conf);
    else
        builder.listed(sighting, subjectAt + 1);
}

} // namespace

Recording readTrace(const Input& input, const Progress& progress)
{
    const std::string text = openText(input)->readAll(input.name);
    TraceParser parser(progress);
    const bool whole = Json::sax_parse(text, &parser);
    if (!whole && parser.errorAt == 0)
        fail(fmt::format("{} nests more than {} levels deep.", input.name, maxNesting));
    if (!whole && parser.errorAt <= text.size())
        fail(fmt::format("{}, line {}: this is not valid JSON.", input.name,
                         1 + std::ranges::count(std::string_view(text).substr(0, parser.errorAt - 1), '\n')));

    std::vector<ThreadEvent> ordered;
    std::map<std::string, int> namesTaken;
    for (auto& [id, thread] : parser.threads) {
        if (++namesTaken[thread.name] > 1)
            thread.name += fmt::format(" ({})", id);
        addInOrder(thread, ordered);
    }
    std::ranges::stable_sort(ordered, {}, [](const ThreadEvent& entry) { return entry.event->begin; });
    RecordingBuilder builder(input.name);
    for (const auto& [thread, event] : ordered)
        addToRecording(*event, thread->name, builder);
    Recording recording = builder.finish();
    if (!whole)
        recording.notices.push_back({"trace-cut-off", Severity::Note, 0, "The trace ends before its JSON does.",
                                     "Its whole events were read."});
    return recording;
}

bool startsLikeTrace(std::string_view start)
{
    static const RE2 trace(R"((?s)^\s*(?:\{.*"traceEvents"\s*:|\[\s*\{.*"ph"\s*:\s*"\w"))", RE2::Latin1);
    return RE2::PartialMatch(re2::StringPiece(start.data(), start.size()), trace);
}

} // namespace inquest::splits
