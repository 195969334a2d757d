#include "ui/story/note_view.h"

#include "core/report/markdown.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>

namespace inquest::ui {

NoteView::NoteView(const QString& objectName, const QString& accessibleName)
{
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setLook(this, "note");
    setOpenLinks(false);
    setFocusPolicy(Qt::TabFocus);
    document()->setDocumentMargin(0);
    document()->setIndentWidth(24);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &QWidget::updateGeometry);
}

void NoteView::setNote(const std::string& markdown)
{
    m_html = qs(markdownToHtml(markdown));
    // Qt would draw the line break that closes a block of code as an empty line.
    m_html.replace(QStringLiteral("\n</code>"), QStringLiteral("</code>"));
    typeset();
}

void NoteView::setTextSize(int pixels)
{
    if (std::exchange(m_textSize, pixels) != pixels)
        typeset();
}

void NoteView::typeset()
{
    document()->setDefaultStyleSheet(
        QStringLiteral("body { font-size: %1px; } p, ul, ol, pre { margin-top: 0; margin-bottom: %2px; }"
                       "code, pre { font-family: '%3'; font-size: %4px; color: %5; } pre { white-space: pre-wrap; }"
                       "a { color: %5; } th, td { padding: 2px 10px; }")
            .arg(scaled(m_textSize))
            .arg(scaled(m_textSize / 2))
            .arg(theme().mono.families().value(0))
            .arg(scaled(m_textSize - 1))
            .arg(theme().accentText.name()));
    setHtml(QStringLiteral("<body>%1</body>").arg(m_html));
    updateGeometry();
}

QSize NoteView::sizeHint() const
{
    return {scaled(300), m_html.isEmpty() ? 0 : qRound(document()->size().height()) + 2};
}

void NoteView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        typeset();
}

} // namespace inquest::ui
