#include "ui/join/key_bar.h"

#include "core/join/prepared_keys.h"
#include "core/join/wording.h"
#include "ui/shell/secret_field.h"
#include "ui/shell/type_choice.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/join_combos.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QMenu>

namespace inquest::ui {
namespace {

std::optional<std::size_t> columnIndex(const TableInfo* table, const std::string& name)
{
    for (std::size_t index = 0; table && index < table->columns.size(); ++index) {
        if (table->columns[index].name == name)
            return index;
    }
    return std::nullopt;
}

} // namespace

KeyBar::KeyBar(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_lines(new QVBoxLayout),
      m_kind(newKindCombo()),
      m_engine(newEngineCombo(tr("Engine"))),
      m_secret(newSecretField(workspace))
{

    m_secret->hide();

    m_lines->setSpacing(6);
    auto* ends = new QHBoxLayout;
    ends->setSpacing(6);
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins({});
    line->addLayout(m_lines, 1);
    line->addLayout(ends);
    line->setAlignment(ends, Qt::AlignTop);
    m_keys.push_back(makeKey(0));
    ends->addWidget(new Label(tr("Engine"), "muted"));
    ends->addWidget(m_engine);

    connect(m_kind, &QComboBox::activated, this,
            [this](int index) { edit([&](JoinSpec& spec) { spec.kind = allJoinKinds.at(index); }); });
    connect(m_engine, &QComboBox::activated, this,
            [this] { edit([&](JoinSpec& spec) { spec.engine = m_engine->currentData().toString().toStdString(); }); });
}

KeyBar::KeyControls KeyBar::makeKey(std::size_t key)
{
    KeyControls controls{.line = new QWidget};
    auto* line = new FlowLayout(controls.line);
    m_lines->addWidget(controls.line);
    for (const Side side : bothSides) {
        const bool isLeft = side == Side::Left;
        const QString name = (isLeft ? QStringLiteral("left%1%2") : QStringLiteral("right%1%2"));
        const QString suffix = key == 0 ? QString() : QString::number(key + 1);
        QComboBox* column = controls.columns[side] =
            newCombo(name.arg(qs("Key"), suffix), isLeft ? tr("Left key column") : tr("Right key column"));
        QComboBox* type = controls.types[side] =
            newCombo(name.arg(qs("Type"), suffix), isLeft ? tr("Type of the left key") : tr("Type of the right key"));
        line->addWidget(column);
        line->addWidget(type);
        if (isLeft)
            line->addWidget(key == 0 ? static_cast<QWidget*>(m_kind) : new Label(QStringLiteral("="), "muted"));
        connect(column, &QComboBox::activated, this,
                [this, key, side, column] { pickColumn(key, side, column->currentData().toStringList()); });
        connect(type, &QComboBox::activated, this, [this, key, side, type] {
            const QString choice = type->currentData().toString();
            type->setCurrentIndex(type->property("shownIndex").toInt());
            askType(m_workspace, shown(columnLabel(m_spec, key, side)), choice, this,
                    [this, key, side](std::optional<Type> chosen) { pickType(key, side, chosen); });
        });
    }

    QPushButton* button = key == 0 ? newButton(QStringLiteral("addKey"), tr("+ key"))
                                   : newButton(QStringLiteral("removeKey%1").arg(key + 1), tr("Remove"), "quiet");
    button->setToolTip(key == 0 ? tr("Join on one more pair of columns") : tr("Take this pair out of the key"));
    line->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, key] {
        if (key == 0)
            emit keyWanted();
        else
            edit([key](JoinSpec& spec) { spec.keys.erase(spec.keys.begin() + static_cast<std::ptrdiff_t>(key)); });
    });
    if (key == 0) {
        line->addWidget(makeMoreButton());
        line->addWidget(m_secret);
    }
    return controls;
}

QPushButton* KeyBar::makeMoreButton()
{
    QPushButton* button = newButton(QStringLiteral("more"), tr("More…"));
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    menu->addAction(tr("Set up from a &query…"), this, &KeyBar::queryWanted)
        ->setObjectName(QStringLiteral("pasteQuery"));
    menu->addAction(tr("&Swap the tables"), this,
                    [this] {
                        edit([](JoinSpec& spec) {
                            std::swap(spec.tables.left, spec.tables.right);
                            for (KeyPair& key : spec.keys)
                                std::swap(key.left, key.right);
                        });
                    })
        ->setObjectName(QStringLiteral("swapTables"));
    m_oneMatch = menu->addAction(tr("Each left row should have &one match at most"), this, [this] {
        edit([](JoinSpec& spec) { spec.expectsOneMatch = !spec.expectsOneMatch; });
    });
    m_oneMatch->setObjectName(QStringLiteral("oneMatch"));
    m_oneMatch->setCheckable(true);
    return button;
}

void KeyBar::showJoin(const JoinSpec& spec, const JoinSpec* analysed)
{
    m_spec = spec;
    const std::size_t lines = std::max<std::size_t>(spec.keys.size(), 1);
    while (m_keys.size() < lines)
        m_keys.push_back(makeKey(m_keys.size()));
    for (std::size_t key = 0; key < m_keys.size(); ++key) {
        m_keys[key].line->setVisible(key < lines);
        for (const Side side : bothSides) {
            m_keys[key].types[side]->setVisible(key < spec.keys.size());
            if (key < lines)
                showColumns(*m_keys[key].columns[side], key, side);
            if (key < spec.keys.size())
                showType(*m_keys[key].types[side], key, side, analysed);
        }
    }
    m_kind->setCurrentIndex(static_cast<int>(std::ranges::find(allJoinKinds, spec.kind) - allJoinKinds.begin()));
    m_engine->setCurrentIndex(m_engine->findData(qs(spec.engine)));
    m_oneMatch->setChecked(spec.expectsOneMatch);
    m_secret->setVisible(needsSecret(spec));
}

void KeyBar::showColumns(QComboBox& combo, std::size_t key, Side side) const
{
    combo.clear();
    combo.setPlaceholderText(tr("Choose a column"));
    int current = -1;
    // The first pair picks the tables too.
    for (const TableInfo& table : m_workspace.tables()) {
        const bool isJoined = table.name == m_spec.tables[side];
        for (std::size_t index = 0; index < table.columns.size() && (key == 0 || isJoined); ++index) {
            const std::string& column = table.columns[index].name;
            if (isJoined && key < m_spec.keys.size() && column == m_spec.keys[key][side].column)
                current = combo.count();
            combo.addItem(shown(table.name + '.' + column), QStringList{qs(table.name), QString::number(index)});
        }
    }
    combo.setCurrentIndex(current);
}

void KeyBar::showType(QComboBox& combo, std::size_t key, Side side, const JoinSpec* analysed) const
{
    const KeySide& column = m_spec.keys[key][side];
    const TableInfo* table = m_workspace.table(m_spec.tables[side]);
    const std::optional<std::size_t> index = columnIndex(table, column.column);
    const std::string declared = !column.typeIsGuessed ? typeName(column.type)
                                 : index               ? table->columns[*index].declaredType
                                                       : std::string();
    const bool hasGuess = analysed && analysed->keys[key][side].typeIsGuessed;
    showTypeChoices(combo, declared,
                    hasGuess ? tr("%1 (guessed)").arg(qs(typeName(analysed->keys[key][side].type))) : QString());
    combo.setProperty("shownIndex", combo.currentIndex());
}

void KeyBar::pickColumn(std::size_t key, Side side, const QStringList& tableAndColumn)
{
    const TableInfo* table = m_workspace.table(tableAndColumn.at(0).toStdString());
    if (!table)
        return;
    edit([&](JoinSpec& spec) {
        const std::string& column = table->columns.at(tableAndColumn.at(1).toUInt()).name;
        if (std::exchange(spec.tables[side], table->name) != table->name || spec.keys.empty())
            spec.keys.resize(1);
        if (spec.keys[key][side].column != column || spec.tables != m_spec.tables)
            spec.keys[key][side] = {.column = column, .typeIsGuessed = true};
        if (KeySide& other = spec.keys[key][opposite(side)]; other.column.empty()) {
            const TableInfo* otherTable = m_workspace.table(spec.tables[opposite(side)]);
            other = {.column = otherTable ? otherTable->columns.at(0).name : column, .typeIsGuessed = true};
        }
    });
}

void KeyBar::pickType(std::size_t key, Side side, std::optional<Type> type)
{
    if (key >= m_spec.keys.size())
        return;
    const KeySide& column = m_spec.keys[key][side];
    const std::optional<std::size_t> index = columnIndex(m_workspace.table(m_spec.tables[side]), column.column);
    // A type belongs to the table, so that every page agrees on it; but a story's step may hold one of its own.
    if (column.typeIsGuessed && index && m_workspace.caseFile()->readOnlyReason().empty()) {
        return m_workspace.write({}, [table = m_spec.tables[side], index, type](CaseFile& file, const Progress&) {
            file.declareType(table, *index, type ? typeName(*type) : std::string());
        });
    }
    edit([&](JoinSpec& spec) {
        spec.keys[key][side].type = type.value_or(Type());
        spec.keys[key][side].typeIsGuessed = !type;
    });
}

void KeyBar::edit(const std::function<void(JoinSpec&)>& change)
{
    JoinSpec spec = m_spec;
    change(spec);
    if (spec != m_spec)
        emit edited(spec);
}

} // namespace inquest::ui
