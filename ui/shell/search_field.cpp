#include "ui/shell/search_field.h"

#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QShortcut>

namespace inquest::ui {
namespace {

/// A click on a button leaves the focus in the field, and Undo must still take that click back.
class UndoPasser : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* /*field*/, QEvent* event) override
    {
        if (event->type() != QEvent::ShortcutOverride)
            return false;
        const auto* key = static_cast<QKeyEvent*>(event);
        return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    }
};

} // namespace

void hideWhileMasked(QLineEdit* field, Workspace& workspace)
{
    const auto follow = [field, &workspace] {
        field->setEchoMode(workspace.masked() ? QLineEdit::Password : QLineEdit::Normal);
    };
    QObject::connect(&workspace, &Workspace::maskingChanged, field, follow);
    follow();
}

QLineEdit* newSearchField(Workspace& workspace, const QString& placeholder)
{
    QLineEdit* field = newLineEdit(QStringLiteral("search"), placeholder);
    field->setClearButtonEnabled(true);
    field->findChild<QAbstractButton*>()->setAccessibleName(Workspace::tr("Clear the search"));
    field->installEventFilter(new UndoPasser(field));
    hideWhileMasked(field, workspace);
    new QShortcut(QKeySequence::Find, field, field, [field] { field->setFocus(Qt::ShortcutFocusReason); });
    return field;
}

} // namespace inquest::ui
