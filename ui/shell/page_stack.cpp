#include "ui/shell/page_stack.h"

#include "core/cipher/key_as_iv.h"
#include "ui/shell/page.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/text.h"

#include <QLayout>
#include <QScrollArea>
#include <QTimer>

namespace inquest::ui {
namespace {

/// Gives the page the window's size, and scrolls only where that is below the page's minimum. QScrollArea by itself
/// gives a page with wrapping text the height that it would like.
class PageFrame : public QScrollArea {
public:
    PageFrame()
    {
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
    }

protected:
    bool viewportEvent(QEvent* event) override
    {
        if (widget() && (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest))
            fit();
        return QScrollArea::viewportEvent(event);
    }

private:
    void fit()
    {
        QSize size = viewport()->size().expandedTo(widget()->minimumSizeHint());
        if (const QLayout* lines = widget()->layout(); lines && lines->hasHeightForWidth())
            size.setHeight(std::max(size.height(), lines->totalMinimumHeightForWidth(size.width())));
        widget()->resize(size);
    }
};

} // namespace

PageStack::PageStack(Workspace& workspace) : m_workspace(workspace)
{
    connect(&workspace, &Workspace::pageRequested, this, &PageStack::open);
    connect(&workspace, &Workspace::itemsRequested, this,
            [this](const std::string& id, const std::vector<std::string>& names) {
                open(id);
                if (m_currentId == id)
                    tell([&](Page& page) { page.showItems(names); });
            });
    connect(&workspace, &Workspace::fileClaimed, this,
            [this](const std::string& id, const std::filesystem::path& path) {
                open(id);
                tell([&](Page& page) { page.takeFile(path); });
            });
    connect(&workspace, &Workspace::pairArriving, this,
            [this](const std::filesystem::path& left, const std::filesystem::path& right) {
                open("join");
                tell([&](Page& page) { page.expectPair(left, right); });
            });
    connect(&workspace, &Workspace::keyChanged, this, &PageStack::removeKeyFromIvs);
    connect(&workspace, &Workspace::tablesChanged, this, [this] {
        for (auto& made : m_made)
            made.second.stale = made.second.page != currentPage();
        refresh();
    });
    connect(&workspace, &Workspace::leavingCase, this, &PageStack::closeAll);
    connect(&workspace, &Workspace::caseOpened, this, [this] {
        const Json saved = m_workspace.setting(std::string(pageSetting));
        const std::string id = saved.is_string()              ? saved.get<std::string>()
                               : m_workspace.tables().empty() ? "start"
                                                              : "tables";
        open(findPage(id) ? id : "start");
    });

    auto* saving = new QTimer(this);
    connect(saving, &QTimer::timeout, this, &PageStack::saveView);
    saving->start(1000);
}

Page* PageStack::currentPage() const
{
    const auto found = m_made.find(m_currentId);
    return found == m_made.end() || isCovered(m_currentId) ? nullptr : found->second.page;
}

PageStack::Made PageStack::make(const std::string& id)
{
    // Made in place: under a style sheet, each move to another parent styles every widget of the page again.
    auto* frame = new PageFrame;
    addWidget(frame);
    Page* page = findPage(id)->make(m_workspace, frame->viewport());
    page->setObjectName(qs(id));
    page->setAccessibleName(findPage(id)->title);
    if (page->layout()) {
        page->layout()->setContentsMargins(14, 12, 14, 12);
        page->layout()->setSpacing(10);
    }
    frame->setWidget(page);
    return {page, frame};
}

void PageStack::open(const std::string& id, const Json& view)
{
    if (!findPage(id))
        return m_workspace.report({tr("There is no page named %1 in this version.").arg(qs(id)).toStdString()});
    saveView();
    if (isCovered(id)) {
        m_currentId = id;
        setCurrentWidget(m_cover);
        emit pageChanged();
        return;
    }
    const bool isNew = !m_made.contains(id);
    if (isNew)
        m_made[id] = make(id);
    m_currentId = id;
    setCurrentWidget(m_made[id].frame);
    // A case that opened on the Start page would seem not to have opened.
    if (id != "start" && !m_heldAt)
        m_workspace.setSetting(std::string(pageSetting), id);

    // Before the new view, so that whatever the page still holds of the old tables goes.
    if (std::exchange(m_made[id].stale, false))
        refresh();
    if (isNew || !view.is_null()) {
        const Json wanted = view.is_null() ? m_workspace.setting(viewSetting(id)) : view;
        if (!attempt([&] { m_made[id].page->showView(wanted.is_object() ? wanted : Json::object()); })) {
            m_workspace.report(
                {tr("The saved view of this page does not fit the case. The page starts afresh.").toStdString()});
            tell([](Page& page) { page.showView(Json::object()); });
        }
    }
    emit pageChanged();
}

void PageStack::refresh()
{
    tell([](Page& page) { page.refresh(); });
}

void PageStack::holdViews()
{
    saveView();
    if (!m_heldAt)
        m_heldAt = m_currentId;
}

void PageStack::releaseViews()
{
    if (const std::optional<std::string> page = m_heldAt) {
        closeAll();
        open(*page);
    }
}

void PageStack::setCover(QWidget* cover, std::set<std::string> spared)
{
    saveView();
    const bool wasCovered = isCovered(m_currentId);
    if (m_cover) {
        removeWidget(m_cover);
        m_cover->deleteLater();
    }
    m_cover = cover;
    m_spared = std::move(spared);
    if (m_cover)
        addWidget(m_cover);
    if (!m_currentId.empty() && (wasCovered || isCovered(m_currentId)))
        open(std::string(m_currentId));
}

void PageStack::saveView()
{
    if (m_heldAt)
        return;
    tell([this](Page& page) {
        if (const Json view = page.view(); !view.empty() || !m_workspace.setting(viewSetting(m_currentId)).is_null())
            m_workspace.setSetting(viewSetting(m_currentId), view);
    });
}

void PageStack::tell(const std::function<void(Page&)>& call)
{
    if (!currentPage())
        return;
    if (const auto done = attempt([&] { call(*currentPage()); }); !done)
        m_workspace.report(done.error());
}

void PageStack::removeKeyFromIvs()
{
    if (!m_workspace.key())
        return;
    for (const auto& made : m_made) {
        const Json view = made.second.page->view();
        if (const Json safe = withoutKeyAsIv(view, *m_workspace.key()); safe != view)
            made.second.page->showView(safe);
    }
}

void PageStack::closeAll()
{
    saveView();
    m_currentId.clear();
    m_heldAt.reset();
    for (const auto& made : std::exchange(m_made, {}))
        delete made.second.frame;
}

} // namespace inquest::ui
