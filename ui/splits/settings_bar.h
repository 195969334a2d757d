#pragma once

#include "core/splits/scene.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace inquest::ui {

class Workspace;

/// The line above the verdict: which evidence is shown or, in "What if", which loader is imagined.
class SettingsBar : public QWidget {
    Q_OBJECT
public:
    using Edit = std::function<void(splits::View&)>;

    explicit SettingsBar(Workspace& workspace, QWidget* parent = nullptr);

    /// `rowsTable` is the one in use, which the view need not name.
    void showView(const splits::View& view, const std::string& rowsTable, bool guideShown);
    void offerActionsFor(const splits::Scene& scene);

signals:
    void tabPicked(inquest::splits::View::Tab tab);
    void edited(const inquest::ui::SettingsBar::Edit& edit);
    void evidencePicked(const std::string& name);
    void sizesPicked(const std::string& table);
    void evidenceWanted();
    void sizesWanted();
    void guideToggled(bool shown);
    void traceWanted();

private:
    QWidget* newRecordedControls();
    QWidget* newWhatIfControls();
    void showRecorded(const splits::View& view, const std::string& rowsTable);
    void showWhatIf(const splits::View& view);
    void addSizeTables(QComboBox& combo) const;
    void takeText(QLineEdit* field, void (*set)(splits::View&, const std::string&));

    Workspace& m_workspace;
    QPushButton* m_recordedTab;
    QPushButton* m_whatIfTab;
    QWidget* m_recorded = nullptr;
    QWidget* m_whatIf = nullptr;
    QComboBox* m_evidence = nullptr;
    QComboBox* m_rowsTable = nullptr;
    QComboBox* m_compare = nullptr;
    QPushButton* m_guide = nullptr;
    QPushButton* m_export = nullptr;
    QSpinBox* m_threads = nullptr;
    QLineEdit* m_rows = nullptr;
    QComboBox* m_sizesFrom = nullptr;
    QLineEdit* m_seen = nullptr;
};

/// The case's other `$path` results that have the same columns as `table`.
std::vector<std::string> otherRunsOf(const Workspace& workspace, const std::string& table);

} // namespace inquest::ui
