#pragma once

#include "core/base/problem.h"
#include "core/warehouse/audit.h"
#include "core/warehouse/catalogue.h"
#include "core/warehouse/view.h"
#include "ui/shell/page.h"

class QPushButton;

namespace inquest::ui {

class Card;
class ChipBar;
class Grid;
class RequestCard;
class ServerCard;
class SqlEditor;

/// The SQL that checks the case's join where its tables live, and a server to run it on.
class WarehousePage : public Page {
    Q_OBJECT
public:
    WarehousePage(Workspace& workspace, QWidget* parent);

    [[nodiscard]] Json view() const override;
    void showView(const Json& view) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// What is worked out for the SQL. Each part is kept for as long as what it came from stays the same.
    struct Draft {
        Json joinView;
        std::optional<warehouse::SourceJoin> caseJoin;
        std::map<std::string, std::vector<warehouse::CatalogueEntry>> columns; ///< By table.
        warehouse::SourceJoin join;
        Result<warehouse::Script> script;
        bool isLive = false;
    };

    QWidget* newSqlCard();
    void connectCards();
    /// The Join page's, on the engine that this page has chosen. Null where there is none.
    [[nodiscard]] Json joinView() const;
    void change(const warehouse::View& view);
    void write();
    void showDraft();
    [[nodiscard]] Verdict invitation() const;

    /// Only the SQL that is on screen can be run, and only once at a time.
    void offerToRun();
    void run();
    void audit();
    void showAudit(const warehouse::Audit& audit);
    void pull();
    void countPaths();

    warehouse::View m_view;
    Draft m_draft;
    bool m_isDraftCurrent = false;
    bool m_isPulling = false;
    Job* m_writing;
    Job* m_auditing;
    VerdictCard* m_verdict;
    QPushButton* m_toJoin;
    RequestCard* m_request;
    ServerCard* m_server;
    ChipBar* m_questions;
    Card* m_sqlCard;
    SqlEditor* m_sql;
    Grid* m_counts;
    QPushButton* m_copy;
    QPushButton* m_run;
};

} // namespace inquest::ui
