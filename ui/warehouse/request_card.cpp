#include "ui/warehouse/request_card.h"

#include "ui/warehouse/form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/join_combos.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/scroller.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QRegularExpressionValidator>
#include <QScrollArea>

namespace inquest::ui {

RequestCard::RequestCard()
    : Card(tr("In the warehouse")),
      m_joinForm(new Form),
      m_pathForm(new Form),
      m_engine(newEngineCombo(tr("The engine that runs the real query"))),
      m_kind(newKindCombo())
{
    buildJoinForm();
    buildPathForm();
    auto* forms = new QWidget;
    auto* lines = new QVBoxLayout(forms);
    lines->setContentsMargins({});
    lines->addWidget(m_joinForm);
    lines->addWidget(m_pathForm);
    lines->addStretch();
    body()->addWidget(newScroller(forms, tr("Tables in the warehouse")), 1);
    m_pathForm->hide();
}

QLineEdit* RequestCard::newField(const QString& objectName, const QString& accessibleName, std::string& value)
{
    QLineEdit* field = newLineEdit(objectName, {});
    field->setAccessibleName(accessibleName);
    m_presenters.emplace_back([field, &value] {
        if (field->text().trimmed() != qs(value) && !field->isModified())
            field->setText(qs(value));
    });
    connect(field, &QLineEdit::textEdited, this, &RequestCard::typing);
    connect(field, &QLineEdit::editingFinished, this, [this, field, &value] {
        value = field->text().trimmed().toStdString();
        field->setModified(false);
        emit edited();
    });
    return field;
}

QLineEdit* RequestCard::newNumberField(const QString& objectName, const QString& accessibleName,
                                       const std::function<void(int)>& take)
{
    QLineEdit* field = newLineEdit(objectName, {});
    field->setAccessibleName(accessibleName);
    field->setValidator(new QRegularExpressionValidator(QRegularExpression(QStringLiteral("[0-9]{0,9}")), field));
    connect(field, &QLineEdit::textEdited, this, &RequestCard::typing);
    connect(field, &QLineEdit::editingFinished, this, [this, field, take] {
        take(field->text().toInt());
        field->setModified(false);
        emit edited();
    });
    return field;
}

QCheckBox* RequestCard::newChoice(const QString& objectName, const QString& text, const QString& tip, bool& value)
{
    auto* box = new QCheckBox(text);
    box->setObjectName(objectName);
    box->setToolTip(plainTip(tip));
    m_presenters.emplace_back([box, &value] { box->setChecked(value); });
    connect(box, &QCheckBox::clicked, this, [this, &value](bool checked) {
        value = checked;
        emit edited();
    });
    return box;
}

void RequestCard::buildJoinForm()
{
    for (const Side side : bothSides) {
        const bool isLeft = side == Side::Left;
        const QString id = isLeft ? QStringLiteral("left") : QStringLiteral("right");
        m_tables[side] =
            newField(id + QStringLiteral("Table"), isLeft ? tr("Left table") : tr("Right table"), m_view.tables[side]);
        m_keys[side] = newField(id + QStringLiteral("Key"), isLeft ? tr("Left key columns") : tr("Right key columns"),
                                m_view.keyColumns[side]);
        QLineEdit* filter = newField(id + QStringLiteral("Filter"), isLeft ? tr("Left filter") : tr("Right filter"),
                                     m_view.filters[side]);
        filter->setPlaceholderText(tr("all partitions"));
        filter->setToolTip(plainTip(tr("A condition, such as dt >= '2024-01-05'.")));
        m_joinForm->addField(isLeft ? tr("Left table") : tr("Right table"), m_tables[side]);
        m_joinForm->addField(tr("Key"), m_keys[side]);
        m_joinForm->addField(tr("Where"), filter);
    }

    m_oneIn = newNumberField(QStringLiteral("oneIn"), tr("The sample has one key in"),
                             [this](int parts) { m_view.oneIn = static_cast<std::uint32_t>(parts); });
    m_onTrino = newChoice(QStringLiteral("onTrino"), tr("Write it for Trino"),
                          tr("Trino runs the SQL, with the engine's conversions spelled out."), m_view.onTrino);
    m_withFix = newChoice(QStringLiteral("withFix"), tr("The fix is in place"),
                          tr("Checks the join with the Join page's fix, and not as it was written."), m_view.checksFix);
    m_prepared = newChoice(QStringLiteral("prepared"), tr("The keys are prepared"),
                           tr("The key columns already hold what the join's steps give, up to the one that encrypts."),
                           m_view.isPrepared);
    m_joinForm->addField(tr("Engine"), m_engine);
    m_joinForm->addField(tr("Kind"), m_kind);
    m_joinForm->addField(tr("One key in"), m_oneIn);
    for (QCheckBox* choice : {m_onTrino, m_withFix, m_prepared})
        m_joinForm->addWide(choice);

    connect(m_engine, &QComboBox::activated, this, [this] {
        m_view.engine = m_engine->currentData().toString().toStdString();
        emit edited();
    });
    connect(m_kind, &QComboBox::activated, this, [this](int index) {
        m_view.kind = allJoinKinds.at(index);
        emit edited();
    });
}

void RequestCard::buildPathForm()
{
    QLineEdit* table = newField(QStringLiteral("pathTable"), tr("Table to count"), m_view.paths.table);
    table->setPlaceholderText(tr("catalogue.schema.table"));
    QLineEdit* partitions =
        newField(QStringLiteral("partitions"), tr("Partition columns"), m_view.paths.partitionColumns);
    partitions->setPlaceholderText(tr("such as region, dt"));
    QLineEdit* filter = newField(QStringLiteral("pathFilter"), tr("Filter"), m_view.paths.filter);
    filter->setPlaceholderText(tr("all partitions"));
    m_runs = newNumberField(QStringLiteral("runs"), tr("Runs"), [this](int runs) { m_view.paths.runs = runs; });
    m_pathForm->addField(tr("Table"), table);
    m_pathForm->addField(tr("Partitions"), partitions);
    m_pathForm->addField(tr("Where"), filter);
    m_pathForm->addField(tr("Runs"), m_runs);
    m_pathForm->addWide(new Paragraph(tr("With the partition columns, a single wrong run is proof: a file then stands "
                                         "beside a partition that is not its own."),
                                      "muted"));
}

void RequestCard::present(const warehouse::View& view, const warehouse::SourceJoin& join, bool isConnected)
{
    m_view = view;
    for (const std::function<void()>& presenter : m_presenters)
        presenter();
    for (const Side side : bothSides) {
        QStringList columns;
        for (const KeyPair& key : join.spec.keys)
            columns << shown(key[side].column);
        const bool needsName = isConnected || join.spec.tables[side].empty();
        m_tables[side]->setPlaceholderText(needsName ? tr("catalogue.schema.table") : shown(join.spec.tables[side]));
        m_keys[side]->setPlaceholderText(columns.empty() ? tr("column") : columns.join(QStringLiteral(", ")));
    }
    m_engine->setCurrentIndex(m_engine->findData(qs(view.engine.empty() ? join.spec.engine : view.engine)));
    m_kind->setCurrentIndex(static_cast<int>(view.kind.value_or(join.spec.kind)));
    if (!m_oneIn->isModified())
        m_oneIn->setText(QString::number(view.oneIn));
    if (!m_runs->isModified())
        m_runs->setText(QString::number(view.paths.runs));

    warehouse::SourceJoin asRun = join;
    asRun.dialect = view.onTrino || isConnected ? "trino" : view.engine;
    m_onTrino->setChecked(view.onTrino || isConnected);
    m_onTrino->setEnabled(!isConnected);
    m_withFix->setVisible(view.checksFix || !join.fix.empty());
    m_prepared->setVisible(canBePrepared(asRun));
    m_joinForm->showField(m_oneIn, view.question == warehouse::Question::Sample);
    m_joinForm->setVisible(view.question.has_value());
    m_pathForm->setVisible(!view.question);
}

} // namespace inquest::ui
