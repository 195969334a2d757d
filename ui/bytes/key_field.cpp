#include "ui/bytes/key_field.h"

#include "ui/shell/secret_field.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>

namespace inquest::ui {

KeyField::KeyField(Workspace& workspace)
    : m_workspace(workspace),
      m_fromFile(newButton(QStringLiteral("keyFile"), tr("From file…"), "quiet")),
      m_forget(newButton(QStringLiteral("forgetKey"), tr("Forget"), "quiet"))
{
    m_fromFile->setAccessibleName(tr("Read the key from a file"));
    m_forget->setAccessibleName(tr("Forget the key"));
    QLineEdit* edit = newSecretField(workspace);
    edit->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    auto* label = new Label(tr("Key"), "muted");
    label->setBuddy(edit);
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins({});
    line->addWidget(label);
    line->addWidget(edit);
    line->addWidget(new Label(tr("never saved"), "muted"));
    line->addWidget(m_fromFile);
    line->addWidget(m_forget);

    connect(m_fromFile, &QPushButton::clicked, this, &KeyField::chooseFile);
    connect(m_forget, &QPushButton::clicked, this, [this] { m_workspace.setKey(nullptr); });
    connect(&workspace, &Workspace::keyChanged, this, &KeyField::showState);
    showState();
}

void KeyField::chooseFile()
{
    m_workspace.dialogs().chooseFiles(
        tr("Read the key from a file"), {tr("All files (*)")}, [&workspace = m_workspace](const Dialogs::Paths& paths) {
            const Result<SharedKey> key = attempt([&] { return readKeyFile(paths.at(0)); });
            key ? workspace.setKey(*key) : workspace.report(key.error());
        });
}

void KeyField::showState()
{
    const bool held = m_workspace.key() != nullptr;
    m_fromFile->setHidden(held);
    m_forget->setHidden(!held);
}

} // namespace inquest::ui
