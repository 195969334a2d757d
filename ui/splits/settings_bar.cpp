#include "ui/splits/settings_bar.h"

#include "core/splits/path_results.h"
#include "core/splits/typed_counts.h"
#include "core/store/splits_sources.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QBoxLayout>
#include <QSpinBox>

namespace inquest::ui {
namespace {

// A combo's entries hold a name's bytes; the one that asks for a file holds nothing.

void addNamed(QComboBox& combo, const std::string& name, const QString& text = {})
{
    combo.addItem(text.isEmpty() ? shown(name) : text, QByteArray(name.data(), static_cast<qsizetype>(name.size())));
}

std::optional<std::string> nameIn(const QComboBox& combo)
{
    return combo.currentData().isValid() ? std::optional(combo.currentData().toByteArray().toStdString())
                                         : std::nullopt;
}

void selectNamed(QComboBox& combo, const std::string& name)
{
    combo.setCurrentIndex(combo.findData(QByteArray(name.data(), static_cast<qsizetype>(name.size()))));
}

QHBoxLayout* newControlLine(QWidget* parent)
{
    auto* line = new QHBoxLayout(parent);
    line->setContentsMargins(0, 0, 0, 0);
    line->setSpacing(6);
    return line;
}

void addLabelled(QHBoxLayout& line, const QString& text, QWidget* control, int stretch = 0)
{
    line.addSpacing(6);
    line.addWidget(new Label(text, "muted"));
    line.addWidget(control, stretch);
}

} // namespace

std::vector<std::string> otherRunsOf(const Workspace& workspace, const std::string& table)
{
    std::vector<std::string> others;
    const TableInfo* own = workspace.table(table);
    for (const TableInfo& other : workspace.tables()) {
        if (own && &other != own &&
            std::ranges::equal(other.columns, own->columns, {}, &ColumnInfo::name, &ColumnInfo::name))
            others.push_back(other.name);
    }
    return others;
}

SettingsBar::SettingsBar(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_recordedTab(newButton(QStringLiteral("recorded"), tr("Recorded"))),
      m_whatIfTab(newButton(QStringLiteral("whatIf"), tr("What if")))
{
    QHBoxLayout* line = newControlLine(this);
    for (const auto& entry :
         {std::pair{m_recordedTab, splits::View::Tab::Recorded}, {m_whatIfTab, splits::View::Tab::WhatIf}}) {
        entry.first->setCheckable(true);
        line->addWidget(entry.first);
        connect(entry.first, &QPushButton::clicked, this, [this, tab = entry.second] { emit tabPicked(tab); });
    }
    line->addWidget(m_recorded = newRecordedControls(), 1);
    line->addWidget(m_whatIf = newWhatIfControls(), 1);
}

QWidget* SettingsBar::newRecordedControls()
{
    auto* controls = new QWidget;
    QHBoxLayout* line = newControlLine(controls);
    line->addSpacing(6);
    line->addWidget(m_evidence = newCombo(QStringLiteral("evidence"), tr("Evidence")));
    addLabelled(*line, tr("Rows"),
                m_rowsTable = newCombo(QStringLiteral("rowsTable"), tr("Table of the rows in each partition")));
    addLabelled(*line, tr("Compare with"), m_compare = newCombo(QStringLiteral("compare"), tr("Compare with")));
    line->addStretch();
    line->addWidget(m_export = newButton(QStringLiteral("exportTrace"), tr("Export trace"), "quiet"));
    line->addWidget(m_guide = newButton(QStringLiteral("showGuide"), tr("Get evidence")));
    m_evidence->setPlaceholderText(tr("No evidence yet"));
    m_export->setToolTip(tr("Save the recording as a Chrome trace, which Perfetto opens"));
    m_guide->setCheckable(true);

    connect(m_evidence, &QComboBox::activated, this, [this] {
        const std::optional<std::string> name = nameIn(*m_evidence);
        name ? emit evidencePicked(*name) : emit evidenceWanted();
    });
    connect(m_rowsTable, &QComboBox::activated, this, [this] {
        const std::optional<std::string> name = nameIn(*m_rowsTable);
        name ? emit edited([name](splits::View& view) { view.rowsTable = name; }) : emit sizesWanted();
    });
    connect(m_compare, &QComboBox::activated, this, [this](int index) {
        emit edited([this, index, name = nameIn(*m_compare)](splits::View& view) {
            view.compare = index > 0;
            if (view.pathTables.empty())
                return;
            const std::string own = view.pathTables.front();
            view.pathTables = index == 0 ? std::vector<std::string>()
                              : name     ? std::vector{*name}
                                         : otherRunsOf(m_workspace, own);
            view.pathTables.insert(view.pathTables.begin(), own);
        });
    });
    connect(m_export, &QPushButton::clicked, this, &SettingsBar::traceWanted);
    connect(m_guide, &QPushButton::clicked, this, &SettingsBar::guideToggled);
    return controls;
}

QWidget* SettingsBar::newWhatIfControls()
{
    auto* controls = new QWidget;
    QHBoxLayout* line = newControlLine(controls);
    m_threads = new QSpinBox;
    m_threads->setObjectName(QStringLiteral("threads"));
    m_threads->setAccessibleName(tr("Loader threads"));
    m_threads->setRange(1, splits::maxThreads);
    m_threads->setKeyboardTracking(false);
    addLabelled(*line, tr("Threads"), m_threads);
    addLabelled(*line, tr("Rows per partition"),
                m_rows = newLineEdit(QStringLiteral("rows"), tr("Rows of each, in queue order")), 3);
    line->addWidget(m_sizesFrom = newCombo(QStringLiteral("sizesFrom"), tr("Take the partitions from a table")));
    addLabelled(*line, tr("Counts seen"), m_seen = newLineEdit(QStringLiteral("seen"), tr("Counts that people saw")),
                2);
    m_seen->setPlaceholderText(tr("if you have any"));
    m_rows->setMaxLength(20 * splits::maxPartitions);
    m_sizesFrom->setPlaceholderText(tr("From a table"));

    connect(m_threads, &QSpinBox::valueChanged, this,
            [this](int threads) { emit edited([threads](splits::View& view) { view.scenario.threads = threads; }); });
    connect(m_sizesFrom, &QComboBox::activated, this, [this] {
        const std::optional<std::string> name = nameIn(*m_sizesFrom);
        name ? emit sizesPicked(*name) : emit sizesWanted();
    });
    takeText(m_rows, [](splits::View& view, const std::string& text) {
        const std::vector<std::uint64_t> rows = splits::parseNumbers(text, tr("the rows").toStdString());
        if (rows.size() != view.scenario.rows.size())
            view.scenario.names.clear();
        view.scenario.rows = rows;
        view.scenario.check();
    });
    takeText(m_seen, [](splits::View& view, const std::string& text) {
        view.seen = parseSeenCounts(text, tr("the counts").toStdString(), view.scenario);
        view.schedule.reset();
    });
    return controls;
}

void SettingsBar::takeText(QLineEdit* field, void (*set)(splits::View&, const std::string&))
{
    connect(field, &QLineEdit::editingFinished, this, [this, field, set] {
        if (!field->isModified())
            return;
        field->setModified(false);
        emit edited([this, set, text = field->text().toStdString()](splits::View& view) {
            splits::View changed = view;
            if (const auto taken = attempt([&] { set(changed, text); }))
                view = std::move(changed);
            else
                m_workspace.report(taken.error());
        });
    });
}

void SettingsBar::showView(const splits::View& view, const std::string& rowsTable, bool guideShown)
{
    const bool whatIf = view.tab == splits::View::Tab::WhatIf;
    m_recordedTab->setChecked(!whatIf);
    m_whatIfTab->setChecked(whatIf);
    (whatIf ? m_recorded : m_whatIf)->hide();
    (whatIf ? m_whatIf : m_recorded)->show();
    m_guide->setChecked(guideShown);
    whatIf ? showWhatIf(view) : showRecorded(view, rowsTable);
}

void SettingsBar::addSizeTables(QComboBox& combo) const
{
    for (const TableInfo& table : m_workspace.tables()) {
        if (mayHoldPartitionSizes(table) && !splits::isPathResult(table.columns))
            addNamed(combo, table.name);
    }
    combo.addItem(tr("Load a file…"));
}

void SettingsBar::showRecorded(const splits::View& view, const std::string& rowsTable)
{
    const std::string current = view.pathTables.empty() ? view.evidence : view.pathTables.front();
    m_evidence->clear();
    for (const EvidenceInfo& file : m_workspace.evidenceFiles())
        addNamed(*m_evidence, file.name);
    for (const TableInfo& table : m_workspace.tables()) {
        if (splits::isPathResult(table.columns) || table.name == current)
            addNamed(*m_evidence, table.name);
    }
    selectNamed(*m_evidence, current);
    if (m_evidence->currentIndex() < 0 && !current.empty())
        addNamed(*m_evidence, current);
    m_evidence->addItem(tr("Load a file…"));
    selectNamed(*m_evidence, current);

    m_rowsTable->clear();
    addNamed(*m_rowsTable, "", tr("not known"));
    addSizeTables(*m_rowsTable);
    selectNamed(*m_rowsTable, view.rowsTable.value_or(rowsTable));

    m_compare->clear();
    m_compare->addItem(tr("nothing"));
    if (view.pathTables.empty()) {
        m_compare->addItem(tr("a correct run"));
        m_compare->setCurrentIndex(view.compare ? 1 : 0);
    } else {
        for (const std::string& other : otherRunsOf(m_workspace, current))
            addNamed(*m_compare, other);
        if (m_compare->count() > 2)
            m_compare->addItem(tr("all other runs"));
        m_compare->setCurrentIndex(view.pathTables.size() == 1 ? 0 : m_compare->count() - 1);
        if (view.pathTables.size() == 2)
            selectNamed(*m_compare, view.pathTables.back());
    }
    m_rowsTable->setEnabled(!current.empty());
    m_compare->setEnabled(!current.empty());
}

void SettingsBar::offerActionsFor(const splits::Scene& scene)
{
    m_guide->setEnabled(!scene.runs().empty());
    m_export->setEnabled(scene.analysis != nullptr);
}

void SettingsBar::showWhatIf(const splits::View& view)
{
    const QSignalBlocker quiet(m_threads);
    m_threads->setValue(static_cast<int>(view.scenario.threads));
    for (const auto& [field, numbers] : {std::pair{m_rows, &view.scenario.rows}, {m_seen, &view.seen}}) {
        if (const QString text = qs(fmt::format("{}", fmt::join(*numbers, ", ")));
            !field->isModified() && text != field->text()) {
            field->setText(text);
            field->setCursorPosition(0);
        }
    }
    m_sizesFrom->clear();
    addSizeTables(*m_sizesFrom);
    m_sizesFrom->setCurrentIndex(-1);
}

} // namespace inquest::ui
