#include "core/join/line_text.h"

namespace inquest {
namespace {

bool continuesCharacter(std::string_view text, std::size_t offset)
{
    return offset < text.size() && (text[offset] & 0xC0) == 0x80;
}

PaneLine statusOfRightRow(const JoinRun& run, Row row)
{
    const Label label = run.matching->label(row);
    if (label == raisesLabel)
        return {"fails the query", Tone::Bad};
    if (label == nullLabel && run.spec.kind == JoinKind::NotIn)
        return {"NULL in the list", Tone::Bad};
    return {label == nullLabel ? "no key" : label == misfitLabel ? "does not fit" : "only on the right"};
}

PaneLine statusOf(const SideBySide& sides, const JoinLine& line, Side pane)
{
    const JoinRun& run = sides.run(pane);
    const JoinRun& intended = sides.diagnosis().intended;
    const Row partner = line.partner[pane];
    if (run.outcome == Outcome::Rejected)
        return {"refused"};
    if (line.left == noRow)
        return statusOfRightRow(run, partner);
    if (run.matching->label(line.left) == raisesLabel)
        return {"fails the query", Tone::Bad};

    const bool isGone = (sides.diagnosis().causes->of(line.left) & lostForGood) != 0;
    if (keepsUnmatchedOnly(run.spec.kind)) {
        const bool isWrong = run.rowsOf(line.left) != intended.rowsOf(line.left);
        return {run.rowsOf(line.left) > 0 ? "kept" : "dropped", isWrong  ? Tone::Bad
                                                                : isGone ? Tone::Unsure
                                                                         : Tone::Neutral};
    }
    if (partner != noRow && !intended.matching->joins(line.left, partner))
        return {"false match", Tone::Bad};
    const bool fansOut = intended.matching->partners(line.left) > 1 &&
                         sides.diagnosis().causes->severity(Cause::DuplicateKeyFanout) != Severity::Note;
    if (partner != noRow)
        return fansOut ? PaneLine{"repeated", Tone::Unsure} : PaneLine{"joined"};
    const Row otherPartner = line.partner[opposite(pane)];
    if (otherPartner != noRow ? intended.matching->joins(line.left, otherPartner)
                              : intended.matching->isMatched(line.left))
        return {"match lost", Tone::Bad};
    if (isGone)
        return {"key damaged", Tone::Unsure};
    return {run.matching->isMatched(line.left) ? "not joined"
            : run.spec.kind == JoinKind::Left  ? "unmatched"
                                               : "left out"};
}

} // namespace

BySide<MarkedCell> markDifference(Cell left, Cell right)
{
    BySide<MarkedCell> cells{{OwnedCell(left)}, {OwnedCell(right)}};
    const std::optional<std::size_t> first = left && right ? firstDifference(*left, *right) : std::nullopt;
    if (!first)
        return cells;
    const std::string_view a = left->substr(*first);
    const std::string_view b = right->substr(*first);
    std::size_t sameEnd = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
    while (sameEnd > 0 && continuesCharacter(a, a.size() - sameEnd))
        --sameEnd;
    cells.left.mark = {*first, left->size() - sameEnd};
    cells.right.mark = {*first, right->size() - sameEnd};
    return cells;
}

Row counterpartOf(const SideBySide& sides, const JoinLine& line)
{
    const Matching& intended = *sides.diagnosis().intended.matching;
    for (const Side pane : bothSides) {
        if (line.partner[pane] != noRow && (line.left == noRow || !intended.joins(line.left, line.partner[pane])))
            return line.partner[pane];
    }
    const Row partner = std::min(line.partner.left, line.partner.right);
    return partner != noRow ? partner : sides.diagnosis().causes->witness(line.left);
}

BySide<PaneLine> describeLine(const SideBySide& sides, const JoinLine& line)
{
    const JoinKeys& keys = *sides.diagnosis().keys;
    BySide<PaneLine> panes{statusOf(sides, line, Side::Left), statusOf(sides, line, Side::Right)};
    if (panes.left.tone == Tone::Bad && panes.right.tone == Tone::Neutral &&
        sides.run(Side::Right).outcome != Outcome::Rejected)
        panes.right.tone = Tone::Good;

    const Row counterpart = counterpartOf(sides, line);
    for (const Side pane : bothSides) {
        const Row partner = line.partner[pane];
        for (std::size_t key = 0; key < keys.width(); ++key) {
            const auto cellOf = [&](Row row) { return row == noRow ? OwnedCell() : keys.cell(key, row); };
            BySide<MarkedCell> cells =
                markDifference(cellOf(line.left), cellOf(partner != noRow ? partner : counterpart));
            if (line.left != noRow)
                panes[pane].keys.left.push_back(std::move(cells.left));
            if (partner != noRow)
                panes[pane].keys.right.push_back(std::move(cells.right));
        }
    }
    return panes;
}

} // namespace inquest
