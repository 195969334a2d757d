#pragma once

#include "core/warehouse/view.h"
#include "ui/widgets/cards.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace inquest::ui {

class Form;

/// The names, filters and choices that go into the SQL.
class RequestCard : public Card {
    Q_OBJECT
public:
    RequestCard();

    /// What the view leaves open is shown as `join` has it.
    void present(const warehouse::View& view, const warehouse::SourceJoin& join, bool isConnected);
    [[nodiscard]] const warehouse::View& view() const { return m_view; }

signals:
    /// A field no longer says what the SQL does.
    void typing();
    void edited();

private:
    QLineEdit* newField(const QString& objectName, const QString& accessibleName, std::string& value);
    QCheckBox* newChoice(const QString& objectName, const QString& text, const QString& tip, bool& value);
    QLineEdit* newNumberField(const QString& objectName, const QString& accessibleName,
                              const std::function<void(int)>& take);
    void buildJoinForm();
    void buildPathForm();

    warehouse::View m_view;
    std::vector<std::function<void()>> m_presenters;
    Form* m_joinForm;
    Form* m_pathForm;
    BySide<QLineEdit*> m_tables;
    BySide<QLineEdit*> m_keys;
    QComboBox* m_engine;
    QComboBox* m_kind;
    QCheckBox* m_onTrino = nullptr;
    QCheckBox* m_withFix = nullptr;
    QCheckBox* m_prepared = nullptr;
    QLineEdit* m_oneIn = nullptr;
    QLineEdit* m_runs = nullptr;
};

} // namespace inquest::ui
