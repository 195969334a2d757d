#pragma once

#include "core/store/file_join.h"
#include "ui/shell/page.h"

class QLabel;
class QPushButton;

namespace inquest::ui {

class KeyBar;
class WorkArea;

/// A join as written beside its fix, with the verdict on it.
class JoinPage : public Page {
    Q_OBJECT
public:
    JoinPage(Workspace& workspace, QWidget* parent);

    [[nodiscard]] Json view() const override;
    void showView(const Json& view) override;
    void refresh() override;
    void showItems(const std::vector<std::string>& names) override;
    void expectPair(const std::filesystem::path& left, const std::filesystem::path& right) override;
    [[nodiscard]] bool isExpectingPair() const override { return m_isExpecting; }

private:
    void connectVerdict();
    void connectWorkArea();

    /// A change that Undo takes back.
    void edit(const std::function<void(JoinView&)>& change);
    void editSpec(const JoinSpec& spec);
    void step(std::vector<JoinView>& from, std::vector<JoinView>& to);
    void addKey();
    void useQuery(const JoinQuery& query);

    void analyse();
    void showState(const std::shared_ptr<JoinState>& state);
    /// In place of the rows, and of all that acts on them.
    void showHint(const QString& hint);
    void askEngines();
    /// Gives what was found in the two files, if anything was.
    std::shared_ptr<const FileJoin> stopExpecting();

    JoinView m_view;
    std::shared_ptr<const JoinState> m_state; ///< What is on screen; null before the first answer.
    std::vector<JoinView> m_undo;
    std::vector<JoinView> m_redo;
    bool m_isExpecting = false;                 ///< While two dropped files load.
    std::shared_ptr<const FileJoin> m_fileJoin; ///< Of those.

    Job* m_job;
    Job* m_enginesJob;
    Job* m_keyJob;
    Job* m_filesJob;
    KeyBar* m_keyBar;
    VerdictCard* m_verdict;
    QPushButton* m_export;
    QLabel* m_hint;
    WorkArea* m_work;
};

} // namespace inquest::ui
