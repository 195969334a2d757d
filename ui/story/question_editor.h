#pragma once

#include "core/store/story.h"

#include <QWidget>

class QCheckBox;
class QGridLayout;
class QLineEdit;

namespace inquest::ui {

/// The question of one step.
class QuestionEditor : public QWidget {
    Q_OBJECT
public:
    QuestionEditor();

    void showQuestion(const std::optional<StoryQuestion>& question);

signals:
    /// `field` names the text that was typed in, if any.
    void edited(const std::optional<inquest::StoryQuestion>& question, const QString& field);

private:
    struct ChoiceRow {
        QCheckBox* right;
        std::array<QLineEdit*, 3> texts;
    };

    void addChoiceRow();
    void edit(const std::function<void(StoryQuestion&)>& change, const QString& field = {});

    std::optional<StoryQuestion> m_question;
    QCheckBox* m_asks;
    QWidget* m_form;
    QLineEdit* m_prompt;
    QCheckBox* m_conceals;
    QGridLayout* m_choices;
    std::vector<ChoiceRow> m_rows;
};

/// Leaves the cursor alone if the editor holds that text already.
void showText(QLineEdit* editor, const std::string& text);

} // namespace inquest::ui
