#include "ui/splits/run_chips.h"

#include "core/base/words.h"
#include "ui/splits/splits_page.h"
#include "ui/widgets/text.h"

#include <fmt/format.h>

namespace inquest::ui {
namespace {

constexpr std::size_t chipsAtOnce = 8;

ChipInfo runChip(const splits::Outcome& run, std::size_t index)
{
    const std::optional<std::uint64_t> count = run.observedCount();
    std::string text = count ? grouped(*count) : fmt::format("#{}", index + 1);
    if (run.judgement() == splits::Judgement::RightCountWrongRows)
        text += SplitsPage::tr(", wrong rows").toStdString();
    return {std::to_string(index), text, run.tone(), shown(run.query + ": " + verdictOf(run).headline)};
}

std::optional<std::size_t> nextWrongRun(std::span<const splits::Outcome> runs, std::size_t after)
{
    for (std::size_t ahead = 1; ahead < runs.size(); ++ahead) {
        if (runs[(after + ahead) % runs.size()].tone() == Tone::Bad)
            return (after + ahead) % runs.size();
    }
    return std::nullopt;
}

} // namespace

std::vector<ChipInfo> runChips(std::span<const splits::Outcome> runs, std::size_t current)
{
    if (runs.size() < 2)
        return {};
    const std::size_t first = current / chipsAtOnce * chipsAtOnce;
    const std::size_t end = std::min(first + chipsAtOnce, runs.size());
    std::vector<ChipInfo> chips;
    const auto addLeap = [&](const char* id, const QString& text) { chips.push_back({id, text.toStdString()}); };
    if (first > 0)
        addLeap("earlier", SplitsPage::tr("‹ %1 earlier").arg(number(first)));
    for (std::size_t index = first; index < end; ++index)
        chips.push_back(runChip(runs[index], index));
    if (end < runs.size())
        addLeap("later", SplitsPage::tr("%1 later ›").arg(number(runs.size() - end)));
    if (runs.size() > chipsAtOnce && nextWrongRun(runs, current))
        addLeap("nextWrong", SplitsPage::tr("Next wrong one"));
    return chips;
}

std::size_t runOfChip(const std::string& id, std::span<const splits::Outcome> runs, std::size_t current)
{
    const std::size_t first = current / chipsAtOnce * chipsAtOnce;
    return id == "earlier"     ? first - 1
           : id == "later"     ? first + chipsAtOnce
           : id == "nextWrong" ? nextWrongRun(runs, current).value_or(0)
                               : std::stoul(id);
}

} // namespace inquest::ui
