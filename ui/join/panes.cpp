#include "ui/join/panes.h"

#include "core/join/line_text.h"
#include "core/join/wording.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>

namespace inquest::ui {
namespace {

constexpr int recommendedRole = Qt::UserRole + 1;

/// The columns that the key's own cells do not show already.
std::vector<std::size_t> otherColumns(const JoinState& state, Side side)
{
    const JoinSpec& spec = state.analysis->spec();
    const std::vector<ColumnInfo>& columns = state.tables[side]->info().columns;
    std::vector<std::size_t> others;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (std::ranges::none_of(spec.keys, [&](const KeyPair& key) {
                return key[side].column == columns[index].name && key[side].steps.empty();
            }))
            others.push_back(index);
    }
    return others;
}

std::vector<GridColumn> paneColumns(const JoinState& state)
{
    const JoinSpec& spec = state.analysis->spec();
    std::vector<GridColumn> columns{{Panes::tr("Row is")}};
    for (const Side side : bothSides) {
        for (std::size_t key = 0; key < spec.keys.size(); ++key) {
            const bool hasSteps = state.analysis->diagnosis.keys->source(key, side).stepsApplied > 0;
            columns.push_back(
                {shown(columnLabel(spec, key, side)), hasSteps ? Panes::tr("after its steps") : QString()});
        }
    }
    for (const Side side : bothSides) {
        for (const std::size_t index : otherColumns(state, side))
            columns.push_back({shown(spec.tables[side] + '.' + state.tables[side]->info().columns[index].name)});
    }
    return columns;
}

GridRow keyCells(const PaneLine& line, std::size_t keyWidth)
{
    GridRow row{{Value::words(withSign(line.tone, qs(line.status)))}, line.tone};
    for (const Side side : bothSides) {
        for (const MarkedCell& cell : line.keys[side])
            row.cells.push_back(Value::data(cell.text, cell.mark.begin, cell.mark.end));
        for (std::size_t key = line.keys[side].size(); key < keyWidth; ++key)
            row.cells.push_back(Value::remark(key == 0 ? Panes::tr("no match") : QString()));
    }
    return row;
}

std::vector<GridRow> paneRows(const JoinState& state, Side pane, std::uint64_t first, std::size_t count)
{
    const JoinKeys& keys = *state.analysis->diagnosis.keys;
    std::vector<GridRow> rows;
    std::vector<BySide<Row>> sources;
    for (std::uint64_t index = first; index < first + count; ++index) {
        const JoinLine line = state.lines->at(index);
        rows.push_back(keyCells(describeLine(*state.sides, line)[pane], keys.width()));
        sources.push_back({line.left, line.partner[pane]});
    }
    for (const Side side : bothSides) {
        const std::vector<std::size_t> others = otherColumns(state, side);
        std::vector<RowNumber> numbers;
        for (const BySide<Row>& source : sources) {
            if (source[side] != noRow)
                numbers.push_back(keys.tableRow(source[side]));
        }
        const Batch cells = others.empty() ? Batch() : state.tables[side]->cells(numbers, others);
        for (std::size_t index = 0, next = 0; index < rows.size(); ++index) {
            const bool hasRow = sources[index][side] != noRow;
            for (const Column& column : cells)
                rows[index].cells.push_back(hasRow ? Value::data(column[next]) : Value::remark({}));
            next += hasRow ? 1 : 0;
        }
    }
    return rows;
}

QString paneTitle(const JoinState& state, Side pane)
{
    const JoinRun& run = state.sides->run(pane);
    const QString engine = qs(findEngine(run.spec.engine).name());
    const JoinRun& written = state.sides->run(Side::Left);
    const bool givesTheSame =
        state.sides->trial().change.total() == 0 && run.rows == written.rows && run.outcome == written.outcome;
    const QString what = pane == Side::Left || !state.view.otherEngine.empty()
                             ? Panes::tr("As written, on %1").arg(engine)
                         : run.spec == written.spec ? Panes::tr("With no change")
                         : givesTheSame             ? Panes::tr("Made explicit")
                                                    : Panes::tr("With the fix");
    const QString result = run.outcome == Outcome::Rejected ? Panes::tr("refused")
                           : run.outcome == Outcome::Raises ? Panes::tr("the query fails")
                                                            : rowsInWords(run.rows);
    return Panes::tr("%1 · %2").arg(what, result);
}

std::vector<Value> conditionOf(const JoinState& state, Side pane)
{
    const JoinRun& run = state.sides->run(pane);
    const char* keyword = run.spec.kind == JoinKind::NotIn               ? "NOT IN … "
                          : run.spec.kind != state.analysis->spec().kind ? "NOT EXISTS … "
                                                                         : "ON ";
    std::vector<Value> values{Value::words(keyword + state.analysis->sqlOf(run).condition)};
    const auto converts = [](const Comparison& comparison) { return comparison.left.type != comparison.right.type; };
    if (const auto implicit = std::ranges::find_if(run.plan.comparisons, converts);
        implicit != run.plan.comparisons.end() && run.outcome != Outcome::Rejected)
        values.push_back(Value::remark(Panes::tr("  -- compared as %1").arg(qs(typeName(implicit->comparedAs)))));
    return values;
}

QString emptyHint(const JoinState& state)
{
    if (!state.view.search.empty())
        return Panes::tr("No key among these rows holds that text.");
    if (state.view.filter == differencesFilter)
        return Panes::tr("The two sides give the same rows.");
    return state.view.filter == allRowsFilter ? Panes::tr("The left table has no rows.")
                                              : Panes::tr("No row is left by this filter.");
}

} // namespace

Panes::Panes() : m_comparison(newCombo(QStringLiteral("comparison"), tr("What to compare the query with")))
{
    for (const Side side : bothSides) {
        const bool isWritten = side == Side::Left;
        const QString name = isWritten ? QStringLiteral("written") : QStringLiteral("fixed");
        Pane& pane =
            m_panes[side] = {new Card, new ValueLabel(name + qs("Condition")),
                             new Grid(name, isWritten ? tr("The join as written") : tr("The join to compare it with"))};
        pane.card->setObjectName(name + qs("Card"));
        pane.card->body()->setContentsMargins(12, 6, 12, 6);
        pane.card->body()->setSpacing(2);
        pane.card->body()->addWidget(pane.condition);
        pane.card->body()->addWidget(pane.grid, 1);
        connect(pane.grid, &Grid::menuOpening, this,
                [this](QMenu* menu, std::optional<std::uint64_t>, std::size_t column) {
                    const auto lines = m_shown.lock();
                    const std::size_t width = lines ? lines->sides().diagnosis().keys->width() : 0;
                    if (column >= 1 && column <= 2 * width)
                        emit keyMenuOpening(menu, (column - 1) % width, bothSides.at((column - 1) / width));
                });
    }
    // An unseen twin of the combo box keeps the two grids level at any scale.
    QComboBox* twin = newCombo({}, {});
    QSizePolicy policy = twin->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    twin->setSizePolicy(policy);
    m_panes.left.card->addToHeader(twin);
    twin->hide();
    m_panes.right.card->addToHeader(m_comparison);
    m_panes.left.grid->linkTo(m_panes.right.grid);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(
        newSplitter(QStringLiteral("joinPanes"), Qt::Horizontal, {m_panes.left.card, m_panes.right.card}));

    connect(m_panes.left.grid, &Grid::currentRowChanged, this, &Panes::linePicked);
    connect(m_comparison, &QComboBox::activated, this, [this] {
        emit comparisonPicked(m_comparison->currentData().toString().toStdString(),
                              m_comparison->currentData(recommendedRole).toBool());
    });
}

void Panes::showJoin(const JoinState& state)
{
    const QSignalBlocker quiet(this);
    showChoices(state);
    const std::optional<std::uint64_t> selected = state.selectedLine();
    if (std::exchange(m_shown, state.lines).lock() != state.lines) {
        for (const Side side : bothSides) {
            m_panes[side].card->setTitle(paneTitle(state, side));
            m_panes[side].condition->setValues(conditionOf(state, side));
            m_panes[side].grid->setHint(emptyHint(state));
            m_panes[side].grid->setRows(
                paneColumns(state), state.lines->size(),
                [state, side](std::uint64_t first, std::size_t count) { return paneRows(state, side, first, count); });
        }
        m_panes.left.grid->setTopRow(std::max<std::uint64_t>(selected.value_or(0), 1) - 1);
    }
    m_panes.left.grid->setCurrentRow(selected);
}

std::optional<std::uint64_t> Panes::currentLine() const
{
    return m_panes.left.grid->currentRow();
}

void Panes::showChoices(const JoinState& state)
{
    m_comparison->clear();
    m_comparison->addItem(tr("Recommended fix"));
    m_comparison->setItemData(0, true, recommendedRole);
    if (state.view.fix && *state.view.fix != state.analysis->recommended.fix)
        m_comparison->addItem(tr("Your own fix"));
    m_comparison->setCurrentIndex(m_comparison->count() - 1);
    for (const Engine* engine : allEngines()) {
        m_comparison->addItem(tr("On %1").arg(qs(engine->name())), qs(engine->id()));
        if (engine->id() == state.view.otherEngine)
            m_comparison->setCurrentIndex(m_comparison->count() - 1);
    }
}

} // namespace inquest::ui
