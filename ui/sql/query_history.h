#pragma once

#include <QPushButton>

#include <string>
#include <vector>

namespace inquest::ui {

class Workspace;

/// A button whose menu lists the queries that were run on this case, latest first.
class QueryHistory : public QPushButton {
    Q_OBJECT
public:
    explicit QueryHistory(Workspace& workspace);

    void remember(const std::string& query);

signals:
    void picked(const std::string& query);

private:
    [[nodiscard]] std::vector<std::string> queries() const;
    void fillMenu();

    Workspace& m_workspace;
};

} // namespace inquest::ui
