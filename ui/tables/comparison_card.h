#pragma once

#include "core/base/column.h"
#include "ui/widgets/cards.h"

#include <array>

class QMenu;

namespace inquest::ui {

class Label;
class ValueLabel;

/// Two values, one above the other, with the first difference marked. Hidden until one is picked.
class ComparisonCard : public Card {
    Q_OBJECT
public:
    ComparisonCard();

    /// The entries with which a cell's menu picks it. `place` says where the cell is.
    void addActions(QMenu& menu, const OwnedCell& cell, const QString& place);

private:
    void pickFirst(const OwnedCell& cell, const QString& place);
    void pickSecond(const OwnedCell& cell, const QString& place);

    OwnedCell m_first;
    std::array<Label*, 2> m_places;
    std::array<ValueLabel*, 2> m_values;
    Label* m_outcome;
};

} // namespace inquest::ui
