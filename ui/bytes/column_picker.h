#pragma once

#include "core/join/encrypted_view.h"
#include "core/store/stored_table.h"

#include <QWidget>

class QComboBox;

namespace inquest::ui {

/// "contacts.phone against users.key", each from all the columns of the case.
class ColumnPicker : public QWidget {
    Q_OBJECT
public:
    ColumnPicker();

    void setTables(const std::vector<TableInfo>& tables);
    void setView(const BytesView& view);

signals:
    /// The subject is the left side.
    void chosen(inquest::Side side, const inquest::ColumnName& name);

private:
    BySide<QComboBox*> m_combos;
    BySide<std::vector<ColumnName>> m_names;
};

} // namespace inquest::ui
