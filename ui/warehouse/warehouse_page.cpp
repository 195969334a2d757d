#include "ui/warehouse/warehouse_page.h"

#include "ui/shell/workspace.h"
#include "ui/sql/sql_editor.h"
#include "ui/warehouse/request_card.h"
#include "ui/warehouse/server_card.h"
#include "ui/widgets/chips.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>

namespace inquest::ui {
namespace {

using warehouse::Question;

const bool warehousePageAdded = addPage([] {
    return PageInfo{"warehouse", WarehousePage::tr("Warehouse"), 65, makePage<WarehousePage>};
});

const std::string pathsChip = "paths";

bool namesBothTables(const warehouse::View& view)
{
    return !view.tables.left.empty() && !view.tables.right.empty();
}

} // namespace

WarehousePage::WarehousePage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent),
      m_writing(newJob()),
      m_auditing(newJob()),
      m_verdict(newVerdictCard(m_writing)),
      m_toJoin(m_verdict->addButton(QStringLiteral("toJoin"), tr("Go to Join"))),
      m_request(new RequestCard),
      m_server(new ServerCard(workspace)),
      m_questions(new ChipBar(QStringLiteral("queries"), ChipBar::Look::Filters)),
      m_sqlCard(new Card),
      m_sql(new SqlEditor),
      m_counts(new Grid(QStringLiteral("counts"), tr("The audit's counts"))),
      m_copy(newButton(QStringLiteral("copy"), tr("Copy"))),
      m_run(newButton(QStringLiteral("run"), {}, "primary"))
{
    QSplitter* panes =
        newSplitter(QStringLiteral("warehousePanes"), Qt::Horizontal, {m_request, newSqlCard(), m_server});
    panes->setSizes({2750, 4650, 2600});
    auto* lines = new QVBoxLayout(this);
    lines->addWidget(m_verdict);
    lines->addWidget(panes, 1);
    m_toJoin->hide();
    m_verdict->follow(m_auditing);
    connectCards();
}

QWidget* WarehousePage::newSqlCard()
{
    const auto chip = [](std::string_view id, const QString& text) {
        return ChipInfo{std::string(id), text.toStdString()};
    };
    m_questions->setChips({chip(questionId(Question::Audit), tr("Audit")),
                           chip(questionId(Question::Backfill), tr("Backfill")),
                           chip(questionId(Question::Sample), tr("Sample")),
                           chip(questionId(Question::Guard), tr("Guard")), chip(pathsChip, tr("Files"))});
    m_sql->setReadOnly(true);
    m_sql->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_sql->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_sql->setPlaceholderText(tr("The SQL will be here."));
    m_counts->setHeaderVisible(false);
    m_counts->setFitsRows(true);
    m_counts->hide();
    m_sqlCard->addToHeader(m_copy);
    m_sqlCard->addToHeader(m_run);
    m_sqlCard->body()->addWidget(m_questions);
    m_sqlCard->body()->addWidget(m_counts);
    m_sqlCard->body()->addWidget(m_sql, 1);
    return m_sqlCard;
}

void WarehousePage::connectCards()
{
    connect(m_toJoin, &QPushButton::clicked, this, [this] { workspace().goTo("join"); });
    connect(m_copy, &QPushButton::clicked, this, [this] {
        copyBytes(m_draft.script->text());
        workspace().notify({Tone::Good, tr("The SQL is on the clipboard.")});
    });
    connect(m_run, &QPushButton::clicked, this, &WarehousePage::run);
    connect(m_sql, &SqlEditor::runRequested, m_run, &QPushButton::click);
    connect(m_questions, &ChipBar::clicked, this, [this](const std::string& id) {
        warehouse::View view = m_view;
        view.question = id == pathsChip ? std::nullopt : std::optional(warehouse::findQuestion(id));
        change(view);
    });
    connect(m_request, &RequestCard::typing, this, [this] { m_run->setEnabled(false); });
    connect(m_request, &RequestCard::edited, this, [this] { change(m_request->view()); });
    connect(m_server, &ServerCard::connectionChanged, this, [this] {
        m_draft.columns.clear();
        write();
    });
    connect(m_server, &ServerCard::tableChosen, this,
            [this](Side side, const std::string& table, const std::string& column) {
                warehouse::View view = m_view;
                view.tables[side] = table;
                if (!column.empty())
                    view.keyColumns[side] = column;
                change(view);
            });
    connect(m_server, &ServerCard::tableChosenToCount, this,
            [this](const std::string& table, const std::string& partitions) {
                warehouse::View view = m_view;
                view.paths.table = table;
                view.paths.partitionColumns = partitions;
                change(view);
            });
    connect(m_auditing, &Job::ended, this, &WarehousePage::offerToRun);
    connect(&workspace(), &Workspace::writesFinished, this, [this] {
        if (std::exchange(m_isPulling, false))
            offerToRun();
    });
    connect(m_auditing, &Job::cancelled, this, [this] {
        m_verdict->setVerdict(
            plainVerdict(Tone::Neutral, tr("Cancelled"), tr("The server is told to stop the query.")));
    });
    connect(&workspace(), &Workspace::keyChanged, this, [this] { m_draft.caseJoin.reset(); });
}

Json WarehousePage::view() const
{
    return m_view == warehouse::View() ? Json::object() : viewToJson(m_view);
}

void WarehousePage::showView(const Json& view)
{
    m_view = warehouse::viewFromJson(view);
    m_draft.caseJoin.reset();
    m_draft.columns.clear();
    write();
}

void WarehousePage::showEvent(QShowEvent* event)
{
    Page::showEvent(event);
    if (!m_writing->isRunning() && (!m_draft.caseJoin || joinView() != m_draft.joinView))
        write();
}

Json WarehousePage::joinView() const
{
    const Json saved = workspace().setting(viewSetting("join"));
    Result<JoinView> view = attempt([&] { return joinViewFromJson(saved); });
    if (!view || !workspace().table(view->spec.tables.left) || !workspace().table(view->spec.tables.right))
        return {};
    if (!m_view.engine.empty())
        view->spec.engine = m_view.engine;
    return joinViewToJson({view->spec, view->fix});
}

void WarehousePage::change(const warehouse::View& view)
{
    if (std::exchange(m_view, view) != view)
        write();
    else
        offerToRun();
}

void WarehousePage::offerToRun()
{
    m_run->setEnabled(m_draft.isLive && m_draft.script && m_isDraftCurrent && !m_isPulling && !m_auditing->isRunning());
}

void WarehousePage::write()
{
    m_isDraftCurrent = false;
    m_auditing->abandon();
    offerToRun();
    m_copy->setEnabled(false);
    m_counts->hide();
    m_questions->setCurrent(m_view.question ? std::string(questionId(*m_view.question)) : pathsChip);
    m_server->offerCounting(!m_view.question);
    m_request->present(m_view, m_draft.caseJoin.value_or(warehouse::SourceJoin()), m_server->server().has_value());

    Draft draft = m_draft;
    draft.joinView = joinView();
    if (draft.joinView != m_draft.joinView)
        draft.caseJoin.reset();
    const auto work = [draft, view = m_view, server = m_server->server(), file = workspace().caseFile(),
                       key = workspace().key()](const Progress& progress) mutable {
        draft.isLive = server && (!view.question || namesBothTables(view));
        draft.script = attempt([&] {
            if (!view.question)
                return pathScript(view.paths);
            if (!draft.caseJoin)
                draft.caseJoin = draft.joinView.is_null()
                                     ? warehouse::SourceJoin()
                                     : warehouse::joinOfCase(*file, joinViewFromJson(draft.joinView), key, progress);
            draft.join = withView(*draft.caseJoin, view);
            if (draft.joinView.is_null() &&
                (!draft.isLive || view.keyColumns.left.empty() || view.keyColumns.right.empty()))
                fail(tr("Set up a join on the Join page, or connect to a server and choose two tables and their key "
                        "columns.")
                         .toStdString());
            if (server)
                draft.join.dialect = "trino";
            if (!draft.isLive)
                return writeScript(draft.join, *view.question);
            for (const Side side : bothSides) {
                if (!draft.columns.contains(view.tables[side]))
                    draft.columns.emplace(view.tables[side], describe(*server, view.tables[side], progress.silent()));
            }
            draft.join = withColumns(draft.join, {draft.columns[view.tables.left], draft.columns[view.tables.right]});
            return liveScript(draft.join, *view.question);
        });
        return draft;
    };
    m_writing->run(tr("Writing the SQL"), work, [this](const std::shared_ptr<Draft>& written) {
        m_draft = *written;
        showDraft();
    });
}

Verdict WarehousePage::invitation() const
{
    if (!m_draft.script)
        return {Tone::Neutral, tr("There is no SQL yet").toStdString(), m_draft.script.error().sentence()};
    const std::array headlines{tr("The audit counts every false and lost match where the tables live"),
                               tr("The backfill lists every row that the join gets wrong"),
                               tr("The sample keeps colliding keys and near twins together, so the fault comes along"),
                               tr("The guard returns rows only when the join goes wrong"),
                               tr("Counting each file's rows several times shows which partition a run lost")};
    QString next = tr("Copy it, or connect to a server to run it from here.");
    if (m_view.question == Question::Guard)
        next = tr("Copy it into a dbt test or a scheduled check. A table's name can be {{ ref('orders') }}.");
    else if (m_draft.isLive)
        next = tr("Nothing of it is sent until you run it.");
    else if (m_server->server())
        next = tr("To run it, open each table in the catalogue and use it as left or right.");
    const std::size_t index = m_view.question ? static_cast<std::size_t>(*m_view.question) : headlines.size() - 1;
    Verdict verdict =
        plainVerdict(m_draft.script->caveats.empty() ? Tone::Neutral : Tone::Unsure, headlines.at(index), next);
    for (const std::string& caveat : m_draft.script->caveats)
        verdict.explanation += ' ' + caveat;
    return verdict;
}

void WarehousePage::showDraft()
{
    const std::array actions{tr("Run the audit"), tr("Pull the suspects"), tr("Pull the sample"), QString()};
    const bool hasSql = m_draft.script.has_value();
    m_request->present(m_view, m_draft.caseJoin.value_or(warehouse::SourceJoin()), m_server->server().has_value());
    m_verdict->setVerdict(invitation());
    m_toJoin->setVisible(m_view.question && m_draft.joinView.is_null() && !hasSql);
    m_sqlCard->setTitle(
        hasSql ? tr("SQL for %1").arg(qs(findEngine(m_view.question ? m_draft.join.dialectId() : "trino").name()))
               : tr("SQL"));
    m_sql->setPlainText(hasSql ? qs(m_draft.script->text()) : QString());
    m_copy->setEnabled(hasSql);
    m_run->setText(m_view.question ? actions.at(static_cast<std::size_t>(*m_view.question)) : tr("Run and compare"));
    m_run->setVisible(m_view.question != Question::Guard);
    m_isDraftCurrent = true;
    offerToRun();
}

void WarehousePage::run()
{
    if (m_view.question == Question::Guard)
        return;
    m_isPulling = m_view.question != Question::Audit;
    if (!m_isPulling)
        audit();
    else if (m_view.question)
        pull();
    else
        countPaths();
    offerToRun();
}

void WarehousePage::audit()
{
    m_counts->hide();
    m_auditing->run(
        tr("Auditing on the server"),
        [server = *m_server->server(), join = m_draft.join](const Progress& progress) {
            return runAudit(server, join, progress);
        },
        [this](const std::shared_ptr<warehouse::Audit>& result) { showAudit(*result); });
}

void WarehousePage::showAudit(const warehouse::Audit& audit)
{
    std::vector<GridRow> rows;
    for (const warehouse::AuditCount& item : audit.counts)
        rows.push_back(
            {{Value::words(item.title), Value::words(number(item.count))}, item.isTrouble ? Tone::Bad : Tone::Neutral});
    m_counts->setRows({{tr("What")}, {tr("Count")}}, std::move(rows));
    m_counts->show();
    m_verdict->setVerdict(audit.verdict);
}

void WarehousePage::pull()
{
    const auto pulled = std::make_shared<warehouse::PulledJoin>();
    workspace().write(
        tr("Pulling rows from the server"),
        [pulled, server = *m_server->server(), join = m_draft.join, question = *m_view.question](
            CaseFile& file, const Progress& progress) { *pulled = pullJoin(file, server, join, question, progress); },
        this,
        [this, pulled] {
            const BySide<TableInfo>& tables = pulled->tables;
            workspace().goTo("join", joinViewToJson(pulled->view));
            workspace().notify({Tone::Good, tr("Rows pulled: %1 into %2, and %3 into %4.")
                                                .arg(number(tables.left.rows), shown(tables.left.name),
                                                     number(tables.right.rows), shown(tables.right.name))});
        });
}

void WarehousePage::countPaths()
{
    const auto runs = std::make_shared<splits::View>();
    workspace().write(
        tr("Counting on the server"),
        [runs, server = *m_server->server(), request = m_view.paths](CaseFile& file, const Progress& progress) {
            *runs = pullPathRuns(file, server, request, progress);
        },
        this, [this, runs] { workspace().goTo("splits", viewToJson(*runs)); });
}

} // namespace inquest::ui
