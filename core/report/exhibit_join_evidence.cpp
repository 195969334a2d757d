#include "core/base/words.h"
#include "core/join/row_explanation.h"
#include "core/join/wording.h"
#include "core/report/exhibit_join.h"
#include "core/report/pictures.h"

#include <fmt/format.h>

namespace inquest::report {
namespace {

constexpr std::size_t linesOfEachCause = 2;
constexpr std::size_t linesForContrast = 2;

class JoinEvidence {
public:
    JoinEvidence(const Bench& bench, const Progress& progress) : m_bench(bench), m_progress(progress) {}

    [[nodiscard]] Blocks draw() const
    {
        const JoinRun& other = m_state.sides->run(Side::Right);
        if (other.outcome == Outcome::Rejected && other.spec != m_spec)
            return {Paragraph{{strong(otherPaneTitle() + ", the query is refused."), words(' ' + other.plan.refusal)}}};
        const std::optional<std::uint64_t> selected = m_state.selectedLine();
        if (!selected)
            return {};
        const JoinLine line = m_state.lines->at(*selected);
        Blocks blocks{sideBySide(line)};
        explain(line, blocks);
        return blocks;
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

    const Bench& m_bench;
    const Progress& m_progress;
    const JoinState& m_state = m_bench.join;
    const JoinAnalysis& m_analysis = *m_state.analysis;
    const Diagnosis& m_diagnosis = m_analysis.diagnosis;
    const JoinSpec& m_spec = m_analysis.spec();
};

} // namespace

Blocks joinEvidence(const Bench& bench, const Progress& progress)
{
    return JoinEvidence(bench, progress).draw();
}

} // namespace inquest::report
