#include "ui/tables/table_changes.h"

#include "core/text/unescape.h"
#include "ui/shell/workspace.h"
#include "ui/tables/tables_page.h"
#include "ui/widgets/text.h"

namespace inquest::ui {
namespace {

constexpr std::string_view nullSpelling = "\\N";

bool namesTable(const Json& view, const std::string& table)
{
    return jsonText(view).find(jsonText(table)) != std::string::npos;
}

bool storyUsesTable(const Story& story, const std::string& table)
{
    return std::ranges::any_of(story.steps, [&](const StoryStep& step) { return namesTable(step.view, table); });
}

} // namespace

void askToRename(Workspace& workspace, const std::string& table, QObject* context,
                 const std::function<void(const std::string&)>& then)
{
    if (storyUsesTable(workspace.story(), table))
        return workspace.report(
            {TablesPage::tr("The story has steps that show this table, so it keeps its name.").toStdString()});
    QString question;
    for (const PageInfo& page : allPages()) {
        if (page.id != "tables" && namesTable(workspace.setting(viewSetting(page.id)), table))
            question +=
                TablesPage::tr("The %1 page uses this name, and will have to be set up again.").arg(page.title) + u'\n';
    }
    const auto rename = [&workspace, table, context, then](const QString& text) {
        const std::string name = text.trimmed().toStdString();
        workspace.write(
            {}, [table, name](CaseFile& file, const Progress&) { file.renameTable(table, name); }, context,
            [then, name] { then(name); });
    };
    workspace.dialogs().askText(TablesPage::tr("Rename table"), question + TablesPage::tr("New name:"), qs(table),
                                rename);
}

void askToRemove(Workspace& workspace, const std::string& table)
{
    QString question = TablesPage::tr("Remove the table %1 from this case? The file that it came from is not touched.")
                           .arg(shown(table));
    if (storyUsesTable(workspace.story(), table))
        question += u' ' + TablesPage::tr("The story has steps that show it, and they will stop working.");
    workspace.dialogs().confirm(question, TablesPage::tr("Remove"), [&workspace, table] {
        workspace.write(TablesPage::tr("Removing %1").arg(shown(table)),
                        [table](CaseFile& file, const Progress& progress) { file.removeTable(table, progress); });
    });
}

void askToChangeCell(Workspace& workspace, const std::string& table, RowNumber row, std::size_t column,
                     const OwnedCell& cell)
{
    const QString present = workspace.masked() ? QString() : qs(cell ? escaped(*cell) : nullSpelling);
    const auto change = [&workspace, table, row, column](const QString& answer) {
        const std::string text = answer.toStdString();
        const OwnedCell value = text == nullSpelling ? OwnedCell() : unescaped(text).value_or(text);
        workspace.write({}, [=](CaseFile& file, const Progress&) { file.changeCell(table, row, column, value); });
    };
    workspace.dialogs().askText(TablesPage::tr("Try another value"),
                                TablesPage::tr("\\t, \\r and \\n stand for those characters, and \\N for NULL."),
                                present, change);
}

} // namespace inquest::ui
