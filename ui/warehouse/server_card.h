#pragma once

#include "core/warehouse/catalogue.h"
#include "ui/widgets/cards.h"

class QComboBox;
class QLineEdit;

namespace inquest::ui {

class Form;
class Grid;
class Paragraph;
class Workspace;

/// The login, and then the catalogue. It sends nothing until the user connects.
class ServerCard : public Card {
    Q_OBJECT
public:
    explicit ServerCard(Workspace& workspace);

    /// Nothing while it is not connected.
    [[nodiscard]] const std::optional<warehouse::Server>& server() const { return m_server; }
    /// Whether the SQL on screen takes one table to count, and not the two of a join.
    void offerCounting(bool counts);

signals:
    void connectionChanged();
    /// `column` is the selected one, or empty.
    void tableChosen(inquest::Side side, const std::string& table, const std::string& column);
    void tableChosenToCount(const std::string& table, const std::string& partitionColumns);

private:
    QWidget* newLogin();
    QWidget* newCatalogue();
    void recallLogin();
    void rememberLogin() const;
    void connectToServer();
    void disconnectFromServer();
    void browseTo(const warehouse::Server& server, const warehouse::CataloguePath& path);
    void showEntries();
    void showControls();

    std::optional<warehouse::Server> m_server;
    warehouse::CataloguePath m_path;
    std::vector<warehouse::CatalogueEntry> m_entries;
    bool m_counts = false;

    Job* m_job;
    Form* m_form;
    QLineEdit* m_address;
    QComboBox* m_protocol;
    QLineEdit* m_user;
    QComboBox* m_login;
    QLineEdit* m_secret;
    QLineEdit* m_caFile;
    QPushButton* m_disconnect;
    Paragraph* m_place;
    QPushButton* m_up;
    Grid* m_list;
    BySide<QPushButton*> m_use;
    QPushButton* m_count;
    QWidget* m_loginPane;
    QWidget* m_cataloguePane;
};

} // namespace inquest::ui
