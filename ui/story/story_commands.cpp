// What the story adds to the window besides its page.

#include "core/samples/catalogue.h"
#include "ui/shell/main_window.h"
#include "ui/shell/page.h"
#include "ui/shell/page_stack.h"
#include "ui/shell/workspace.h"
#include "ui/story/story_history.h"
#include "ui/story/story_player.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/text.h"

#include <QAction>

namespace inquest::ui {
namespace {

/// The page's verdict, unless that is still being worked out.
std::string suggestedTitle(const Page& page, const Workspace& workspace)
{
    const auto* card = page.findChild<VerdictCard*>();
    return card && card->isVisible() && !card->verdict().headline.empty() && !workspace.runningJob()
               ? card->verdict().headline
               : page.accessibleName().toStdString();
}

bool showsEvidence(const PageStack& pages)
{
    return pages.currentPage() && pages.currentId() != "start" && pages.currentId() != "story";
}

void addToStory(MainWindow& window)
{
    Workspace& workspace = window.workspace();
    if (!showsEvidence(window.pages()))
        return;
    const Page& page = *window.pages().currentPage();
    if (page.isExpectingPair())
        return workspace.notify(
            {Tone::Unsure,
             StoryPlayer::tr("The files are still loading. Add this to the story once their rows are shown.")});
    const StoryStep step{
        .title = suggestedTitle(page, workspace), .page = window.pages().currentId(), .view = page.view()};
    const std::size_t index = workspace.story().steps.size();
    StoryHistory::of(workspace).change(StoryPlayer::tr("add a step"), index,
                                       [&](Story& story) { story.steps.push_back(step); });
    workspace.notify({Tone::Good, StoryPlayer::tr("Added to the story as step %1.").arg(index + 1),
                      StoryPlayer::tr("Write its note"), [&workspace] { workspace.goTo("story"); }});
}

/// No key is ever saved, but that of a sample is no secret, and its copy has to work on another day and desk.
void restoreDemoKey(Workspace& workspace)
{
    for (const Sample& sample : samples()) {
        if (!workspace.key() && !sample.demoKey.empty() && workspace.setting(std::string(sampleSetting)) == sample.id)
            workspace.setKey(std::make_shared<SecretKey>(sample.demoKey));
    }
}

void installStory(MainWindow& window)
{
    Workspace& workspace = window.workspace();
    QAction* add =
        window.addCommand(MainWindow::Section::Story, QStringLiteral("addPageToStory"),
                          StoryPlayer::tr("&Add to story"), Qt::CTRL | Qt::Key_B, [&window] { addToStory(window); });
    QObject::connect(&workspace, &Workspace::addToStoryRequested, add, &QAction::trigger);
    QObject::connect(&window.pages(), &PageStack::pageChanged, add,
                     [&window, add] { add->setEnabled(showsEvidence(window.pages())); });
    QObject::connect(&workspace, &Workspace::caseOpened, &window, [&workspace] { restoreDemoKey(workspace); });
    new StoryPlayer(window);
}

const bool storyInstalled = addExtension(installStory);

} // namespace
} // namespace inquest::ui
