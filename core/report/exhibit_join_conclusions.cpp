#include "core/base/words.h"
#include "core/join/fix_candidates.h"
#include "core/join/key_suggestion.h"
#include "core/join/wording.h"
#include "core/report/exhibit_join.h"

#include <fmt/format.h>

namespace inquest::report {
namespace {

Total totalOf(std::uint64_t count, std::string_view one, std::string_view many, Tone tone = Tone::Neutral)
{
    return {grouped(count), std::string(count == 1 ? one : many), tone};
}

class JoinConclusions {
public:
    JoinConclusions(const Bench& bench, const Progress& progress) : m_bench(bench), m_progress(progress) {}

    void addTo(Exhibit& exhibit) const
    {
        exhibit.impact = impact();
        exhibit.cause = cause();
        if (m_analysis.health == Health::Suspect)
            addFix(exhibit);
    }

private:
    [[nodiscard]] bool hasLostDigits() const
    {
        return std::ranges::any_of(m_diagnosis.findings, [](const Finding& finding) {
            const std::optional<Cause> cause = causeWithId(finding.cause);
            return cause && (only(*cause) & lostForGood) != 0;
        });
    }

    [[nodiscard]] Blocks impact() const
    {
        const JoinRun& written = m_diagnosis.written;
        const bool runs = written.outcome == Outcome::Ok;
        Totals totals{runs ? totalOf(written.rows, "row in the result", "rows in the result")
                           : Total{"No result", "from the query as written", Tone::Bad}};
        // Where keys repeat, or have lost digits for good, nobody knows how many rows there should be.
        const Matching& intended = *m_diagnosis.intended.matching;
        if (m_diagnosis.causes->severity(Cause::DuplicateKeyFanout) != Severity::Note)
            totals.push_back(totalOf(intended.pairs() - intended.matchedLeftRows(), "extra row from a repeated key",
                                     "extra rows from repeated keys", Tone::Bad));
        else if (!hasLostDigits() && m_analysis.health == Health::Suspect)
            totals.push_back(totalOf(m_diagnosis.intended.rows, "row that it should have", "rows that it should have"));
        else
            totals.push_back(totalOf(intended.matchedLeftRows(), "row has a match", "rows have a match"));
        if (runs && m_diagnosis.errors.onlyFirst > 0)
            totals.push_back(totalOf(m_diagnosis.errors.onlyFirst, "false match: a pair of different keys",
                                     "false matches: pairs of different keys", Tone::Bad));
        if (runs && m_diagnosis.errors.onlySecond > 0)
            totals.push_back(totalOf(m_diagnosis.errors.onlySecond, "match lost", "matches lost", Tone::Bad));
        if (const std::uint64_t wrong =
                runs ? askEngine(m_diagnosis, findEngine(m_spec.engine), m_progress.silent()).wrongRows : 0;
            wrong > 0)
            totals.insert(totals.begin(),
                          {grouped(wrong),
                           fmt::format("of {} in {} affected", counted(m_diagnosis.keys->rows(Side::Left), "row"),
                                       m_spec.tables.left),
                           Tone::Bad});
        if (m_analysis.health == Health::Unverified && m_analysis.doubt->changedRows > 0)
            totals.push_back(totalOf(m_analysis.doubt->changedRows, "row depends on the guessed types",
                                     "rows depend on the guessed types", Tone::Unsure));
        Blocks blocks{totals};
        if (!m_diagnosis.findings.empty())
            blocks.emplace_back(m_bench.findingsTable(m_diagnosis.findings));
        return blocks;
    }

    [[nodiscard]] Blocks cause() const
    {
        Blocks blocks;
        for (const Finding& finding : m_diagnosis.findings) {
            if (const std::optional<Cause> cause = causeWithId(finding.cause))
                blocks.emplace_back(Paragraph{{strong(std::string(wordsFor(*cause).title) + '.'),
                                               words(fmt::format(" {}. {}", finding.summary, finding.detail))}});
        }
        Table table{.title = "The same query on each engine",
                    .columns = {{"Engine"}, {"Result"}, {"How it compares the keys"}}};

        for (const Engine* engine : allEngines()) {
            const auto answer = askEngine(m_diagnosis, *engine, m_progress.silent());
            const Tone tone = answer.outcome == Outcome::Rejected                         ? Tone::Neutral
                              : answer.outcome == Outcome::Raises || answer.wrongRows > 0 ? Tone::Bad
                                                                                          : Tone::Good;
            const std::string result = answer.outcome == Outcome::Rejected ? "refuses"
                                       : answer.outcome == Outcome::Raises ? "fails"
                                       : answer.wrongRows > 0              ? counted(answer.wrongRows, "row") + " wrong"
                                                                           : "right";
            table.rows.push_back({engine->id() == m_spec.engine ? strong(engine->name()) : words(engine->name()),
                                  {words(std::string(signOf(tone)) + result), tone},
                                  words(answer.reason)});
        }
        const auto agrees = [&](const std::vector<Entry>& row) { return row[1] == table.rows.front()[1]; };
        if (!std::ranges::all_of(table.rows, agrees))
            blocks.emplace_back(std::move(table));
        else if (m_analysis.health == Health::Suspect)
            blocks.emplace_back(Paragraph{
                {words(fmt::format("It does not depend on the engine: all {} give the same.", table.rows.size()))}});
        return blocks;
    }

    [[nodiscard]] Table beforeAndAfter(const Trial& trial) const
    {
        Table table{.title = "Before and after, on all the rows",
                    .columns = {{"Query"},
                                {"Result rows", true},
                                {"Matching pairs", true},
                                {"False matches", true},
                                {"Matches lost", true}}};
        const auto add = [&](std::string_view title, const JoinRun& run, PairDifference errors, Tone clean) {
            const auto wrong = [&](std::uint64_t count) {
                return Entry(words(grouped(count)), count > 0 ? Tone::Bad : clean);
            };
            if (run.outcome == Outcome::Ok)
                table.rows.push_back({words(title), words(grouped(run.rows)), words(grouped(run.matching->pairs())),
                                      wrong(errors.onlyFirst), wrong(errors.onlySecond)});
            else
                table.rows.push_back({words(title), {words(resultInWords(run)), Tone::Bad}, {}, {}, {}});
        };
        add("As written", m_diagnosis.written, m_diagnosis.errors, Tone::Neutral);
        add("With the fix", trial.run, trial.errors, Tone::Good);
        return table;
    }

    void addFix(Exhibit& exhibit) const
    {
        const Trial& own = m_state.sides->trial();
        const Trial& trial = m_state.view.otherEngine.empty() && own.isExact() ? own : m_analysis.recommended;
        const std::string_view engine = findEngine(m_spec.engine).name();
        const Listing written{fmt::format("As written, for {}", engine), "sql",
                              m_analysis.sqlOf(m_diagnosis.written).query};
        if (trial.run.outcome == m_diagnosis.written.outcome && trial.change.total() == 0 &&
            trial.run.spec.kind == m_spec.kind) {
            exhibit.fix = {Paragraph{{words("No cast or clean-up of the keys mends this result: the change has to be "
                                            "made to the data, or to what is joined.")}},
                           written};
            if (const auto further =
                    suggestFurtherKey(m_diagnosis, *m_state.tables.left, *m_state.tables.right, m_progress.silent())) {
                exhibit.remedy = {strong("Fix:"), words(' ' + further->sentence)};
                exhibit.fix.front() = Paragraph{exhibit.remedy};
            }
            return;
        }

        exhibit.remedy = {strong(trial.isExact() ? "Fix:" : "Nearest fix:"),
                          words(fmt::format(" {}. Tried on all the rows, it gives {}, with {} and {}.",
                                            trialLabel(m_diagnosis, trial), resultInWords(trial.run),
                                            counted(trial.errors.onlyFirst, "false match", "false matches"),
                                            counted(trial.errors.onlySecond, "match lost", "matches lost")))};
        if (hasLostDigits())
            exhibit.remedy.push_back(words(" Keys that have lost digits stay unmatched."));
        exhibit.fix = {written,
                       Listing{"With " + trialLabel(m_diagnosis, trial), "sql", m_analysis.sqlOf(trial.run).query},
                       beforeAndAfter(trial)};
        if (trial.run.spec.keys == m_spec.keys)
            return;
        Table others{.title = "Other fixes that were tried",
                     .columns = {{"Fix"}, {"False matches", true}, {"Matches lost", true}, {"Outcome"}}};
        for (const FixCandidate& candidate : tryUsualFixes(m_analysis, m_progress)) {
            const auto count = [&](std::uint64_t pairs) {
                return words(candidate.outcome == Outcome::Ok ? grouped(pairs) : "");
            };
            if (candidate.fix != trial.fix)
                others.rows.push_back(
                    {words(candidate.label),
                     count(candidate.errors.onlyFirst),
                     count(candidate.errors.onlySecond),
                     {words(std::string(signOf(candidate.tone)) + candidate.remark), candidate.tone}});
        }
        if (!others.rows.empty())
            exhibit.fix.emplace_back(std::move(others));
    }

    const Bench& m_bench;
    const Progress& m_progress;
    const JoinState& m_state = m_bench.join;
    const JoinAnalysis& m_analysis = *m_state.analysis;
    const Diagnosis& m_diagnosis = m_analysis.diagnosis;
    const JoinSpec& m_spec = m_analysis.spec();
};

} // namespace

void addJoinConclusions(const Bench& bench, Exhibit& exhibit, const Progress& progress)
{
    JoinConclusions(bench, progress).addTo(exhibit);
}

} // namespace inquest::report
