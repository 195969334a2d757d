#pragma once

#include "core/splits/scene.h"
#include "ui/widgets/cards.h"

namespace inquest::ui {

class Grid;
class Label;

/// The lists behind the replay: the partitions, the query's lines, the ways to get a count, and notes.
class DetailsCard : public Card {
    Q_OBJECT
public:
    explicit DetailsCard(QWidget* parent = nullptr);

    void setScene(std::shared_ptr<const splits::Scene> scene);
    /// Unset at the end.
    void setPlayhead(std::optional<std::size_t> playhead);

signals:
    void playheadPicked(std::size_t playhead);
    void listingPicked(const inquest::splits::Listing& listing);

private:
    void showList(const std::string& id);
    void fillPartitions();
    void fillLines();
    void fillWays();
    void fillNotes();
    void followPlayhead();
    void rowPicked();

    std::shared_ptr<const splits::Scene> m_scene;
    std::optional<std::size_t> m_playhead;
    ChipBar* m_lists;
    Label* m_count;
    Grid* m_grid;
    std::shared_ptr<const std::vector<std::uint32_t>> m_stepsByLine;
    std::vector<const splits::Listing*> m_ways; ///< For each row; null where a count has none.
};

/// The files that `$path` results disagree on, and the rows that were given to another partition.
void fillFileGrid(Grid& grid, const std::shared_ptr<const splits::Scene>& scene);

} // namespace inquest::ui
