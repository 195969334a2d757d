#include "core/report/figure_values.h"

#include "core/base/ascii.h"
#include "core/base/problem.h"
#include "core/join/encrypted_scene.h"
#include "core/report/figures.h"
#include "core/store/query.h"
#include "core/store/splits_sources.h"

#include <fmt/format.h>

#include <condition_variable>
#include <thread>

namespace inquest {
namespace {

constexpr std::chrono::seconds longestFigureQuery{20};

template <typename Source>
struct Figure {
    FigureInfo info;
    std::string (*of)(const Source&);
};

std::string spelled(std::optional<std::uint64_t> count)
{
    if (!count)
        fail("The evidence does not give this count.");
    return std::to_string(*count);
}

/// A query that fails has no rows to count.
std::string spelledIfItRuns(const JoinRun& run, std::uint64_t count)
{
    return run.outcome == Outcome::Ok ? spelled(count) : std::string(outcomeId(run.outcome));
}

template <Side pane>
std::string resultRowsOf(const SideBySide& sides)
{
    return spelledIfItRuns(sides.run(pane), sides.run(pane).rows);
}

template <Side pane>
std::string pairsOf(const SideBySide& sides)
{
    return spelledIfItRuns(sides.run(pane), sides.run(pane).matching->pairs());
}

std::string mainCauseOf(const SideBySide& sides)
{
    return sides.analysis().health == Health::Suspect ? sides.diagnosis().findings.front().cause : "none";
}

constexpr auto joinFigures = std::to_array<Figure<SideBySide>>({
    {{"join.rows", "Result rows, as written"}, resultRowsOf<Side::Left>},
    {{"join.pairs", "Matching pairs, as written"}, pairsOf<Side::Left>},
    {{"join.matched", "Left rows with a match, as written"},
     [](const SideBySide& sides) { return spelled(sides.run(Side::Left).matching->matchedLeftRows()); }},
    {{"join.false", "False matches, as written"},
     [](const SideBySide& sides) { return spelled(sides.diagnosis().errors.onlyFirst); }},
    {{"join.lost", "Lost matches, as written"},
     [](const SideBySide& sides) { return spelled(sides.diagnosis().errors.onlySecond); }},
    {{"join.cause", "The main cause, or none"}, mainCauseOf},
    {{"fix.rows", "Result rows, with the fix"}, resultRowsOf<Side::Right>},
    {{"fix.pairs", "Matching pairs, with the fix"}, pairsOf<Side::Right>},
    {{"fix.false", "False matches, with the fix"},
     [](const SideBySide& sides) { return spelled(sides.trial().errors.onlyFirst); }},
    {{"fix.lost", "Lost matches, with the fix"},
     [](const SideBySide& sides) { return spelled(sides.trial().errors.onlySecond); }},
    {{"fix.changed", "Left rows whose result the fix changes"},
     [](const SideBySide& sides) { return spelled(sides.changed().size()); }},
});

constexpr auto bytesFigures = std::to_array<Figure<BytesJoin>>({
    {{"bytes.matches", "Matching pairs"},
     [](const BytesJoin& join) { return spelled(join.matches ? std::optional(join.matches->size()) : std::nullopt); }},
});

const splits::Distribution& distributionOf(const splits::Scene& scene)
{
    if (!scene.exploration)
        fail("Only a view of What if has this figure.");
    return scene.exploration->distribution;
}

std::string countsSeenIn(const splits::Scene& scene)
{
    std::set<std::optional<std::uint64_t>> counts;
    for (const splits::Outcome& run : scene.runs())
        counts.insert(run.observedCount());
    counts.erase(std::nullopt);
    return spelled(counts.size());
}

template <auto test>
std::string partitionsThatAre(const splits::Scene& scene)
{
    return spelled(std::ranges::count_if(scene.outcomeAt({}).partitions, test));
}

constexpr auto splitsFigures = std::to_array<Figure<splits::Scene>>({
    {{"splits.true", "The true count"},
     [](const splits::Scene& scene) { return spelled(scene.outcomeAt({}).trueCount()); }},
    {{"splits.observed", "The count of the run on screen"},
     [](const splits::Scene& scene) { return spelled(scene.outcomeAt({}).observedCount()); }},
    {{"splits.missing", "Partitions that it missed"}, partitionsThatAre<&splits::PartitionTally::missing>},
    {{"splits.duplicated", "Partitions that it read again"}, partitionsThatAre<&splits::PartitionTally::duplicated>},
    {{"splits.runs", "Recorded runs"}, [](const splits::Scene& scene) { return spelled(scene.runs().size()); }},
    {{"splits.wrong", "Recorded runs that went wrong"},
     [](const splits::Scene& scene) {
         return spelled(std::ranges::count(scene.runs(), Tone::Bad, &splits::Outcome::tone));
     }},
    {{"splits.seen", "Different counts among the recorded runs"}, countsSeenIn},
    {{"splits.counts", "Counts that are possible"},
     [](const splits::Scene& scene) { return spelled(distributionOf(scene).counts.size()); }},
    {{"splits.schedules", "Schedules"}, [](const splits::Scene& scene) { return distributionOf(scene).total; }},
    {{"splits.correct", "Schedules that read the right rows"},
     [](const splits::Scene& scene) { return distributionOf(scene).correct; }},
    {{"splits.hidden", "Schedules with the right count and the wrong rows"},
     [](const splits::Scene& scene) { return distributionOf(scene).rightCountWrongRows; }},
});

template <typename Figures, typename Source>
std::string figureNamed(std::string_view name, const Figures& figures, const Source& source)
{
    for (const auto& figure : figures) {
        if (figure.info.name == name)
            return figure.of(source);
    }
    fail("There is no figure of this name.");
}

const Json& nearestViewOf(std::string_view page, const Story& story, std::size_t index)
{
    for (std::size_t later = index; later < story.steps.size(); ++later) {
        if (story.steps[later].page == page)
            return story.steps[later].view;
    }
    while (index-- > 0) {
        if (story.steps[index].page == page)
            return story.steps[index].view;
    }
    fail(fmt::format("No step of the story shows the {} page.", page));
}

} // namespace

std::vector<FigureInfo> figuresOfPage(std::string_view page)
{
    std::vector<FigureInfo> infos;
    if (page == "join")
        std::ranges::transform(joinFigures, std::back_inserter(infos), &Figure<SideBySide>::info);
    if (page == "bytes")
        std::ranges::transform(bytesFigures, std::back_inserter(infos), &Figure<BytesJoin>::info);
    if (page == "splits")
        std::ranges::transform(splitsFigures, std::back_inserter(infos), &Figure<splits::Scene>::info);
    return infos;
}

FigureValues::FigureValues(const CaseFile& file, SharedKey key, Progress progress)
    : m_file(file), m_key(std::move(key)), m_progress(std::move(progress))
{
}

std::string FigureValues::of(const std::string& name, const Story& story, std::size_t index)
{
    if (name.starts_with("rows."))
        return spelled(m_file.openTable(name.substr(5))->info().rows);
    const bool isQuery = name.starts_with("sql");
    const std::string_view page = name.starts_with("splits.")  ? "splits"
                                  : name.starts_with("bytes.") ? "bytes"
                                                               : "join";
    const Json view = isQuery ? Json() : nearestViewOf(page, story, index);
    std::string& known = m_known[name + jsonText(view)];
    if (known.empty()) {
        known = isQuery            ? ofQuery(name.substr(4))
                : page == "splits" ? ofSplits(name, view)
                : page == "bytes"  ? ofBytes(name, view)
                                   : ofJoin(name, view);
    }
    return known;
}

std::string FigureValues::ofBytes(std::string_view name, const Json& view)
{
    const BytesView bytes = bytesViewFromJson(view);
    if (!bytes.hasJoin())
        fail("That view of the Bytes page joins nothing.");
    return figureNamed(name, bytesFigures,
                       joinBytes(bytes, *m_file.openTable(bytes.subject.table), *m_file.openTable(bytes.against.table),
                                 m_key.get(), {}, m_progress));
}

std::string FigureValues::ofJoin(std::string_view name, const Json& view)
{
    m_join = openJoin(m_file, joinViewFromJson(view), m_key, m_progress, m_join);
    const SideBySide& sides = *m_join.sides;
    const std::string_view ending = name.substr(name.find('.') + 1);
    if (name.starts_with("engine.")) {
        const EngineAnswer answer = askEngine(sides.diagnosis(), findEngine(ending), m_progress);
        return answer.outcome == Outcome::Ok ? spelled(answer.wrongRows) : std::string(outcomeId(answer.outcome));
    }
    if (name.starts_with("join.") && causeWithId(ending)) {
        const std::vector<Finding>& findings = sides.diagnosis().findings;
        const auto found = std::ranges::find(findings, ending, &Finding::cause);
        return spelled(found == findings.end() ? 0 : found->rows);
    }
    return figureNamed(name, joinFigures, sides);
}

std::string FigureValues::ofSplits(std::string_view name, const Json& view)
{
    m_scene = splits::sceneOf(splits::viewFromJson(view), splitsSources(std::make_shared<CaseFile>(m_file)), m_progress,
                              m_scene);
    return figureNamed(name, splitsFigures, m_scene);
}

std::string FigureValues::ofQuery(const std::string& sql)
{
    // Nobody asked for this query to run: it came with a story, which may be a stranger's.
    std::stop_source stop;
    const std::stop_callback cancelled(m_progress.stopToken(), [&stop] { stop.request_stop(); });
    const std::jthread clock([&stop](const std::stop_token& done) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, done, longestFigureQuery, [] { return false; });
        stop.request_stop();
    });
    try {
        const Query::Page page = Query(m_file, sql, m_key).page(0, 1, Progress(stop.get_token()));
        const bool isOneCell = page.cells.size() == 1 && page.cells[0].size() == 1 && !page.hasMore;
        const std::string_view count = isOneCell ? page.cells[0].text(0) : "";
        if (!isAsciiDigits(count))
            fail("The query of a figure must give one whole number, such as a count.");
        return std::string(count);
    } catch (const Cancelled&) {
        m_progress.check();
        fail(fmt::format("The query of a figure may take {} seconds at most.", longestFigureQuery.count()));
    }
}

} // namespace inquest
