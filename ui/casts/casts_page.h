#pragma once

#include "core/engines/cast_explorer.h"
#include "ui/shell/page.h"

class QComboBox;
class QLayout;
class QLineEdit;

namespace inquest::ui {

class Card;
class ChipBar;
class Grid;
class Paragraph;

/// Two typed values, and what each engine does when a join compares them.
class CastsPage : public Page {
    Q_OBJECT
public:
    CastsPage(Workspace& workspace, QWidget* parent);

    [[nodiscard]] Json view() const override { return castQuestionToJson(m_question); }
    void showView(const Json& view) override { showQuestion(castQuestionFromJson(view)); }

private:
    struct Input {
        QLineEdit* value = nullptr;
        QComboBox* type = nullptr;
    };

    QLayout* newInputs();
    void addInput(QLayout* line, std::size_t side);
    QWidget* newAnswers();
    Card* newDetails();
    void showQuestion(const CastQuestion& question);
    void readInputs();
    void showAnswers();
    void showDetails();

    CastQuestion m_question;
    CastAnswers m_answers;
    std::array<Input, 2> m_inputs;

    ChipBar* m_examples;
    VerdictCard* m_verdict;
    Grid* m_engines;
    Card* m_details = nullptr;
    Paragraph* m_explanation;
    Grid* m_casts;
};

} // namespace inquest::ui
