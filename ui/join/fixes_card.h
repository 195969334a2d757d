#pragma once

#include "core/join/fix_candidates.h"
#include "ui/widgets/cards.h"

namespace inquest::ui {

class Grid;

/// Casts and steps that were tried on the rows. Picking one shows it on the right.
class FixesCard : public Card {
    Q_OBJECT
public:
    FixesCard();

    /// `shownFix` is selected, and added if it is not among the others.
    void showFixes(std::vector<FixCandidate> candidates, const std::optional<FixCandidate>& shownFix);

signals:
    void picked(const inquest::Fix& fix);
    void sqlWanted();
    void exampleWanted();

private:
    Grid* m_grid;
    std::vector<FixCandidate> m_candidates;
};

} // namespace inquest::ui
