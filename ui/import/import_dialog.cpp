#include "ui/import/import_dialog.h"

#include "ui/import/reading_controls.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace inquest::ui {

ImportDialog::ImportDialog(ImportRequest request, QWidget* parent)
    : QDialog(parent),
      m_request(std::move(request)),
      m_verdict(new VerdictCard),
      m_controls(new ReadingControls(m_request.options)),
      m_rowsCard(new Card),
      m_rows(new Grid(QStringLiteral("previewRows"), tr("The first rows"))),
      m_notices(new QScrollArea),
      m_name(newLineEdit(QStringLiteral("tableName"), tr("The table's name"))),
      m_loadAll(newButton(QStringLiteral("loadAll"), {})),
      m_load(newButton(QStringLiteral("load"), {}, "primary"))
{
    setObjectName(QStringLiteral("importPreview"));
    setWindowTitle(tr("Preview: %1").arg(shown(m_request.input.name)));
    // The page behind has a verdict too.
    m_verdict->findChild<QLabel*>(QStringLiteral("verdict"))->setObjectName(QStringLiteral("previewVerdict"));
    m_verdict->findChild<QLabel*>(QStringLiteral("explanation"))->setObjectName(QStringLiteral("previewExplanation"));
    m_verdict->follow(&m_job);
    m_rowsCard->setTitle(tr("Rows"));
    m_rowsCard->body()->addWidget(m_rows, 1);
    m_notices->setAccessibleName(tr("What was decided or found odd"));
    m_notices->setWidgetResizable(true);
    m_notices->hide();

    auto* source = new ValueLabel(QStringLiteral("previewSource"));
    source->setValues({Value::words(m_request.input.name)});
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins(14, 12, 14, 12);
    lines->setSpacing(10);
    lines->addWidget(source);
    lines->addWidget(m_verdict);
    lines->addWidget(m_controls);
    lines->addWidget(m_rowsCard, 1);
    lines->addWidget(m_notices);
    lines->addLayout(newButtonRow());

    connect(m_controls, &ReadingControls::changed, this, [this] { read(PreviewExtent::FirstRows); });
    resize(QSize(scaled(1040), scaled(680)).boundedTo(parent->size() * 0.92));
    m_name->setFocus();
    read(PreviewExtent::FirstRows);
}

QLayout* ImportDialog::newButtonRow()
{
    auto* caption = new Label(tr("&Table name"), "muted");
    caption->setBuddy(m_name);
    m_name->setMaximumWidth(scaled(280));
    connect(m_name, &QLineEdit::textChanged, this, &ImportDialog::showButtons);
    QPushButton* cancel = newButton(QStringLiteral("cancelImport"), tr("Cancel"));
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_loadAll, &QPushButton::clicked, this, &ImportDialog::loadAllParts);
    connect(m_load, &QPushButton::clicked, this, &ImportDialog::load);

    auto* row = new QHBoxLayout;
    row->addWidget(caption);
    row->addWidget(m_name, 1);
    row->addStretch();
    for (QPushButton* button : {cancel, m_loadAll, m_load})
        row->addWidget(button);
    m_load->setDefault(true);
    return row;
}

void ImportDialog::read(PreviewExtent extent)
{
    // The first rows come at once. A load need not wait until the rest are counted.
    const bool first = extent == PreviewExtent::FirstRows;
    m_loadable = m_loadable && !first;
    showButtons();
    (first ? m_job : m_count)
        .run(
            tr("Reading the first rows"),
            [input = m_request.input, options = m_controls->options(), extent](const Progress& progress) {
                return previewTable(input, options, extent, progress);
            },
            [this, first](const std::shared_ptr<Preview>& preview) {
                showPreview(*preview);
                if (first || (preview->table && preview->table->columns().size() != m_rows->columns().size()))
                    showRows(*preview);
                if (!preview->rows && !preview->problem)
                    read(PreviewExtent::AllRows);
            });
    if (first)
        m_count.abandon();
}

void ImportDialog::showPreview(const Preview& preview)
{
    m_verdict->setVerdict(preview.verdict);
    m_controls->showDecisions(preview.table.get());
    showNotices(preview.notices);
    m_loadable = !preview.problem;
    m_parts = preview.table ? preview.table->parts() : std::vector<std::string>();
    if (preview.table) {
        const bool samePart = m_controls->options().part == m_request.options.part;
        m_suggestedName =
            samePart && !m_request.earlierTable.empty() ? m_request.earlierTable : preview.table->suggestedName();
        if (!m_name->isModified()) {
            m_name->setText(shown(m_suggestedName));
            if (m_name->hasFocus())
                m_name->selectAll();
        }
    }
    showButtons();
}

void ImportDialog::showRows(const Preview& preview)
{
    std::vector<GridColumn> columns;
    if (preview.table) {
        for (const ColumnInfo& column : preview.table->columns())
            columns.push_back({shown(column.name), shown(column.declaredType)});
    }
    std::vector<GridRow> rows;
    for (const std::vector<OwnedCell>& cells : preview.firstRows) {
        GridRow& row = rows.emplace_back();
        for (const OwnedCell& cell : cells)
            row.cells.push_back(Value::data(cell));
    }
    m_rowsCard->setTitle(rows.size() < 2 || preview.rows == rows.size() ? tr("Rows")
                                                                        : tr("The first %1 rows").arg(rows.size()));
    m_rows->setHint(preview.problem ? tr("No rows can be read this way. Try another format or encoding above.")
                                    : tr("There are column names, and no rows below them."));
    m_rows->clear(); // Or the columns would keep their widths.
    m_rows->setRows(std::move(columns), std::move(rows));
}

void ImportDialog::showNotices(const std::vector<Finding>& notices)
{
    QStringList sentences;
    for (const Finding& notice : notices) {
        const QString sign = notice.severity == Severity::Note ? QStringLiteral("•") : toneSign(Tone::Unsure);
        sentences << sign + u' ' + shown(notice.summary + ' ' + notice.detail);
    }
    auto* text = new Paragraph(sentences.join(u'\n'));
    text->setObjectName(QStringLiteral("previewNotices"));
    text->setAlignment(Qt::AlignTop);
    m_notices->setWidget(text);
    text->ensurePolished();
    m_notices->setFixedHeight(std::min(text->heightForWidth(width() - scaled(48)) + 2, height() / 5));
    m_notices->setVisible(!notices.empty());
}

void ImportDialog::showButtons()
{
    const bool replaces = !m_request.earlierTable.empty() && tableName() == m_request.earlierTable;
    m_load->setText(replaces ? tr("Rep&lace the table") : tr("&Load"));
    m_load->setEnabled(m_loadable);
    m_loadAll->setText(tr("Load &all %1").arg(number(m_parts.size())));
    m_loadAll->setVisible(m_parts.size() > 1 && m_request.earlierTable.empty());
}

std::string ImportDialog::tableName() const
{
    const QString typed = m_name->text().trimmed();
    return typed.isEmpty() || m_name->text() == shown(m_suggestedName) ? m_suggestedName : typed.toStdString();
}

void ImportDialog::load()
{
    m_request.load(m_controls->options(), tableName());
    accept();
}

void ImportDialog::loadAllParts()
{
    const ReadOptions& chosen = m_controls->options();
    const std::string& shownPart = chosen.part.empty() ? m_parts.front() : chosen.part;
    for (const std::string& part : m_parts) {
        if (part == shownPart)
            m_request.load(chosen, tableName());
        else
            m_request.load({.format = chosen.format, .encoding = chosen.encoding, .part = part}, {});
    }
    accept();
}

} // namespace inquest::ui
