#pragma once

#include <QTextBrowser>

namespace inquest::ui {

/// A note in Markdown, which asks for the height of its text. It loads nothing and follows no link.
class NoteView : public QTextBrowser {
    Q_OBJECT
public:
    NoteView(const QString& objectName, const QString& accessibleName);

    void setNote(const std::string& markdown);
    /// In pixels of the normal layout.
    void setTextSize(int pixels);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, 0}; }
    QVariant loadResource(int, const QUrl&) override { return QByteArray(); }

protected:
    void changeEvent(QEvent* event) override;

private:
    void typeset();

    QString m_html;
    int m_textSize = 14;
};

} // namespace inquest::ui
