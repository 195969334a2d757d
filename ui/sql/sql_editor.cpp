#include "ui/sql/sql_editor.h"

#include "core/store/query.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QRegularExpression>
#include <QStandardItemModel>
#include <QStyledItemDelegate>
#include <QSyntaxHighlighter>
#include <QTextBlock>

namespace inquest::ui {
namespace {

constexpr int spellingRole = Qt::UserRole;

/// A block's state is the index of the enclosure that it ends in, or -1.
class SqlHighlighter : public QSyntaxHighlighter {
public:
    explicit SqlHighlighter(QTextDocument* document) : QSyntaxHighlighter(document)
    {
        for (const std::string& word : sqlKeywords())
            m_keywords.insert(qs(word));
    }

protected:
    void highlightBlock(const QString& text) override
    {
        static const QRegularExpression token(QStringLiteral(R"(--.*|/\*|['"`]|\w+)"),
                                              QRegularExpression::UseUnicodePropertiesOption);
        setCurrentBlockState(-1);
        qsizetype at = previousBlockState() < 0 ? 0 : enclose(text, 0, 0, previousBlockState());
        for (QRegularExpressionMatch match; (match = token.match(text, at)).hasMatch();) {
            const QString word = match.captured();
            const auto* opened = std::ranges::find(enclosures, word, &Enclosure::open);
            at = match.capturedEnd();
            if (opened != enclosures.end())
                at = enclose(text, match.capturedStart(), at, static_cast<int>(opened - enclosures.begin()));
            else
                setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(word.size()), wordFormat(word));
        }
        markInvisibles(text);
    }

private:
    struct Enclosure {
        QStringView open;
        QStringView close;
    };
    static constexpr std::array enclosures{Enclosure{u"/*", u"*/"}, Enclosure{u"'", u"'"}, Enclosure{u"\"", u"\""},
                                           Enclosure{u"`", u"`"}};

    /// Gives the place after the enclosure's end.
    qsizetype enclose(const QString& text, qsizetype start, qsizetype inside, int index)
    {
        const QStringView close = enclosures.at(index).close;
        const qsizetype found = text.indexOf(close, inside);
        const qsizetype end = found < 0 ? text.size() : found + close.size();
        if (found < 0)
            setCurrentBlockState(index);
        const QColor colour = close == u"*/"  ? theme().muted
                              : close == u"'" ? theme().of(Tone::Good).text
                                              : theme().text;
        setFormat(static_cast<int>(start), static_cast<int>(end - start), colour);
        return end;
    }

    [[nodiscard]] QTextCharFormat wordFormat(const QString& word) const
    {
        QTextCharFormat format;
        if (word.startsWith(u'-')) {
            format.setForeground(theme().muted);
        } else if (word.front().isDigit()) {
            format.setForeground(theme().of(Tone::Unsure).text);
        } else if (m_keywords.contains(word.toUpper())) {
            format.setForeground(theme().accentText);
            format.setFontWeight(QFont::Bold);
        }
        return format;
    }

    /// A pasted key may bring one along.
    void markInvisibles(const QString& text)
    {
        static const QRegularExpression invisible(QStringLiteral(R"((?![ \t])[\p{Z}\p{Cc}\p{Cf}])"));
        QTextCharFormat format;
        format.setBackground(theme().mark);
        format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        for (const QRegularExpressionMatch& match : invisible.globalMatch(text))
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), format);
    }

    QSet<QString> m_keywords;
};

} // namespace

SqlEditor::SqlEditor()
    : m_names(new QStandardItemModel(this)),
      m_completer(new QCompleter(m_names, this)),
      m_highlighter(new SqlHighlighter(document()))
{
    setObjectName(QStringLiteral("editor"));
    setAccessibleName(tr("Query"));
    setTabChangesFocus(true);
    setLook(this, "mono");
    m_completer->setWidget(this);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_completer->popup()->setObjectName(QStringLiteral("completions"));
    m_completer->popup()->setAccessibleName(tr("Names"));
    m_completer->popup()->setItemDelegate(new QStyledItemDelegate(m_completer));
    connect(m_completer, qOverload<const QModelIndex&>(&QCompleter::activated), this, &SqlEditor::complete);
}

std::string SqlEditor::sql() const
{
    return exactText(document()->toRawText());
}

std::string SqlEditor::chosenSql() const
{
    return textCursor().hasSelection() ? exactText(textCursor().selectedText()) : sql();
}

void SqlEditor::setSql(std::string_view text)
{
    if (text == sql())
        return;
    selectAll();
    insertPlainText(qs(text));
}

void SqlEditor::setTables(const std::vector<TableInfo>& tables)
{
    m_names->clear();
    std::set<std::string> listed;
    const auto add = [&](const std::string& name, const std::string& spelling) {
        if (!listed.insert(spelling).second)
            return;
        auto* item = new QStandardItem(shown(name));
        item->setData(qs(spelling), spellingRole);
        m_names->appendRow(item);
    };
    for (const TableInfo& table : tables)
        add(table.name, sqlName(table.name));
    for (const TableInfo& table : tables)
        for (const ColumnInfo& column : table.columns)
            add(column.name, sqlName(column.name));
    for (const std::string& keyword : sqlKeywords())
        add(keyword, keyword);
    for (const std::string& function : sqlFunctionNames())
        add(function + "()", function + '(');
}

void SqlEditor::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool control = event->modifiers().testFlag(Qt::ControlModifier);
    if (control && enter) {
        m_completer->popup()->hide();
        emit runRequested();
    } else if (isReadOnly()) {
        QPlainTextEdit::keyPressEvent(event);
    } else if (control && key == Qt::Key_Space) {
        offerNames(true);
    } else if (m_completer->popup()->isVisible() && (enter || key == Qt::Key_Tab || key == Qt::Key_Escape)) {
        event->ignore(); // The completer takes it.
    } else if (enter) {
        insertPlainText(QStringLiteral("\n")); // Shift would make it U+2028, which SQLite takes for a letter.
    } else {
        QPlainTextEdit::keyPressEvent(event);
        const bool typed = !event->text().isEmpty() && event->text().front().isPrint();
        if (typed || m_completer->popup()->isVisible())
            offerNames(false);
    }
}

void SqlEditor::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        m_highlighter->rehighlight();
}

QTextCursor SqlEditor::nameSoFar() const
{
    QTextCursor cursor = textCursor();
    cursor.clearSelection();
    const QString line = cursor.block().text();
    for (int at = cursor.positionInBlock(); at > 0 && (line[at - 1].isLetterOrNumber() || line[at - 1] == u'_'); --at)
        cursor.setPosition(cursor.position() - 1, QTextCursor::KeepAnchor);
    return cursor;
}

void SqlEditor::offerNames(bool asked)
{
    const QTextCursor name = nameSoFar();
    const QString start = name.selectedText();
    const QString before = name.block().text().left(name.positionInBlock());
    const bool inText = before.count(u'\'') % 2 == 1 || before.contains(QStringLiteral("--"));
    // After a whole word, Enter has to start a new line.
    const bool whole = !m_names->findItems(start, Qt::MatchFixedString).isEmpty();
    QAbstractItemView* popup = m_completer->popup();
    if (!asked && (start.size() < 2 || inText || whole))
        return popup->hide();
    m_completer->setCompletionPrefix(start);
    m_completer->complete(QRect(cursorRect(name).topLeft(), QSize(scaled(260), cursorRect().height() + scaled(6))));
    popup->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void SqlEditor::complete(const QModelIndex& choice)
{
    QTextCursor name = nameSoFar();
    if (document()->characterAt(name.position() - 1) == u'"')
        name.setPosition(name.position() - 1, QTextCursor::KeepAnchor);
    name.insertText(choice.data(spellingRole).toString());
    setTextCursor(name);
}

} // namespace inquest::ui
