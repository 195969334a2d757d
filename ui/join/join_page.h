#pragma once

#include "core/join/fix_candidates.h"
#include "core/join/key_suggestion.h"
#include "core/store/join_state.h"
#include "ui/shell/page.h"

class QLabel;
class QLineEdit;
class QPushButton;

namespace inquest::ui {

class ChipBar;
class FixesCard;
class KeyBar;
class Panes;
class StepsCard;
class WhyCard;

/// A join as written beside its fix, with the verdict on it.
class JoinPage : public Page {
    Q_OBJECT
public:
    explicit JoinPage(Workspace& workspace);

    [[nodiscard]] Json view() const override;
    void showView(const Json& view) override;
    void refresh() override;
    void showItems(const std::vector<std::string>& names) override;

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeWorkArea();
    void connectParts();

    /// A change that Undo takes back.
    void edit(const std::function<void(JoinView&)>& change);
    void editSpec(const JoinSpec& spec);
    void pickFix(const Fix& fix);
    void step(std::vector<JoinView>& from, std::vector<JoinView>& to);
    void addKey();
    void useQuery(const JoinQuery& query);

    /// One of the three parts below the verdict.
    void showBody(const QWidget* part);
    void analyse();
    void showState(const std::shared_ptr<JoinState>& state);
    void showSteps();
    void showFixes();
    void showAdvice();
    void explainLine();
    void askEngines();
    void tryFixes();
    void copySql();
    void showExample();

    JoinView m_view;
    std::shared_ptr<const JoinState> m_state; ///< What is on screen; null before the first answer.
    std::vector<FixCandidate> m_candidates;
    std::optional<FurtherKey> m_furtherKey;
    std::vector<JoinView> m_undo;
    std::vector<JoinView> m_redo;
    JoinSpec m_advised;

    Job* m_job;
    Job* m_enginesJob;
    Job* m_fixesJob;
    Job* m_lineJob;
    KeyBar* m_keyBar;
    VerdictCard* m_verdict;
    QPushButton* m_export;
    QWidget* m_hint;
    QWidget* m_work = nullptr;
    QWidget* m_blank;
    QWidget* m_adviceLine;
    QLabel* m_advice;
    QPushButton* m_adviceButton;
    ChipBar* m_filters;
    QLineEdit* m_search;
    QPushButton* m_editSteps;
    QPushButton* m_undoButton;
    Panes* m_panes;
    WhyCard* m_why;
    FixesCard* m_fixes;
    BySide<StepsCard*> m_steps; ///< As written, and the fix.
};

} // namespace inquest::ui
