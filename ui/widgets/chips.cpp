#include "ui/widgets/chips.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/value.h"

#include <QPainter>

namespace inquest::ui {

Chip::Chip(const ChipInfo& info, QWidget* parent) : QAbstractButton(parent), m_bytes(info.text), m_tone(info.tone)
{
    if (info.showsSign && info.tone != Tone::Neutral)
        m_bytes.insert(0, toneSign(info.tone).toStdString() + ' ');
    setText(withoutMnemonic(shown(m_bytes)));
    setAccessibleName(describeValue(Value::words(m_bytes)));
    setToolTip(plainTip(info.tip));
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

QSize Chip::sizeHint() const
{
    return {qCeil(valueWidth(Value::words(m_bytes), theme().font)) + scaled(22), scaled(24)};
}

void Chip::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF pill = QRectF(rect()).adjusted(1, 1, -1, -1);
    painter.setBrush(theme().of(m_tone).chip);
    painter.setPen(isChecked() || hasFocus() ? QPen(theme().accentText, 2, hasFocus() ? Qt::DotLine : Qt::SolidLine)
                                             : QPen(theme().of(m_tone).chip));
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
    painter.setFont(theme().font);
    painter.setPen(theme().of(m_tone).text);
    paintValue(painter, pill.adjusted(scaled(10), 0, -scaled(6), 0), Value::words(m_bytes));
}

ChipBar::ChipBar(const QString& objectName, Look look, QWidget* parent) : QWidget(parent), m_look(look)
{
    setObjectName(objectName);
    new FlowLayout(this);
}

void ChipBar::setChips(std::vector<ChipInfo> chips)
{
    if (chips == m_chips)
        return;
    const QString focused = focusWidget() && focusWidget()->hasFocus() ? focusWidget()->objectName() : QString();
    m_chips = std::move(chips);
    m_buttons.clear();
    clearLayout(layout());
    // New buttons would join the end of the tab order. The bar marks their place, which it can only while it takes
    // focus.
    setFocusPolicy(Qt::TabFocus);
    for (const ChipInfo& chip : m_chips) {
        QAbstractButton* button = m_look == Look::Pills ? static_cast<QAbstractButton*>(new Chip(chip))
                                                        : newButton({}, withoutMnemonic(shown(chip.text)));
        button->setObjectName(objectName() + u'.' + qs(chip.id));
        button->setToolTip(plainTip(chip.tip));
        button->setCheckable(true);
        connect(button, &QAbstractButton::clicked, this, [this, id = chip.id] {
            setCurrent(m_current);
            emit clicked(id);
        });
        layout()->addWidget(button);
        button->show();
        if (button->objectName() == focused)
            button->setFocus();
        setTabOrder(m_buttons.empty() ? static_cast<QWidget*>(this) : m_buttons.back(), button);
        m_buttons.push_back(button);
    }
    setFocusPolicy(Qt::NoFocus);
    setCurrent(m_current);
}

void ChipBar::setCurrent(const std::string& id)
{
    m_current = id;
    for (std::size_t index = 0; index < m_chips.size(); ++index)
        m_buttons[index]->setChecked(m_chips[index].id == id);
}

} // namespace inquest::ui
