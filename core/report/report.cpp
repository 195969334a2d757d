#include "core/report/report.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/report/figures.h"
#include "core/report/markdown.h"
#include "core/report/subjects.h"

#include <fmt/format.h>

namespace inquest::report {
namespace {

constexpr std::size_t scansInSummary = 4;
constexpr int noteHeadingLevel = 4;

Progress shareOf(const Progress& progress, std::size_t index, std::size_t count)
{
    return progress.part(static_cast<double>(index) / static_cast<double>(count),
                         static_cast<double>(index + 1) / static_cast<double>(count));
}

bool isAlarming(const Exhibit& exhibit)
{
    return exhibit.verdict.tone == Tone::Bad || exhibit.verdict.tone == Tone::Unsure;
}

/// An error quotes the value at fault.
std::string withQuotesMasked(std::string sentence)
{
    for (const char quote : {'"', '\''}) {
        std::size_t open = sentence.find(quote);
        while (open != std::string::npos && open > 0 &&
               std::isalpha(static_cast<unsigned char>(sentence[open - 1])) != 0)
            open = sentence.find(quote, open + 1);
        if (const std::size_t close = sentence.rfind(quote); open < close)
            sentence.replace(open + 1, close - open - 1, "•••");
    }
    return sentence;
}

std::string questionInMarkdown(const StoryQuestion& question)
{
    std::string markdown = fmt::format("**Question.** {}\n", question.prompt);
    for (const StoryChoice& choice : question.choices)
        markdown += fmt::format("\n- {} **{}** {}", choice.right ? "✓" : "✕", choice.text,
                                choice.why.empty() ? "" : "— " + choice.why);
    std::string quoted = "> ";
    for (const char byte : markdown)
        quoted.append(1, byte).append(byte == '\n' ? "> " : "");
    return quoted;
}

std::vector<std::string> notesOf(const StoryStep& step)
{
    std::vector<std::string> notes;
    if (step.question)
        notes.push_back(questionInMarkdown(*step.question));
    if (!step.note.empty())
        notes.push_back(step.note);
    return notes;
}

class ReportBuilder {
public:
    explicit ReportBuilder(const Request& request)
        : m_request(request),
          m_tables(request.file->tables()),
          m_bench{request.file, request.key, Masker(request.masked, m_tables)}
    {
    }

    Document build(const Progress& progress)
    {
        m_story = withFigures(*m_bench.file, m_request.story, m_bench.key, progress.part(0, 0.1));
        const double storyEnd = m_story.steps.empty() ? 0.1 : 0.6;
        for (const StoryStep& step : m_story.steps)
            m_views.push_back({step.page, step.view});
        drawViews(Depth::Evidence, progress.part(0.1, storyEnd));
        const Progress rest = progress.part(storyEnd, 0.9);
        const bool hasSubject =
            std::ranges::any_of(m_exhibits, [](const Exhibit& exhibit) { return !exhibit.subject.empty(); });
        hasSubject ? conclude(rest.part(0, 0.7)) : investigate(rest.part(0, 0.7));
        // A story whose join could not run, for want of its key, has concluded nothing.
        if (!hasSubject ||
            std::ranges::all_of(m_findings, [](const Exhibit& exhibit) { return exhibit.impact.empty(); }))
            scanTables(rest.part(0.7, 1));
        learnQuotes(progress.part(0.9, 1));

        addSummary();
        addSection("Impact", &Exhibit::impact);
        addStory();
        addSection("Evidence", &Exhibit::evidence);
        addSection("Cause", &Exhibit::cause);
        addSection("Fix", &Exhibit::fix);
        addScans();
        addSources();
        return {m_story.title.empty() ? m_request.caseName : m_bench.masker.prose(m_story.title), subtitle(),
                m_request.masked, std::move(m_blocks)};
    }

private:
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
        for (const TableInfo& table : m_tables)
            m_scans.push_back(scanExhibit(m_bench, table.name, {}, shareOf(progress, m_scans.size(), m_tables.size())));
    }

    void learnQuotes(const Progress& progress)
    {
        std::vector<std::string> texts;
        if (!m_story.title.empty())
            texts.push_back(m_story.title);
        for (const StoryStep& step : m_story.steps) {
            texts.push_back(step.title);
            // As it will read, with its escapes undone.
            for (const std::string& note : notesOf(step))
                embeddedMarkdown(note, noteHeadingLevel,
                                 [&](std::string_view text) { return texts.emplace_back(text); });
        }
        m_bench.masker.learnQuotedCells(*m_bench.file, texts, progress);
    }

    void add(const Blocks& blocks) { m_blocks.insert(m_blocks.end(), blocks.begin(), blocks.end()); }

    void addSummary()
    {
        m_blocks.emplace_back(Heading{2, "Summary"});
        std::stable_partition(m_findings.begin(), m_findings.end(), isAlarming);
        for (const Exhibit& exhibit : m_findings) {
            if (!exhibit.setting.empty())
                m_blocks.emplace_back(Paragraph{exhibit.setting});
            m_blocks.emplace_back(exhibit.verdict);
            if (!exhibit.remedy.empty())
                m_blocks.emplace_back(Paragraph{exhibit.remedy});
        }
        std::vector<const Exhibit*> faulty;
        for (const Exhibit& scan : m_scans) {
            if (isAlarming(scan))
                faulty.push_back(&scan);
        }
        for (const Exhibit* scan : std::span(faulty).first(std::min(faulty.size(), scansInSummary))) {
            if (m_findings.empty())
                m_blocks.emplace_back(
                    Card{scan->verdict.tone, fmt::format("{}: {}", scan->title, scan->verdict.headline)});
            else
                m_blocks.emplace_back(Paragraph{{strong(fmt::format("Scan of {}:", scan->title)),
                                                 words(fmt::format(" {}.", scan->verdict.headline))}});
        }
        if (faulty.size() > scansInSummary)
            m_blocks.emplace_back(Paragraph{{words(
                fmt::format("The scan found faults in {}.", counted(faulty.size() - scansInSummary, "more table")))}});
        if (!m_findings.empty())
            return;
        if (m_tables.empty())
            m_blocks.emplace_back(Card{Tone::Neutral, "This case holds no table"});
        else if (faulty.empty())
            m_blocks.emplace_back(Card{Tone::Good, "The scan found no fault in " + counted(m_tables.size(), "table")});
        if (m_tables.size() > 1)
            m_blocks.emplace_back(Paragraph{{words(
                "No join was checked: the case describes none, and no key of its first tables meets another.")}});
    }

    void addSection(std::string title, Blocks Exhibit::*part)
    {
        if (std::ranges::all_of(m_findings, [&](const Exhibit& exhibit) { return (exhibit.*part).empty(); }))
            return;
        m_blocks.emplace_back(Heading{2, std::move(title)});
        const bool hasSeveral =
            std::ranges::count_if(m_findings, [](const Exhibit& exhibit) { return !exhibit.impact.empty(); }) > 1;
        for (const Exhibit& exhibit : m_findings) {
            if (hasSeveral && !(exhibit.*part).empty())
                m_blocks.emplace_back(Heading{3, exhibit.title});
            add(exhibit.*part);
        }
    }

    void addStory()
    {
        if (m_story.steps.empty())
            return;
        m_blocks.emplace_back(Heading{2, "Step by step"});
        const auto prose = [&](std::string_view text) { return m_bench.masker.prose(text); };
        Blocks drawn;
        Text lastSetting;
        Card lastVerdict;
        for (std::size_t index = 0; index < m_story.steps.size(); ++index) {
            const StoryStep& step = m_story.steps[index];
            const Exhibit& exhibit = m_exhibits[index];
            m_blocks.emplace_back(
                Heading{3, fmt::format("{}. {}", index + 1, step.title.empty() ? "Step" : prose(step.title))});
            for (const std::string& note : notesOf(step))
                m_blocks.emplace_back(Note{embeddedMarkdown(note, noteHeadingLevel, prose)});
            if (!exhibit.setting.empty() && std::exchange(lastSetting, exhibit.setting) != exhibit.setting)
                m_blocks.emplace_back(Paragraph{exhibit.setting});
            if (!exhibit.verdict.headline.empty() && std::exchange(lastVerdict, exhibit.verdict) != exhibit.verdict)
                m_blocks.emplace_back(exhibit.verdict);
            // Steps often stay on one view, and a reader can look up.
            for (const Block& block : exhibit.evidence) {
                if (std::ranges::count(drawn, block) == 0)
                    m_blocks.push_back(drawn.emplace_back(block));
            }
        }
    }

    void addScans()
    {
        if (m_scans.empty())
            return;
        m_blocks.emplace_back(Heading{2, "Scan of the tables"});
        std::vector<std::string> clean;
        for (const Exhibit& scan : m_scans) {
            if (isAlarming(scan)) {
                add({Heading{3, scan.title}, scan.verdict});
                add(scan.evidence);
            } else {
                clean.push_back(scan.title);
            }
        }
        if (!clean.empty())
            m_blocks.emplace_back(Paragraph{{words(
                fmt::format("Every cell was checked. There is no invisible character in {}.", listed(clean, "or")))}});
    }

    void addSources()
    {
        const auto hash = [](const std::string& sha256) {
            return sha256.empty() ? remark("none") : Span{sha256, Span::Kind::Hash};
        };
        Table sources{.columns = {{"Name"}, {"Came from"}, {"Rows", true}, {"Bytes", true}, {"SHA-256"}}};
        Blocks remarks;
        for (const TableInfo& table : m_tables) {
            const Origin& origin = table.origin;
            sources.rows.push_back(
                {words(table.name),
                 words(origin.name + (table.loadedAt.empty() ? "" : ", loaded " + table.loadedAt.substr(0, 10))),
                 words(grouped(table.rows)), words(origin.bytes > 0 ? grouped(origin.bytes) : ""),
                 hash(origin.sha256)});
            if (!origin.query.empty())
                remarks.emplace_back(
                    Listing{"The query behind " + table.name, "sql", m_bench.masker.sql(origin.query)});
            if (table.changedCells > 0)
                remarks.emplace_back(
                    Paragraph{{strong(table.name + ':'),
                               words(fmt::format(" {} changed after loading.",
                                                 counted(table.changedCells, "cell was", "cells were")))}});
            for (const Finding& notice : table.notices) {
                if (notice.severity != Severity::Note)
                    remarks.emplace_back(
                        Paragraph{{strong(table.name + ':'), words(' ' + m_bench.masker.prose(notice.summary))}});
            }
        }
        for (const EvidenceInfo& file : m_bench.file->evidenceFiles())
            sources.rows.push_back({words(file.name),
                                    words("A file kept in the case"),
                                    {},
                                    words(grouped(file.bytes)),
                                    hash(file.sha256)});
        if (sources.rows.empty())
            return;
        add({Heading{2, "Sources"}, std::move(sources)});
        add(remarks);
    }

    [[nodiscard]] std::string subtitle() const
    {
        std::uint64_t rows = 0;
        for (const TableInfo& table : m_tables)
            rows += table.rows;
        return fmt::format("A report on {} with {}. {}", counted(m_tables.size(), "table"), counted(rows, "row"),
                           m_request.masked ? "Values are masked with •, but for the part that shows the defect."
                                            : "It shows real values.");
    }

    const Request& m_request;
    std::vector<TableInfo> m_tables;
    Bench m_bench;
    Story m_story;
    std::vector<PageView> m_views;   ///< The story's, and then any that stand in for it.
    std::vector<Exhibit> m_exhibits; ///< One for each view.
    std::vector<Exhibit> m_findings; ///< One for each subject, with its conclusions.
    std::vector<Exhibit> m_scans;    ///< One for each table, unless the story has conclusions of its own.
    Blocks m_blocks;
};

} // namespace

Request requestFor(std::shared_ptr<const CaseFile> file)
{
    Request request{
        .caseName = file->path().stem().string(), .story = storyFromJson(file->story()), .settings = file->settings()};
    request.file = std::move(file);
    return request;
}

Document buildReport(const Request& request, const Progress& progress)
{
    return ReportBuilder(request).build(progress);
}

Format formatOf(const std::filesystem::path& path)
{
    const auto endsIn = [&](std::string_view ending) { return equalIgnoringCase(path.extension().string(), ending); };
    return endsIn(".md") || endsIn(".markdown") ? Format::Markdown : endsIn(".pdf") ? Format::Pdf : Format::Html;
}

} // namespace inquest::report
