#include "ui/tables/table_details.h"

#include "core/store/pasted_types.h"
#include "ui/shell/type_choice.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/scroller.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDateTime>
#include <QGuiApplication>
#include <QMenu>
#include <QScrollArea>

namespace inquest::ui {

TableDetails::TableDetails(Workspace& workspace)
    : m_workspace(workspace),
      m_columns(new Grid(QStringLiteral("columns"), tr("Columns"))),
      m_typeLabel(new Label({}, "muted")),
      m_type(newCombo(QStringLiteral("type"), tr("Declared type of the chosen column"))),
      m_source(new QVBoxLayout)
{
    setObjectName(QStringLiteral("details"));
    QPushButton* paste = newButton(QStringLiteral("pasteTypes"), tr("Paste types"), "quiet");
    paste->setToolTip(tr("Takes the types from a CREATE TABLE, or the output of DESCRIBE, that you have copied."));
    m_typeLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* typeLine = new QHBoxLayout;
    typeLine->addWidget(m_typeLabel, 1);
    typeLine->addWidget(m_type);
    m_columns->setHeaderVisible(false);
    auto* columns = new Card(tr("Columns"));
    columns->addToHeader(paste);
    columns->body()->addWidget(m_columns, 1);
    columns->body()->addLayout(typeLine);

    auto* facts = new QWidget;
    facts->setLayout(m_source);
    m_source->setContentsMargins({});
    m_source->setSpacing(4);
    auto* source = new Card(tr("Source"));
    source->body()->addWidget(newScroller(facts, tr("Source")), 1);

    QSplitter* panes = newSplitter(QStringLiteral("detailPanes"), Qt::Vertical, {columns, source});
    panes->setSizes({5200, 4800});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(panes);

    connect(paste, &QPushButton::clicked, this, &TableDetails::pasteTypes);
    connect(m_columns, &Grid::currentRowChanged, this, &TableDetails::showChosenColumn);
    connect(m_columns, &Grid::activated, m_type, &QComboBox::showPopup);
    connect(m_columns, &Grid::menuOpening, this, [this](QMenu* menu, std::optional<std::uint64_t> row) {
        if (row)
            addTypeMenu(*menu, *row);
    });
    connect(m_type, &QComboBox::activated, this, [this] {
        const QString choice = m_type->currentData().toString();
        showChosenColumn();
        chooseType(m_columns->currentRow().value_or(0), choice);
    });
}

void TableDetails::showTable(const TableInfo& table)
{
    const bool same = table.name == m_table.name;
    const std::uint64_t chosen = same ? m_columns->currentRow().value_or(0) : 0;
    const std::uint64_t top = same ? m_columns->topRow() : 0;
    m_table = table;

    std::vector<GridRow> rows;
    for (const ColumnInfo& column : m_table.columns)
        rows.push_back({{Value::words(column.name), column.declaredType.empty() ? Value::remark(tr("not declared"))
                                                                                : Value::words(column.declaredType)}});
    m_columns->setRows({{tr("Column")}, {tr("Type")}}, std::move(rows));
    m_columns->setCurrentRow(chosen < m_table.columns.size() ? chosen : 0);
    m_columns->setTopRow(top);
    showSource();
}

void TableDetails::showChosenColumn()
{
    const ColumnInfo& column = m_table.columns.at(m_columns->currentRow().value_or(0));
    m_typeLabel->setText(tr("Type of %1").arg(shown(column.name)));
    showTypeChoices(*m_type, column.declaredType);
}

void TableDetails::showSource()
{
    clearLayout(m_source);
    const Origin& origin = m_table.origin;
    if (!origin.name.empty())
        m_source->addWidget(new Paragraph(shown(origin.name), "strong"));
    const QDateTime loaded = QDateTime::fromString(qs(m_table.loadedAt), Qt::ISODate).toLocalTime();
    const QString when = loaded.toString(tr("yyyy-MM-dd HH:mm"));
    m_source->addWidget(new Paragraph(tr("Added %1").arg(when), "muted"));
    if (!origin.sha256.empty()) {
        m_source->addWidget(
            new Paragraph(origin.bytes == 1 ? tr("1 byte") : tr("%1 bytes").arg(number(origin.bytes)), "muted"));
        auto* hash = new ValueLabel(QStringLiteral("hash"));
        hash->setValues({Value::words(origin.sha256)});
        hash->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto* line = new QHBoxLayout;
        line->addWidget(new Label(tr("SHA-256"), "muted"));
        line->addWidget(hash, 1);
        QPushButton* copy = newButton(QStringLiteral("copyHash"), tr("Copy"), "quiet");
        copy->setAccessibleName(tr("Copy the hash"));
        connect(copy, &QPushButton::clicked, this, [this] { copyBytes(m_table.origin.sha256); });
        line->addWidget(copy);
        m_source->addLayout(line);
    }
    if (!origin.query.empty()) {
        QPushButton* open = newButton(QStringLiteral("openQuery"), tr("Open the query"));
        connect(open, &QPushButton::clicked, this, [this] {
            m_workspace.goTo("sql", {{"draft", m_table.origin.query}});
        });
        m_source->addWidget(open);
    }
    if (m_workspace.canReadAgain(m_table)) {
        QPushButton* again = newButton(QStringLiteral("readAgain"), tr("Change how it was read…"));
        connect(again, &QPushButton::clicked, this, [this] { m_workspace.readAgain(m_table); });
        m_source->addWidget(again);
    }
    for (const Finding& notice : m_table.notices) {
        m_source->addSpacing(4);
        const bool isNote = notice.severity == Severity::Note;

        m_source->addWidget(new Paragraph(withSign(isNote ? Tone::Neutral : Tone::Unsure, shown(notice.summary)),
                                          isNote ? "" : "strong"));
        if (!notice.detail.empty())
            m_source->addWidget(new Paragraph(shown(notice.detail), "muted"));
    }
    m_source->addStretch();
}

void TableDetails::addTypeMenu(QMenu& menu, std::size_t column)
{
    QMenu* types = menu.addMenu(tr("Declare type"));
    for (const std::pair<QString, QString>& choice : typeChoices())
        types->addAction(choice.first, this, [this, column, type = choice.second] { chooseType(column, type); });
}

void TableDetails::chooseType(std::size_t column, const QString& choice)
{
    const auto declare = [this, table = m_table.name, column](std::optional<Type> type) {
        m_workspace.write({}, [table, column, name = type ? typeName(*type) : ""](CaseFile& file, const Progress&) {
            file.declareType(table, column, name);
        });
    };
    askType(m_workspace, shown(m_table.columns.at(column).name), choice, this, declare);
}

void TableDetails::pasteTypes()
{
    const std::string text = QGuiApplication::clipboard()->text().toStdString();
    if (text.empty())
        return m_workspace.notify({Tone::Neutral, tr("Copy a CREATE TABLE, or the output of DESCRIBE, first.")});
    const auto pasted = std::make_shared<PastedTypes>();
    m_workspace.write(
        {},
        [name = m_table.name, text, pasted](CaseFile& file, const Progress&) {
            *pasted = typesFromPaste(file.openTable(name)->info(), text);
            file.declareTypes(name, pasted->types);
        },
        this,
        [this, pasted] {
            m_workspace.notify({pasted->tone, shown(pasted->summary)});
        });
}

} // namespace inquest::ui
