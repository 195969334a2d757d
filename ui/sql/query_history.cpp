#include "ui/sql/query_history.h"

#include "ui/shell/workspace.h"
#include "ui/widgets/text.h"

#include <QMenu>

namespace inquest::ui {
namespace {

constexpr std::size_t historyLength = 30;
const std::string historySetting = "sql-history";

} // namespace

QueryHistory::QueryHistory(Workspace& workspace) : QPushButton(tr("History")), m_workspace(workspace)
{
    setObjectName(QStringLiteral("history"));
    setFocusPolicy(Qt::TabFocus);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &QueryHistory::fillMenu);
}

std::vector<std::string> QueryHistory::queries() const
{
    std::vector<std::string> saved;
    for (const Json& query : m_workspace.setting(historySetting)) {
        if (query.is_string() && saved.size() < historyLength)
            saved.push_back(query);
    }
    return saved;
}

void QueryHistory::remember(const std::string& query)
{
    std::vector<std::string> latestFirst = queries();
    std::erase(latestFirst, query);
    latestFirst.insert(latestFirst.begin(), query);
    m_workspace.setSetting(historySetting, latestFirst);
}

void QueryHistory::fillMenu()
{
    menu()->clear();
    for (const std::string& query : queries()) {
        const QString line = shown(qs(query).simplified().left(90).toStdString());
        menu()->addAction(withoutMnemonic(line), this, [this, query] { emit picked(query); });
    }
    if (menu()->isEmpty()) {
        menu()->addAction(tr("Queries that you run are listed here"))->setEnabled(false);
        return;
    }
    menu()->addSeparator();
    menu()->addAction(tr("Clear the history"), this, [this] { m_workspace.setSetting(historySetting, nullptr); });
}

} // namespace inquest::ui
