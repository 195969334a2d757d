#include "core/report/report.h"

#include "core/base/words.h"
#include "core/report/inquiry.h"
#include "core/report/markdown.h"

#include <fmt/format.h>

namespace inquest::report {
namespace {

constexpr std::size_t scansInSummary = 4;
constexpr int noteHeadingLevel = 4;

bool isAlarming(const Exhibit& exhibit)
{
    return exhibit.verdict.tone == Tone::Bad || exhibit.verdict.tone == Tone::Unsure;
}

std::string questionInMarkdown(const StoryQuestion& question, bool withAnswers)
{
    std::string markdown = fmt::format("**Question.** {}\n", question.prompt);
    for (const StoryChoice& choice : question.choices)
        markdown += withAnswers ? fmt::format("\n- {} **{}** {}", choice.right ? "✓" : "✕", choice.text,
                                              choice.why.empty() ? "" : "— " + choice.why)
                                : "\n- " + choice.text;
    std::string quoted = "> ";
    for (const char byte : markdown)
        quoted.append(1, byte).append(byte == '\n' ? "> " : "");
    return quoted;
}

std::vector<std::string> notesOf(const StoryStep& step, bool withAnswers)
{
    std::vector<std::string> notes;
    if (step.question)
        notes.push_back(questionInMarkdown(*step.question, withAnswers));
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
        m_inquiry = inquire(m_bench, m_request, progress.part(0, 0.9));
        learnQuotes(progress.part(0.9, 1));

        addSummary();
        addSection("Impact", &Exhibit::impact);
        addStory();
        addSection("Evidence", &Exhibit::evidence);
        addSection("Cause", &Exhibit::cause);
        addSection("Fix", &Exhibit::fix);
        addScans();
        addSources();
        return {m_inquiry.story.title.empty() ? m_request.caseName : m_bench.masker.prose(m_inquiry.story.title),
                subtitle(), m_request.masked, std::move(m_blocks)};
    }

private:
    void learnQuotes(const Progress& progress)
    {
        std::vector<std::string> texts;
        if (!m_inquiry.story.title.empty())
            texts.push_back(m_inquiry.story.title);
        for (const StoryStep& step : m_inquiry.story.steps) {
            texts.push_back(step.title);
            // As it will read, with its escapes undone.
            for (const std::string& note : notesOf(step, !m_inquiry.withholdsAnswer))
                embeddedMarkdown(note, noteHeadingLevel,
                                 [&](std::string_view text) { return texts.emplace_back(text); });
        }
        m_bench.masker.learnQuotedCells(*m_bench.file, texts, progress);
    }

    void add(const Blocks& blocks) { m_blocks.insert(m_blocks.end(), blocks.begin(), blocks.end()); }

    void addSummary()
    {
        m_blocks.emplace_back(Heading{2, "Summary"});
        if (m_inquiry.withholdsAnswer)
            return add({Card{Tone::Neutral, "This case is a mystery, so its report ends at the question",
                             "For the answer, solve it in the window and write the report again, or give "
                             "--show-answers to inquest-cli report."}});
        std::stable_partition(m_inquiry.findings.begin(), m_inquiry.findings.end(), isAlarming);
        for (const Exhibit& exhibit : m_inquiry.findings) {
            if (!exhibit.setting.empty())
                m_blocks.emplace_back(Paragraph{exhibit.setting});
            m_blocks.emplace_back(exhibit.verdict);
            if (!exhibit.remedy.empty())
                m_blocks.emplace_back(Paragraph{exhibit.remedy});
        }
        std::vector<const Exhibit*> faulty;
        for (const Exhibit& scan : m_inquiry.scans) {
            if (isAlarming(scan))
                faulty.push_back(&scan);
        }
        for (const Exhibit* scan : std::span(faulty).first(std::min(faulty.size(), scansInSummary))) {
            if (m_inquiry.findings.empty())
                m_blocks.emplace_back(
                    Card{scan->verdict.tone, fmt::format("{}: {}", scan->title, scan->verdict.headline)});
            else
                m_blocks.emplace_back(Paragraph{{strong(fmt::format("Scan of {}:", scan->title)),
                                                 words(fmt::format(" {}.", scan->verdict.headline))}});
        }
        if (faulty.size() > scansInSummary)
            m_blocks.emplace_back(Paragraph{{words(
                fmt::format("The scan found faults in {}.", counted(faulty.size() - scansInSummary, "more table")))}});
        if (!m_inquiry.findings.empty())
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
        if (std::ranges::all_of(m_inquiry.findings, [&](const Exhibit& exhibit) { return (exhibit.*part).empty(); }))
            return;
        m_blocks.emplace_back(Heading{2, std::move(title)});
        const bool hasSeveral = std::ranges::count_if(m_inquiry.findings, [](const Exhibit& exhibit) {
                                    return !exhibit.impact.empty();
                                }) > 1;
        for (const Exhibit& exhibit : m_inquiry.findings) {
            if (hasSeveral && !(exhibit.*part).empty())
                m_blocks.emplace_back(Heading{3, exhibit.title});
            add(exhibit.*part);
        }
    }

    void addStory()
    {
        if (m_inquiry.story.steps.empty())
            return;
        m_blocks.emplace_back(Heading{2, "Step by step"});
        const auto prose = [&](std::string_view text) { return m_bench.masker.prose(text); };
        Blocks drawn;
        Text lastSetting;
        Card lastVerdict;
        for (std::size_t index = 0; index < m_inquiry.story.steps.size(); ++index) {
            const StoryStep& step = m_inquiry.story.steps[index];
            const Exhibit& exhibit = m_inquiry.steps[index];
            m_blocks.emplace_back(
                Heading{3, fmt::format("{}. {}", index + 1, step.title.empty() ? "Step" : prose(step.title))});
            for (const std::string& note : notesOf(step, !m_inquiry.withholdsAnswer))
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
        if (m_inquiry.scans.empty())
            return;
        m_blocks.emplace_back(Heading{2, "Scan of the tables"});
        std::vector<std::string> clean;
        for (const Exhibit& scan : m_inquiry.scans) {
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
    Inquiry m_inquiry;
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
