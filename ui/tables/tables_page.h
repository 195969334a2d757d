#pragma once

#include "core/store/table_view.h"
#include "ui/shell/page.h"

class QComboBox;
class QLineEdit;
class QMenu;
class QPushButton;

namespace inquest::ui {

class ComparisonCard;
class Grid;
class TableDetails;

/// The rows of one table, sorted and searched.
class TablesPage : public Page {
    Q_OBJECT
public:
    TablesPage(Workspace& workspace, QWidget* parent);

    [[nodiscard]] Json view() const override { return tableViewToJson(m_view); }
    void showView(const Json& view) override;
    void showItems(const std::vector<std::string>& names) override;

private:
    QLayout* newToolbar();
    QWidget* newEmptyPane();
    void connectGrid();

    /// Shows `m_view`.
    void present();
    /// Sorts and searches as `m_view` says.
    void arrange();
    void showControls(const TableInfo& table);
    void showRows(const std::shared_ptr<ArrangedTable>& rows);
    void arrangeFromTop();

    void sortBy(std::optional<std::size_t> column, bool descending);
    void extendMenu(QMenu* menu, std::optional<std::uint64_t> row, std::size_t gridColumn);
    void exportRows();

    [[nodiscard]] bool canChangeCells() const;
    void changeCell(std::uint64_t position, std::size_t column);

    TableView m_view;
    std::shared_ptr<ArrangedTable> m_rows;
    Job* m_job;
    QWidget* m_content;
    QWidget* m_empty;
    QComboBox* m_table;
    QLineEdit* m_search;
    QComboBox* m_searchColumn;
    QPushButton* m_showDetails;
    VerdictCard* m_verdict;
    QPushButton* m_export;
    QPushButton* m_reset;
    Grid* m_grid;
    ComparisonCard* m_comparison;
    TableDetails* m_details;
};

} // namespace inquest::ui
