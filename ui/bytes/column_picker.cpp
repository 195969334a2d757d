#include "ui/bytes/column_picker.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>

namespace inquest::ui {

ColumnPicker::ColumnPicker()
    : m_combos{newCombo(QStringLiteral("subject"), tr("The column or table to inspect")),
               newCombo(QStringLiteral("against"), tr("The plain column to join it against"))}
{
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins({});
    line->addWidget(m_combos.left);
    line->addWidget(new Label(tr("against"), "muted"));
    line->addWidget(m_combos.right);
    line->addStretch();
    m_combos.left->setPlaceholderText(tr("no table"));
    for (const Side side : bothSides) {
        connect(m_combos[side], &QComboBox::activated, this,
                [this, side](int index) { emit chosen(side, m_names[side].at(static_cast<std::size_t>(index))); });
    }
}

void ColumnPicker::setTables(const std::vector<TableInfo>& tables)
{
    const auto add = [this](Side side, const ColumnName& name, const QString& text) {
        m_names[side].push_back(name);
        m_combos[side]->addItem(text);
    };
    m_names = {};
    m_combos.left->clear();
    m_combos.right->clear();
    add(Side::Right, {}, tr("no other column"));
    for (const TableInfo& table : tables) {
        add(Side::Left, {table.name, {}}, tr("%1, all columns").arg(shown(table.name)));
        for (const ColumnInfo& column : table.columns) {
            const ColumnName name{table.name, column.name};
            for (const Side side : bothSides)
                add(side, name, shown(name.text()));
        }
    }
    setEnabled(!tables.empty());
}

void ColumnPicker::setView(const BytesView& view)
{
    for (const Side side : bothSides) {
        const auto found = std::ranges::find(m_names[side], side == Side::Left ? view.subject : view.against);
        m_combos[side]->setCurrentIndex(found == m_names[side].end() ? -1
                                                                     : static_cast<int>(found - m_names[side].begin()));
    }
}

} // namespace inquest::ui
