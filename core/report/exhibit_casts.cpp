#include "core/engines/cast_explorer.h"
#include "core/join/line_text.h"
#include "core/report/exhibit.h"

#include <fmt/format.h>

namespace inquest::report {

Exhibit castsExhibit(Bench& bench, const Json& saved)
{
    const CastQuestion question = castQuestionFromJson(saved);
    const CastAnswers answers = answerCastQuestion(question);
    const BySide<MarkedCell> cells = markDifference(question.values[0].cell(), question.values[1].cell());
    for (const Side side : bothSides)
        bench.masker.hideInProse(cells[side].text.value_or(""));
    const auto value = [&](const MarkedCell& cell) { return bench.masker.value(cell.text, cell.mark); };
    const Paragraph asked{{words("Does "), value(cells.left),
                           words(fmt::format(" ({}) join ", typeName(question.values[0].type))), value(cells.right),
                           words(fmt::format(" ({})?", typeName(question.values[1].type)))}};
    Table table{.columns = {{"Engine"}, {"Answer"}, {"How it compares them"}}};
    for (const auto& answer : answers.engines) {
        const std::string_view name = answer.engine->name();
        table.rows.push_back({answer.engine->id() == question.engine ? strong(name) : words(name),
                              {words(answer.label()), answer.tone()},
                              words(answer.rule)});
    }
    return {.verdict = bench.card(answers.verdict), .evidence = {asked, std::move(table)}};
}

} // namespace inquest::report
