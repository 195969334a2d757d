#include "core/join/side_by_side.h"

#include "core/base/parallel.h"
#include "core/join/bit_set.h"

#include <numeric>

namespace inquest {
namespace {

Trial trialFor(const JoinAnalysis& analysis, const JoinView& view, const Progress& progress)
{
    if (!view.otherEngine.empty())
        return tryFix(analysis.diagnosis, {}, progress, view.otherEngine);
    return view.fix ? tryFix(analysis.diagnosis, *view.fix, progress) : analysis.recommended;
}

BitSet rowsHolding(const JoinKeys& keys, std::string_view text, const Progress& progress)
{
    BitSet holding(keys.size());
    parallelRanges(keys.size(), [&](std::size_t begin, std::size_t end) {
        progress.check();
        KeyColumn::Digits room;
        for (Row row = begin; row < end; ++row) {
            for (std::size_t key = 0; key < keys.width(); ++key) {
                if (keys.text(key, row, room).find(text) != std::string_view::npos)
                    holding.add(row);
            }
        }
    });
    return holding;
}

} // namespace

SideBySide::SideBySide(std::shared_ptr<const JoinAnalysis> analysis, const JoinView& view, const Progress& progress)
    : m_analysis(std::move(analysis)),
      m_trial(trialFor(*m_analysis, view, progress)),
      m_changed(changedRows(run(Side::Left), run(Side::Right), progress))
{
    parallelFor(2, [&](std::size_t index) {
        const Side pane = bothSides.at(index);
        m_partners[pane].emplace(*run(pane).matching, run(opposite(pane)).matching.get());
    });
}

Row SideBySide::PartnerList::own(std::size_t index) const
{
    return index < before.size() ? before[index] : index < ownCount() ? after[index - before.size()] : noRow;
}

SideBySide::PartnerList SideBySide::partners(Side pane, Row left) const
{
    const std::span<const Row> all = m_partners[pane]->of(left);
    const Matching& other = *run(opposite(pane)).matching;
    if (!hasKey(other.label(left)))
        return {all};
    const auto labelOf = [&](Row row) { return other.label(row); };
    const auto first = std::ranges::lower_bound(all, other.label(left), {}, labelOf);
    const auto last = std::ranges::upper_bound(first, all.end(), other.label(left), {}, labelOf);
    return {{all.begin(), first}, {first, last}, {last, all.end()}};
}

std::vector<Row> SideBySide::select(std::string_view filter, std::string_view search, const Progress& progress) const
{
    const JoinKeys& keys = *diagnosis().keys;
    std::vector<Row> rows;
    if (const std::optional<Cause> cause = causeWithId(filter)) {
        rows = rowsWithCause(diagnosis(), *cause);
    } else if (filter == differencesFilter) {
        rows = m_changed;
    } else {
        auto skipped = filter == sameRowsFilter ? m_changed.begin() : m_changed.end();
        const bool withRightRows = filter == allRowsFilter && !search.empty();
        for (Row row = 0; row < (withRightRows ? keys.size() : keys.rows(Side::Left)); ++row) {
            if (skipped != m_changed.end() && *skipped == row)
                ++skipped;
            else if (row < keys.rows(Side::Left) ||
                     (!run(Side::Left).matching->isMatched(row) && !run(Side::Right).matching->isMatched(row)))
                rows.push_back(row);
        }
    }
    if (search.empty())
        return rows;

    // A key on the right finds the left rows that it is joined to.
    const BitSet holding = rowsHolding(keys, search, progress);
    BySide<BitSet> classes{BitSet(keys.size()), BitSet(keys.size())};
    for (Row row = keys.firstRow(Side::Right); row < keys.size(); ++row) {
        for (const Side pane : bothSides) {
            if (holding.has(row) && run(pane).matching->isMatched(row))
                classes[pane].add(run(pane).matching->label(row));
        }
    }
    std::erase_if(rows, [&](Row row) {
        return !holding.has(row) && std::ranges::none_of(bothSides, [&](Side pane) {
            return run(pane).matching->isMatched(row) && classes[pane].has(run(pane).matching->label(row));
        });
    });
    return rows;
}

JoinLines::JoinLines(std::shared_ptr<const SideBySide> sides, const JoinView& view, const Progress& progress)
    : m_sides(std::move(sides)),
      m_differencesOnly(view.filter == differencesFilter),
      m_rows(m_sides->select(view.filter, view.search, progress)),
      m_ends(m_rows.size())
{
    const bool oneEach = keepsUnmatchedOnly(view.spec.kind);
    const std::size_t leftRows = m_sides->diagnosis().keys->rows(Side::Left);
    parallelRanges(m_rows.size(), [&](std::size_t begin, std::size_t end) {
        progress.check();
        for (std::size_t index = begin; index < end; ++index) {
            const Row row = m_rows[index];
            m_ends[index] = oneEach || row >= leftRows ? 1 : std::max(sharedLines(row) + ownLines(row), 1U);
        }
    });
    std::partial_sum(m_ends.begin(), m_ends.end(), m_ends.begin());
}

std::uint32_t JoinLines::sharedLines(Row row) const
{
    return m_differencesOnly ? 0 : m_sides->partners(Side::Left, row).shared.size();
}

std::uint32_t JoinLines::ownLines(Row row) const
{
    return std::max(m_sides->partners(Side::Left, row).ownCount(), m_sides->partners(Side::Right, row).ownCount());
}

JoinLine JoinLines::at(std::uint64_t index) const
{
    const std::size_t place = std::upper_bound(m_ends.begin(), m_ends.end(), index) - m_ends.begin();
    const Row row = m_rows.at(place);
    if (m_sides->diagnosis().keys->sideOf(row) == Side::Right)
        return {noRow, {row, row}};

    const std::uint64_t line = index - (place == 0 ? 0 : m_ends[place - 1]);
    const BySide<SideBySide::PartnerList> lists{m_sides->partners(Side::Left, row),
                                                m_sides->partners(Side::Right, row)};
    const std::uint32_t shared = sharedLines(row);
    if (line < shared)
        return {row, {lists.left.shared[line], lists.left.shared[line]}};
    return {row, {lists.left.own(line - shared), lists.right.own(line - shared)}};
}

std::optional<std::uint64_t> JoinLines::firstLineOf(Row row) const
{
    const auto found = std::ranges::lower_bound(m_rows, row);
    if (found == m_rows.end() || *found != row)
        return std::nullopt;
    return found == m_rows.begin() ? 0 : m_ends[found - m_rows.begin() - 1];
}

} // namespace inquest
