#pragma once

#include "core/join/join_spec.h"
#include "core/store/stored_table.h"

#include <QWidget>

class QAction;
class QBoxLayout;
class QComboBox;
class QLineEdit;
class QPushButton;

namespace inquest::ui {

class Workspace;

/// The join as written: its key columns and their types, its kind and its engine.
class KeyBar : public QWidget {
    Q_OBJECT
public:
    KeyBar(Workspace& workspace, QWidget* parent);

    /// `analysed` is the same join with its types filled in, once that is known.
    void showJoin(const JoinSpec& spec, const JoinSpec* analysed);

signals:
    void edited(const inquest::JoinSpec& spec);
    void keyWanted();
    void queryWanted();

private:
    struct KeyControls {
        BySide<QComboBox*> columns;
        BySide<QComboBox*> types;
        QWidget* line = nullptr;
    };

    KeyControls makeKey(std::size_t key);
    QPushButton* makeMoreButton();
    void showColumns(QComboBox& combo, std::size_t key, Side side) const;
    void showType(QComboBox& combo, std::size_t key, Side side, const JoinSpec* analysed) const;
    void pickColumn(std::size_t key, Side side, const QStringList& tableAndColumn);
    void pickType(std::size_t key, Side side, std::optional<Type> type);
    void edit(const std::function<void(JoinSpec&)>& change);

    Workspace& m_workspace;
    JoinSpec m_spec;
    QBoxLayout* m_lines;
    QComboBox* m_kind;
    QComboBox* m_engine;
    QLineEdit* m_secret;
    QAction* m_oneMatch = nullptr;
    std::vector<KeyControls> m_keys;
};

} // namespace inquest::ui
