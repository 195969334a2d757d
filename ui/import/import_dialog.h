#pragma once

#include "core/read/preview.h"
#include "ui/shell/workspace.h"

#include <QDialog>

class QLineEdit;
class QPushButton;
class QScrollArea;

namespace inquest::ui {

class Card;
class Grid;
class ReadingControls;
class VerdictCard;

/// Shows how a file or a paste would be read, and lets the user change that before it loads.
class ImportDialog : public QDialog {
    Q_OBJECT
public:
    ImportDialog(ImportRequest request, QWidget* parent);

private:
    QLayout* newButtonRow();
    void read(PreviewExtent extent);
    void showPreview(const Preview& preview);
    void showRows(const Preview& preview);
    void showNotices(const std::vector<Finding>& notices);
    void showButtons();
    [[nodiscard]] std::string tableName() const;
    void load();
    void loadAllParts();

    ImportRequest m_request;
    std::vector<std::string> m_parts;
    std::string m_suggestedName;
    bool m_loadable = false;
    Job m_job{this};
    Job m_count{this};
    VerdictCard* m_verdict;
    ReadingControls* m_controls;
    Card* m_rowsCard;
    Grid* m_rows;
    QScrollArea* m_notices;
    QLineEdit* m_name;
    QPushButton* m_loadAll;
    QPushButton* m_load;
};

} // namespace inquest::ui
