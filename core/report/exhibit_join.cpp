#include "core/report/exhibit_join.h"

#include "core/base/words.h"
#include "core/join/encrypted_identify.h"
#include "core/join/masked_verdict.h"
#include "core/join/prepared_keys.h"
#include "core/join/wording.h"

#include <fmt/format.h>

namespace inquest::report {
namespace {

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

Exhibit namedAfter(const JoinSpec& spec)
{
    const BySide<std::string> keys{columnLabel(spec, 0, Side::Left), columnLabel(spec, 0, Side::Right)};
    return {.subject = fmt::format("join {} {}", std::min(keys.left, keys.right), std::max(keys.left, keys.right)),
            .title = fmt::format("The join of {} and {}", spec.tables.left, spec.tables.right)};
}

Text settingOf(const JoinSpec& spec)
{
    Text text{words(fmt::format("{} on {} compares ", kindInWords(spec.kind), findEngine(spec.engine).name()))};
    Text steps;
    for (std::size_t key = 0; key < spec.keys.size(); ++key) {
        for (const Side side : bothSides) {
            const KeySide& column = spec.keys[key][side];
            const Span name = code(columnLabel(spec, key, side));
            const std::string_view joint = side == Side::Left ? " with " : key + 1 < spec.keys.size() ? ", and " : ".";
            text.insert(text.end(), {name, words(fmt::format(" ({}{}){}", typeName(column.type),
                                                             column.typeIsGuessed ? ", guessed" : "", joint))});
            if (!column.steps.empty())
                steps.insert(steps.end(), {words(" First "), name,
                                           words(fmt::format(" goes through: {}.", stepsInWords(column.steps)))});
        }
    }
    if (keepsUnmatchedOnly(spec.kind))
        text.push_back(words(fmt::format(" It is meant to keep the rows of {} that have no match.", spec.tables.left)));
    text.insert(text.end(), steps.begin(), steps.end());
    return text;
}

/// Of `bench.join`.
Exhibit drawJoin(Bench& bench, Depth depth, const Progress& progress)
{
    const JoinAnalysis& analysis = *bench.join.analysis;
    if (analysis.headroom)
        bench.masker.replace(analysis.headroom->sentence, maskedSentence(*analysis.headroom));
    Exhibit exhibit = namedAfter(analysis.spec());
    exhibit.verdict = bench.card(analysis.verdict);
    exhibit.setting = settingOf(analysis.spec());
    exhibit.evidence = joinEvidence(bench, progress);
    if (depth == Depth::Conclusions)
        addJoinConclusions(bench, exhibit, progress);
    return exhibit;
}

/// What the join does under the other likely types, so that a reader who knows the real ones can tell.
void addDoubt(Bench& bench, Exhibit& exhibit, const Progress& progress)
{
    JoinSpec spec = bench.join.analysis->doubt->spec;
    for (KeyPair& key : spec.keys)
        key.left.typeIsGuessed = key.right.typeIsGuessed = false;
    bench.join = openJoin(*bench.file, {.spec = spec}, bench.key, progress, bench.join);
    const Exhibit other = drawJoin(bench, Depth::Conclusions, progress);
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

std::string resultInWords(const JoinRun& run)
{
    return run.outcome == Outcome::Ok         ? counted(run.rows, "row")
           : run.outcome == Outcome::Rejected ? "refused"
                                              : "fails";
}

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
    Exhibit exhibit = drawJoin(bench, depth, progress.part(0.6, 1));
    if (depth == Depth::Conclusions && bench.join.analysis->health == Health::Unverified)
        addDoubt(bench, exhibit, progress.silent());
    return exhibit;
}

} // namespace inquest::report
