#pragma once

#include "core/join/encrypted_identify.h"

#include <QWidget>

class QLineEdit;
class QPushButton;
class QVBoxLayout;

namespace inquest::ui {

/// What the search for a recipe found, and the IV that it may need.
class CipherPane : public QWidget {
    Q_OBJECT
public:
    CipherPane();

    /// With nothing found, `hint` is shown.
    void setFound(const std::shared_ptr<const Identification>& found, const QString& hint);
    void setStepsInUse(bool inUse);
    void setIv(const std::string& hex);

signals:
    void ivEntered(const std::string& hex);
    void stepsChosen();

private:
    void addEntry(const QString& name, const QString& title, const char* look, const QString& detail);

    std::shared_ptr<const Identification> m_found;
    QVBoxLayout* m_lines;
    QLineEdit* m_iv;
    QPushButton* m_use;
};

} // namespace inquest::ui
