#pragma once

#include "core/base/json.h"

#include <QWidget>

#include <filesystem>
#include <functional>

namespace inquest::ui {

class Job;
class MainWindow;
class VerdictCard;
class Workspace;

/// One entry of the sidebar. It is made when it is first shown and destroyed when the case closes, so it never sees
/// another case. The window calls the virtual functions only while it is shown, and gives it its margins.
class Page : public QWidget {
    Q_OBJECT
public:
    Page(Workspace& workspace, QWidget* parent) : QWidget(parent), m_workspace(workspace) {}

    /// All its state. The window asks every second and on leaving, and saves what has changed; keep it cheap.
    [[nodiscard]] virtual Json view() const = 0;
    /// Always an object, and empty the first time. It may come from a stranger's file: what this throws is reported,
    /// and the page is then given the empty view.
    virtual void showView(const Json& view) = 0;
    /// The case's tables, their types or its evidence files have changed, or the user pressed F5.
    virtual void refresh() { showView(view()); }
    /// Turn to these tables or evidence files, which were just loaded or picked in the sidebar.
    virtual void showItems(const std::vector<std::string>& /*names*/) {}
    /// A file that `PageInfo::claims` said was this page's.
    virtual void takeFile(const std::filesystem::path& /*path*/) {}
    /// Two files have begun to load. If both get in, `showItems` follows.
    virtual void expectPair(const std::filesystem::path& /*left*/, const std::filesystem::path& /*right*/) {}
    /// While it shows those two files, `view` is still the one from before.
    [[nodiscard]] virtual bool isExpectingPair() const { return false; }

protected:
    [[nodiscard]] Workspace& workspace() const { return m_workspace; }
    /// A job with the window's progress bar and Cancel, whose failures become banners.
    Job* newJob();
    /// With "Add to story". It follows `job`, if one is given.
    VerdictCard* newVerdictCard(Job* job = nullptr);

private:
    Workspace& m_workspace;
};

struct PageInfo {
    std::string id; ///< Saved in cases. Also the page's object name.
    QString title;
    int order = 0; ///< Start 10, Tables 20, Join 30, Bytes 40, Splits 50, SQL 60, Story 70.
    std::function<Page*(Workspace&, QWidget* parent)> make;
    /// Whether a dropped or opened file is this page's and not a table. It runs on a worker.
    std::function<bool(const std::filesystem::path&)> claims;
};

/// A folder of ui/ adds itself to the window, with one of these in a .cpp file:
///
///     const bool joinPageAdded = addPage([] { return PageInfo{"join", JoinPage::tr("Join"), 30, makePage<JoinPage>};
///     });
bool addPage(PageInfo (*describe)());
/// For what is not a page, such as a menu action. `install` is called for each new window.
bool addExtension(void (*install)(MainWindow&));

template <typename PageType>
Page* makePage(Workspace& workspace, QWidget* parent)
{
    return new PageType(workspace, parent);
}

/// In the sidebar's order.
const std::vector<PageInfo>& allPages();
/// Null if this build has none.
const PageInfo* findPage(std::string_view id);
void installExtensions(MainWindow& window);

} // namespace inquest::ui
