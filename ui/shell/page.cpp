#include "ui/shell/page.h"

#include "ui/shell/workspace.h"
#include "ui/widgets/cards.h"

#include <QPushButton>

namespace inquest::ui {
namespace {

struct Registry {
    std::vector<PageInfo (*)()> pages;
    std::vector<void (*)(MainWindow&)> extensions;
};

Registry& registry()
{
    static Registry all;
    return all;
}

} // namespace

Job* Page::newJob()
{
    return m_workspace.newJob(this);
}

VerdictCard* Page::newVerdictCard(Job* job)
{
    auto* card = new VerdictCard(this);
    connect(card->addButton(QStringLiteral("addToStory"), tr("Add to story")), &QPushButton::clicked, &m_workspace,
            &Workspace::addToStoryRequested);
    if (job) {
        card->follow(job);
        // The card says it, so a banner would only repeat it.
        disconnect(job, &Job::failed, &m_workspace, nullptr);
    }
    return card;
}

bool addPage(PageInfo (*describe)())
{
    registry().pages.push_back(describe);
    return true;
}

bool addExtension(void (*install)(MainWindow&))
{
    registry().extensions.push_back(install);
    return true;
}

const std::vector<PageInfo>& allPages()
{
    static const std::vector<PageInfo> pages = [] {
        std::vector<PageInfo> described;
        for (const auto describe : registry().pages)
            described.push_back(describe());
        std::ranges::sort(described, {}, &PageInfo::order);
        return described;
    }();
    return pages;
}

const PageInfo* findPage(std::string_view id)
{
    const auto found = std::ranges::find(allPages(), id, &PageInfo::id);
    return found == allPages().end() ? nullptr : &*found;
}

void installExtensions(MainWindow& window)
{
    for (const auto install : registry().extensions)
        install(window);
}

} // namespace inquest::ui
