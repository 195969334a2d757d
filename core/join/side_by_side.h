#pragma once

#include "core/join/analysis.h"
#include "core/join/join_view.h"
#include "core/join/partners.h"

namespace inquest {

/// The join as written beside one other run of it: with a fix, or on another engine.
class SideBySide {
public:
    /// `view` says what the other run is.
    SideBySide(std::shared_ptr<const JoinAnalysis> analysis, const JoinView& view, const Progress& progress);

    [[nodiscard]] const JoinAnalysis& analysis() const { return *m_analysis; }
    [[nodiscard]] const Diagnosis& diagnosis() const { return m_analysis->diagnosis; }
    [[nodiscard]] const Trial& trial() const { return m_trial; }
    /// The join as written is on the left.
    [[nodiscard]] const JoinRun& run(Side pane) const { return pane == Side::Left ? diagnosis().written : m_trial.run; }
    /// The left rows whose result differs between the two.
    [[nodiscard]] const std::vector<Row>& changed() const { return m_changed; }

    /// A left row's partners in one pane: those that it has in both, and the others in two stretches around them.
    struct PartnerList {
        std::span<const Row> before;
        std::span<const Row> shared;
        std::span<const Row> after;

        [[nodiscard]] std::size_t ownCount() const { return before.size() + after.size(); }
        /// `noRow` past the end.
        [[nodiscard]] Row own(std::size_t index) const;
    };
    [[nodiscard]] PartnerList partners(Side pane, Row left) const;

    /// The rows that a filter and a search leave, in order. Right rows come in only where no left row shows them.
    [[nodiscard]] std::vector<Row> select(std::string_view filter, std::string_view search,
                                          const Progress& progress) const;

private:
    std::shared_ptr<const JoinAnalysis> m_analysis;
    Trial m_trial;
    std::vector<Row> m_changed;
    BySide<std::optional<Partners>> m_partners;
};

/// One line across both panes.
struct JoinLine {
    Row left = noRow;                  ///< Absent on a line that only shows a right row.
    BySide<Row> partner{noRow, noRow}; ///< The right row in each pane.
};

/// The lines of the rows that a view selects, one for each pair. They are counted and paged, never built.
class JoinLines {
public:
    JoinLines(std::shared_ptr<const SideBySide> sides, const JoinView& view, const Progress& progress);

    [[nodiscard]] const SideBySide& sides() const { return *m_sides; }
    [[nodiscard]] const std::vector<Row>& rows() const { return m_rows; }
    [[nodiscard]] std::uint64_t size() const { return m_ends.empty() ? 0 : m_ends[m_ends.size() - 1]; }
    [[nodiscard]] JoinLine at(std::uint64_t index) const;
    [[nodiscard]] std::optional<std::uint64_t> firstLineOf(Row row) const;

private:
    [[nodiscard]] std::uint32_t sharedLines(Row row) const;
    [[nodiscard]] std::uint32_t ownLines(Row row) const;

    std::shared_ptr<const SideBySide> m_sides;
    bool m_differencesOnly;
    std::vector<Row> m_rows;
    Buffer<std::uint64_t> m_ends;
};

} // namespace inquest
