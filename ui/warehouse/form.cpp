#include "ui/warehouse/form.h"

#include "ui/widgets/labels.h"

#include <QGridLayout>

namespace inquest::ui {

Form::Form() : m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setSpacing(6);
    m_grid->setColumnStretch(1, 1);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

void Form::addField(const QString& name, QWidget* field)
{
    const int row = m_grid->rowCount();
    auto* label = new Label(name, "muted");
    label->setBuddy(field);
    m_grid->addWidget(label, row, 0);
    m_grid->addWidget(field, row, 1);
}

void Form::addWide(QWidget* widget)
{
    m_grid->addWidget(widget, m_grid->rowCount(), 0, 1, 2);
}

void Form::showField(QWidget* field, bool visible)
{
    field->setVisible(visible);
    for (QLabel* label : findChildren<QLabel*>()) {
        if (label->buddy() == field)
            label->setVisible(visible);
    }
}

} // namespace inquest::ui
