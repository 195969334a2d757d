#pragma once

#include "core/join/row_explanation.h"
#include "ui/widgets/cards.h"

class QGridLayout;

namespace inquest::ui {

class NumberLineView;

/// For the selected line: each key's way from the table to the comparison, and why the two match or do not.
class WhyCard : public Card {
    Q_OBJECT
public:
    WhyCard();

    void showExplanation(const RowExplanation& explanation);
    void showNothing();

private:
    QGridLayout* m_traces;
    NumberLineView* m_numberLine;
    QLabel* m_sentence;
};

} // namespace inquest::ui
