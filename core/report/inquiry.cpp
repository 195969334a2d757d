#include "core/report/inquiry.h"

#include "core/base/ascii.h"
#include "core/base/problem.h"
#include "core/base/shares.h"
#include "core/report/figures.h"
#include "core/report/subjects.h"
#include "core/store/playthrough.h"

#include <fmt/format.h>

namespace inquest::report {
namespace {

/// An error quotes the value at fault.
std::string withQuotesMasked(std::string sentence)
{
    for (const char quote : {'"', '\''}) {
        std::size_t open = sentence.find(quote);
        while (open != std::string::npos && open > 0 && isAsciiLetter(sentence[open - 1]))
            open = sentence.find(quote, open + 1);
        if (const std::size_t close = sentence.rfind(quote); open < close)
            sentence.replace(open + 1, close - open - 1, "•••");
    }
    return sentence;
}

/// Leaves what a learner sees until the step's question is answered. Its title and note are part of the answer.
void endAtQuestion(Story& story, std::size_t step)
{
    story.steps.resize(step + 1);
    story.steps.back() = {.title = "Name the cause", .question = story.steps.back().question};
    for (StoryStep& earlier : story.steps) {
        if (std::ranges::count(reportedPages, earlier.page) > 0)
            earlier.page.clear();
    }
}

class Inquirer {
public:
    Inquirer(Bench& bench, const Request& request) : m_bench(bench), m_request(request) {}

    Inquiry inquire(const Progress& progress)
    {
        m_story = withFigures(*m_bench.file, m_request.story, m_bench.key, progress.part(0, 0.1));
        const bool mayConceal = !m_request.showsAnswers && !m_story.lesson.empty();
        const std::optional<std::size_t> question = mayConceal ? Playthrough().concealingStep(m_story) : std::nullopt;
        if (question)
            endAtQuestion(m_story, *question);

        const double storyEnd = m_story.steps.empty() ? 0.1 : 0.65;
        for (const StoryStep& step : m_story.steps)
            m_views.push_back({step.page, step.view});
        drawViews(Depth::Evidence, progress.part(0.1, storyEnd));
        if (!question)
            findFaults(progress.part(storyEnd, 1));
        m_exhibits.resize(m_story.steps.size());
        return {std::move(m_story), question.has_value(), std::move(m_exhibits), std::move(m_findings),
                std::move(m_scans)};
    }

private:
    void findFaults(const Progress& progress)
    {
        const bool hasSubject =
            std::ranges::any_of(m_exhibits, [](const Exhibit& exhibit) { return !exhibit.subject.empty(); });
        hasSubject ? conclude(progress.part(0, 0.7)) : investigate(progress.part(0, 0.7));
        // A story whose join could not run, for want of its key, has concluded nothing.
        if (!hasSubject ||
            std::ranges::all_of(m_findings, [](const Exhibit& exhibit) { return exhibit.impact.empty(); }))
            scanTables(progress.part(0.7, 1));
    }

    Exhibit drawPage(const PageView& shown, Depth depth, const Progress& progress)
    {
        const Json view = shown.view.is_null() ? Json::object() : shown.view;
        if (shown.page == "join")
            return joinExhibit(m_bench, joinViewFromJson(view), depth, progress);
        if (shown.page == "bytes")
            return bytesExhibit(m_bench, view, depth, progress);
        if (shown.page == "splits")
            return splitsExhibit(m_bench, splits::viewFromJson(view), depth, progress);
        if (shown.page == "tables")
            return tableExhibit(m_bench, view, progress);
        if (shown.page == "sql")
            return queryExhibit(m_bench, view, progress);
        return shown.page == "casts" ? castsExhibit(m_bench, view) : Exhibit();
    }

    Exhibit draw(const PageView& shown, Depth depth, const Progress& progress)
    {
        Result<Exhibit> exhibit = attempt([&] { return drawPage(shown, depth, progress); });
        if (!exhibit) {
            // The remedy is left out: it lists the columns that there are.
            const std::string& why = exhibit.error().what;
            return {.verdict = {Tone::Unsure, fmt::format("The view of the page \"{}\" cannot be drawn", shown.page),
                                m_request.masked ? m_bench.masker.prose(withQuotesMasked(why)) : why}};
        }
        if (shown.suggested) {
            exhibit->title += " (suggested)";
            exhibit->setting.insert(
                exhibit->setting.begin(),
                words("The case describes no join, so this one is a guess: its keys, its kind and its engine. "));
        }
        return *exhibit;
    }

    /// Those that have no exhibit yet.
    void drawViews(Depth depth, const Progress& progress)
    {
        for (const PageView& shown : m_views)
            std::ignore = attempt([&] { noteColumnsInPlay(m_bench, shown); }); // Drawing it tells what is wrong.
        for (const std::size_t first = m_exhibits.size(); m_exhibits.size() < m_views.size();)
            m_exhibits.push_back(draw(m_views[m_exhibits.size()], depth,
                                      shareOf(progress, m_exhibits.size() - first, m_views.size() - first)));
    }

    /// For each subject of the story, the first view that best shows a fault. A later one with the same query and
    /// verdict takes its place, since it may have chosen the fix.
    void conclude(const Progress& progress)
    {
        const auto rank = [](const Exhibit& exhibit) {
            return std::pair(exhibit.verdict.tone == Tone::Bad, exhibit.weight);
        };
        std::vector<std::size_t> chosen;
        for (std::size_t index = 0; index < m_exhibits.size(); ++index) {
            const Exhibit& exhibit = m_exhibits[index];
            const auto known = std::ranges::find_if(
                chosen, [&](std::size_t other) { return m_exhibits[other].subject == exhibit.subject; });
            if (known == chosen.end()) {
                if (!exhibit.subject.empty())
                    chosen.push_back(index);
            } else if (const Exhibit& earlier = m_exhibits[*known];
                       rank(exhibit) > rank(earlier) ||
                       (earlier.verdict == exhibit.verdict && earlier.setting == exhibit.setting)) {
                *known = index;
            }
        }
        for (std::size_t index = 0; index < chosen.size(); ++index) {
            m_findings.push_back(
                draw(m_views[chosen[index]], Depth::Conclusions, shareOf(progress, index, chosen.size())));
            m_findings.back().evidence.clear();
        }
    }

    void investigate(const Progress& progress)
    {
        std::ranges::move(viewsToReport(m_bench, m_request.settings, m_request.engine, progress.part(0, 0.3)),
                          std::back_inserter(m_views));
        drawViews(Depth::Conclusions, progress.part(0.3, 1));
        for (const Exhibit& exhibit : std::span(m_exhibits).subspan(m_story.steps.size())) {
            if (!exhibit.verdict.headline.empty() &&
                (exhibit.subject.empty() || std::ranges::count(m_findings, exhibit.subject, &Exhibit::subject) == 0))
                m_findings.push_back(exhibit);
        }
    }

    void scanTables(const Progress& progress)
    {
        const std::vector<TableInfo> tables = m_bench.file->tables();
        for (const TableInfo& table : tables)
            m_scans.push_back(scanExhibit(m_bench, table.name, {}, shareOf(progress, m_scans.size(), tables.size())));
    }

    Bench& m_bench;
    const Request& m_request;
    Story m_story;
    std::vector<PageView> m_views;   ///< The story's, and then any that stand in for it.
    std::vector<Exhibit> m_exhibits; ///< One for each view.
    std::vector<Exhibit> m_findings;
    std::vector<Exhibit> m_scans;
};

} // namespace

Inquiry inquire(Bench& bench, const Request& request, const Progress& progress)
{
    return Inquirer(bench, request).inquire(progress);
}

} // namespace inquest::report
