#include "ui/shell/type_choice.h"

#include "ui/shell/workspace.h"
#include "ui/widgets/text.h"

#include <QComboBox>

namespace inquest::ui {

std::vector<std::pair<QString, QString>> typeChoices()
{
    std::vector<std::pair<QString, QString>> choices{{Workspace::tr("not declared"), {}}};
    for (const char* type : {"string", "int", "bigint", "float", "double", "date", "timestamp", "boolean"})
        choices.emplace_back(qs(type), qs(type));
    choices.emplace_back(Workspace::tr("decimal(p,s)…"), qs("decimal(38,0)"));
    choices.emplace_back(Workspace::tr("char(n)…"), qs("char(10)"));
    return choices;
}

void showTypeChoices(QComboBox& combo, const std::string& declared, const QString& undeclared)
{
    combo.clear();
    for (const auto& [text, type] : typeChoices())
        combo.addItem(type.isEmpty() && !undeclared.isEmpty() ? undeclared : text, type);
    if (!declared.empty() && combo.findText(shown(declared)) < 0)
        combo.insertItem(1, shown(declared), qs(declared));
    combo.setCurrentIndex(std::max(0, combo.findText(shown(declared))));
}

void askType(Workspace& workspace, const QString& column, const QString& choice, QObject* context,
             const std::function<void(std::optional<Type>)>& then)
{
    const auto take = [&workspace, alive = QPointer(context), then](const QString& name) {
        const auto type =
            attempt([&] { return name.isEmpty() ? std::nullopt : std::optional(findType(name.toStdString())); });
        if (!type)
            workspace.report(type.error());
        else if (alive)
            then(*type);
    };
    if (choice.endsWith(u')'))
        workspace.dialogs().askText(Workspace::tr("Declare type"), Workspace::tr("The type of %1:").arg(column), choice,
                                    take);
    else
        take(choice);
}

} // namespace inquest::ui
