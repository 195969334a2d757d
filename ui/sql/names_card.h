#pragma once

#include "core/store/stored_table.h"
#include "ui/widgets/cards.h"

namespace inquest::ui {

class Grid;

/// The tables, columns and functions that a query can name.
class NamesCard : public Card {
    Q_OBJECT
public:
    NamesCard();

    void setTables(const std::vector<TableInfo>& tables);

signals:
    /// As a query has to write it.
    void picked(const QString& spelling);

private:
    struct NameHelp {
        QString spelling;
        QString meaning;
    };

    Grid* m_names;
    std::vector<NameHelp> m_nameHelp; ///< For each row.
};

} // namespace inquest::ui
