#include "core/join/twins.h"

#include <algorithm>
#include <bit>

namespace inquest {
namespace {

// Spellings of one key beyond these are not compared; any of the first explains a row as well.
constexpr std::size_t maxSpellingsCompared = 8;
// Fewer keys than this that differ only in case, within one table, are slips and not a design.
constexpr std::uint64_t mergesThatShowDesign = 5;

struct Tally {
    std::atomic<std::uint64_t> twins;    ///< Unmatched keys whose nearest twin needs this repair.
    std::atomic<bool> joinsTwoUnmatched; ///< For one of them, the twin has no partner either.
    std::atomic<CauseSet> causes;
    BySide<std::atomic<bool>> changes;         ///< It changes a twin on this side.
    BySide<std::atomic<std::uint64_t>> merges; ///< Distinct keys of one table that it would make equal.
};

template <typename T>
void setOnce(std::atomic<T>& flags, T value)
{
    if ((flags.load(std::memory_order_relaxed) | value) == flags.load(std::memory_order_relaxed))
        return;
    if constexpr (std::is_same_v<T, bool>)
        flags = true;
    else
        flags |= value;
}

struct Explanation {
    std::array<RepairSet, maxKeyColumns> repairs{};
    int distance = 0;
};

/// Rows of one table that hold one key.
struct Spelling {
    SplitClass rows;
    [[nodiscard]] Row first() const { return rows.front().row; }
};

class TwinFinder {
public:
    TwinFinder(const Diagnosis& diagnosis, const Matching& same, RowCauses& causes)
        : m_keys(*diagnosis.keys),
          m_meanings(diagnosis.meanings),
          m_written(*diagnosis.written.matching),
          m_same(same),
          m_causes(causes),
          m_isCollated(std::ranges::any_of(diagnosis.written.plan.comparisons, &Comparison::collated)),
          m_tallies(m_keys.width() * repairCount)
    {
    }

    void visit(SplitClass rows)
    {
        thread_local BySide<std::vector<Spelling>> spellings;
        spellings.left.clear();
        spellings.right.clear();
        while (!rows.empty()) {
            const SplitClass part = takePart(rows);
            const std::size_t leftRows = part.size() - rightRowsIn(part, m_same.leftRows());
            if (leftRows > 0)
                spellings.left.push_back({part.first(leftRows)});
            if (leftRows < part.size())
                spellings.right.push_back({part.subspan(leftRows)});
        }
        for (const Side side : bothSides) {
            for (const Spelling& spelling : spellings[side]) {
                countMerge(side, spellings[side].front().first(), spelling.first());
                if (!hasPartner(spelling.first()))
                    pairUp(spelling, spellings[opposite(side)]);
            }
        }
    }

    Repairs decide()
    {
        Repairs accepted(m_keys.width());
        if (std::ranges::none_of(m_tallies, [](const Tally& tally) { return tally.twins > 0; }))
            return accepted;
        m_unique = {isUnique(m_same, Side::Left), isUnique(m_same, Side::Right)};
        for (std::size_t key = 0; key < m_keys.width(); ++key) {
            for (std::size_t repair = 0; repair < repairCount; ++repair) {
                const Tally& tally = m_tallies[key * repairCount + repair];
                if (tally.twins == 0)
                    continue;
                const Ruling ruling = rule(static_cast<Repair>(repair), tally);
                m_causes.rate(tally.causes, ruling.severity);
                for (const Side side : bothSides)
                    accepted[key][side] |= ruling.applies[side] ? 1 << repair : 0;
            }
        }
        return accepted;
    }

private:
    struct Ruling {
        Severity severity;
        BySide<bool> applies;
    };

    /// What a collation joins is a false match, not a key in search of a twin.
    [[nodiscard]] bool hasPartner(Row row) const
    {
        return m_same.isMatched(row) || (m_isCollated && m_written.isMatched(row));
    }

    [[nodiscard]] std::optional<Explanation> explain(Row a, Row b) const
    {
        Explanation explanation;
        BySide<KeyColumn::Digits> room;
        for (std::size_t key = 0; key < m_keys.width(); ++key) {
            const std::optional<RepairSet> repairs =
                m_meanings[key].repairsBetween(m_keys.text(key, a, room.left), m_keys.text(key, b, room.right));
            if (!repairs)
                return std::nullopt;
            explanation.repairs.at(key) = *repairs;
            explanation.distance += std::popcount(*repairs);
        }
        return explanation;
    }

    template <typename Visit>
    void forEachRepair(const Explanation& explanation, Visit visit)
    {
        for (std::size_t key = 0; key < m_keys.width(); ++key) {
            for (RepairSet rest = explanation.repairs.at(key); rest != 0; rest &= rest - 1) {
                const int repair = std::countr_zero(rest);
                visit(key, static_cast<Repair>(repair), m_tallies[key * repairCount + repair]);
            }
        }
    }

    void countMerge(Side side, Row first, Row other)
    {
        if (const std::optional<Explanation> explanation = first != other ? explain(first, other) : std::nullopt)
            forEachRepair(*explanation, [&](std::size_t, Repair, Tally& tally) { ++tally.merges[side]; });
    }

    void pairUp(const Spelling& lonely, std::span<const Spelling> others)
    {
        const Side side = m_keys.sideOf(lonely.first());
        // It was found from the left already, if it has no rival there.
        if (side == Side::Right && others.size() == 1 && m_causes.of(lonely.first()) != 0)
            return;
        const Spelling* twin = nullptr;
        Explanation nearest;
        for (const Spelling& other : others.first(std::min(others.size(), maxSpellingsCompared))) {
            const std::optional<Explanation> explanation = explain(lonely.first(), other.first());
            if (explanation && (!twin || explanation->distance < nearest.distance)) {
                twin = &other;
                nearest = *explanation;
            }
        }
        if (twin)
            record(side == Side::Left ? BySide<Spelling>{lonely, *twin} : BySide<Spelling>{*twin, lonely}, nearest);
    }

    void record(const BySide<Spelling>& twins, const Explanation& explanation)
    {
        const bool bothLonely = !hasPartner(twins.left.first()) && !hasPartner(twins.right.first());
        CauseSet causes = 0;
        forEachRepair(explanation, [&](std::size_t key, Repair repair, Tally& tally) {
            BySide<KeyColumn::Digits> room;
            const BySide<std::string_view> cells{m_keys.text(key, twins.left.first(), room.left),
                                                 m_keys.text(key, twins.right.first(), room.right)};
            const CauseSet cause = only(causeOf(repair, cells.left, cells.right));
            causes |= cause;
            tally.twins.fetch_add(1, std::memory_order_relaxed);
            setOnce(tally.causes, cause);
            setOnce(tally.joinsTwoUnmatched, bothLonely);
            thread_local Scratch scratch;
            for (const Side side : bothSides) {
                if (!tally.changes[side].load(std::memory_order_relaxed))
                    setOnce(tally.changes[side], (repairsThatAct(cells[side], explanation.repairs.at(key), scratch) &
                                                  repairSet(repair)) != 0);
            }
        });
        if (m_written.joins(twins.left.first(), twins.right.first()))
            return;
        for (const Side side : bothSides) {
            for (const Member& member : twins[side].rows)
                m_causes.add(member.row, causes, twins[opposite(side)].first());
        }
    }

    [[nodiscard]] Ruling rule(Repair repair, const Tally& tally) const
    {
        // 1,234 can be two numbers, and no step makes a tab a space, so these are named and left alone. Many times of
        // one day are meant to merge.
        if (repair == Repair::StripSeparators || repair == Repair::BreaksAsSpaces || repair == Repair::DropTime) {
            const bool applies = repair == Repair::DropTime;
            return {Severity::Fault, {applies, applies}};
        }
        const Side lookup = m_unique.right ? Side::Right : Side::Left;
        const std::uint64_t merges = m_unique[lookup] ? tally.merges[lookup].load() : 0;
        if ((repairSet(repair) & repairsThatCanMislead) != 0)
            return ruleOnMisleading(tally, lookup, merges);

        // Against a clean, unique left table, the right one is a list of events that just happens not to repeat.
        const bool leftIsTheLookup = m_unique.left && tally.merges.left == 0 && !tally.changes.left;
        if (merges == 0 || (lookup == Side::Right && leftIsTheLookup))
            return {Severity::Fault, {true, true}};
        const bool helpsElsewhere = tally.changes[opposite(lookup)];
        Ruling ruling{helpsElsewhere ? Severity::Fault : Severity::Possible, {}};
        ruling.applies[opposite(lookup)] = helpsElsewhere;
        return ruling;
    }

    [[nodiscard]] Ruling ruleOnMisleading(const Tally& tally, Side lookup, std::uint64_t merges) const
    {
        if (merges == 0) {
            const bool onlyBesidePartners = !tally.joinsTwoUnmatched && m_unique.left && m_unique.right;
            return onlyBesidePartners ? Ruling{Severity::Possible, {}} : Ruling{Severity::Fault, {true, true}};
        }
        // The lookup table keeps such keys apart itself. Twins then turn up by chance, about as often as they do in it.
        const std::uint64_t byChance = 4 * merges * (m_keys.rows(opposite(lookup)) / m_keys.rows(lookup) + 1);
        const bool isChance = (!tally.joinsTwoUnmatched && tally.merges[opposite(lookup)] == 0) ||
                              (merges >= mergesThatShowDesign && tally.twins <= byChance);
        return {isChance ? Severity::Note : Severity::Possible, {}};
    }

    const JoinKeys& m_keys;
    const std::vector<KeyMeaning>& m_meanings;
    const Matching& m_written;
    const Matching& m_same;
    RowCauses& m_causes;
    bool m_isCollated;
    std::vector<Tally> m_tallies;
    BySide<bool> m_unique;
};

} // namespace

Repairs findTwins(const Diagnosis& diagnosis, const Matching& same, RowCauses& causes, const Progress& progress)
{
    KeyRules looseRules;
    for (const KeyMeaning& meaning : diagnosis.meanings)
        looseRules.push_back({meaning.looseRule(), meaning.looseRule()});
    const SharedMatching loose = diagnosis.keys->match(looseRules, progress);

    TwinFinder finder(diagnosis, same, causes);
    forEachSplitClass(
        *loose, same, Classes::All, [&](SplitClass rows) { finder.visit(rows); }, progress, diagnosis.keys.get());
    return finder.decide();
}

bool isUnique(const Matching& matching, Side side)
{
    if (side == Side::Right && matching.pairs() > matching.matchedLeftRows())
        return false;
    const Row first = side == Side::Left ? 0 : matching.leftRows();
    const Row end = side == Side::Left ? matching.leftRows() : matching.size();
    for (Row row = first; row < end; ++row) {
        if (matching.label(row) - first < row - first)
            return false;
    }
    return true;
}

} // namespace inquest
