#include "ui/join/dialogs.h"

#include "core/join/join_rows.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QDate>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPlainTextEdit>

#include <numeric>

namespace inquest::ui {
namespace {

class JoinDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(JoinDialog)
public:
    JoinDialog(QWidget* parent, const QString& title, const QString& introduction) : QDialog(parent)
    {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(title);
        setMinimumWidth(scaled(560));
        m_lines->addWidget(new Paragraph(introduction, "muted"));
    }

    [[nodiscard]] QBoxLayout* lines() const { return m_lines; }

    QPlainTextEdit* addEditor(const QString& objectName)
    {
        QPlainTextEdit* editor = newTextBox(objectName, windowTitle(), "mono");
        editor->setMinimumHeight(scaled(220));

        m_lines->addWidget(editor, 1);
        return editor;
    }

    /// Opens it. It closes once `act` has run without a failure.
    void offer(const QString& action, const std::function<void()>& act)
    {
        auto* problem = new Paragraph({}, "bad");
        problem->setObjectName(QStringLiteral("problem"));
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton(newButton(QStringLiteral("ok"), action, "primary"), QDialogButtonBox::AcceptRole);
        m_lines->addWidget(problem);
        m_lines->addWidget(buttons);
        problem->hide();
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this, [this, problem, act] {
            const auto done = attempt(act);
            if (done)
                return accept();
            problem->setText(shown(done.error().sentence()));
            problem->show();
        });
        open();
    }

private:
    QBoxLayout* m_lines = new QVBoxLayout(this);
};

enum class Exported { Affected, Filtered, FilteredOnTheRight, AsWritten, Compared };

std::shared_ptr<RowSource> exportedRows(const JoinState& state, Exported what, const std::optional<DayRange>& range)
{
    if (what == Exported::AsWritten || what == Exported::Compared)
        return resultRows(state.sides->run(what == Exported::AsWritten ? Side::Left : Side::Right), state.tables.left,
                          state.tables.right);
    const Side side = what == Exported::FilteredOnTheRight ? Side::Right : Side::Left;
    return rowsWithCauses(state.analysis, what == Exported::Affected ? affectedRows(*state.sides) : state.lines->rows(),
                          side, state.tables[side], range);
}

void offerExports(QComboBox& combo, const JoinState& state)
{
    const auto add = [&](Exported what, const QString& text) { combo.addItem(text, static_cast<int>(what)); };
    const std::vector<Row>& rows = state.lines->rows();
    const BySide<QString> tables{shown(state.declared.tables.left), shown(state.declared.tables.right)};
    const auto onTheLeft = static_cast<std::size_t>(
        std::ranges::lower_bound(rows, state.analysis->diagnosis.keys->firstRow(Side::Right)) - rows.begin());
    add(Exported::Affected, JoinDialog::tr("The affected rows of %1: the backfill list").arg(tables.left));
    if (onTheLeft > 0)
        add(Exported::Filtered, JoinDialog::tr("The rows of %1 on screen (%2)").arg(tables.left, number(onTheLeft)));
    if (onTheLeft < rows.size())
        add(Exported::FilteredOnTheRight,
            JoinDialog::tr("The rows of %1 on screen (%2)").arg(tables.right, number(rows.size() - onTheLeft)));
    if (const JoinRun& run = state.sides->run(Side::Right); run.outcome == Outcome::Ok)
        add(Exported::Compared, JoinDialog::tr("The result on the right (%1)").arg(number(run.rows)));
    if (const JoinRun& run = state.sides->run(Side::Left); run.outcome == Outcome::Ok)
        add(Exported::AsWritten, JoinDialog::tr("The result as written (%1)").arg(number(run.rows)));
    // With nothing to backfill, the rows that a finding leads to are the likely wish.
    combo.setCurrentIndex(state.sides->changed().empty() && combo.count() > 1 ? 1 : 0);
}

std::string likelyDayColumn(const StoredTable& table)
{
    std::vector<RowNumber> firstRows(std::min<std::uint64_t>(table.info().rows, 20));
    std::iota(firstRows.begin(), firstRows.end(), 0);
    return attempt([&] { return firstDayColumn(table.info().columns, table.cells(firstRows)); }).value_or("");
}

std::string dayIn(const QLineEdit& field)
{
    const QString text = field.text().simplified();
    if (!text.isEmpty() && !QDate::fromString(text, QStringLiteral("yyyy-MM-dd")).isValid())
        fail(JoinDialog::tr("%1 is not a day. Write it as 2024-01-31, or leave it empty.").arg(text).toStdString());
    return text.toStdString();
}

} // namespace

void askRowsToExport(QWidget* parent, Workspace& workspace, const JoinState& state)
{
    auto* dialog =
        new JoinDialog(parent, JoinDialog::tr("Export rows"),
                       JoinDialog::tr("Rows of one table come whole, with their causes in one more column."));
    QComboBox* what = newCombo(QStringLiteral("exported"), JoinDialog::tr("Rows to export"));
    QComboBox* column = newCombo(QStringLiteral("dayColumn"), JoinDialog::tr("Date column"));
    const BySide<QLineEdit*> days{newLineEdit(QStringLiteral("fromDay"), JoinDialog::tr("From yyyy-mm-dd")),
                                  newLineEdit(QStringLiteral("toDay"), JoinDialog::tr("To yyyy-mm-dd"))};
    offerExports(*what, state);
    const std::vector<ColumnInfo> columns = state.tables.left->columns();
    const std::string likely = likelyDayColumn(*state.tables.left);
    for (const ColumnInfo& each : columns) {
        column->addItem(shown(each.name));
        if (each.name == likely)
            column->setCurrentIndex(column->count() - 1);
    }

    auto* range = new QWidget;
    auto* rangeLine = new QHBoxLayout(range);
    rangeLine->setContentsMargins({});
    rangeLine->addWidget(column);
    rangeLine->addWidget(days.left);
    rangeLine->addWidget(days.right);
    what->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* form = new QFormLayout;
    form->addRow(JoinDialog::tr("&Rows"), what);
    form->addRow(JoinDialog::tr("Only these days"), range);
    dialog->lines()->addLayout(form);

    const auto chosen = [what] { return static_cast<Exported>(what->currentData().toInt()); };
    const auto enableRange = [=] {
        range->setEnabled(chosen() == Exported::Affected || chosen() == Exported::Filtered);
    };
    QObject::connect(what, &QComboBox::currentIndexChanged, dialog, enableRange);
    enableRange();
    dialog->offer(JoinDialog::tr("Export…"), [=, &workspace] {
        std::optional<DayRange> within;
        if (range->isEnabled() && !(dayIn(*days.left) + dayIn(*days.right)).empty())
            within = {columns.at(column->currentIndex()).name, dayIn(*days.left), dayIn(*days.right)};
        dialog->hide();
        const QString suffix = chosen() == Exported::Affected ? JoinDialog::tr("affected") : JoinDialog::tr("rows");
        workspace.exportRows(
            qs(state.declared.tables.left) + u'-' + suffix,
            [state, exported = chosen(), within](const Progress&) { return exportedRows(state, exported, within); });
    });
}

void askForQuery(QWidget* parent, const std::function<void(const JoinQuery&)>& use)
{
    auto* dialog = new JoinDialog(parent, JoinDialog::tr("Set up from a query"),
                                  JoinDialog::tr("Paste a query that joins two tables on equal columns, perhaps with "
                                                 "IS NULL, NOT IN or NOT EXISTS. It is read, not run."));
    QPlainTextEdit* editor = dialog->addEditor(QStringLiteral("query"));
    editor->setPlaceholderText(QStringLiteral("SELECT * FROM a LEFT JOIN b ON a.id = b.a_id WHERE b.a_id IS NULL"));
    editor->setFocus();
    dialog->offer(JoinDialog::tr("Set up the join"),
                  [editor, use] { use(parseJoinQuery(editor->toPlainText().toStdString())); });
}

void showSmallestExample(QWidget* parent, const std::string& script)
{
    auto* dialog =
        new JoinDialog(parent, JoinDialog::tr("Smallest example"),
                       JoinDialog::tr("This script shows the fault on the real engine. It holds the real keys "
                                      "of a few rows, so read it before you send it to anyone."));
    QPlainTextEdit* editor = dialog->addEditor(QStringLiteral("script"));
    editor->setReadOnly(true);
    editor->setPlainText(valuesMasked() ? JoinDialog::tr("It is hidden while values are masked.") : qs(script));
    dialog->resize(scaled(760), scaled(460));
    dialog->offer(JoinDialog::tr("Copy"), [script] { copyBytes(script); });
}

} // namespace inquest::ui
