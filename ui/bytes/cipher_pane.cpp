#include "ui/bytes/cipher_pane.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/scroller.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace inquest::ui {

CipherPane::CipherPane()
    : m_lines(new QVBoxLayout(new QWidget)),
      m_iv(newLineEdit(QStringLiteral("fixedIv"), tr("A fixed IV in hex, if there is one"))),
      m_use(newButton(QStringLiteral("useSteps"), {}, "primary"))
{
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins({});
    m_lines->setContentsMargins({});
    m_lines->setSpacing(0);
    lines->addWidget(newScroller(m_lines->parentWidget(), tr("What the search for a recipe found")), 1);
    auto* foot = new QHBoxLayout;
    foot->addWidget(new Label(tr("IV"), "muted"));
    foot->addWidget(m_iv, 1);
    foot->addWidget(m_use);
    lines->addLayout(foot);
    connect(m_use, &QPushButton::clicked, this, &CipherPane::stepsChosen);
    connect(m_iv, &QLineEdit::editingFinished, this,
            [this] { emit ivEntered(m_iv->text().remove(u' ').toStdString()); });
}

void CipherPane::setFound(const std::shared_ptr<const Identification>& found, const QString& hint)
{
    if (found && found == m_found)
        return;
    m_found = found;
    clearLayout(m_lines);
    m_use->setVisible(found && found->matches > 0);
    if (!found)
        return m_lines->addWidget(new Hint(hint));
    if (const std::optional<Recipe>& recipe = found->recipe ? found->recipe : found->decrypting)
        addEntry(QStringLiteral("recipe"), shown(cipherLabel(*recipe)), "strong",
                 tr("Written as %1.").arg(qs(encodingLabel(*recipe))));
    if (found->matches > 0) {
        addEntry(QStringLiteral("foundSteps"), tr("Steps that join the two"), "strong",
                 tr("The other column: %1\nThis column: %2")
                     .arg(shown(stepsInWords(found->plainSteps)), shown(stepsInWords(found->encryptedSteps))));
    }
    for (const Finding& finding : found->findings) {
        const bool fault = finding.severity == Severity::Fault;
        const Tone tone = fault ? Tone::Bad : finding.severity == Severity::Note ? Tone::Neutral : Tone::Unsure;
        addEntry(QStringLiteral("finding.") + qs(finding.cause), withSign(tone, shown(finding.summary)),
                 fault ? "bad" : "strong", shown(finding.detail));
    }
    if (m_lines->count() == 0)
        return m_lines->addWidget(
            new Hint(tr("Choose the encrypted column first, and the plain one after “against”.")));
    m_lines->addStretch();
}

void CipherPane::addEntry(const QString& name, const QString& title, const char* look, const QString& detail)
{
    auto* heading = new Paragraph(title, look);
    heading->setObjectName(name);
    m_lines->addSpacing(scaled(4));
    m_lines->addWidget(heading);
    m_lines->addSpacing(scaled(2));
    m_lines->addWidget(new Paragraph(detail, "muted"));
    m_lines->addSpacing(scaled(6));
}

void CipherPane::setStepsInUse(bool inUse)
{
    m_use->setEnabled(!inUse);
    m_use->setText(inUse ? tr("These steps are in use") : tr("Use these steps"));
}

void CipherPane::setIv(const std::string& hex)
{
    if (!m_iv->hasFocus() || !m_iv->isModified() || hex.empty())
        m_iv->setText(qs(hex));
}

} // namespace inquest::ui
