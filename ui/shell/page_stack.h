#pragma once

#include "core/base/json.h"

#include <QStackedWidget>

#include <functional>
#include <map>

namespace inquest::ui {

class Page;
class Workspace;

/// Makes pages when they are first shown, hands them their views, and saves those to the case.
class PageStack : public QStackedWidget {
    Q_OBJECT
public:
    explicit PageStack(Workspace& workspace);

    [[nodiscard]] const std::string& currentId() const { return m_currentId; }
    /// Null only between two cases, or if this build has no page.
    [[nodiscard]] Page* currentPage() const;
    /// With a null view, the page stays as it was left.
    void open(const std::string& id, const Json& view = {});
    void refresh();
    void saveView();

signals:
    void pageChanged();

private:
    struct Made {
        Page* page = nullptr;
        QWidget* frame = nullptr;
        bool stale = false;
    };

    Made make(const std::string& id);
    void closeAll();
    void tell(const std::function<void(Page&)>& call);

    Workspace& m_workspace;
    std::map<std::string, Made> m_made;
    std::string m_currentId;
};

} // namespace inquest::ui
