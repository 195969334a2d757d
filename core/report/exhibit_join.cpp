#include "core/base/words.h"
#include "core/join/encrypted_identify.h"
#include "core/join/fix_candidates.h"
#include "core/join/key_suggestion.h"
#include "core/join/masked_verdict.h"
#include "core/join/prepared_keys.h"
#include "core/join/row_explanation.h"
#include "core/join/wording.h"
#include "core/report/exhibit.h"
#include "core/report/pictures.h"

#include <fmt/format.h>

namespace inquest::report {
namespace {

constexpr std::size_t linesOfEachCause = 2;
constexpr std::size_t linesForContrast = 2;

std::string_view kindInWords(JoinKind kind)
{
    switch (kind) {
    case JoinKind::Inner: return "An inner join";
    case JoinKind::Left: return "A left join";
    case JoinKind::Anti: return "An anti join";
    case JoinKind::NotIn: break;
    }
    return "A NOT IN query";
}

std::string resultInWords(const JoinRun& run)
{
    return run.outcome == Outcome::Ok         ? counted(run.rows, "row")
           : run.outcome == Outcome::Rejected ? "refused"
                                              : "fails";
}

Exhibit namedAfter(const JoinSpec& spec)
{
    const BySide<std::string> keys{columnLabel(spec, 0, Side::Left), columnLabel(spec, 0, Side::Right)};
    return {.subject = fmt::format("join {} {}", std::min(keys.left, keys.right), std::max(keys.left, keys.right)),
            .title = fmt::format("The join of {} and {}", spec.tables.left, spec.tables.right)};
}

Total totalOf(std::uint64_t count, std::string_view one, std::string_view many, Tone tone = Tone::Neutral)
{
    return {grouped(count), std::string(count == 1 ? one : many), tone};
}

class JoinExhibit {
public:
    JoinExhibit(Bench& bench, const Progress& progress)
        : m_bench(bench),
          m_state(bench.join),
          m_analysis(*m_state.analysis),
          m_diagnosis(m_analysis.diagnosis),
          m_spec(m_analysis.spec()),
          m_progress(progress)
    {
    }

    Exhibit draw(Depth depth)
    {
        if (const std::optional<Headroom>& room = m_analysis.headroom)
            m_bench.masker.replace(room->sentence, maskedSentence(*room));
        Exhibit exhibit = namedAfter(m_spec);
        exhibit.verdict = m_bench.card(m_analysis.verdict);
        exhibit.setting = setting();
        if (const JoinRun& other = m_state.sides->run(Side::Right);
            other.outcome == Outcome::Rejected && other.spec != m_spec) {
            exhibit.evidence = {
                Paragraph{{strong(otherPaneTitle() + ", the query is refused."), words(' ' + other.plan.refusal)}}};
        } else if (const std::optional<std::uint64_t> selected = m_state.selectedLine()) {
            const JoinLine line = m_state.lines->at(*selected);
            exhibit.evidence.emplace_back(sideBySide(line));
            explain(line, exhibit.evidence);
        }
        if (depth == Depth::Conclusions) {
            exhibit.impact = impact();
            exhibit.cause = cause();
            if (m_analysis.health == Health::Suspect)
                addFix(exhibit);
        }
        return exhibit;
    }

private:
    [[nodiscard]] Span value(const MarkedCell& cell) const { return m_bench.masker.value(cell.text, cell.mark); }

    [[nodiscard]] Text key(const std::vector<MarkedCell>& cells) const
    {
        Text text;
        for (const MarkedCell& cell : cells) {
            if (!text.empty())
                text.push_back(words(", "));
            text.push_back(value(cell));
        }
        return text;
    }

    [[nodiscard]] std::string keyTitle(Side side) const
    {
        std::string title = columnLabel(m_spec, 0, side);
        for (std::size_t key = 1; key < m_spec.keys.size(); ++key)
            title += ", " + m_spec.keys[key][side].column;
        return title;
    }

    [[nodiscard]] Text setting() const
    {
        Text text{words(fmt::format("{} on {} compares ", kindInWords(m_spec.kind), findEngine(m_spec.engine).name()))};
        Text steps;
        for (std::size_t key = 0; key < m_spec.keys.size(); ++key) {
            for (const Side side : bothSides) {
                const KeySide& column = m_spec.keys[key][side];
                const Span name = code(columnLabel(m_spec, key, side));
                const std::string_view joint = side == Side::Left             ? " with "
                                               : key + 1 < m_spec.keys.size() ? ", and "
                                                                              : ".";
                text.insert(text.end(), {name, words(fmt::format(" ({}{}){}", typeName(column.type),
                                                                 column.typeIsGuessed ? ", guessed" : "", joint))});
                if (!column.steps.empty())
                    steps.insert(steps.end(), {words(" First "), name,
                                               words(fmt::format(" goes through: {}.", stepsInWords(column.steps)))});
            }
        }
        if (keepsUnmatchedOnly(m_spec.kind))
            text.push_back(
                words(fmt::format(" It is meant to keep the rows of {} that have no match.", m_spec.tables.left)));
        text.insert(text.end(), steps.begin(), steps.end());
        return text;
    }

    /// The selected line, some for each cause, more that differ, and a few that are right.
    [[nodiscard]] std::vector<JoinLine> tellingLines(const JoinLine& selected) const
    {
        const JoinLines& lines = *m_state.lines;
        std::map<std::uint64_t, JoinLine> chosen;
        const auto choose = [&](Row row) {
            if (const std::optional<std::uint64_t> index = lines.firstLineOf(row)) {
                // A row that comes back twice shows it only on its second line.
                for (std::uint64_t at = *index; at < std::min(*index + linesOfEachCause, lines.size()) &&
                                                lines.at(at).left == lines.at(*index).left;
                     ++at)
                    chosen.emplace(at, lines.at(at));
            } else if (m_state.view.filter == allRowsFilter && m_state.view.search.empty() &&
                       m_diagnosis.keys->sideOf(row) == Side::Right) {
                chosen.emplace(lines.size() + row, JoinLine{noRow, {row, row}});
            }
        };
        choose(selected.left != noRow ? selected.left : selected.partner.left);
        const std::vector<Row>& changed = m_state.sides->changed();
        for (const Row row : std::span(changed).first(std::min(changed.size(), rowsShown))) {
            if (chosen.size() < rowsShown / 2)
                choose(row);
        }
        CauseSet shown = 0;
        for (const auto& [index, line] : chosen)
            shown |= m_diagnosis.causes->of(std::min(line.left, line.partner.left));
        for (const Row row : m_diagnosis.examples) {
            const CauseSet causes = m_diagnosis.causes->of(row);
            const bool isGrave = m_analysis.health == Health::Suspect && changed.empty();
            if (chosen.size() < ((causes & ~shown) != 0 ? 2 * rowsShown : isGrave ? rowsShown / 2 : 0))
                choose(row);
            shown |= causes;
        }
        const std::size_t wanted = std::max(chosen.size() + linesForContrast, rowsShown - linesForContrast);
        for (std::uint64_t index = 0; index < lines.size() && chosen.size() < wanted; ++index)
            chosen.emplace(index, lines.at(index));
        std::vector<JoinLine> result;
        result.reserve(chosen.size());
        for (const auto& [index, line] : chosen)
            result.push_back(line);
        return result;
    }

    [[nodiscard]] std::string otherPaneTitle() const
    {
        const std::string& engine = m_state.view.otherEngine;
        return engine.empty() ? "With " + trialLabel(m_diagnosis, m_state.sides->trial())
                              : fmt::format("On {}", findEngine(engine).name());
    }

    [[nodiscard]] Table sideBySide(const JoinLine& selected) const
    {
        const SideBySide& sides = *m_state.sides;
        const bool hasOtherPane = sides.run(Side::Right).spec != m_spec &&
                                  (!sides.changed().empty() || m_state.view.fix || !m_state.view.otherEngine.empty());
        const auto panes = std::span(bothSides).first(hasOtherPane ? 2 : 1);
        Table table{.title = hasOtherPane ? "The rows, side by side" : "The rows",
                    .columns = {{rowNumbers, true}, {keyTitle(Side::Left)}}};
        for (const Side pane : panes) {
            const std::string group = fmt::format("{} · {}", pane == Side::Left ? "As written" : otherPaneTitle(),
                                                  resultInWords(sides.run(pane)));
            table.columns.push_back({keyTitle(Side::Right), false, group});
            table.columns.push_back({"Result", false, group});
        }
        for (const JoinLine& line : tellingLines(selected)) {
            const BySide<PaneLine> described = describeLine(sides, line);
            std::vector<Entry> row{line.left == noRow ? Entry() : Entry(words(grouped(line.left + 1ULL))),
                                   key(described.left.keys.left)};
            for (const Side pane : panes) {
                const PaneLine& shown = described[pane];
                row.emplace_back(shown.keys.right.empty() ? Text{remark("no match")} : key(shown.keys.right),
                                 shown.tone);
                row.emplace_back(words(std::string(signOf(shown.tone)) + shown.status), shown.tone);
            }
            table.rows.push_back(std::move(row));
        }
        table.caption =
            hasOtherPane ? fmt::format("Examples. The two differ for {} of {} in {}.", grouped(sides.changed().size()),
                                       counted(m_diagnosis.keys->rows(Side::Left), "row"), m_spec.tables.left)
                         : fmt::format("Examples from {} in {}.", counted(m_diagnosis.keys->rows(Side::Left), "row"),
                                       m_spec.tables.left);
        return table;
    }

    [[nodiscard]] Text stages(const KeyTrace& trace) const
    {
        Text text;
        for (const KeyTrace::Stage& stage : trace.stages) {
            // Marking each stage's own changes would show more of the key than its one mark does.
            const bool linesUp = stage.value && trace.cell.text && stage.value->size() == trace.cell.text->size() &&
                                 isAscii(*stage.value);
            text.push_back(words(fmt::format("{}{}: ", text.empty() ? "" : " → ", stage.step)));
            text.push_back(stage.fails ? remark("fails")
                                       : m_bench.masker.value(stage.value, linesUp ? trace.cell.mark : ByteRange()));
        }
        return text.empty() ? Text{remark("as it is")} : text;
    }

    void explain(const JoinLine& line, Blocks& blocks) const
    {
        const RowExplanation explanation = explainLine(*m_state.sides, line, m_progress.silent());
        const bool hasRow = line.left != noRow;
        if (!m_state.view.row &&
            (m_analysis.health != Health::Suspect || (hasRow && m_diagnosis.causes->of(line.left) == 0)))
            return;
        Table table{.title = hasRow ? fmt::format("Row {}: {}", grouped(line.left + 1ULL), explanation.title)
                                    : explanation.title,
                    .columns = {{"Column"}, {"Key"}, {"Compared as"}},
                    .caption = explanation.sentence};
        for (const KeyTrace& trace : explanation.traces)
            table.rows.push_back({words(trace.column), value(trace.cell), stages(trace)});
        for (const MarkedCell& candidate : explanation.candidates)
            table.rows.push_back({remark("it may have been"), value(candidate), {}});
        if (std::ranges::all_of(explanation.traces, [](const KeyTrace& trace) { return trace.stages.empty(); })) {
            table.columns.pop_back();
            for (std::vector<Entry>& row : table.rows)
                row.pop_back();
        }
        blocks.emplace_back(std::move(table));
        if (explanation.numberLine)
            blocks.emplace_back(numberLinePicture(explanation));
    }

    [[nodiscard]] Picture numberLinePicture(const RowExplanation& explanation) const
    {
        NumberLine line = *explanation.numberLine;
        const std::size_t firstChange = firstDifference(line.ticks.front(), line.ticks.back()).value_or(0);
        const auto label = [&](const OwnedCell& number) {
            return m_bench.masker.value(number, {firstChange, number ? number->size() : 0}).bytes;
        };
        for (std::string& tick : line.ticks)
            tick = label(tick);
        BySide<std::string> keys;
        for (std::size_t index = 0; index + 1 < explanation.traces.size() && keys.left.empty(); index += 2) {
            if (explanation.traces[index].cell.text != explanation.traces[index + 1].cell.text)
                keys = {label(explanation.traces[index].cell.text), label(explanation.traces[index + 1].cell.text)};
        }
        Picture picture = drawNumberLine(line, keys);
        picture.title = line.caption;
        picture.caption = "The type that the engine compares can hold the three ticks, and nothing between them. Every "
                          "key in the band becomes the middle one.";
        return picture;
    }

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

    Bench& m_bench;
    const JoinState& m_state;
    const JoinAnalysis& m_analysis;
    const Diagnosis& m_diagnosis;
    const JoinSpec& m_spec;
    Progress m_progress;
};

/// What the join does under the other likely types, so that a reader who knows the real ones can tell.
void addDoubt(Bench& bench, Exhibit& exhibit, const Progress& progress)
{
    JoinSpec spec = bench.join.analysis->doubt->spec;
    for (KeyPair& key : spec.keys)
        key.left.typeIsGuessed = key.right.typeIsGuessed = false;
    bench.join = openJoin(*bench.file, {.spec = spec}, bench.key, progress, bench.join);
    const Exhibit other = JoinExhibit(bench, progress).draw(Depth::Conclusions);
    Text setting{strong("If the types are these."), words(" ")};
    setting.insert(setting.end(), other.setting.begin(), other.setting.end());
    exhibit.cause = {Paragraph{setting}, other.verdict};
    for (const Blocks* blocks : {&other.evidence, &other.cause})
        exhibit.cause.insert(exhibit.cause.end(), blocks->begin(), blocks->end());
    exhibit.remedy = {
        strong("Next:"),
        words(
            " declare the keys' real types on the Tables page. Cause shows what happens with the other likely ones.")};
    if (!other.fix.empty()) {
        exhibit.fix = {Paragraph{{words("For the types under Cause.")}}};
        exhibit.fix.insert(exhibit.fix.end(), other.fix.begin(), other.fix.end());
    }
}

} // namespace

Exhibit joinExhibit(Bench& bench, const JoinView& view, Depth depth, const Progress& progress)
{
    if (needsSecret(view.spec) && !bench.key) {
        Exhibit exhibit = namedAfter(view.spec);
        exhibit.verdict = {
            Tone::Unsure, exhibit.title + " was not run: it needs the cipher's key",
            "A case never holds its key. Enter it in the window, or give --key-file, and write the report again."};
        return exhibit;
    }
    bench.masker.hideInProse(view.search);
    bench.join = openJoin(*bench.file, view, bench.key, progress.part(0, 0.6), bench.join);
    Exhibit exhibit = JoinExhibit(bench, progress.part(0.6, 1)).draw(depth);
    if (depth == Depth::Conclusions && bench.join.analysis->health == Health::Unverified)
        addDoubt(bench, exhibit, progress.silent());
    return exhibit;
}

} // namespace inquest::report
