#include "ui/widgets/chips.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/value.h"

#include <QPainter>

namespace inquest::ui {

Chip::Chip()
{
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

void Chip::setInfo(const ChipInfo& info)
{
    m_tone = info.tone;
    m_bytes = withSign(info.showsSign ? info.tone : Tone::Neutral, {}).toStdString() + info.text;
    setAccessibleName(describeValue(Value::words(m_bytes)));
    setText(withoutMnemonic(shown(m_bytes)));
    update();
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
    // Buttons are used again, since styling a new one takes about a millisecond.
    while (m_buttons.size() < m_chips.size())
        addButton();
    for (std::size_t index = 0; index < m_buttons.size(); ++index) {
        QAbstractButton* button = m_buttons[index];
        button->setVisible(index < m_chips.size());
        if (index >= m_chips.size())
            continue;
        const ChipInfo& chip = m_chips[index];
        if (auto* pill = qobject_cast<Chip*>(button))
            pill->setInfo(chip);
        else
            button->setText(withoutMnemonic(shown(chip.text)));
        button->setObjectName(objectName() + u'.' + qs(chip.id));
        button->setToolTip(plainTip(chip.tip));
        if (button->objectName() == focused)
            button->setFocus();
    }
    updateGeometry();
    setCurrent(m_current);
}

void ChipBar::addButton()
{
    QAbstractButton* button = m_look == Look::Pills ? static_cast<QAbstractButton*>(new Chip) : newButton({}, {});
    button->setCheckable(true);
    connect(button, &QAbstractButton::clicked, this, [this, index = m_buttons.size()] {
        setCurrent(m_current);
        emit clicked(std::string(m_chips.at(index).id));
    });
    layout()->addWidget(button);
    m_buttons.push_back(button);
}

void ChipBar::setCurrent(const std::string& id)
{
    m_current = id;
    for (std::size_t index = 0; index < m_chips.size(); ++index)
        m_buttons[index]->setChecked(m_chips[index].id == id);
}

} // namespace inquest::ui
