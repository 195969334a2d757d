#include "ui/join/join_page.h"

#include "core/join/masked_verdict.h"
#include "ui/join/dialogs.h"
#include "ui/join/key_bar.h"
#include "ui/join/strips.h"
#include "ui/join/work_area.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QShortcut>

namespace inquest::ui {
namespace {

const bool joinPageAdded = addPage([] { return PageInfo{"join", JoinPage::tr("Join"), 30, makePage<JoinPage>}; });

Verdict verdictOnScreen(const JoinAnalysis& analysis)
{
    return valuesMasked() ? maskedVerdict(analysis) : analysis.verdict;
}

} // namespace

JoinPage::JoinPage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent),
      m_job(newJob()),
      m_enginesJob(newJob()),
      m_keyJob(newJob()),
      // The load shows the progress, and tells what is wrong with a file.
      m_filesJob(new Job(this)),
      m_keyBar(new KeyBar(workspace, this)),
      m_verdict(newVerdictCard(m_job)),
      m_export(m_verdict->addButton(QStringLiteral("export"), tr("Export rows…"))),
      m_hint(new Hint),
      m_work(new WorkArea(workspace, this))
{
    auto* lines = new QVBoxLayout(this);
    lines->addWidget(m_keyBar);
    lines->addWidget(m_verdict);
    lines->addWidget(m_hint, 1);
    lines->addWidget(m_work, 1);
    showHint({});
    connectVerdict();
    connectWorkArea();

    connect(m_keyBar, &KeyBar::edited, this, &JoinPage::editSpec);
    connect(m_keyBar, &KeyBar::keyWanted, this, &JoinPage::addKey);
    connect(m_keyBar, &KeyBar::queryWanted, this,
            [this] { askForQuery(this, [this](const JoinQuery& query) { useQuery(query); }); });
    connect(&workspace, &Workspace::keyChanged, this, [this] {
        if (isVisible())
            analyse();
    });
    connect(&workspace, &Workspace::writesFinished, this, [this] {
        // A load failed, was cancelled, or waits for the user.
        if (m_isExpecting) {
            stopExpecting();
            refresh();
        }
    });
}

void JoinPage::connectVerdict()
{
    connect(m_verdict->chips(), &ChipBar::clicked, this,
            [this](const std::string& engine) { edit([&](JoinView& view) { view.spec.engine = engine; }); });
    connect(m_export, &QPushButton::clicked, this, [this] { askRowsToExport(this, workspace(), *m_state); });
    connect(&workspace(), &Workspace::maskingChanged, this, [this] {
        if (m_fileJoin)
            m_verdict->setVerdict(verdictOnScreen(m_fileJoin->analysis()));
        else if (m_state && m_verdict->verdict().headline == m_state->analysis->verdict.headline)
            m_verdict->setVerdict(verdictOnScreen(*m_state->analysis));
    });
    // What is on screen must never pass for the answer to a request that did not end.
    connect(m_job, &Job::failed, this, [this] { showHint({}); });
    connect(m_job, &Job::cancelled, this, [this] { showHint({}); });
}

void JoinPage::connectWorkArea()
{
    connect(m_work, &WorkArea::filterPicked, this, [this](const std::string& filter) {
        m_view.filter = filter;
        analyse();
    });
    connect(m_work, &WorkArea::searched, this, [this](const std::string& search) {
        m_view.search = search;
        analyse();
    });
    connect(m_work, &WorkArea::rowPicked, this, [this](Row row) { m_view.row = row; });
    connect(m_work, &WorkArea::specEdited, this, &JoinPage::editSpec);
    connect(m_work, &WorkArea::writtenStepsEdited, this, [this](const Fix& steps) {
        JoinSpec spec = m_view.spec;
        for (KeyPair& key : spec.keys)
            key.left.steps = key.right.steps = {};
        editSpec(withFix(spec, steps));
    });
    connect(m_work, &WorkArea::fixPicked, this, [this](const Fix& fix) {
        edit([&](JoinView& view) {
            view.fix = fix == m_state->analysis->recommended.fix ? std::nullopt : std::optional(fix);
            view.otherEngine.clear();
        });
    });
    connect(m_work, &WorkArea::comparisonPicked, this, [this](const std::string& engine, bool recommended) {
        edit([&](JoinView& view) {
            view.otherEngine = engine;
            if (recommended)
                view.fix.reset();
        });
    });
    const auto undo = [this] { step(m_undo, m_redo); };
    connect(m_work, &WorkArea::undoWanted, this, undo);
    new QShortcut(QKeySequence::Undo, this, undo);
    new QShortcut(QKeySequence::Redo, this, [this] { step(m_redo, m_undo); });
}

Json JoinPage::view() const
{
    return m_view.spec.tables.left.empty() ? Json::object() : joinViewToJson(m_view);
}

void JoinPage::showView(const Json& view)
{
    m_view = joinViewFromJson(view);
    m_undo.clear();
    m_redo.clear();
    stopExpecting();
    refresh();
}

void JoinPage::refresh()
{
    const std::vector<TableInfo>& tables = workspace().tables();
    const bool hasTables = workspace().table(m_view.spec.tables.left) && workspace().table(m_view.spec.tables.right);
    if (!hasTables) {
        m_view = {.spec = {.engine = m_view.spec.engine}};
        if (tables.size() >= 2)
            m_view.spec.tables = {tables[0].name, tables[1].name};
    }
    analyse();
}

void JoinPage::expectPair(const std::filesystem::path& left, const std::filesystem::path& right)
{
    stopExpecting();
    m_isExpecting = true;
    m_job->abandon();
    m_keyBar->hide();
    m_verdict->chips()->setChips({});
    m_verdict->setVerdict(VerdictCard::whileRunning(tr("Reading the two files")));
    showHint(tr("The rows appear here once both files are in the case."));
    m_filesJob->run(
        {},
        [paths = FileJoin::Paths{left, right}, engine = m_view.spec.engine](const Progress& progress) {
            return FileJoin(paths, engine, progress);
        },
        [this](const std::shared_ptr<FileJoin>& join) {
            m_fileJoin = join;
            m_verdict->setVerdict(verdictOnScreen(join->analysis()));
        });
}

std::shared_ptr<const FileJoin> JoinPage::stopExpecting()
{
    m_isExpecting = false;
    m_filesJob->abandon();
    return std::exchange(m_fileJoin, nullptr);
}

void JoinPage::showItems(const std::vector<std::string>& names)
{
    if (names.size() < 2)
        return;
    const BySide<const TableInfo*> tables{workspace().table(names[0]), workspace().table(names[1])};
    if (!tables.left || !tables.right)
        return;
    JoinSpec spec{.tables = {names[0], names[1]}, .engine = m_view.spec.engine};
    if (const std::shared_ptr<const FileJoin> fileJoin = stopExpecting()) {
        const FileJoin::Paths paths{workspace().plainSourceOf(*tables.left), workspace().plainSourceOf(*tables.right)};
        if (JoinState state = fileJoin->asLoaded(*workspace().caseFile(), paths, spec.tables); state.analysis) {
            spec.keys = state.view.spec.keys;
            m_state = freedInBackground(std::move(state));
        }
    }
    if (spec == m_view.spec)
        analyse();
    else
        editSpec(spec);
}

void JoinPage::edit(const std::function<void(JoinView&)>& change)
{
    JoinView view = m_view;
    change(view);
    if (view == m_view)
        return;
    if (!m_view.spec.keys.empty())
        m_undo.push_back(m_view);
    m_redo.clear();
    m_view = std::move(view);
    analyse();
}

void JoinPage::editSpec(const JoinSpec& spec)
{
    edit([&](JoinView& view) {
        // A fix or a selected row means nothing on other columns.
        if (view.spec.tables != spec.tables || !hasSameKeyColumns(view.spec, spec))
            view = {.otherEngine = view.otherEngine};
        view.spec = spec;
    });
}

void JoinPage::step(std::vector<JoinView>& from, std::vector<JoinView>& to)
{
    if (from.empty())
        return;
    to.push_back(std::exchange(m_view, from.back()));
    from.pop_back();
    refresh();
}

void JoinPage::addKey()
{
    if (m_view.spec.keys.size() >= maxKeyColumns)
        return workspace().notify({Tone::Unsure, tr("A key can have at most %1 columns.").arg(maxKeyColumns)});
    m_keyJob->run(
        tr("Looking for another key column"),
        [file = workspace().caseFile(), spec = m_view.spec](const Progress& progress) {
            return suggestKey(*file->openTable(spec.tables.left), *file->openTable(spec.tables.right), spec.keys,
                              progress);
        },
        [this, spec = m_view.spec](const auto& key) mutable {
            if (!*key)
                return workspace().notify({Tone::Unsure, tr("One of the tables has no other column.")});
            spec.keys.push_back(**key);
            editSpec(spec);
        });
}

void JoinPage::useQuery(const JoinQuery& query)
{
    editSpec(withQuery(m_view.spec, query, workspace().tables()));
    for (const std::string& assumption : query.assumptions)
        workspace().notify({Tone::Neutral, shown(assumption)});
}

void JoinPage::showHint(const QString& hint)
{
    m_enginesJob->abandon();
    m_work->stopTryingFixes();
    m_work->hide();
    m_export->hide();
    m_hint->setText(hint);
    m_hint->show();
}

void JoinPage::analyse()
{
    if (m_isExpecting)
        return;
    const bool hasTables = !m_view.spec.tables.left.empty();
    const bool isKnown = m_state && m_state->view.spec == m_view.spec;
    m_keyBar->showJoin(m_view.spec, isKnown ? &m_state->analysis->spec() : nullptr);
    m_keyBar->setVisible(hasTables);
    m_work->showSearch(m_view.search);
    m_work->offerUndo(!m_undo.empty());
    if (!isKnown) {
        // They would only hold up the answer that is wanted now.
        m_enginesJob->abandon();
        m_work->stopTryingFixes();
    }
    if (!hasTables) {
        m_job->abandon();
        m_state.reset();
        m_verdict->setVerdict(plainVerdict(Tone::Neutral, tr("A join needs two tables"),
                                           workspace().tables().empty() ? tr("This case has none yet.")
                                                                        : tr("This case has one so far.")));
        m_verdict->chips()->setChips({});
        return showHint(tr("Drop two exported tables on this window, or press Ctrl+L to choose them.\n"
                           "The Start page has a sample to look at."));
    }
    m_hint->clear();
    m_job->run(
        tr("Matching the rows"),
        [file = workspace().caseFile(), view = m_view, secret = workspace().key(),
         earlier = m_state](const Progress& progress) {
            return openJoin(*file, view, secret, progress, earlier ? *earlier : JoinState());
        },
        [this](const std::shared_ptr<JoinState>& state) { showState(state); });
}

void JoinPage::showState(const std::shared_ptr<JoinState>& state)
{
    const bool isNew = !m_state || m_state->analysis != state->analysis || m_work->isHidden();
    m_state = state;
    m_view = state->view;
    m_keyBar->showJoin(m_view.spec, &state->analysis->spec());
    m_verdict->setVerdict(verdictOnScreen(*state->analysis));
    if (isNew || (m_verdict->chips()->chips() == waitingEngineChips() && !m_enginesJob->isRunning()))
        askEngines();
    // Filled before it is shown, so that it is laid out once.
    m_work->showState(state);
    m_export->show();
    m_hint->hide();
    m_work->show();
}

void JoinPage::askEngines()
{
    m_verdict->chips()->setChips(waitingEngineChips());
    m_verdict->chips()->setCurrent(m_view.spec.engine);
    m_enginesJob->run(
        tr("Asking the other engines"),
        [state = m_state](const Progress& progress) {
            std::vector<EngineAnswer> answers;
            for (const Engine* engine : allEngines()) {
                progress.report(static_cast<double>(answers.size()) / static_cast<double>(allEngines().size()));
                answers.push_back(askEngine(state->analysis->diagnosis, *engine, progress.silent()));
            }
            return answers;
        },
        [this](const std::shared_ptr<std::vector<EngineAnswer>>& answers) {
            m_verdict->chips()->setChips(engineChips(*m_state->analysis, *answers));
            m_verdict->chips()->setCurrent(m_view.spec.engine);
        });
}

} // namespace inquest::ui
