#pragma once

#include "core/store/stored_table.h"

#include <QWidget>

class QComboBox;
class QMenu;
class QVBoxLayout;

namespace inquest::ui {

class Grid;
class Label;
class Workspace;

/// Beside a table's rows: its columns with their declared types, where it came from, and what the reader noticed.
class TableDetails : public QWidget {
    Q_OBJECT
public:
    explicit TableDetails(Workspace& workspace);

    void showTable(const TableInfo& table);
    void addTypeMenu(QMenu& menu, std::size_t column);

private:
    void showChosenColumn();
    void showSource();
    void chooseType(std::size_t column, const QString& choice);
    void pasteTypes();

    Workspace& m_workspace;
    TableInfo m_table;
    Grid* m_columns;
    Label* m_typeLabel;
    QComboBox* m_type;
    QVBoxLayout* m_source;
};

} // namespace inquest::ui
