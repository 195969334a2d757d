#pragma once

#include "core/store/query.h"
#include "ui/shell/page.h"

class QMenu;
class QPushButton;

namespace inquest::ui {

class Card;
class Grid;
class SqlEditor;

/// The user's own queries over the case.
class SqlPage : public Page {
    Q_OBJECT
public:
    explicit SqlPage(Workspace& workspace);

    [[nodiscard]] Json view() const override;
    void showView(const Json& view) override;

private:
    struct Answer;
    struct NameHelp {
        QString spelling;
        QString meaning;
    };

    QWidget* newQueryCard();
    QWidget* newNamesCard();
    QWidget* newResultCard();
    void listNames();
    void listHistory(QMenu* menu);
    [[nodiscard]] std::vector<std::string> history() const;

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
    std::vector<NameHelp> m_nameHelp; ///< For each row of `m_names`.
    Job* m_job;
    Job* m_counting;
    VerdictCard* m_verdict;
    QPushButton* m_export;
    QPushButton* m_keep;
    SqlEditor* m_editor;
    Grid* m_names;
    Card* m_resultCard;
    Grid* m_result;
    QPushButton* m_count;
    QPushButton* m_previous;
    QPushButton* m_next;
    QPushButton* m_cancel;
};

} // namespace inquest::ui
