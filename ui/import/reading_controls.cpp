#include "ui/import/reading_controls.h"

#include "core/read/preview.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QSpinBox>

namespace inquest::ui {
namespace {

/// An entry holds bytes, since the name of a sheet or a table need not be valid text.
void addEntry(QComboBox* combo, const QString& text, std::string_view value)
{
    combo->addItem(text, QByteArray::fromStdString(std::string(value)));
}

void selectEntry(QComboBox* combo, const std::string& value)
{
    const QByteArray bytes = QByteArray::fromStdString(value);
    if (!value.empty() && combo->findData(bytes) < 0)
        addEntry(combo, shown(value), value);
    combo->setCurrentIndex(combo->findData(bytes));
}

void showField(QWidget* control, bool applies)
{
    control->parentWidget()->setVisible(applies);
}

} // namespace

ReadingControls::ReadingControls(ReadOptions options)
    : m_options(std::move(options)), m_titleRows(new QSpinBox), m_header(new QCheckBox(tr("Column &names")))
{
    new FlowLayout(this);
    layout()->setSpacing(12);
    // What was chosen for one sheet or format says nothing about another.
    m_part = addCombo(QStringLiteral("part"), tr("&Sheet or table"), [this](std::string part) {
        m_options = {.format = m_options.format, .encoding = m_options.encoding, .part = std::move(part)};
    });
    m_format = addCombo(QStringLiteral("format"), tr("&Format"), [this](std::string format) {
        m_options.format = std::move(format);
        m_options.delimiter.reset();
    });
    m_delimiter = addCombo(QStringLiteral("delimiter"), tr("&Delimiter"),
                           [this](const std::string& delimiter) { m_options.delimiter = delimiter.front(); });
    m_encoding = addCombo(QStringLiteral("encoding"), tr("&Encoding"),
                          [this](std::string encoding) { m_options.encoding = std::move(encoding); });
    fillChoices();

    m_titleRows->setObjectName(QStringLiteral("titleRows"));
    m_titleRows->setRange(0, 9999);
    addField(tr("S&kip rows"), m_titleRows);
    m_titleRows->setToolTip(tr("Rows at the top to pass over, such as a title"));
    connect(m_titleRows, &QSpinBox::valueChanged, this, [this](int rows) {
        m_options.titleRows = rows;
        emit changed();
    });
    m_header->setObjectName(QStringLiteral("header"));
    m_header->setMinimumHeight(m_format->sizeHint().height());
    addField(tr("First row holds"), m_header);
    m_header->setAccessibleName(tr("The first row holds column names"));
    connect(m_header, &QCheckBox::clicked, this, [this](bool checked) {
        m_options.header = checked;
        emit changed();
    });

    QPushButton* reset = newButton(QStringLiteral("resetReading"), tr("&Reset"), "quiet");
    reset->setAutoDefault(false);
    addField({}, m_reset = reset);
    reset->setAccessibleName(tr("Reset"));
    reset->setToolTip(tr("Decide everything from the file again"));
    connect(reset, &QPushButton::clicked, this, [this] {
        m_options = {.part = m_options.part};
        emit changed();
    });
    showDecisions(nullptr);
}

void ReadingControls::addField(const QString& caption, QWidget* control)
{
    auto* label = new Label(caption, "muted");
    label->setBuddy(control);
    control->setAccessibleName(QString(caption).remove(u'&'));
    auto* field = new QWidget;
    auto* lines = new QVBoxLayout(field);
    lines->setContentsMargins(0, 0, 0, 0);
    lines->setSpacing(3);
    lines->addWidget(label);
    lines->addWidget(control);
    layout()->addWidget(field);
}

QComboBox* ReadingControls::addCombo(const QString& objectName, const QString& caption,
                                     std::function<void(std::string)> choose)
{
    QComboBox* combo = newCombo(objectName, {});
    combo->setPlaceholderText(tr("From the file"));
    addField(caption, combo);
    connect(combo, &QComboBox::activated, this, [this, combo, choose = std::move(choose)] {
        choose(combo->currentData().toByteArray().toStdString());
        emit changed();
    });
    return combo;
}

void ReadingControls::fillChoices()
{
    for (const ReadFormat& format : readFormats())
        addEntry(m_format, tr("%1 – %2").arg(qs(format.name), qs(format.description)), format.name);
    addEntry(m_delimiter, tr("Comma"), ",");
    addEntry(m_delimiter, tr("Semicolon"), ";");
    addEntry(m_delimiter, tr("Tab"), "\t");
    addEntry(m_delimiter, tr("Pipe"), "|");
    addEntry(m_delimiter, tr("0x01, as Hive"), "\x01");
    addEntry(m_delimiter, tr("Space"), " ");
    addEntry(m_delimiter, tr("Colon"), ":");
    for (const EncodingChoice& encoding : encodingChoices())
        addEntry(m_encoding,
                 encoding.use.empty() ? qs(encoding.name) : tr("%1 – %2").arg(qs(encoding.name), qs(encoding.use)),
                 encoding.name);
}

void ReadingControls::showDecisions(const FileTable* table)
{
    const ReadOptions& inEffect = table ? table->decisions() : m_options;
    if (table) {
        m_part->clear();
        for (const std::string& part : table->parts())
            addEntry(m_part, shown(part), part);
    }
    if (table || !inEffect.part.empty())
        selectEntry(m_part, inEffect.part);
    selectEntry(m_format, inEffect.format);
    selectEntry(m_delimiter, inEffect.delimiter ? std::string(1, *inEffect.delimiter) : std::string());
    selectEntry(m_encoding, inEffect.encoding);
    const auto titleRows = static_cast<int>(m_options.titleRows.value_or(inEffect.titleRows.value_or(0)));
    if (const QSignalBlocker quiet(m_titleRows); titleRows != m_titleRows->value())
        m_titleRows->setValue(titleRows);
    m_header->setChecked(inEffect.header.value_or(true));

    // Any of them may be what a file that does not open needs.
    showField(m_part, m_part->count() > 1);
    showField(m_delimiter, !table || inEffect.delimiter);
    showField(m_encoding, !table || !inEffect.encoding.empty());
    showField(m_titleRows, !table || inEffect.titleRows);
    showField(m_header, !table || inEffect.header.has_value());
    showField(m_reset, m_options != ReadOptions{.part = m_options.part});
}

} // namespace inquest::ui
