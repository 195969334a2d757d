#pragma once

#include "core/join/join_keys.h"
#include "core/join/repairs.h"

namespace inquest {

/// When two cells of a pair of key columns are the same key, whatever an engine does with them.
class KeyMeaning {
public:
    enum class Domain {
        Text,    ///< The same bytes.
        Number,  ///< The same exact number as written: one column is numeric.
        Day,     ///< One column is a date.
        Instant, ///< One column is a timestamp.
    };

    KeyMeaning(const JoinSpec& spec, const JoinKeys& keys, std::size_t key);

    [[nodiscard]] Domain domain() const { return m_domain; }
    /// Of the cells as `JoinKeys` holds them.
    [[nodiscard]] Type type(Side side) const { return m_types[side]; }
    [[nodiscard]] bool eitherIs(TypeKind kind) const { return m_types.left.kind == kind || m_types.right.kind == kind; }

    [[nodiscard]] RepairSet usableRepairs() const { return m_usable; }

    /// Null where the cell is no value of the domain.
    Key keyOf(std::string_view cell, RepairSet repairs, Scratch& scratch, Shape bits = shape::Unknown) const;
    [[nodiscard]] bool areSame(std::string_view a, std::string_view b, BySide<RepairSet> repairs = {}) const;
    [[nodiscard]] KeyRule rule(RepairSet repairs) const;
    /// Brings together every two cells that `repairsBetween` could explain, and a few more.
    [[nodiscard]] KeyRule looseRule() const;

    /// The fewest repairs that make two cells the same key. Nothing where none do.
    [[nodiscard]] std::optional<RepairSet> repairsBetween(std::string_view a, std::string_view b) const;

private:
    [[nodiscard]] std::optional<RepairSet> fewestOf(RepairSet choices, std::string_view a, std::string_view b) const;

    BySide<Type> m_types;
    Domain m_domain = Domain::Text;
    RepairSet m_usable = 0;
    bool m_hasOddSpaces = false; ///< A cell may hold something that stands for a space.
};

} // namespace inquest
