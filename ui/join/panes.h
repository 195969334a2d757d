#pragma once

#include "core/store/join_state.h"

#include <QWidget>

class QComboBox;
class QMenu;

namespace inquest::ui {

class Card;
class Grid;
class ValueLabel;

/// The join as written beside the fix or another engine, line for line.
class Panes : public QWidget {
    Q_OBJECT
public:
    Panes();

    void showJoin(const JoinState& state);
    [[nodiscard]] std::optional<std::uint64_t> currentLine() const;

signals:
    void linePicked();
    /// The context menu of a key cell is about to open.
    void keyMenuOpening(QMenu* menu, std::size_t key, inquest::Side side);
    /// An engine's id; or empty for a fix, which is the user's own if there is one and `recommended` is not set.
    void comparisonPicked(const std::string& engine, bool recommended);

private:
    struct Pane {
        Card* card = nullptr;
        ValueLabel* condition = nullptr;
        Grid* grid = nullptr;
    };

    void showChoices(const JoinState& state);

    BySide<Pane> m_panes;
    QComboBox* m_comparison;
    std::weak_ptr<const JoinLines> m_shown;
};

} // namespace inquest::ui
