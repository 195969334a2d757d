#pragma once

#include <QWidget>

class QGridLayout;

namespace inquest::ui {

/// Fields with their names at their left.
class Form : public QWidget {
    Q_OBJECT
public:
    Form();

    void addField(const QString& name, QWidget* field);
    /// Across both columns.
    void addWide(QWidget* widget);
    /// With its name.
    void showField(QWidget* field, bool visible);

private:
    QGridLayout* m_grid;
};

} // namespace inquest::ui
