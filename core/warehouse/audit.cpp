#include "core/warehouse/audit.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/engines/plain_integer.h"
#include "core/join/prepared_keys.h"
#include "core/warehouse/client.h"

#include <fmt/format.h>

namespace inquest::warehouse {
namespace {

std::vector<AuditCount> readCounts(const MemoryTable& result)
{
    std::vector<AuditCount> counts{{"left_rows", "Left rows"},
                                   {"right_rows", "Right rows"},
                                   {"pairs", "Matching pairs"},
                                   {"result_rows", "Rows in the result"},
                                   {"false_matches", "False matches", 0, true},
                                   {"lost_matches", "Lost matches", 0, true},
                                   {"affected_rows", "Left rows with a wrong result", 0, true},
                                   {"left_invisible", "Left keys with invisible characters"},
                                   {"right_invisible", "Right keys with invisible characters"},
                                   {"left_unconverted", "Left keys that do not convert"},
                                   {"right_unconverted", "Right keys that do not convert"}};
    for (AuditCount& item : counts) {
        const Column& cells = result.cells()[findColumn(result, item.id)];
        const std::optional<std::int64_t> count = cells.size() == 1 ? plainInteger(cells.text(0)) : std::nullopt;
        if (!count || *count < 0)
            fail(fmt::format("The server's answer has no count for {}.", item.id));
        item.count = *count;
        item.isTrouble = item.isTrouble && item.count > 0;
    }
    return counts;
}

Verdict judgeCounts(const std::vector<AuditCount>& counts, const SourceJoin& join, const Script& script)
{
    const auto count = [&](std::string_view id) { return std::ranges::find(counts, id, &AuditCount::id)->count; };
    const std::string_view engine = findEngine(join.spec.engine).name();
    const std::string_view subject = join.checksFix ? "The join with its fix" : "The join as written";
    const std::string left = fmt::format("{} in {}", counted(count("left_rows"), "row"), join.spec.tables.left);
    const std::uint64_t unconverted = count("left_unconverted") + count("right_unconverted");
    const std::uint64_t invisible = count("left_invisible") + count("right_invisible");
    const std::string errors = fmt::format("By {}'s rules it has {} and {}.", engine,
                                           counted(count("false_matches"), "false match", "false matches"),
                                           counted(count("lost_matches"), "lost match", "lost matches"));
    Verdict verdict{Tone::Good, fmt::format("{} is right for all {}", subject, left), errors};
    if (script.raises && unconverted > 0) {
        verdict = {Tone::Bad,
                   fmt::format("{} fails on {}: {} cannot be converted", subject, engine, counted(unconverted, "key")),
                   errors};
    } else if (count("affected_rows") > 0) {
        verdict = {Tone::Bad, fmt::format("{} is wrong for {} of {}", subject, grouped(count("affected_rows")), left),
                   errors};
    } else if (count("left_rows") == 0 || count("right_rows") == 0) {
        verdict = {Tone::Unsure,
                   fmt::format("{} has no rows to check",
                               join.spec.tables[count("left_rows") == 0 ? Side::Left : Side::Right]),
                   "Check its name and its filter."};
    } else if (count("false_matches") + count("lost_matches") > 0) {
        verdict = {Tone::Unsure, fmt::format("{} gives the right rows today, but by luck", subject), errors};
    } else if (count("pairs") == 0) {
        verdict = {Tone::Unsure, fmt::format("None of {} has a match", left),
                   "No key is even near one on the other side: check that these are the right columns, written in the "
                   "same form."};
    } else if (!script.caveats.empty()) {
        verdict = {Tone::Unsure, fmt::format("No fault shows in {}, but the audit is not exact", left), errors};
    }
    if (invisible > 0)
        verdict.explanation += fmt::format(" There are invisible characters in {}.", counted(invisible, "key"));
    for (const std::string& caveat : script.caveats)
        verdict.explanation += ' ' + caveat;
    return verdict;
}

} // namespace

Script liveScript(const SourceJoin& join, Question question)
{
    if (needsSecret(remainingSpec(join)))
        fail("This join encrypts a key column, and Inquest never sends your key to a server.",
             "Name a column that holds the encrypted keys, and say that the keys are prepared.");
    return writeScript(join, question);
}

Audit runAudit(const Server& server, const SourceJoin& join, const Progress& progress)
{
    const Script script = liveScript(join, Question::Audit);
    Audit audit{readCounts(fetchAll(server, script.statements.front().sql, progress))};
    audit.verdict = judgeCounts(audit.counts, join, script);
    return audit;
}

} // namespace inquest::warehouse
