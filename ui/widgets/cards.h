#pragma once

#include "core/base/finding.h"
#include "core/base/problem.h"

#include <QFrame>

class QHBoxLayout;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace inquest::ui {

class ChipBar;
class Job;

/// A white pane with a small title in capitals.
class Card : public QFrame {
    Q_OBJECT
public:
    explicit Card(const QString& title = {}, QWidget* parent = nullptr);

    void setTitle(const QString& title);
    /// At the right of the title.
    void addToHeader(QWidget* widget);
    /// Below the title.
    [[nodiscard]] QVBoxLayout* body() const { return m_body; }

private:
    QLabel* m_title;
    QHBoxLayout* m_header;
    QVBoxLayout* m_body;
};

/// A card with a stripe in the colour of a tone.
class ToneCard : public QFrame {
    Q_OBJECT
public:
    explicit ToneCard(QWidget* parent = nullptr);

    void setTone(Tone tone);
    [[nodiscard]] Tone tone() const { return m_tone; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Neutral;
};

Verdict plainVerdict(Tone tone, const QString& headline, const QString& explanation);

/// The sentence that a page opens with. Pages get theirs from `Page::newVerdictCard`.
/// Its labels are named "verdict" and "explanation", and its chips "chips.ID".
class VerdictCard : public ToneCard {
    Q_OBJECT
public:
    explicit VerdictCard(QWidget* parent = nullptr);

    // What stands in for the answer of a job.
    static Verdict whileRunning(const QString& label);
    static Verdict afterFailure(const Problem& problem);
    static Verdict afterCancel();

    void setVerdict(const Verdict& verdict);
    [[nodiscard]] const Verdict& verdict() const { return m_verdict; }
    /// Says so when the job takes a while, fails or is cancelled, so that an old verdict never stands for a new one.
    void follow(Job* job);
    [[nodiscard]] ChipBar* chips() const { return m_chips; }
    /// Each goes to the left of those before it.
    QPushButton* addButton(const QString& objectName, const QString& text);

private:
    Verdict m_verdict;
    QLabel* m_headline;
    QLabel* m_explanation;
    QHBoxLayout* m_buttons;
    ChipBar* m_chips;
};

} // namespace inquest::ui
