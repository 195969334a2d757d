#include "ui/bytes/value_pane.h"

#include "core/cipher/hex_lines.h"
#include "core/store/case_file.h"
#include "core/text/comparison.h"
#include "ui/bytes/bytes_grids.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/scroller.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPainter>
#include <QScrollArea>

namespace inquest::ui {
namespace {

constexpr std::size_t readBackRowsShown = 6;

/// A name and what goes with it, on a tinted line.
class LayerLine : public QWidget {
public:
    LayerLine(const QString& name, QWidget* content, Tone tone) : m_tone(tone)
    {
        auto* label = new Label(name, "muted");
        label->setFixedWidth(scaled(84));
        auto* line = new QHBoxLayout(this);
        line->setContentsMargins(scaled(8), scaled(3), scaled(8), scaled(3));
        line->addWidget(label);
        line->addWidget(content, 1);
        setMinimumHeight(scaled(26));
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), theme().of(m_tone).row);
        painter.fillRect(0, height() - 1, width(), 1, theme().rule);
    }

private:
    Tone m_tone;
};

ValueLabel* newValueLabel(const QString& name, std::vector<Value> values)
{
    auto* label = new ValueLabel(name);
    label->setValues(std::move(values));
    return label;
}

QWidget* newLayerText(const Layer& layer)
{
    const QString name = QStringLiteral("layer.") + qs(layer.name);
    if (layer.text.find(markOpen) != std::string::npos)
        return newValueLabel(name, {Value::words(layer.text)});
    auto* text = new Paragraph(shown(layer.text), "mono");
    text->setObjectName(name);
    return text;
}

std::vector<Value> hexValues(const HexLine& line)
{
    std::vector<Value> values{Value::remark(QStringLiteral("%1 ").arg(line.offset, 4, 16, QChar(u'0')))};
    for (std::size_t index = 0; index < line.bytes.size(); ++index) {
        if (index == 0 || line.invisible[index] != line.invisible[index - 1])
            values.push_back(Value::words(std::string_view()));
        Value& run = values.back();
        *run.bytes += ' ' + line.bytes[index];
        run.markBegin = line.invisible[index] ? 1 : 0;
        run.markEnd = line.invisible[index] ? run.bytes->size() : 0;
    }
    return values;
}

} // namespace

SelectedValue readSelectedValue(const CaseFile& file, const BytesView& view, const BytesRows& rows,
                                const std::optional<Recipe>& recipe, const SecretKey* key)
{
    const Batch cells = file.openTable(view.subject.table)->cells(std::array{*view.row});
    const ColumnScan& column = rows.scan->columns.at(rows.telling(cells, 0));
    SelectedValue selected{.name = {{view.subject.table, column.name}, *view.row},
                           .value = OwnedCell(cells[column.column][0])};
    selected.layers = valueLayers(selected.value, column.shape, recipe, key);
    selected.readBack = rows.hive.readBack(cells, 0, 0, readBackRowsShown);
    if ((selected.pinnedName = view.compared)) {
        const auto table = file.openTable(view.compared->column.table);
        const std::array wanted{findColumn(*table, view.compared->column.column)};
        selected.pinned = table->cells(std::array{view.compared->row}, wanted)[0][0];
    }
    return selected;
}

ValuePane::ValuePane()
    : Card(tr("Selected value, layer by layer")),
      m_copy(newButton(QStringLiteral("copyValue"), tr("Copy…"), "quiet")),
      m_pin(newButton(QStringLiteral("pin"), {}, "quiet")),
      m_lines(new QVBoxLayout(new QWidget))
{
    m_lines->setContentsMargins({});
    m_lines->setSpacing(0);
    body()->addWidget(newScroller(m_lines->parentWidget(), tr("The selected value")), 1);
    addToHeader(m_copy);
    addToHeader(m_pin);
    connect(m_pin, &QPushButton::clicked, this, &ValuePane::pinClicked);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QMenu* menu = newPopupMenu(this);
        addCopyActions(*menu, Value::data(m_value->value));
        popUpBelow(menu, m_copy);
    });
    redraw();
}

void ValuePane::setValue(const std::shared_ptr<const SelectedValue>& value)
{
    if (std::exchange(m_value, value) != value)
        redraw();
}

void ValuePane::redraw()
{
    clearLayout(m_lines);

    m_copy->setEnabled(m_value != nullptr);
    m_pin->setEnabled(m_value != nullptr);
    m_pin->setText(m_value && m_value->pinnedName ? tr("Unpin") : tr("Pin to compare"));
    if (!m_value)
        return m_lines->addWidget(new Hint(tr("Select a row to take its value apart.")));
    if (m_value->pinnedName)
        addComparison();
    addLayers();
    addHex();
    addReadBack();
    m_lines->addStretch();
}

void ValuePane::addCaption(const QString& text)
{
    m_lines->addSpacing(scaled(10));
    m_lines->addWidget(new Paragraph(text.toUpper(), "caption"));
    m_lines->addSpacing(scaled(4));
}

void ValuePane::addLayers()
{
    for (const Layer& layer : m_value->layers.layers)
        m_lines->addWidget(new LayerLine(qs(layer.name), newLayerText(layer), layer.tone));
    if (!m_value->layers.plain)
        return;
    const Value hidden =
        m_value->layers.plain->empty() ? Value::data("") : Value::words(masked(*m_value->layers.plain));
    ValueLabel* plain = newValueLabel(QStringLiteral("plainText"), {hidden});
    auto* line = new LayerLine(tr("Plain text"), plain, Tone::Neutral);
    QPushButton* reveal = newButton(QStringLiteral("showPlain"), tr("Show"), "quiet");
    reveal->setAccessibleName(tr("Show or hide the plain text"));
    reveal->setEnabled(!valuesMasked());
    reveal->setToolTip(valuesMasked() ? tr("All values are masked.") : QString());
    line->layout()->setContentsMargins(scaled(8), 0, 0, 1);
    line->layout()->addWidget(reveal);
    m_lines->addWidget(line);

    connect(reveal, &QPushButton::clicked, plain, [plain, reveal, hidden, value = m_value, showing = false]() mutable {
        showing = !showing;
        plain->setValues({showing ? Value::data(value->layers.plain) : hidden});
        reveal->setText(showing ? tr("Hide") : tr("Show"));
    });
}

void ValuePane::addHex()
{
    m_lines->addSpacing(scaled(8));
    std::size_t expected = 0;
    for (const HexLine& line : hexLines(m_value->value.value_or(""), valuesMasked())) {
        if (line.offset != expected)
            m_lines->addWidget(new Label(QStringLiteral("…"), "muted"));
        m_lines->addWidget(newValueLabel(QStringLiteral("hex.%1").arg(line.offset), hexValues(line)));
        expected = line.offset + HexLine::width;
    }
}

void ValuePane::addComparison()
{
    const ValueComparison difference = compareValues(m_value->pinned, m_value->value);
    const auto add = [&](const QString& title, const char* name, const CellName& cell, Cell value, ByteRange mark) {
        auto* line = new LayerLine(
            title, newValueLabel(QLatin1String(name), {Value::data(value, mark.begin, mark.end)}), Tone::Neutral);
        line->setToolTip(plainTip(tr("%1, row %2").arg(shown(cell.column.text()), number(cell.row + 1ULL))));
        m_lines->addWidget(line);
    };
    add(tr("Pinned"), "pinnedValue", *m_value->pinnedName, m_value->pinned, difference.marks[0]);
    const bool same = m_value->pinnedName == m_value->name;
    if (!same)
        add(tr("Selected"), "selectedValue", m_value->name, m_value->value, difference.marks[1]);
    auto* sentence =
        new Paragraph(same ? tr("Now select another value, in any column.") : shown(difference.sentence), "strong");
    sentence->setObjectName(QStringLiteral("difference"));
    sentence->setContentsMargins(scaled(8), scaled(4), 0, scaled(12));
    m_lines->addWidget(sentence);
}

void ValuePane::addReadBack()
{
    addCaption(tr("Saved in a Hive text table, its row reads back as"));
    std::vector<GridRow> rows;
    for (const std::vector<OwnedCell>& cells : m_value->readBack)
        rows.push_back(readBackRow(cells, !rows.empty()));
    auto* grid = new Grid(QStringLiteral("readBack"), tr("The row as Hive reads it back"));
    const std::vector<GridColumn> untitled(rows.front().cells.size());
    grid->setHeaderVisible(false);
    grid->setFitsRows(true);
    grid->setRows(untitled, std::move(rows));
    m_lines->addWidget(grid);
}

} // namespace inquest::ui
