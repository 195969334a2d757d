#pragma once

#include "core/join/fix_candidates.h"
#include "core/join/key_suggestion.h"
#include "core/store/join_state.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace inquest::ui {

class ChipBar;
class FixesCard;
class Job;
class Panes;
class StepsCard;
class WhyCard;
class Workspace;

/// All that stands below a join's verdict: the filters, the rows, and why they are so and what would fix them.
class WorkArea : public QWidget {
    Q_OBJECT
public:
    WorkArea(Workspace& workspace, QWidget* parent);

    void showState(std::shared_ptr<const JoinState> state);
    void showSearch(const std::string& search);
    void offerUndo(bool offered);
    /// It would only hold up the analysis that is wanted now.
    void stopTryingFixes();

signals:
    void filterPicked(const std::string& filter);
    void searched(const std::string& search);
    void rowPicked(inquest::Row row);
    void specEdited(const inquest::JoinSpec& spec);
    void writtenStepsEdited(const inquest::Fix& steps);
    void fixPicked(const inquest::Fix& fix);
    /// As `Panes` has it.
    void comparisonPicked(const std::string& engine, bool recommended);
    void undoWanted();

protected:
    void changeEvent(QEvent* event) override;

private:
    void addFilterLine();
    void addCards();
    void connectParts();
    /// In large type the rows fill the screen, and the cards below them are scrolled to.
    void fitToPresenting();

    void showSteps();
    void showFixes();
    void showAdvice();
    void explainLine();
    void tryFixes();
    void copySql();
    void showExample();

    Workspace& m_workspace;
    std::shared_ptr<const JoinState> m_state;
    std::vector<FixCandidate> m_candidates;
    std::optional<FurtherKey> m_furtherKey;
    JoinSpec m_advised;

    Job* m_fixesJob;
    Job* m_lineJob;
    QBoxLayout* m_lines;
    QWidget* m_adviceLine;
    QLabel* m_advice;
    QPushButton* m_adviceButton;
    ChipBar* m_filters;
    QLineEdit* m_search;
    QPushButton* m_editSteps;
    QPushButton* m_undo;
    Panes* m_panes;
    WhyCard* m_why;
    FixesCard* m_fixes;
    BySide<StepsCard*> m_steps; ///< As written, and the fix.
};

} // namespace inquest::ui
