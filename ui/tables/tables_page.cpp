#include "ui/tables/tables_page.h"

#include "core/join/encrypted_view.h"
#include "ui/shell/search_field.h"
#include "ui/shell/workspace.h"
#include "ui/tables/comparison_card.h"
#include "ui/tables/table_changes.h"
#include "ui/tables/table_details.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QMenu>

namespace inquest::ui {
namespace {

const bool tablesPageAdded = addPage([] {
    return PageInfo{"tables", TablesPage::tr("Tables"), 20, makePage<TablesPage>};
});

/// The grid's first column holds each row's number in the source.
std::vector<GridRow> fetchTableRows(const ArrangedTable& table, std::uint64_t first, std::size_t count)
{
    const std::vector<RowNumber> numbers = table.rowNumbers(first, count);
    const Batch cells = table.cells(numbers);
    std::vector<GridRow> rows(numbers.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        rows[row].cells.push_back(Value::remark(number(std::uint64_t{numbers[row]} + 1)));
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const ByteRange match = table.matchIn(column, cells[column][row]);
            rows[row].cells.push_back(Value::data(cells[column][row], match.begin, match.end));
        }
    }
    return rows;
}

} // namespace

TablesPage::TablesPage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent),
      m_job(newJob()),
      m_content(new QWidget),
      m_empty(newEmptyPane()),
      m_table(newCombo(QStringLiteral("table"), tr("Table"))),
      m_search(newSearchField(workspace, tr("Search"))),
      m_searchColumn(newCombo(QStringLiteral("searchColumn"), tr("Column to search"))),
      m_showDetails(newButton(QStringLiteral("showDetails"), tr("Details"))),
      m_verdict(newVerdictCard(m_job)),
      m_export(m_verdict->addButton(QStringLiteral("export"), tr("Export these rows…"))),
      m_reset(m_verdict->addButton(QStringLiteral("resetCells"), tr("Reset values"))),
      m_grid(new Grid(QStringLiteral("rows"), tr("Rows"))),
      m_comparison(new ComparisonCard),
      m_details(new TableDetails(workspace))
{
    auto* rows = new Card;
    rows->body()->addWidget(m_grid);
    QSplitter* splitter = newSplitter(QStringLiteral("tablePanes"), Qt::Horizontal, {rows, m_details});
    splitter->setSizes({7200, 2800});

    auto* lines = new QVBoxLayout(m_content);
    lines->setContentsMargins({});
    lines->setSpacing(10);
    lines->addLayout(newToolbar());
    lines->addWidget(m_verdict);
    lines->addWidget(splitter, 1);
    lines->addWidget(m_comparison);
    auto* either = new QVBoxLayout(this);
    either->addWidget(m_content);
    either->addWidget(m_empty);

    connectGrid();
    connect(m_export, &QPushButton::clicked, this, &TablesPage::exportRows);
    connect(m_reset, &QPushButton::clicked, this, [this] {
        this->workspace().write({},
                                [table = m_view.table](CaseFile& file, const Progress&) { file.resetCells(table); });
    });
}

QLayout* TablesPage::newToolbar()
{

    m_search->setToolTip(tr("Finds any part of a cell. \\t, \\r, \\n and \\u00A0 find those characters."));
    m_showDetails->setCheckable(true);
    QPushButton* renameButton = newButton(QStringLiteral("rename"), tr("Rename…"));
    QPushButton* removeButton = newButton(QStringLiteral("remove"), tr("Remove…"));
    auto* bar = new QHBoxLayout;
    bar->setSpacing(6);
    bar->addWidget(m_table);
    bar->addWidget(m_search, 1);
    bar->addWidget(m_searchColumn);
    bar->addStretch(1);
    for (QPushButton* button : {renameButton, removeButton, m_showDetails})
        bar->addWidget(button);

    connect(m_search, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_view.search = text.toStdString();
        arrangeFromTop();
    });
    connect(m_table, &QComboBox::activated, this,
            [this](int index) { showItems({workspace().tables().at(index).name}); });
    connect(m_searchColumn, &QComboBox::activated, this, [this](int index) {
        m_view.searchColumn = index > 0 ? std::optional<std::size_t>(index - 1) : std::nullopt;
        arrangeFromTop();
    });
    connect(m_showDetails, &QPushButton::clicked, this,
            [this](bool on) { m_details->setVisible(m_view.showsDetails = on); });
    connect(renameButton, &QPushButton::clicked, this, [this] {
        askToRename(workspace(), m_view.table, this, [this, renamed = m_view](const std::string& name) mutable {
            renamed.table = name;
            showView(tableViewToJson(renamed));
        });
    });
    connect(removeButton, &QPushButton::clicked, this, [this] { askToRemove(workspace(), m_view.table); });

    return bar;
}

QWidget* TablesPage::newEmptyPane()
{
    auto* hint = new Hint(tr("This case has no tables yet. Drop exported files on the window, or paste a result."));
    hint->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    QPushButton* load = newButton(QStringLiteral("loadFiles"), tr("Load files…"), "primary");
    connect(load, &QPushButton::clicked, &workspace(), &Workspace::chooseFiles);
    auto* card = new Card;
    card->body()->addStretch();
    card->body()->addWidget(hint);
    card->body()->addWidget(load, 0, Qt::AlignCenter);
    card->body()->addStretch();
    return card;
}

void TablesPage::connectGrid()
{
    // While other rows are on their way, the view already holds the place to show among those.
    const auto remember = [this] {
        if (!m_job->isRunning()) {
            m_view.topRow = m_grid->topRow();
            m_view.currentRow = m_grid->currentRow();
        }
    };
    connect(m_grid, &Grid::topRowChanged, this, remember);
    connect(m_grid, &Grid::currentRowChanged, this, remember);
    connect(m_grid, &Grid::menuOpening, this, &TablesPage::extendMenu);
    connect(m_grid, &Grid::activated, this, [this](std::uint64_t row, std::size_t column) {
        if (column > 0 && canChangeCells())
            changeCell(row, column - 1);
    });
    connect(m_grid, &Grid::headerClicked, this, [this](std::size_t column) {
        const bool again = column > 0 && m_view.sortColumn == column - 1;
        if (column == 0 || (again && m_view.descending))
            sortBy(std::nullopt, false);
        else
            sortBy(column - 1, again);
    });
}

void TablesPage::showView(const Json& view)
{
    m_view = tableViewFromJson(view);
    present();
}

void TablesPage::showItems(const std::vector<std::string>& names)
{
    if (!names.empty() && names.back() != m_view.table) {
        m_view = {.table = names.back(), .showsDetails = m_view.showsDetails};
        present();
    }
}

void TablesPage::arrangeFromTop()
{
    m_view.topRow = 0;
    m_view.currentRow.reset();
    arrange();
}

void TablesPage::present()
{
    const std::vector<TableInfo>& tables = workspace().tables();
    if (!workspace().table(m_view.table))
        m_view = {.table = tables.empty() ? "" : tables.front().name, .showsDetails = m_view.showsDetails};
    if (m_rows && m_rows->name() != m_view.table) {
        m_grid->clear();
        m_rows.reset();
    }
    m_content->setVisible(!tables.empty());
    m_empty->setVisible(tables.empty());
    if (tables.empty())
        return m_job->abandon();

    showControls(*workspace().table(m_view.table));
    arrange();
}

void TablesPage::arrange()
{
    m_export->setEnabled(false);
    m_grid->setHint({});
    m_job->run(
        m_view.search.empty() ? tr("Sorting") : tr("Searching"),
        [file = workspace().caseFile(), view = m_view, earlier = m_rows](const Progress& progress) {
            return ArrangedTable(file->openTable(view.table), view, progress, earlier.get());
        },
        [this](const std::shared_ptr<ArrangedTable>& rows) { showRows(rows); });
}

void TablesPage::showControls(const TableInfo& table)
{
    m_table->clear();
    for (const TableInfo& other : workspace().tables())
        m_table->addItem(shown(other.name));
    m_table->setCurrentIndex(static_cast<int>(&table - workspace().tables().data()));

    m_searchColumn->clear();
    m_searchColumn->addItem(tr("in all columns"));
    for (const ColumnInfo& column : table.columns)
        m_searchColumn->addItem(tr("in %1").arg(shown(column.name)));
    if (m_view.searchColumn && *m_view.searchColumn < table.columns.size())
        m_searchColumn->setCurrentIndex(static_cast<int>(*m_view.searchColumn) + 1);
    if (m_search->text() != qs(m_view.search))
        m_search->setText(qs(m_view.search));

    m_showDetails->setChecked(m_view.showsDetails);
    m_details->setVisible(m_view.showsDetails);
    m_details->showTable(table);
    m_reset->setVisible(table.changedCells > 0);
}

void TablesPage::showRows(const std::shared_ptr<ArrangedTable>& rows)
{
    m_rows = rows;
    std::vector<GridColumn> columns{{tr("Row")}};
    for (const ColumnInfo& column : rows->info().columns) {
        const bool sorts = m_view.sortColumn == columns.size() - 1;
        const QString arrow = !sorts ? QString() : m_view.descending ? QStringLiteral(" ▼") : QStringLiteral(" ▲");
        columns.push_back({shown(column.name), (shown(column.declaredType) + arrow).trimmed()});
    }
    const TableView place = m_view;
    m_grid->setHint(m_view.search.empty() ? tr("This table has no rows.") : tr("No cell holds that."));
    m_grid->setRows(std::move(columns), rows->rowCount(),
                    [rows](std::uint64_t first, std::size_t count) { return fetchTableRows(*rows, first, count); });
    m_grid->setCurrentRow(place.currentRow);
    m_grid->setTopRow(place.topRow);

    Verdict verdict = rows->verdict();
    if (canChangeCells())
        verdict.explanation += ' ' + tr("Double-click a value to try another.").toStdString();
    m_verdict->setVerdict(verdict);
    m_export->setEnabled(true);
}

void TablesPage::sortBy(std::optional<std::size_t> column, bool descending)
{
    m_view.sortColumn = column;
    m_view.descending = descending;
    arrangeFromTop();
}

void TablesPage::extendMenu(QMenu* menu, std::optional<std::uint64_t> row, std::size_t gridColumn)
{
    if (const GridRow* cells = row && gridColumn > 0 ? m_grid->row(*row) : nullptr) {
        const QString place = tr("%1.%2, row %3")
                                  .arg(shown(m_rows->name()), m_grid->columns().at(gridColumn).title,
                                       describeValue(cells->cells.front()));
        m_comparison->addActions(*menu, cells->cells.at(gridColumn).bytes, place);
    }
    menu->addSeparator();
    if (m_view.sortColumn)
        menu->addAction(tr("Source order"), this, [this] { sortBy(std::nullopt, false); });
    if (gridColumn == 0 || !m_rows)
        return;
    const std::size_t column = gridColumn - 1;
    menu->addAction(tr("Sort ascending"), this, [this, column] { sortBy(column, false); });
    menu->addAction(tr("Sort descending"), this, [this, column] { sortBy(column, true); });
    m_details->addTypeMenu(*menu, column);
    if (findPage("bytes")) {
        const ColumnName name{m_rows->name(), m_rows->info().columns.at(column).name};
        const auto number = row ? std::optional(m_rows->rowNumbers(*row, 1).front()) : std::nullopt;
        menu->addAction(tr("Inspect its bytes"), this, [this, name, number] {
            workspace().goTo("bytes", bytesViewOn(workspace().setting(viewSetting("bytes")), name, number));
        });
    }
    if (row && canChangeCells())
        menu->addAction(tr("Try another value…"), this, [this, row, column] { changeCell(*row, column); });
}

void TablesPage::exportRows()
{
    workspace().exportRows(shown(m_view.table), [rows = m_rows](const Progress&) { return rows; });
}

bool TablesPage::canChangeCells() const
{
    const Story& story = workspace().story();
    const auto asks = [](const StoryStep& step) { return step.question.has_value(); };
    return m_rows && (!story.lesson.empty() || std::ranges::any_of(story.steps, asks));
}

void TablesPage::changeCell(std::uint64_t position, std::size_t column)
{
    if (const GridRow* row = m_grid->row(position))
        askToChangeCell(workspace(), m_view.table, m_rows->rowNumbers(position, 1).at(0), column,
                        row->cells.at(column + 1).bytes);
}

} // namespace inquest::ui
