#pragma once

#include "core/base/json.h"

#include <QStackedWidget>

#include <functional>
#include <map>
#include <set>

namespace inquest::ui {

class Page;
class Workspace;

/// Makes pages when they are first shown, hands them their views, and saves those to the case.
class PageStack : public QStackedWidget {
    Q_OBJECT
public:
    explicit PageStack(Workspace& workspace);

    [[nodiscard]] const std::string& currentId() const { return m_currentId; }
    /// Null between two cases, and while a cover stands in for the page.
    [[nodiscard]] Page* currentPage() const;
    /// With a null view, the page stays as it was left.
    void open(const std::string& id, const Json& view = {});
    void refresh();
    void saveView();

    /// While a story plays, its views must not replace the user's own. Releasing brings those back.
    void holdViews();
    void releaseViews();

    /// Shows `cover`, which it owns from now on, in place of every page but the spared ones. Null takes it away.
    void setCover(QWidget* cover, std::set<std::string> spared = {});

signals:
    void pageChanged();

private:
    struct Made {
        Page* page = nullptr;
        QWidget* frame = nullptr;
        bool stale = false;
    };

    Made make(const std::string& id);
    /// Or a page would save again what the workspace has just taken out of the case.
    void removeKeyFromIvs();
    void closeAll();
    [[nodiscard]] bool isCovered(const std::string& id) const { return m_cover && !m_spared.contains(id); }
    void tell(const std::function<void(Page&)>& call);

    Workspace& m_workspace;
    std::map<std::string, Made> m_made;
    std::string m_currentId;
    std::optional<std::string> m_heldAt; ///< The page to return to.
    QWidget* m_cover = nullptr;
    std::set<std::string> m_spared;
};

} // namespace inquest::ui
