#include "ui/join/work_area.h"

#include "core/join/encrypted_view.h"
#include "core/join/smallest_example.h"
#include "ui/join/dialogs.h"
#include "ui/join/fixes_card.h"
#include "ui/join/panes.h"
#include "ui/join/steps_card.h"
#include "ui/join/strips.h"
#include "ui/join/why_card.h"
#include "ui/shell/search_field.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QMenu>
#include <QStackedWidget>

namespace inquest::ui {
namespace {

struct Extras {
    std::vector<FixCandidate> candidates;
    std::optional<FurtherKey> furtherKey;
};

} // namespace

WorkArea::WorkArea(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_fixesJob(workspace.newJob(this)),
      m_lineJob(workspace.newJob(this)),
      m_lines(new QVBoxLayout(this)),
      m_adviceLine(new QWidget(this)),
      m_advice(new Paragraph),
      m_adviceButton(newButton(QStringLiteral("followAdvice"), {})),
      m_filters(new ChipBar(QStringLiteral("filters"), ChipBar::Look::Filters)),
      m_search(newSearchField(workspace, tr("Find a key"))),
      m_editSteps(newButton(QStringLiteral("editSteps"), tr("Edit steps"))),
      m_undo(newButton(QStringLiteral("undo"), tr("Undo"), "quiet")),
      m_panes(new Panes),
      m_why(new WhyCard),
      m_fixes(new FixesCard),
      m_steps{new StepsCard(QStringLiteral("writtenSteps"), tr("Steps in the query as written"), workspace.key()),
              new StepsCard(QStringLiteral("fixSteps"), tr("Steps that the fix adds"), workspace.key())}
{
    m_lines->setContentsMargins({});
    m_lines->setSpacing(8);
    addFilterLine();
    m_advice->setObjectName(QStringLiteral("advice"));
    auto* advice = new QHBoxLayout(m_adviceLine);
    advice->setContentsMargins(2, 0, 0, 0);
    advice->addWidget(m_advice, 1);
    advice->addWidget(m_adviceButton);
    m_lines->addWidget(m_adviceLine);
    addCards();
    fitToPresenting();
    connectParts();
}

void WorkArea::addFilterLine()
{
    m_search->setMaximumWidth(scaled(220));
    m_editSteps->setCheckable(true);
    m_editSteps->setToolTip(tr("Trim, cast, take a part of or encrypt a key, in the query as written or in the fix"));
    m_undo->setToolTip(tr("Takes back the last change to the join or the fix (Ctrl+Z). Ctrl+Shift+Z makes it again."));
    auto* line = new QHBoxLayout;
    m_lines->addLayout(line);
    line->setSpacing(6);
    line->addWidget(m_filters, 1);
    for (QWidget* control : std::initializer_list<QWidget*>{m_undo, m_editSteps, m_search})
        line->addWidget(control, 0, Qt::AlignTop);
}

void WorkArea::addCards()
{
    // From the outside in, since each move to another parent styles every widget again.
    auto* below = new QStackedWidget;
    QSplitter* rows = newSplitter(QStringLiteral("joinRows"), Qt::Vertical, {below});
    m_lines->addWidget(rows, 1);
    rows->insertWidget(0, m_panes);
    below->addWidget(newSplitter(QStringLiteral("joinDetails"), Qt::Horizontal, {m_why, m_fixes}));
    below->addWidget(newSplitter(QStringLiteral("joinSteps"), Qt::Horizontal, {m_steps.left, m_steps.right}));
    connect(m_editSteps, &QPushButton::toggled, below, &QStackedWidget::setCurrentIndex);
    rows->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_panes->setMinimumHeight(200);
    rows->setMinimumHeight(310);
    rows->setStretchFactor(0, 1);
    rows->setSizes({300, 204});
}

void WorkArea::connectParts()
{
    connect(m_adviceButton, &QPushButton::clicked, this, [this] { emit specEdited(JoinSpec(m_advised)); });
    connect(m_filters, &ChipBar::clicked, this, &WorkArea::filterPicked);
    connect(m_search, &QLineEdit::textEdited, this, [this](const QString& text) { emit searched(text.toStdString()); });
    connect(m_undo, &QPushButton::clicked, this, &WorkArea::undoWanted);
    connect(m_panes, &Panes::linePicked, this, [this] {
        if (const std::optional<std::uint64_t> index = m_panes->currentLine()) {
            const JoinLine line = m_state->lines->at(*index);
            emit rowPicked(line.left != noRow ? line.left : line.partner.left);
        }
        explainLine();
    });
    connect(m_panes, &Panes::keyMenuOpening, this, [this](QMenu* menu, std::size_t key, Side side) {
        const JoinSpec& spec = m_state->analysis->spec();
        const Json view = bytesViewOn(m_workspace.setting(viewSetting("bytes")),
                                      {spec.tables[side], spec.keys[key][side].column}, std::nullopt);
        menu->addAction(tr("&Inspect this column's bytes"), this, [this, view] { m_workspace.goTo("bytes", view); });
    });
    connect(m_panes, &Panes::comparisonPicked, this, &WorkArea::comparisonPicked);
    connect(m_fixes, &FixesCard::picked, this, &WorkArea::fixPicked);
    connect(m_fixes, &FixesCard::sqlWanted, this, &WorkArea::copySql);
    connect(m_fixes, &FixesCard::exampleWanted, this, &WorkArea::showExample);
    connect(m_steps.left, &StepsCard::edited, this, &WorkArea::writtenStepsEdited);
    connect(m_steps.right, &StepsCard::edited, this, &WorkArea::fixPicked);
}

void WorkArea::fitToPresenting()
{
    setMinimumHeight(theme().scale > 1 ? scaled(490) : 0);
}

void WorkArea::changeEvent(QEvent* event)
{
    QWidget::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        fitToPresenting();
}

void WorkArea::showSearch(const std::string& search)
{
    if (m_search->text() != qs(search))
        m_search->setText(qs(search));
}

void WorkArea::offerUndo(bool offered)
{
    m_undo->setVisible(offered);
}

void WorkArea::stopTryingFixes()
{
    m_fixesJob->abandon();
}

void WorkArea::showState(std::shared_ptr<const JoinState> state)
{
    const bool isNewAnalysis = !m_state || m_state->analysis != state->analysis;
    m_state = std::move(state);
    if (isNewAnalysis) {
        m_candidates.clear();
        m_furtherKey.reset();
    }
    if (m_candidates.empty() && (isNewAnalysis || !m_fixesJob->isRunning()))
        tryFixes();
    m_filters->setChips(filterChips(*m_state->sides));
    m_filters->setCurrent(m_state->view.filter);
    m_panes->showJoin(*m_state);
    showSteps();
    showFixes();
    showAdvice();
    explainLine();
}

void WorkArea::showSteps()
{
    const JoinSpec& spec = m_state->view.spec;
    Fix written;
    for (const KeyPair& key : spec.keys)
        written.push_back({key.left.steps, key.right.steps});
    m_steps.left->showSteps(spec, written, tr("Add here what your query already does to its keys."));

    const Trial& fix = m_state->view.otherEngine.empty() ? m_state->sides->trial() : m_state->analysis->recommended;
    const QString effect = tr("Matches gained: %1. Dropped: %2. Still false: %3. Still lost: %4.")
                               .arg(number(fix.change.onlySecond), number(fix.change.onlyFirst),
                                    number(fix.errors.onlyFirst), number(fix.errors.onlySecond));
    m_steps.right->showSteps(spec, fix.fix,
                             fix.run.outcome == Outcome::Rejected ? shown(fix.run.plan.refusal) : effect);
}

void WorkArea::showFixes()
{
    const JoinAnalysis& analysis = *m_state->analysis;
    m_fixes->showFixes(m_candidates.empty() ? std::vector{describeTrial(analysis, analysis.recommended)} : m_candidates,
                       m_state->view.otherEngine.empty()
                           ? std::optional(describeTrial(analysis, m_state->sides->trial()))
                           : std::nullopt);
}

void WorkArea::showAdvice()
{
    const Advice advice = adviceOn(*m_state, m_furtherKey);
    m_advice->setText(advice.text);
    m_adviceButton->setText(withoutMnemonic(advice.action));
    m_adviceButton->setVisible(!advice.action.isEmpty());
    m_adviceLine->setVisible(!advice.text.isEmpty());
    m_advised = advice.spec;
}

void WorkArea::explainLine()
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

void WorkArea::tryFixes()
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

void WorkArea::copySql()
{
    const JoinSql sql = m_state->analysis->sqlOf(m_state->sides->run(Side::Right));
    copyBytes(sql.query);
    const QString engine = qs(findEngine(m_state->sides->run(Side::Right).spec.engine).name());
    m_workspace.notify(sql.caveat.empty() ? Notice{Tone::Good, tr("Copied the query, in the SQL of %1.").arg(engine)}
                                          : Notice{Tone::Unsure, tr("Copied the query. %1").arg(shown(sql.caveat))});
}

void WorkArea::showExample()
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
                m_workspace.notify({Tone::Good, tr("This join has no fault to show.")});
            else
                showSmallestExample(this, *script);
        });
}

} // namespace inquest::ui
