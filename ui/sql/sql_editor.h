#pragma once

#include "core/store/stored_table.h"

#include <QPlainTextEdit>

class QCompleter;
class QStandardItemModel;
class QSyntaxHighlighter;

namespace inquest::ui {

/// SQL with highlighting, and completion as one types or on Ctrl+Space.
class SqlEditor : public QPlainTextEdit {
    Q_OBJECT
public:
    SqlEditor();

    /// Exactly what was typed: `toPlainText` would turn a no-break space into a space.
    [[nodiscard]] std::string sql() const;
    /// The selection, or else all of it.
    [[nodiscard]] std::string chosenSql() const;
    /// Can be undone.
    void setSql(std::string_view sql);
    void setTables(const std::vector<TableInfo>& tables);

signals:
    void runRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    /// Selects the part of a name that stands before the cursor.
    [[nodiscard]] QTextCursor nameSoFar() const;
    void offerNames(bool asked);
    void complete(const QModelIndex& choice);

    QStandardItemModel* m_names;
    QCompleter* m_completer;
    QSyntaxHighlighter* m_highlighter;
};

} // namespace inquest::ui
