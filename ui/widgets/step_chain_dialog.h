#pragma once

#include "core/cipher/secret_key.h"
#include "core/engines/step.h"

#include <QDialog>

#include <map>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace inquest::ui {

bool hasSettings(StepKind kind);

/// Asks for the settings of one step, and deletes itself when it closes. It is named "stepDialog"; its fields are
/// "separator", "part", "type", "ivText" and those of a recipe's JSON, and its button "ok".
class StepDialog : public QDialog {
    Q_OBJECT
public:
    /// `key` is the one in use, or null. It is refused as an IV.
    StepDialog(Step step, SharedKey key, QWidget* parent);

    /// The last settings that were valid.
    [[nodiscard]] const Step& step() const { return m_step; }

private:
    void addSeparatorField(const QString& label, const QString& example);
    void addPartField();
    void addTypeField();
    void addRecipeFields();
    void showRecipe(const Recipe& recipe);
    void followChoice(const std::string& field);
    [[nodiscard]] std::string choice(const std::string& field) const;
    void choose(const std::string& field, std::string_view value);
    /// Fails with what is wrong.
    [[nodiscard]] Step readFields() const;
    void validate();

    Step m_step;
    SharedKey m_key;
    QFormLayout* m_form;
    QLabel* m_problem;
    QPushButton* m_ok;
    QLineEdit* m_separator = nullptr;
    QSpinBox* m_part = nullptr;
    QComboBox* m_type = nullptr;
    QLineEdit* m_ivText = nullptr;
    std::map<std::string, QComboBox*> m_recipeFields;
};

} // namespace inquest::ui
