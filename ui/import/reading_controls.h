#pragma once

#include "core/read/open.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace inquest::ui {

/// One control for each decision about a file. Each shows what is in effect, whether the file or the user decided it.
class ReadingControls : public QWidget {
    Q_OBJECT
public:
    explicit ReadingControls(ReadOptions options);

    /// Only what the user chose.
    [[nodiscard]] const ReadOptions& options() const { return m_options; }
    /// Null for a file that could not be opened.
    void showDecisions(const FileTable* table);

signals:
    void changed();

private:
    /// Gives it a caption, and a place in the row.
    void addField(const QString& caption, QWidget* control);
    QComboBox* addCombo(const QString& objectName, const QString& caption, std::function<void(std::string)> choose);
    void fillChoices();

    ReadOptions m_options;
    QComboBox* m_part = nullptr;
    QComboBox* m_format = nullptr;
    QComboBox* m_delimiter = nullptr;
    QComboBox* m_encoding = nullptr;
    QSpinBox* m_titleRows;
    QCheckBox* m_header;
    QWidget* m_reset = nullptr;
};

} // namespace inquest::ui
