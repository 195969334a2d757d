#include "ui/join/join_page.h"

#include "core/join/encrypted_view.h"
#include "core/join/masked_verdict.h"
#include "core/join/smallest_example.h"
#include "core/join/wording.h"
#include "ui/join/dialogs.h"
#include "ui/join/fixes_card.h"
#include "ui/join/key_bar.h"
#include "ui/join/panes.h"
#include "ui/join/steps_card.h"
#include "ui/join/strips.h"
#include "ui/join/why_card.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QMenu>
#include <QShortcut>
#include <QStackedWidget>

namespace inquest::ui {
namespace {

const bool joinPageAdded = addPage([] { return PageInfo{"join", JoinPage::tr("Join"), 30, makePage<JoinPage>}; });

/// Whether a fix or a selected row of one still means the same in the other.
bool joinsSameColumns(const JoinSpec& a, const JoinSpec& b)
{
    const auto columns = [](const KeyPair& key) { return std::pair(key.left.column, key.right.column); };
    return a.tables == b.tables && std::ranges::equal(a.keys, b.keys, {}, columns, columns);
}

/// In large type the rows fill the screen, and the cards below them are scrolled to.
void fitToPresenting(QWidget* workArea)
{
    workArea->setMinimumHeight(theme().scale > 1 ? scaled(490) : 0);
}

Verdict verdictOnScreen(const JoinAnalysis& analysis)
{
    return valuesMasked() ? maskedVerdict(analysis) : analysis.verdict;
}

struct Extras {
    std::vector<FixCandidate> candidates;
    std::optional<FurtherKey> furtherKey;
};

} // namespace

JoinPage::JoinPage(Workspace& workspace)
    : Page(workspace),
      m_job(newJob()),
      m_enginesJob(newJob()),
      m_fixesJob(newJob()),
      m_lineJob(newJob()),
      m_keyBar(new KeyBar(workspace)),
      m_verdict(newVerdictCard(m_job)),
      m_export(m_verdict->addButton(QStringLiteral("export"), tr("Export rows…"))),
      m_hint(new Hint(tr("Drop two exported tables on this window, or press Ctrl+L to choose them.\n"
                         "The Start page has a sample to look at."))),
      m_blank(new Hint),
      m_adviceLine(new QWidget),
      m_advice(new Paragraph),
      m_adviceButton(newButton(QStringLiteral("followAdvice"), {})),
      m_filters(new ChipBar(QStringLiteral("filters"), ChipBar::Look::Filters)),
      m_search(newLineEdit(QStringLiteral("search"), tr("Find a key"))),
      m_editSteps(newButton(QStringLiteral("editSteps"), tr("Edit steps"))),
      m_undoButton(newButton(QStringLiteral("undo"), tr("Undo"), "quiet")),
      m_panes(new Panes),
      m_why(new WhyCard),
      m_fixes(new FixesCard),
      m_steps{new StepsCard(QStringLiteral("writtenSteps"), tr("Steps in the query as written")),
              new StepsCard(QStringLiteral("fixSteps"), tr("Steps that the fix adds"))}
{
    m_work = makeWorkArea();
    fitToPresenting(m_work);
    auto* lines = new QVBoxLayout(this);
    lines->addWidget(m_keyBar);
    lines->addWidget(m_verdict);
    for (QWidget* part : {m_hint, m_blank, m_work})
        lines->addWidget(part, 1);
    showBody(m_blank);
    connectParts();
}

QWidget* JoinPage::makeWorkArea()
{
    m_advice->setObjectName(QStringLiteral("advice"));
    auto* advice = new QHBoxLayout(m_adviceLine);
    advice->setContentsMargins(2, 0, 0, 0);
    advice->addWidget(m_advice, 1);
    advice->addWidget(m_adviceButton);

    m_search->setClearButtonEnabled(true);
    m_search->setMaximumWidth(scaled(220));
    m_editSteps->setCheckable(true);
    m_editSteps->setToolTip(tr("Trim, cast, take a part of or encrypt a key, in the query as written or in the fix"));
    m_undoButton->setToolTip(tr("Takes back the last change to the join or the fix (Ctrl+Z)"));
    auto* filters = new QHBoxLayout;
    filters->setSpacing(6);
    filters->addWidget(m_filters, 1);
    for (QWidget* control : std::initializer_list<QWidget*>{m_undoButton, m_editSteps, m_search})
        filters->addWidget(control, 0, Qt::AlignTop);

    auto* below = new QStackedWidget;
    below->addWidget(newSplitter(QStringLiteral("joinDetails"), Qt::Horizontal, {m_why, m_fixes}));
    below->addWidget(newSplitter(QStringLiteral("joinSteps"), Qt::Horizontal, {m_steps.left, m_steps.right}));
    connect(m_editSteps, &QPushButton::toggled, below, &QStackedWidget::setCurrentIndex);
    QSplitter* rows = newSplitter(QStringLiteral("joinRows"), Qt::Vertical, {m_panes, below});
    rows->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_panes->setMinimumHeight(200);
    rows->setMinimumHeight(310);
    rows->setStretchFactor(0, 1);
    rows->setSizes({300, 204});

    auto* area = new QWidget;
    auto* lines = new QVBoxLayout(area);
    lines->setContentsMargins({});
    lines->setSpacing(8);
    lines->addLayout(filters);
    lines->addWidget(m_adviceLine);
    lines->addWidget(rows, 1);
    return area;
}

void JoinPage::connectParts()
{
    connect(m_keyBar, &KeyBar::edited, this, &JoinPage::editSpec);
    connect(m_keyBar, &KeyBar::keyWanted, this, &JoinPage::addKey);
    connect(m_keyBar, &KeyBar::queryWanted, this,
            [this] { askForQuery(this, [this](const JoinQuery& query) { useQuery(query); }); });
    connect(m_verdict->chips(), &ChipBar::clicked, this,
            [this](const std::string& engine) { edit([&](JoinView& view) { view.spec.engine = engine; }); });
    connect(m_export, &QPushButton::clicked, this, [this] { askRowsToExport(this, workspace(), *m_state); });
    connect(m_adviceButton, &QPushButton::clicked, this, [this] { editSpec(JoinSpec(m_advised)); });
    connect(m_filters, &ChipBar::clicked, this, [this](const std::string& filter) {
        m_view.filter = filter;
        analyse();
    });
    connect(m_search, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_view.search = text.toStdString();
        analyse();
    });
    connect(m_panes, &Panes::linePicked, this, [this] {
        if (const std::optional<std::uint64_t> index = m_panes->currentLine()) {
            const JoinLine line = m_state->lines->at(*index);
            m_view.row = line.left != noRow ? line.left : line.partner.left;
        }
        explainLine();
    });
    connect(m_panes, &Panes::keyMenuOpening, this, [this](QMenu* menu, std::size_t key, Side side) {
        const JoinSpec& spec = m_state->analysis->spec();
        const Json view = bytesViewOn(workspace().setting(viewSetting("bytes")),
                                      {spec.tables[side], spec.keys[key][side].column}, std::nullopt);
        menu->addAction(tr("&Inspect this column's bytes"), this, [this, view] { workspace().goTo("bytes", view); });
    });
    connect(m_panes, &Panes::comparisonPicked, this, [this](const std::string& engine, bool recommended) {
        edit([&](JoinView& view) {
            view.otherEngine = engine;
            if (recommended)
                view.fix.reset();
        });
    });
    connect(m_fixes, &FixesCard::picked, this, &JoinPage::pickFix);
    connect(m_fixes, &FixesCard::sqlWanted, this, &JoinPage::copySql);
    connect(m_fixes, &FixesCard::exampleWanted, this, &JoinPage::showExample);
    connect(m_steps.right, &StepsCard::edited, this, &JoinPage::pickFix);
    connect(m_steps.left, &StepsCard::edited, this, [this](const Fix& steps) {
        JoinSpec spec = m_view.spec;
        for (KeyPair& key : spec.keys)
            key.left.steps = key.right.steps = {};
        editSpec(withFix(spec, steps));
    });

    const auto undo = [this] { step(m_undo, m_redo); };
    connect(m_undoButton, &QPushButton::clicked, this, undo);
    new QShortcut(QKeySequence::Undo, this, undo);
    new QShortcut(QKeySequence::Redo, this, [this] { step(m_redo, m_undo); });
    new QShortcut(QKeySequence::Find, this, [this] { m_search->setFocus(); });
    connect(&workspace(), &Workspace::keyChanged, this, [this] {
        if (isVisible())
            analyse();
    });
    const auto showMasking = [this] {
        m_search->setEchoMode(workspace().masked() ? QLineEdit::Password : QLineEdit::Normal);
        if (m_state && m_verdict->verdict().headline == m_state->analysis->verdict.headline)
            m_verdict->setVerdict(verdictOnScreen(*m_state->analysis));
    };
    connect(&workspace(), &Workspace::maskingChanged, this, showMasking);
    showMasking();
    // What is on screen must never pass for the answer to a request that did not end.
    const auto hideOldAnswer = [this] {
        showBody(m_blank);
        m_export->hide();
        m_enginesJob->abandon();
    };
    connect(m_job, &Job::failed, this, hideOldAnswer);
    connect(m_job, &Job::cancelled, this, hideOldAnswer);
}

void JoinPage::changeEvent(QEvent* event)
{
    Page::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        fitToPresenting(m_work);
}

Json JoinPage::view() const
{
    return m_view.spec.tables.left.empty() ? Json::object() : joinViewToJson(m_view);
}

void JoinPage::showView(const Json& view)
{
    m_view = joinViewFromJson(view);
    m_search->setText(qs(m_view.search));
    m_undo.clear();
    m_redo.clear();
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
        m_search->clear();
    }
    analyse();
}

void JoinPage::showItems(const std::vector<std::string>& names)
{
    if (names.size() >= 2)
        editSpec({.tables = {names[0], names[1]}, .engine = m_view.spec.engine});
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
        if (!joinsSameColumns(view.spec, spec)) {
            view = {.otherEngine = view.otherEngine};
            m_search->clear();
        }
        view.spec = spec;
    });
}

void JoinPage::pickFix(const Fix& fix)
{
    edit([&](JoinView& view) {
        view.fix = fix == m_state->analysis->recommended.fix ? std::nullopt : std::optional(fix);
        view.otherEngine.clear();
    });
}

void JoinPage::step(std::vector<JoinView>& from, std::vector<JoinView>& to)
{
    if (from.empty())
        return;
    to.push_back(std::exchange(m_view, from.back()));
    from.pop_back();
    m_search->setText(qs(m_view.search));
    refresh();
}

void JoinPage::addKey()
{
    if (m_view.spec.keys.size() >= maxKeyColumns)
        return workspace().notify({Tone::Unsure, tr("A key can have at most %1 columns.").arg(maxKeyColumns)});
    m_lineJob->run(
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

void JoinPage::showBody(const QWidget* part)
{
    for (QWidget* each : {m_hint, m_blank, m_work})
        each->setVisible(each == part);
}

void JoinPage::analyse()
{
    const bool hasTables = !m_view.spec.tables.left.empty();
    const bool isKnown = m_state && m_state->view.spec == m_view.spec;
    m_keyBar->setVisible(hasTables);
    m_keyBar->showJoin(m_view.spec, isKnown ? &m_state->analysis->spec() : nullptr);
    m_undoButton->setVisible(!m_undo.empty());
    if (!isKnown) {
        // They would only hold up the answer that is wanted now.
        m_enginesJob->abandon();
        m_fixesJob->abandon();
    }
    if (!hasTables) {
        m_job->abandon();
        m_state.reset();
        m_verdict->setVerdict(
            {Tone::Neutral, tr("A join needs two tables").toStdString(),
             (workspace().tables().empty() ? tr("This case has none yet.") : tr("This case has one so far."))
                 .toStdString()});
        m_verdict->chips()->setChips({});
        m_export->hide();
        return showBody(m_hint);
    }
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
    const bool isNewAnalysis = !m_state || m_state->analysis != state->analysis;
    const bool wasHidden = m_work->isHidden();
    m_state = state;
    m_view = state->view;
    m_keyBar->showJoin(m_view.spec, &state->analysis->spec());
    m_verdict->setVerdict(verdictOnScreen(*state->analysis));
    m_export->show();
    showBody(m_work);
    if (isNewAnalysis) {
        m_candidates.clear();
        m_furtherKey.reset();
    }
    if (isNewAnalysis || wasHidden ||
        (m_verdict->chips()->chips() == waitingEngineChips() && !m_enginesJob->isRunning()))
        askEngines();
    if (m_candidates.empty() && (isNewAnalysis || !m_fixesJob->isRunning()))
        tryFixes();
    m_filters->setChips(filterChips(*state->sides));
    m_filters->setCurrent(m_view.filter);
    m_panes->showJoin(*state);
    showSteps();
    showFixes();
    showAdvice();
    explainLine();
}

void JoinPage::showSteps()
{
    const JoinSpec& spec = m_view.spec;
    Fix written;
    for (const KeyPair& key : spec.keys)
        written.push_back({key.left.steps, key.right.steps});
    m_steps.left->showSteps(spec, written, tr("Add here what your query already does to its keys."));

    const Trial& fix = m_view.otherEngine.empty() ? m_state->sides->trial() : m_state->analysis->recommended;
    const QString effect = tr("Matches gained: %1. Dropped: %2. Still false: %3. Still lost: %4.")
                               .arg(number(fix.change.onlySecond), number(fix.change.onlyFirst),
                                    number(fix.errors.onlyFirst), number(fix.errors.onlySecond));
    m_steps.right->showSteps(spec, fix.fix,
                             fix.run.outcome == Outcome::Rejected ? shown(fix.run.plan.refusal) : effect);
}

void JoinPage::showFixes()
{
    const JoinAnalysis& analysis = *m_state->analysis;
    m_fixes->showFixes(m_candidates.empty() ? std::vector{describeTrial(analysis, analysis.recommended)} : m_candidates,
                       m_state->view.otherEngine.empty()
                           ? std::optional(describeTrial(analysis, m_state->sides->trial()))
                           : std::nullopt);
}

void JoinPage::showAdvice()
{
    const Advice advice = adviceOn(*m_state, m_furtherKey);
    m_advice->setText(advice.text);
    m_adviceButton->setText(withoutMnemonic(advice.action));
    m_adviceButton->setVisible(!advice.action.isEmpty());
    m_adviceLine->setVisible(!advice.text.isEmpty());
    m_advised = advice.spec;
}

void JoinPage::explainLine()
{
    const std::optional<std::uint64_t> index = m_panes->currentLine();
    if (!index) {
        m_lineJob->abandon();
        return m_why->showNothing();
    }
    m_lineJob->run(
        tr("Explaining the row"),
        [state = m_state, index](const Progress& progress) {
            return inquest::explainLine(*state->sides, state->lines->at(*index), progress);
        },
        [this](const std::shared_ptr<RowExplanation>& explanation) { m_why->showExplanation(*explanation); });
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

void JoinPage::tryFixes()
{
    m_fixesJob->run(
        tr("Trying other fixes"),
        [state = m_state](const Progress& progress) {
            const Diagnosis& diagnosis = state->analysis->diagnosis;
            Extras extras{tryUsualFixes(*state->analysis, progress)};
            if (diagnosis.causes->severity(Cause::DuplicateKeyFanout) != Severity::Note)
                extras.furtherKey =
                    suggestFurtherKey(diagnosis, *state->tables.left, *state->tables.right, progress.silent());
            return extras;
        },
        [this](const std::shared_ptr<Extras>& extras) {
            m_candidates = extras->candidates;
            m_furtherKey = extras->furtherKey;
            showFixes();
            showAdvice();
        });
}

void JoinPage::copySql()
{
    const JoinSql sql = m_state->analysis->sqlOf(m_state->sides->run(Side::Right));
    copyBytes(sql.query);
    const QString engine = qs(findEngine(m_state->sides->run(Side::Right).spec.engine).name());
    workspace().notify(sql.caveat.empty() ? Notice{Tone::Good, tr("Copied the query, in the SQL of %1.").arg(engine)}
                                          : Notice{Tone::Unsure, tr("Copied the query. %1").arg(shown(sql.caveat))});
}

void JoinPage::showExample()
{
    m_lineJob->run(
        tr("Finding the smallest example"),
        [state = m_state](const Progress&) {
            const JoinAnalysis& analysis = *state->analysis;
            return smallestExample(analysis,
                                   state->view.otherEngine.empty() ? state->sides->trial() : analysis.recommended);
        },
        [this](const std::shared_ptr<std::string>& script) {
            if (script->empty())
                workspace().notify({Tone::Good, tr("This join has no fault to show.")});
            else
                showSmallestExample(this, *script);
        });
}

} // namespace inquest::ui
