#include "ui/shell/secret_field.h"

#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"

namespace inquest::ui {

SharedKey secretOf(QString typed)
{
    QByteArray bytes = typed.toUtf8();
    auto key = std::make_shared<const SecretKey>(std::string_view(bytes.constData(), bytes.size()));
    wipe(bytes.data(), bytes.size());
    wipe(typed.data(), typed.size() * sizeof(QChar));
    return key->size() > 0 ? key : nullptr;
}

QLineEdit* newSecretField(Workspace& workspace)
{
    QLineEdit* field = newLineEdit(QStringLiteral("key"), Workspace::tr("Cipher key"));
    field->setEchoMode(QLineEdit::Password);
    field->setToolTip(Workspace::tr("Type the key and press Enter. It is never saved."));
    const auto sayWhetherHeld = [field, &workspace] {
        field->setPlaceholderText(workspace.key() ? Workspace::tr("A key is held") : Workspace::tr("Cipher key"));
    };
    sayWhetherHeld();
    QObject::connect(&workspace, &Workspace::keyChanged, field, sayWhetherHeld);
    QObject::connect(field, &QLineEdit::returnPressed, field, [field, &workspace] {
        QString typed = field->text();
        field->setText({});
        workspace.setKey(secretOf(std::move(typed)));
    });
    return field;
}

} // namespace inquest::ui
