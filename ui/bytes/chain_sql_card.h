#pragma once

#include "ui/widgets/cards.h"

class QComboBox;
class QPlainTextEdit;

namespace inquest::ui {

/// The key steps as a query, in the dialect of the chosen engine.
class ChainSqlCard : public Card {
    Q_OBJECT
public:
    ChainSqlCard();

    void setSql(const std::string& engine, const std::string& query);

signals:
    void engineChosen(const std::string& engine);

private:
    std::string m_query;
    QComboBox* m_engine;
    QPushButton* m_copy;
    QPlainTextEdit* m_text;
    QLabel* m_note;
};

} // namespace inquest::ui
