#pragma once

#include "core/store/query.h"
#include "ui/shell/page.h"

class QPushButton;

namespace inquest::ui {

class Card;
class Grid;
class NamesCard;
class QueryHistory;
class SqlEditor;

/// The user's own queries over the case.
class SqlPage : public Page {
    Q_OBJECT
public:
    SqlPage(Workspace& workspace, QWidget* parent);

    [[nodiscard]] Json view() const override;
    void showView(const Json& view) override;

private:
    struct Answer;

    QWidget* newQueryCard();

    QWidget* newResultCard();

    void runEditor();
    void turnTo(std::uint64_t firstRow);
    /// Runs `m_view.query`.
    void run();
    void showAnswer(const std::shared_ptr<Answer>& answer);
    void showFailure();
    void showNoResult(const Verdict& verdict);
    void showCounts();
    void countRows();
    void keepAsTable();
    void exportRows();

    QueryView m_view;
    std::shared_ptr<Answer> m_answer;
    std::string m_failure;
    std::optional<std::uint64_t> m_total;

    Job* m_job;
    Job* m_counting;
    VerdictCard* m_verdict;
    QPushButton* m_export;
    QPushButton* m_keep;
    SqlEditor* m_editor;
    QueryHistory* m_history;
    NamesCard* m_names;
    Card* m_resultCard;
    Grid* m_result;
    QPushButton* m_count;
    QPushButton* m_previous;
    QPushButton* m_next;
    QPushButton* m_cancel;
};

} // namespace inquest::ui
