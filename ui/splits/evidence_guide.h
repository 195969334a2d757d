#pragma once

#include <QScrollArea>

class QPlainTextEdit;

namespace inquest::ui {

class Card;

/// How to get evidence: the query to run, the lines to add to the loader, and the pattern for a log's own wording.
class EvidenceGuide : public QScrollArea {
    Q_OBJECT
public:
    explicit EvidenceGuide(QWidget* parent = nullptr);

    void setPatterns(const std::string& patterns, bool hasLog);

signals:
    void patternsChosen(const std::string& patterns);

private:
    Card* newQueryCard();
    Card* newLinesCard();
    Card* newPatternCard();

    QPlainTextEdit* m_patterns = nullptr;
    QWidget* m_apply = nullptr;
};

} // namespace inquest::ui
