#include "ui/sql/names_card.h"

#include "core/store/query.h"
#include "core/store/sql_functions.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>

namespace inquest::ui {

NamesCard::NamesCard()
    : Card(tr("Names")), m_names(new Grid(QStringLiteral("names"), tr("Tables, columns and functions")))
{
    m_names->setHeaderVisible(false);
    auto* meaning = new Paragraph(tr("Double-click a name, or press Enter on it, to put it in the query."), "muted");
    body()->addWidget(m_names, 1);
    body()->addWidget(meaning);
    connect(m_names, &Grid::currentRowChanged, this, [this, meaning] {
        if (const auto row = m_names->currentRow())
            meaning->setText(m_nameHelp.at(*row).meaning);
    });
    connect(m_names, &Grid::activated, this, [this](std::uint64_t row) { emit picked(m_nameHelp.at(row).spelling); });
}

void NamesCard::setTables(const std::vector<TableInfo>& tables)
{
    std::vector<GridRow> rows;
    m_nameHelp.clear();
    const auto add = [&](Value name, const std::string& spelling, const QString& meaning) {
        rows.push_back({{std::move(name)}});
        m_nameHelp.push_back({qs(spelling), meaning});
    };
    for (const TableInfo& table : tables) {
        Value name = Value::words(table.name);
        name.bold = true;
        add(name, sqlName(table.name), tr("A table. Rows: %1.").arg(number(table.rows)));
        for (const ColumnInfo& column : table.columns)
            add(Value::words("· " + column.name), sqlName(column.name), tr("A column of %1.").arg(shown(table.name)));
    }
    for (const SqlFunctionHelp& function : sqlFunctionHelp())
        add(Value::words(function.name + "()"), function.name + '(',
            tr("%1(%2): %3.").arg(qs(function.name), qs(function.parameters), qs(function.meaning)));
    m_names->setRows({{tr("Name")}}, std::move(rows));
}

} // namespace inquest::ui
