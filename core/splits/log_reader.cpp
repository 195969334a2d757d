#include "core/base/ascii.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/splits/recording_builder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>

namespace inquest::splits {
namespace {

bool skip(std::string_view& text, std::string_view prefix)
{
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

/// Takes `digits` digits and then, if it is one of `separators`, one more character.
std::optional<int> takeDigits(std::string_view& text, std::size_t digits, std::string_view separators = {})
{
    if (text.size() < digits)
        return std::nullopt;
    int value = 0;
    for (const char digit : text.substr(0, digits)) {
        if (!isAsciiDigit(digit))
            return std::nullopt;
        value = value * 10 + (digit - '0');
    }
    const bool separated = text.size() > digits && separators.find(text[digits]) != separators.npos;
    text.remove_prefix(digits + (separated ? 1 : 0));
    return value;
}

/// `2024-11-02 09:15:00,123`, `2024-11-02T09:15:00.123+0800` or the time of day alone.
std::int64_t parseLogTime(std::string_view text)
{
    std::int64_t days = 0;
    if (text.size() > 4 && (text[4] == '-' || text[4] == '/')) {
        const auto year = takeDigits(text, 4, "-/");
        const auto month = takeDigits(text, 2, "-/");
        const auto day = takeDigits(text, 2, " T");
        if (!year || !month || !day)
            return noTime;
        days = std::chrono::sys_days(std::chrono::year(*year) / *month / *day).time_since_epoch().count();
    }
    const auto hour = takeDigits(text, 2, ":");
    const auto minute = takeDigits(text, 2, ":");
    const auto second = takeDigits(text, 2, ".,");
    if (!hour || !minute || !second)
        return noTime;
    std::int64_t micros = (((days * 24 + *hour) * 60 + *minute) * 60 + *second) * 1'000'000;
    for (int scale = 100'000; const auto digit = takeDigits(text, 1); scale /= 10)
        micros += *digit * scale;
    if (const bool east = skip(text, "+"); east || skip(text, "-")) {
        const std::int64_t hours = takeDigits(text, 2, ":").value_or(0);
        micros += (east ? -1 : 1) * (hours * 60 + takeDigits(text, 2).value_or(0)) * 60'000'000;
    }
    return micros;
}

/// From what precedes the message: Trino's third field between tabs, or what Log4j puts in brackets.
std::string_view threadIn(std::string_view prefix)
{
    const std::size_t open = prefix.find('[');
    if (const std::size_t afterTime = prefix.find('\t'); afterTime < open) {
        if (const std::size_t afterLevel = prefix.find('\t', afterTime + 1); afterLevel != prefix.npos)
            return prefix.substr(afterLevel + 1, prefix.find('\t', afterLevel + 1) - afterLevel - 1);
    }
    if (open == prefix.npos)
        return {};
    // A thread's name can hold brackets of its own.
    std::size_t close = open + 1;
    for (int depth = 1; close < prefix.size(); ++close) {
        depth += prefix[close] == '[' ? 1 : prefix[close] == ']' ? -1 : 0;
        if (depth == 0)
            break;
    }
    return prefix.substr(open + 1, close - open - 1);
}

class LogReader {
public:
    explicit LogReader(const std::string& name) : m_builder(name) {}

    void addPattern(std::string pattern)
    {
        // Java spells a named group (?<name>...), and RE2 (?P<name>...).
        RE2::GlobalReplace(&pattern, R"(\(\?<([A-Za-z]))", R"((?P<\1)");
        RE2::Options options(RE2::Latin1);
        options.set_log_errors(false);
        Pattern added{std::make_unique<RE2>(pattern, options)};
        if (!added.expression->ok())
            fail(fmt::format("Pattern {} is not a regular expression: {}.", m_patterns.size() + 1,
                             added.expression->error()));
        for (const auto& [group, name] : added.expression->CapturingGroupNames()) {
            const auto* field = std::ranges::find(fieldNames, name);
            if (field == fieldNames.end())
                fail(fmt::format("The pattern has a group named {}, which means nothing here.", name),
                     fmt::format("Use {}.", fmt::join(fieldNames, ", ")));
            added.groups.emplace_back(group, field - fieldNames.begin());
        }
        const auto marksEvent = [](const auto& group) {
            return group.second == Partition || group.second == Path || group.second == Splits;
        };
        if (std::ranges::none_of(added.groups, marksEvent))
            fail(fmt::format("Pattern {} has no group named partition, path or splits.", m_patterns.size() + 1),
                 "Write one as (?<partition>.+).");
        m_patterns.push_back(std::move(added));
    }

    void take(std::string_view line, std::uint64_t number)
    {
        if (!std::ranges::any_of(m_patterns, [&](Pattern& pattern) { return takeBy(pattern, line, number); }))
            takeStandard(line, number);
    }

    Recording finish()
    {
        Recording recording = m_builder.finish();
        if (m_threadless > 0 && recording.queries.empty())
            fail(fmt::format("{}, line {}: the loader's line names no thread.", recording.name, m_firstThreadless),
                 "Put [%t] in the log's layout, or give a pattern with a group named thread.");
        if (m_threadless > 0)
            recording.notices.push_back({"line-without-thread", Severity::Note, m_threadless,
                                         fmt::format("{} no thread and {} passed over, first at line {}.",
                                                     counted(m_threadless, "loader line names", "loader lines name"),
                                                     m_threadless == 1 ? "was" : "were", m_firstThreadless)});
        reportIdlePatterns(recording);
        return recording;
    }

private:
    enum Field { Time, Thread, QueryId, Partition, Path, Conf, Splits };
    static constexpr std::array<std::string_view, 7> fieldNames = {"time", "thread", "query", "partition",
                                                                   "path", "conf",   "splits"};
    struct Pattern {
        std::unique_ptr<RE2> expression;
        std::vector<std::pair<int, std::size_t>> groups; ///< Each with its Field.
        bool matched = false;
    };

    /// Where no load was listed to its end, a mistyped pattern would pass for a log that is cut off.
    void reportIdlePatterns(Recording& recording) const
    {
        const bool anyListed = std::ranges::any_of(
            recording.queries, [](const Query& query) { return std::ranges::any_of(query.loads, &Load::finished); });
        for (std::size_t index = 0; index < m_patterns.size(); ++index) {
            if (m_patterns[index].matched)
                continue;
            const std::string sentence = fmt::format("Pattern {} matches no line of {}.", index + 1, recording.name);
            if (!anyListed)
                fail(sentence,
                     "Compare it with the log: brackets, dots and dollar signs need a backslash before them.");
            recording.notices.push_back({"pattern-without-lines", Severity::Note, 0, sentence});
        }
    }

    bool namesThread(const Sighting& sighting)
    {
        if (sighting.thread.empty() && m_threadless++ == 0)
            m_firstThreadless = sighting.number;
        return !sighting.thread.empty();
    }

    void takeStandard(std::string_view line, std::uint64_t number)
    {
        constexpr std::string_view mark = "query=";
        const auto* found = static_cast<const char*>(memmem(line.data(), line.size(), mark.data(), mark.size()));
        if (!found)
            return;
        const std::string_view prefix = line.substr(0, found - line.data());
        std::string_view rest = line.substr(prefix.size() + mark.size());
        const std::string_view query = rest.substr(0, rest.find(' '));
        rest.remove_prefix(query.size());
        const bool loading = skip(rest, " loading partition ");
        const bool writing = !loading && skip(rest, " setInputPaths ");
        if (!loading && !writing && !skip(rest, " getSplits returned "))
            return;
        const Sighting sighting{
            query, threadIn(prefix), {}, {static_cast<std::int64_t>(number), parseLogTime(prefix)}, line, number};
        if (!namesThread(sighting))
            return;
        if (loading) {
            m_builder.loading(sighting, rest);
        } else if (writing) {
            const std::size_t conf = std::min(rest.rfind(" conf="), rest.size());
            m_builder.wrote(sighting, rest.substr(0, conf), rest.substr(std::min(conf + 6, rest.size())));
        } else if (const std::size_t open = rest.find('['); open != rest.npos) {
            m_builder.listed(sighting, line.size() - rest.size() + open + 1);
        }
    }

    bool takeBy(Pattern& pattern, std::string_view line, std::uint64_t number)
    {
        m_groups.resize(pattern.expression->NumberOfCapturingGroups() + 1);
        if (!pattern.expression->Match({line.data(), line.size()}, 0, line.size(), RE2::UNANCHORED, m_groups.data(),
                                       static_cast<int>(m_groups.size())))
            return false;
        pattern.matched = true;
        std::array<std::optional<std::string_view>, fieldNames.size()> fields;
        for (const auto& [group, field] : pattern.groups) {
            if (m_groups[group].data())
                fields[field] = std::string_view(m_groups[group].data(), m_groups[group].size());
        }
        Sighting sighting{fields[QueryId].value_or(""),
                          fields[Thread].value_or(threadIn(line)),
                          {},
                          {static_cast<std::int64_t>(number), parseLogTime(fields[Time].value_or(line))},
                          line,
                          number};
        if (!namesThread(sighting))
            return true;
        if (const auto partition = fields[Partition]; partition && !fields[Splits])
            m_builder.loading(sighting, *partition);
        if (const auto path = fields[Path])
            m_builder.wrote(sighting, *path, fields[Conf].value_or(""));
        if (auto splits = fields[Splits]) {
            // The builder reads a list up to its closing bracket.
            skip(*splits, "[");
            const std::size_t at = splits->data() - line.data();
            const std::string closed =
                fmt::format("{}{}", line.substr(0, at + splits->size()), splits->ends_with(']') ? "" : "]");
            sighting.text = closed;
            m_builder.listed(sighting, at);
        }
        return true;
    }

    RecordingBuilder m_builder;
    std::vector<Pattern> m_patterns;
    std::vector<re2::StringPiece> m_groups;
    std::uint64_t m_threadless = 0;
    std::uint64_t m_firstThreadless = 0;
};

} // namespace

Recording readLog(const Input& input, const std::string& patterns, const Progress& progress)
{
    LogReader reader(input.name);
    const auto addPattern = [&](std::string_view line, std::uint64_t) {
        if (!line.empty())
            reader.addPattern(std::string(line));
    };
    forEachLine(*openBytes(Input::pasted("the pattern", patterns)), addPattern, {});
    forEachLine(
        *openText(input), [&](std::string_view line, std::uint64_t number) { reader.take(line, number); }, progress);
    return reader.finish();
}

bool startsLikeLog(std::string_view start)
{
    static const RE2 loaderLine(R"(query=\S+ (loading partition|setInputPaths|getSplits returned) )", RE2::Latin1);
    static const RE2 levelledLine(R"(^(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d[,.]\d+(?:Z|[-+][\d:]+)?)"
                                  R"((?: +(?:TRACE|DEBUG|INFO|WARN|ERROR) +\[| \[.*\] (?:TRACE|DEBUG|INFO|WARN|ERROR) )"
                                  R"(|\t(?:DEBUG|INFO|WARN|ERROR)\t[^\t]+\t[\w.$]+\t))",
                                  RE2::Latin1);
    // A log that was rotated can start inside a stack trace.
    static const RE2 stackTrace(R"(^(?:[\w.$: ]+(?:Exception|Error)\b.*\n)?\tat [\w.$<>/]+\()", RE2::Latin1);
    const re2::StringPiece text(start.data(), start.size());
    // A table that holds log lines has a header before them.
    const re2::StringPiece firstLine = text.substr(0, text.find('\n'));
    return RE2::PartialMatch(text, loaderLine) || RE2::PartialMatch(firstLine, levelledLine) ||
           RE2::PartialMatch(text, stackTrace);
}

} // namespace inquest::splits
