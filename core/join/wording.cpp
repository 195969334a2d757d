#include "core/join/wording.h"

#include "core/base/words.h"
#include "core/join/steps.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace inquest {
namespace {

struct Effect {
    std::uint64_t rows;
    std::string_view one;
    std::string_view many;
    std::string_view perhaps;
};

Effect effectOf(JoinKind kind, Cause cause, const Impact& impact)
{
    const std::uint64_t rows = impact.rows.left;
    if (cause == Cause::DuplicateKeyFanout)
        return {rows, "comes back more than once", "come back more than once", "may come back too often"};
    if (!keepsUnmatchedOnly(kind)) {
        return impact.falselyJoined > 0
                   ? Effect{rows, "is joined to a wrong row", "are joined to wrong rows", "may be joined wrongly"}
                   : Effect{rows, "loses its match", "lose their match", "may lose a match"};
    }
    if (impact.dropped > 0)
        return {impact.dropped, "is dropped", "are dropped", "may be dropped"};
    if (impact.falselyJoined > 0 && impact.added == 0)
        return {rows, "has a wrong match beside its own", "have a wrong match beside their own", "may match wrongly"};
    return {impact.added > 0 ? impact.added : rows, "is listed as unmatched", "are listed as unmatched",
            "may be wrongly listed as unmatched"};
}

std::string because(Cause cause, std::uint64_t rows)
{
    return fmt::format(fmt::runtime(wordsFor(cause).because), fmt::arg("their", rows == 1 ? "its" : "their"),
                       fmt::arg("they_match", rows == 1 ? "it matches" : "they match"));
}

std::string withKindChange(const std::string& steps, const JoinSpec& written, const Trial& trial)
{
    if (trial.run.spec.kind == written.kind)
        return steps;
    return trial.run.spec.keys == written.keys ? "NOT EXISTS" : steps + "; NOT EXISTS";
}

} // namespace

std::string findingSummary(const Diagnosis& diagnosis, Cause cause, const Impact& impact)
{
    const JoinSpec& spec = diagnosis.written.spec;
    const std::string_view engine = findEngine(spec.engine).name();
    const std::uint64_t cells = impact.rows.left + impact.rows.right;
    const std::string failing = counted(cells, "key does not convert", "keys do not convert");
    switch (cause) {
    case Cause::TypeMismatch: return fmt::format("{} refuses this query", engine);
    case Cause::NullKey:
        return counted(cells, "row has a NULL key", "rows have a NULL key") + ", which matches nothing";
    case Cause::DoesNotFitType: return counted(cells, "key does not fit its type", "keys do not fit their type");
    case Cause::FailedCast:
        return diagnosis.written.outcome == Outcome::Raises
                   ? fmt::format("{} fails this query because {}", engine, failing)
                   : fmt::format("{}, and so {} nothing", failing, cells == 1 ? "matches" : "match");
    default: break;
    }
    if (impact.rows.left == 0)
        return fmt::format("In {} of {}, {}", counted(cells, "row"), spec.tables.right, because(cause, cells));

    const Severity severity = diagnosis.causes->severity(cause);
    const Effect effect = effectOf(spec.kind, cause, impact);
    const std::string subject = fmt::format("{} of {}", counted(effect.rows, "row"), spec.tables.left);
    const bool isCertain = severity == Severity::Fault || cause == Cause::DuplicateKeyFanout;
    if (severity == Severity::Note && !isCertain)
        return fmt::format("For {} there is a look-alike, where {}", subject, because(cause, effect.rows));
    return fmt::format("{} {} because {}", subject,
                       !isCertain         ? effect.perhaps
                       : effect.rows == 1 ? effect.one
                                          : effect.many,
                       because(cause, effect.rows));
}

std::string findingDetail(const Diagnosis& diagnosis, Cause cause, const Impact& impact)
{
    std::string detail(wordsFor(cause).detail);
    const Severity severity = diagnosis.causes->severity(cause);
    switch (cause) {
    case Cause::TypeMismatch: return diagnosis.written.plan.refusal + ' ' + detail;
    case Cause::DuplicateKeyFanout: {
        const Matching& intended = *diagnosis.intended.matching;
        return fmt::format(
            "{} That makes {}.{}", detail, counted(intended.pairs() - intended.matchedLeftRows(), "extra row"),
            severity == Severity::Possible ? " Some keys repeat on both sides, which is rarely meant." : "");
    }
    case Cause::NullKey: return detail;
    default: break;
    }
    // An anti join drops a row for a true match, whatever false ones it has besides.
    const std::uint64_t harmed = impact.dropped + impact.added;
    const std::uint64_t unharmed = impact.rows.left - harmed;
    if (severity == Severity::Fault && keepsUnmatchedOnly(diagnosis.written.spec.kind) && harmed > 0 && unharmed > 0)
        return fmt::format("{} It also touches {} with no change to the result.", detail, counted(unharmed, "row"));
    if (severity == Severity::Fault)
        return detail;
    switch (cause) {
    case Cause::Collation: return detail + " The rows cannot tell whether that is wanted.";
    case Cause::FailedCast: return detail + " No row of the other table is known to be its partner.";
    case Cause::TruncatedKey: return detail + " Keys this short can also begin others by chance.";
    case Cause::NotInNull: return detail + " Today every row has a match, so none is lost yet.";
    case Cause::NumberFormat:
    case Cause::DateFormat:
    case Cause::CastChangesValue:
    case Cause::DoesNotFitType: return detail;
    default: return detail + " But one table holds keys that differ only in this way, so they may be distinct.";
    }
}

std::string columnLabel(const JoinSpec& spec, std::size_t key, Side side)
{
    return spec.tables[side] + '.' + spec.keys[key][side].column;
}

std::string fixLabel(const JoinSpec& spec, const Fix& fix)
{
    const auto labels = [](const std::vector<Step>& steps) {
        std::vector<std::string> names;
        std::ranges::transform(steps, std::back_inserter(names), stepLabel);
        return fmt::to_string(fmt::join(names, ", "));
    };
    std::vector<std::string> parts;
    for (std::size_t key = 0; key < fix.size(); ++key) {
        const bool alike = fix[key].left == fix[key].right;
        for (const Side side : bothSides) {
            if (fix[key][side].empty() || (alike && side == Side::Right))
                continue;
            const std::string owner = alike && fix.size() == 1 ? "both sides"
                                      : alike                  ? "both sides of " + spec.keys[key].left.column
                                                               : columnLabel(spec, key, side);
            parts.push_back(fmt::format("{} on {}", labels(fix[key][side]), owner));
        }
    }
    return parts.empty() ? "no change" : fmt::to_string(fmt::join(parts, "; "));
}

std::string trialLabel(const Diagnosis& diagnosis, const Trial& trial)
{
    return withKindChange(fixLabel(diagnosis.written.spec, trial.fix), diagnosis.written.spec, trial);
}

std::string briefTrialLabel(const Diagnosis& diagnosis, const Trial& trial)
{
    std::vector<std::string> names;
    for (const auto& steps : trial.fix) {
        for (const Side side : bothSides) {
            for (const Step& step : steps[side]) {
                if (std::ranges::find(names, stepLabel(step)) == names.end())
                    names.push_back(stepLabel(step));
            }
        }
    }
    if (names.empty() || trial.fix.size() > 1)
        return trialLabel(diagnosis, trial);
    return withKindChange(fmt::to_string(fmt::join(names, ", ")), diagnosis.written.spec, trial);
}

} // namespace inquest
