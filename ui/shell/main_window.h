#pragma once

#include "ui/shell/dialogs.h"

#include <QMainWindow>

#include <map>

class QBoxLayout;

namespace inquest::ui {

class PageStack;
class Sidebar;
class Workspace;

/// Wires the sidebar, the menus and the pages to one Workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// Sections of the menus that extensions add to.
    enum class Section { Load, Export, Story };

    /// With no dialogs given, it uses the system's.
    explicit MainWindow(std::unique_ptr<Dialogs> dialogs = nullptr);
    ~MainWindow() override;

    [[nodiscard]] Workspace& workspace() const { return *m_workspace; }
    [[nodiscard]] PageStack& pages() const { return *m_pages; }

    QAction* addCommand(Section section, const QString& objectName, const QString& text, const QKeySequence& shortcut,
                        std::function<void()> run);
    /// Puts `panel` below the pages.
    void addStagePanel(QWidget* panel);
    /// The sidebar and the menus.
    void setNavigationVisible(bool visible);

signals:
    /// Esc was pressed with no work to cancel.
    void escaped();

protected:
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QAction* addCommand(QMenu* menu, const QString& objectName, const QString& text, const QKeySequence& shortcut,
                        std::function<void()> run);
    [[nodiscard]] QMenu* menuOf(Section section) const { return m_sectionEnds.at(section).first; }
    static QString caseFilter();
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addHelpMenu();
    void listRecentCases(QMenu* menu);
    void saveCaseAs();
    void paste();
    void showTitle();

    std::unique_ptr<Workspace> m_workspace;
    PageStack* m_pages;
    Sidebar* m_sidebar;
    QBoxLayout* m_column;
    std::map<Section, std::pair<QMenu*, QAction*>> m_sectionEnds;
};

} // namespace inquest::ui
