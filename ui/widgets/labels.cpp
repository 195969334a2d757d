#include "ui/widgets/labels.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

namespace inquest::ui {

Label::Label(const QString& text, const char* look, QWidget* parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setLook(this, look);
}

Paragraph::Paragraph(const QString& text, const char* look, QWidget* parent) : Label(text, look, parent)
{
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setFocusPolicy(Qt::NoFocus);
    // One long word, such as a path, must not widen the window.
    setMinimumWidth(40);
}

int Paragraph::heightForWidth(int width) const
{
    if (std::exchange(m_measuredText, text()) != text())
        m_heights.clear();
    if (!m_heights.contains(width))
        m_heights.insert(width, Label::heightForWidth(width));
    return m_heights.value(width);
}

void Paragraph::changeEvent(QEvent* event)
{
    m_heights.clear();
    Label::changeEvent(event);
}

Hint::Hint(const QString& text, QWidget* parent) : Paragraph(text, "muted", parent)
{
    setAlignment(Qt::AlignCenter);
    setMargin(16);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

ValueLabel::ValueLabel(const QString& objectName, QWidget* parent) : QWidget(parent)
{
    setObjectName(objectName);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void ValueLabel::setValues(std::vector<Value> values)
{
    m_values = std::move(values);
    setAccessibleName(text());
    setFocusPolicy(std::ranges::count(m_values, Value::Kind::Data, &Value::kind) > 0 ? Qt::TabFocus : Qt::NoFocus);
    updateGeometry();
    update();
}

QString ValueLabel::text() const
{
    QString all;
    for (const Value& value : m_values)
        all += describeValue(value);
    return all;
}

QSize ValueLabel::sizeHint() const
{
    qreal total = 0;
    for (const Value& value : m_values)
        total += valueWidth(value, theme().mono);
    return {qCeil(total) + 1, scaled(20)};
}

QSize ValueLabel::minimumSizeHint() const
{
    return {0, scaled(20)};
}

bool ValueLabel::event(QEvent* event)
{
    // Made when asked for, since masking may have changed.
    if (event->type() == QEvent::ToolTip)
        setToolTip(plainTip(text()));
    return QWidget::event(event);
}

void ValueLabel::paintEvent(QPaintEvent*)
{
    std::vector<qreal> widths;
    widths.reserve(m_values.size());
    for (const Value& value : m_values)
        widths.push_back(valueWidth(value, theme().mono));

    // Where room is short, the widest give way first.
    std::vector<qreal> rising = widths;
    std::ranges::sort(rising);
    qreal room = width();
    qreal limit = room;
    for (std::size_t index = 0; index < rising.size(); ++index) {
        limit = room / static_cast<qreal>(rising.size() - index);
        if (rising[index] > limit)
            break;
        room -= rising[index];
    }

    QPainter painter(this);
    if (hasFocus())
        painter.fillRect(rect(), theme().accentTint);
    painter.setFont(theme().mono);
    painter.setPen(theme().text);
    qreal left = 0;
    for (std::size_t index = 0; index < m_values.size(); ++index) {
        const qreal given = std::min(widths[index], limit);
        paintValue(painter, QRectF(left, 0, given, height()), m_values[index]);
        left += given;
    }
}

void ValueLabel::contextMenuEvent(QContextMenuEvent* event)
{
    const auto cell = std::ranges::find(m_values, Value::Kind::Data, &Value::kind);
    if (cell == m_values.end())
        return;
    QMenu* menu = newPopupMenu(this);
    addCopyActions(*menu, *cell);
    menu->popup(event->globalPos());
}

} // namespace inquest::ui
