#include "ui/sql/sql_page.h"

#include "ui/shell/workspace.h"
#include "ui/sql/names_card.h"
#include "ui/sql/query_history.h"
#include "ui/sql/sql_editor.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QElapsedTimer>

namespace inquest::ui {
namespace {

const bool sqlPageAdded = addPage([] { return PageInfo{"sql", SqlPage::tr("SQL"), 60, makePage<SqlPage>}; });

constexpr std::size_t rowsPerPage = 100'000;

} // namespace

struct SqlPage::Answer {
    std::vector<ColumnInfo> columns;
    Query::Page page;
    std::uint64_t firstRow = 0;
    double seconds = 0;

    [[nodiscard]] std::size_t rows() const { return page.cells.front().size(); }

    [[nodiscard]] std::vector<GridRow> gridRows(std::uint64_t first, std::size_t count) const
    {
        std::vector<GridRow> fetched(count);
        for (std::size_t row = 0; row < count; ++row) {
            fetched[row].cells.push_back(Value::remark(number(firstRow + first + row + 1)));
            for (const Column& column : page.cells)
                fetched[row].cells.push_back(Value::data(column[first + row]));
        }
        return fetched;
    }
};

SqlPage::SqlPage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent),
      m_job(newJob()),
      m_counting(newJob()),
      m_verdict(newVerdictCard(m_job)),
      m_export(m_verdict->addButton(QStringLiteral("export"), tr("Export…"))),
      m_keep(m_verdict->addButton(QStringLiteral("keep"), tr("Keep as table…"))),
      m_editor(new SqlEditor),
      m_history(new QueryHistory(workspace)),
      m_names(new NamesCard),
      m_resultCard(new Card),
      m_result(new Grid(QStringLiteral("result"), tr("Result"))),
      m_count(newButton(QStringLiteral("count"), tr("Count all"), "quiet")),
      m_previous(newButton(QStringLiteral("previous"), tr("Previous"))),
      m_next(newButton(QStringLiteral("next"), tr("Next"))),
      m_cancel(newButton(QStringLiteral("cancelQuery"), tr("Cancel")))
{
    QSplitter* work = newSplitter(QStringLiteral("queryPanes"), Qt::Vertical, {newQueryCard(), newResultCard()});
    work->setSizes({3800, 6200});
    QSplitter* panes = newSplitter(QStringLiteral("sqlPanes"), Qt::Horizontal, {work, m_names});
    panes->setSizes({7400, 2600});
    auto* lines = new QVBoxLayout(this);
    lines->addWidget(m_verdict);
    lines->addWidget(panes, 1);

    connect(m_export, &QPushButton::clicked, this, &SqlPage::exportRows);
    connect(m_keep, &QPushButton::clicked, this, &SqlPage::keepAsTable);
    connect(m_job, &Job::failed, this, [this](const Problem& problem) {
        m_failure = problem.sentence();
        showFailure();
    });
    connect(&workspace, &Workspace::maskingChanged, this, &SqlPage::showFailure);
    connect(m_job, &Job::cancelled, this, [this] {
        m_view.query.clear(); // Or it would start again whenever the case opens.
        showNoResult(plainVerdict(Tone::Neutral, tr("Cancelled"), tr("Run starts it again.")));
    });
    for (const Job* job : {m_job, m_counting})
        for (const auto signal : {&Job::started, &Job::ended})
            connect(job, signal, this, [this] { m_cancel->setEnabled(m_job->isRunning() || m_counting->isRunning()); });
}

QWidget* SqlPage::newQueryCard()
{

    QPushButton* runButton = newButton(QStringLiteral("run"), tr("Run"), "primary");
    runButton->setToolTip(tr("Runs the selection, or else all of it (Ctrl+Enter)."));
    m_cancel->setEnabled(false);

    auto* rules = new Paragraph(tr("These queries follow SQLite's rules, not your warehouse's. Every loaded cell is "
                                   "text, so '10' < '9' until you CAST it."),
                                "muted");
    rules->setObjectName(QStringLiteral("rules"));
    auto* card = new Card(tr("Query"));
    for (QPushButton* button : std::initializer_list<QPushButton*>{m_history, m_cancel, runButton})
        card->addToHeader(button);
    card->body()->addWidget(m_editor, 1);
    card->body()->addWidget(rules);

    connect(m_history, &QueryHistory::picked, this, [this](const std::string& query) {
        m_editor->setSql(query);
        m_editor->setFocus();
    });
    connect(m_names, &NamesCard::picked, this, [this](const QString& spelling) {
        m_editor->insertPlainText(spelling);
        m_editor->setFocus();
    });
    connect(runButton, &QPushButton::clicked, this, &SqlPage::runEditor);
    connect(m_editor, &SqlEditor::runRequested, this, &SqlPage::runEditor);
    connect(m_cancel, &QPushButton::clicked, m_job, &Job::cancel);
    connect(m_cancel, &QPushButton::clicked, m_counting, &Job::cancel);
    return card;
}

QWidget* SqlPage::newResultCard()
{
    for (QPushButton* button : {m_count, m_previous, m_next})
        m_resultCard->addToHeader(button);
    m_resultCard->body()->addWidget(m_result, 1);
    connect(m_count, &QPushButton::clicked, this, &SqlPage::countRows);
    connect(m_previous, &QPushButton::clicked, this,
            [this] { turnTo(m_answer->firstRow - std::min<std::uint64_t>(m_answer->firstRow, rowsPerPage)); });
    connect(m_next, &QPushButton::clicked, this, [this] { turnTo(m_answer->firstRow + m_answer->rows()); });
    const auto remember = [this] {
        if (!m_job->isRunning()) {
            m_view.topRow = m_result->topRow();
            m_view.currentRow = m_result->currentRow();
        }
    };
    connect(m_result, &Grid::topRowChanged, this, remember);
    connect(m_result, &Grid::currentRowChanged, this, remember);
    return m_resultCard;
}

Json SqlPage::view() const
{
    QueryView view = m_view;
    view.draft = m_editor->sql();
    return queryViewToJson(view);
}

void SqlPage::showView(const Json& view)
{
    m_view = queryViewFromJson(view);
    if (m_view.draft.empty() && !workspace().tables().empty())
        m_view.draft = "SELECT * FROM " + sqlName(workspace().tables().front().name);
    m_editor->setSql(m_view.draft);
    if (m_view.query.empty())
        m_editor->setFocus();
    m_names->setTables(workspace().tables());
    m_editor->setTables(workspace().tables());
    m_total.reset();
    run();
}

void SqlPage::runEditor()
{
    m_view = {.query = m_editor->chosenSql()};
    if (!m_view.query.empty())
        m_history->remember(m_view.query);
    m_total.reset();
    run();
}

void SqlPage::turnTo(std::uint64_t firstRow)
{
    m_view = {.query = m_view.query, .firstRow = firstRow};
    run();
}

void SqlPage::run()
{
    m_counting->abandon();
    m_failure.clear();
    if (m_view.query.empty()) {
        m_job->abandon();
        const QString hint = workspace().tables().empty() ? tr("It has no tables yet: drop files on the window.")
                                                          : tr("Ctrl+Enter runs the query, and Ctrl+Space completes a "
                                                               "name. No query can change a table.");
        return showNoResult(plainVerdict(Tone::Neutral, tr("Query this case"), hint));
    }
    for (QPushButton* button : {m_export, m_keep, m_count})
        button->setEnabled(false);
    m_job->run(
        tr("Running the query"),
        [file = workspace().caseFile(), key = workspace().key(), view = m_view](const Progress& progress) {
            QElapsedTimer timer;
            timer.start();
            Query query(*file, view.query, key);
            return Answer{query.columns(), query.page(view.firstRow, rowsPerPage, progress), view.firstRow,
                          static_cast<double>(timer.elapsed()) / 1000};
        },
        [this](const std::shared_ptr<Answer>& answer) { showAnswer(answer); });
}

void SqlPage::showAnswer(const std::shared_ptr<Answer>& answer)
{
    m_answer = answer;
    if (!answer->page.hasMore && (answer->rows() > 0 || answer->firstRow == 0))
        m_total = answer->firstRow + answer->rows();
    std::vector<GridColumn> columns{{tr("Row")}};
    for (const ColumnInfo& column : answer->columns)
        columns.push_back({shown(column.name)});
    const QueryView place = m_view;
    m_result->setHint(tr("No rows."));
    m_result->setRows(std::move(columns), answer->rows(),
                      [answer](std::uint64_t first, std::size_t count) { return answer->gridRows(first, count); });
    m_result->setCurrentRow(place.currentRow);
    m_result->setTopRow(place.topRow);
    for (QPushButton* button : {m_export, m_keep, m_count})
        button->setEnabled(true);
    showCounts();
}

void SqlPage::showCounts()
{
    const std::uint64_t end = m_answer->firstRow + m_answer->rows();
    const bool paged = m_answer->firstRow > 0 || m_answer->page.hasMore;
    const QString headline = m_total ? tr("The query gives %1").arg(rowsInWords(*m_total))
                                     : tr("The query gives more than %1").arg(rowsInWords(end));
    m_verdict->setVerdict(
        plainVerdict(Tone::Neutral, headline, tr("SQLite took %1 s.").arg(m_answer->seconds, 0, 'f', 2)));
    m_resultCard->setTitle(paged ? tr("Result · rows %1 to %2").arg(number(m_answer->firstRow + 1), number(end))
                                 : tr("Result"));
    m_count->setVisible(!m_total);
    m_previous->setVisible(paged);
    m_previous->setEnabled(m_answer->firstRow > 0);
    m_next->setVisible(paged);
    m_next->setEnabled(m_answer->page.hasMore);
}

void SqlPage::showFailure()
{
    if (m_failure.empty())
        return;
    const QString hidden = tr("The reason can quote a value, so it is hidden while values are masked (Ctrl+M).");
    showNoResult({Tone::Bad, tr("The query gave no result").toStdString(),
                  workspace().masked() ? hidden.toStdString() : m_failure});
}

void SqlPage::showNoResult(const Verdict& verdict)
{
    m_answer.reset();
    m_verdict->setVerdict(verdict);
    m_resultCard->setTitle(tr("Result"));
    m_result->clear();
    m_result->setHint(tr("The rows of a query appear here."));
    m_export->setEnabled(false);
    m_keep->setEnabled(false);
    for (QPushButton* button : {m_count, m_previous, m_next})
        button->hide();
}

void SqlPage::countRows()
{
    m_counting->run(
        tr("Counting the rows"),
        [file = workspace().caseFile(), key = workspace().key(), sql = m_view.query](const Progress& progress) {
            return Query(*file, sql, key).countRows(progress);
        },
        [this](const std::shared_ptr<std::uint64_t>& rows) {
            m_total = *rows;
            showCounts();
        });
}

void SqlPage::keepAsTable()
{
    const auto keep = [this, sql = m_view.query](const QString& text) {
        const auto name = std::make_shared<std::string>(text.trimmed().toStdString());
        workspace().write(
            tr("Keeping the result"),
            [sql, name, key = workspace().key()](CaseFile& file, const Progress& progress) {
                Query query(file, sql, key);
                *name = file.addTable(query, query.asTable(*name), progress).name;
            },
            this, [this, name] { workspace().goToItems("tables", {*name}); });
    };
    workspace().dialogs().askText(tr("Keep as table"), tr("Name of the new table:"), tr("result"), keep);
}

void SqlPage::exportRows()
{
    workspace().exportRows(tr("result"), [file = workspace().caseFile(), key = workspace().key(), sql = m_view.query](
                                             const Progress&) { return std::make_shared<Query>(*file, sql, key); });
}

} // namespace inquest::ui
