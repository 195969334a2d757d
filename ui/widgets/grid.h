#pragma once

#include "ui/widgets/grid_rows.h"

#include <QAbstractScrollArea>

class QMenu;

namespace inquest::ui {

struct GridColumn {
    QString title;
    QString note; ///< Fainter, after the title: a type, or a sort arrow.

    bool givesWay = false; ///< Narrows, so that the columns after it stay in view.

    bool operator==(const GridColumn&) const = default;
};

/// The table of every page. It keeps nothing for a row that is not near the screen, so any number of rows costs the
/// same; QTableView keeps a header section for each and counts them in an int.
class Grid : public QAbstractScrollArea {
    Q_OBJECT
public:
    Grid(const QString& objectName, const QString& accessibleName, QWidget* parent = nullptr);

    /// Both start at the top with no row selected, and emit nothing.
    void setRows(std::vector<GridColumn> columns, std::vector<GridRow> rows);
    void setRows(std::vector<GridColumn> columns, std::uint64_t count, GridFetch fetch);
    void clear() { setRows({}, {}); }
    /// Shown while there are no rows.
    void setHint(const QString& hint);
    void setHeaderVisible(bool visible);
    /// Asks the layout for exactly the height of all rows, for a short list.
    void setFitsRows(bool fits);

    [[nodiscard]] const std::vector<GridColumn>& columns() const { return m_columns; }
    [[nodiscard]] std::uint64_t rowCount() const { return m_rows.count(); }
    /// Null while the row is on its way.
    [[nodiscard]] const GridRow* row(std::uint64_t index) const { return m_rows.find(index); }
    [[nodiscard]] std::optional<std::uint64_t> currentRow() const { return m_current; }
    [[nodiscard]] std::uint64_t topRow() const { return m_top; }
    /// In the viewport.
    [[nodiscard]] QRect cellRect(std::uint64_t row, std::size_t column) const;
    [[nodiscard]] QRect headerRect(std::size_t column) const;

    /// Also scrolls to it. A row past the end selects nothing.
    void setCurrentRow(std::optional<std::uint64_t> row);
    void setTopRow(std::uint64_t row);
    /// From now on the two scroll and select together.
    void linkTo(Grid* other);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

signals:
    /// Ask `currentRow`.
    void currentRowChanged();
    void topRowChanged();
    /// By a double click or Enter.
    void activated(std::uint64_t row, std::size_t column);
    /// By a click on the header, or Space in one of the column's cells.
    void headerClicked(std::size_t column);
    /// The context menu is about to open, and more actions can be added. There is no row for the header's.
    void menuOpening(QMenu* menu, std::optional<std::uint64_t> row, std::size_t column);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Width {
        int needed = 0; ///< For the widest cell seen so far.
        int chosen = 0; ///< By dragging; 0 until then.
        int left = 0;
        int given = 0;
    };

    static int rowHeight();
    static int cellPadding();
    static QFont headerFont();

    void reset(std::vector<GridColumn> columns);
    void rowsArrived();
    void measureColumns();
    void layOut();
    void setCurrentColumn(std::size_t column);
    /// The columns to its left stay put.
    void setColumnWidth(std::size_t column, int width);
    void announce();
    void paintHeader(QPainter& painter) const;
    void paintRow(QPainter& painter, std::uint64_t index) const;

    [[nodiscard]] int headerHeight() const;
    [[nodiscard]] std::uint64_t rowsInView() const;
    [[nodiscard]] std::uint64_t lastTop() const;
    [[nodiscard]] std::uint64_t rowsPerNotch() const;
    [[nodiscard]] std::optional<std::uint64_t> rowAt(int y) const;
    [[nodiscard]] std::size_t columnAt(int x) const;
    [[nodiscard]] std::optional<std::size_t> edgeAt(QPoint point) const;
    [[nodiscard]] const Value* valueAt(std::optional<std::uint64_t> row, std::size_t column) const;

    GridRows m_rows;
    std::vector<GridColumn> m_columns;
    std::vector<Width> m_widths;
    QString m_hint;
    std::uint64_t m_top = 0;
    std::optional<std::uint64_t> m_current;
    std::size_t m_currentColumn = 0;
    std::optional<std::size_t> m_resizing;
    int m_wheelRest = 0;
    bool m_headerVisible = true;
    bool m_fitsRows = false;
    bool m_layingOut = false;
};

} // namespace inquest::ui
