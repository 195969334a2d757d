#include "ui/widgets/cards.h"

#include "ui/widgets/chips.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/job.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QPainter>
#include <QTimer>

namespace inquest::ui {

Card::Card(const QString& title, QWidget* parent)
    : QFrame(parent), m_title(new Label({}, "caption", this)), m_header(new QHBoxLayout), m_body(new QVBoxLayout(this))
{
    setLook(this, "card");
    m_body->setContentsMargins(12, 10, 12, 10);
    m_body->setSpacing(6);
    m_body->addLayout(m_header);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_header->addWidget(m_title, 1);
    setTitle(title);
}

void Card::setTitle(const QString& title)
{
    setAccessibleName(title);
    m_title->setText(title.toUpper());
    m_title->setHidden(title.isEmpty());
}

void Card::addToHeader(QWidget* widget)
{
    m_header->addWidget(widget, 0, Qt::AlignRight);
}

ToneCard::ToneCard(QWidget* parent) : QFrame(parent)
{
    setLook(this, "card");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

void ToneCard::setTone(Tone tone)
{
    m_tone = tone;
    update();
}

void ToneCard::paintEvent(QPaintEvent* event)
{
    QFrame::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(0, 0, 5, height());
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().of(m_tone).solid);
    painter.drawRoundedRect(rect(), 8, 8);
}

Verdict plainVerdict(Tone tone, const QString& headline, const QString& explanation)
{
    return {tone, headline.toStdString(), explanation.toStdString()};
}

Verdict VerdictCard::whileRunning(const QString& label)
{
    return plainVerdict(Tone::Neutral, tr("%1…").arg(label), tr("Esc cancels."));
}

Verdict VerdictCard::afterFailure(const Problem& problem)
{
    return {Tone::Unsure, tr("There is no verdict").toStdString(), problem.sentence()};
}

Verdict VerdictCard::afterCancel()
{
    return plainVerdict(Tone::Neutral, tr("Cancelled"), tr("Press F5 to start again."));
}

VerdictCard::VerdictCard(QWidget* parent)
    : ToneCard(parent),
      m_headline(new Paragraph({}, "headline")),
      m_explanation(new Paragraph({}, "muted")),
      m_buttons(new QHBoxLayout),
      m_chips(new ChipBar(QStringLiteral("chips"), ChipBar::Look::Pills))
{
    setObjectName(QStringLiteral("verdictCard"));
    // Its hint takes no account of wrapping, so a card held to that would cut off lines and chips.
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    m_headline->setObjectName(QStringLiteral("verdict"));
    m_explanation->setObjectName(QStringLiteral("explanation"));
    m_buttons->setSpacing(6);
    m_buttons->addWidget(m_headline, 1);
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins(17, 10, 12, 8);
    lines->setSpacing(5);
    lines->addLayout(m_buttons);
    lines->addWidget(m_explanation);
    lines->addWidget(m_chips);
}

void VerdictCard::setVerdict(const Verdict& verdict)
{
    m_verdict = verdict;
    setTone(verdict.tone);
    m_headline->setText(shown(verdict.headline));
    m_explanation->setText(shown(verdict.explanation));
    m_explanation->setHidden(verdict.explanation.empty());
}

void VerdictCard::follow(Job* job)
{
    // Quick work goes straight from one verdict to the next, with no flicker between.
    auto* patience = new QTimer(job);
    patience->setSingleShot(true);
    patience->setInterval(150);
    connect(job, &Job::started, patience, qOverload<>(&QTimer::start));
    connect(job, &Job::ended, patience, &QTimer::stop);
    connect(patience, &QTimer::timeout, this, [this, job] { setVerdict(whileRunning(job->label())); });
    connect(job, &Job::failed, this, [this](const Problem& problem) {
        m_chips->setChips({});
        setVerdict(afterFailure(problem));
    });
    connect(job, &Job::cancelled, this, [this] {
        m_chips->setChips({});
        setVerdict(afterCancel());
    });
}

QPushButton* VerdictCard::addButton(const QString& objectName, const QString& text)
{
    QPushButton* button = newButton(objectName, text);
    m_buttons->insertWidget(1, button, 0, Qt::AlignTop);
    return button;
}

} // namespace inquest::ui
