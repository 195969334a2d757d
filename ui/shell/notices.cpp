#include "ui/shell/notices.h"

#include "ui/shell/workspace.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QProgressBar>

namespace inquest::ui {
namespace {

constexpr int mostBanners = 4;
constexpr int goodNewsMilliseconds = 6000;

} // namespace

Banners::Banners(Workspace& workspace)
{
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins(14, 12, 14, 0);
    lines->setSpacing(6);
    hide();
    connect(&workspace, &Workspace::noticed, this, &Banners::add);
    connect(&workspace, &Workspace::leavingCase, this, &Banners::dismissAll);
}

void Banners::dismissAll()
{
    while (layout()->count() > 0)
        dismiss(layout()->itemAt(0)->widget());
}

void Banners::add(const Notice& notice)
{
    for (int index = layout()->count() - 1; index >= 0; --index) {
        auto* earlier = static_cast<ToneCard*>(layout()->itemAt(index)->widget());
        if (earlier->accessibleName() == notice.text || earlier->tone() == Tone::Good)
            dismiss(earlier);
    }
    if (layout()->count() == mostBanners)
        dismiss(layout()->itemAt(0)->widget());

    auto* card = new ToneCard;
    card->setTone(notice.tone);
    card->setAccessibleName(notice.text);
    auto* line = new QHBoxLayout(card);
    line->setContentsMargins(17, 5, 6, 5);
    line->addWidget(new Label(toneSign(notice.tone), "strong"));
    auto* text = new Paragraph(notice.text);
    text->setObjectName(QStringLiteral("banner"));
    line->addWidget(text, 1);
    if (notice.action) {
        QPushButton* button = newButton(QStringLiteral("bannerAction"), notice.actionText);
        connect(button, &QPushButton::clicked, this, [this, card, action = notice.action] {
            dismiss(card);
            action();
        });
        line->addWidget(button);
    }
    QPushButton* closer = newButton(QStringLiteral("dismissBanner"), tr("Dismiss"), "quiet");
    connect(closer, &QPushButton::clicked, this, [this, card] { dismiss(card); });
    line->addWidget(closer);
    if (notice.tone == Tone::Good)
        QTimer::singleShot(goodNewsMilliseconds, card, [this, card] { dismiss(card); });

    layout()->addWidget(card);
    card->show();
    show();
    QAccessibleEvent alert(card, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Banners::dismiss(QWidget* card)
{
    layout()->removeWidget(card);
    card->hide();
    card->deleteLater();
    setHidden(layout()->count() == 0);
}

ProgressCard::ProgressCard(Workspace& workspace, const QWidget& pages)
    : QFrame(pages.parentWidget()), m_workspace(workspace), m_pages(pages), m_label(new Label), m_bar(new QProgressBar)
{
    setObjectName(QStringLiteral("progress"));
    setLook(this, "floating");
    m_bar->setTextVisible(false);
    m_bar->setFixedWidth(160);
    m_bar->setAccessibleName(tr("Progress"));
    QPushButton* cancel = newButton(QStringLiteral("cancel"), tr("Cancel"));
    connect(cancel, &QPushButton::clicked, &workspace, &Workspace::cancel);
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(14, 8, 8, 8);
    line->setSpacing(12);
    line->addWidget(m_label);
    line->addWidget(m_bar);
    line->addWidget(cancel);
    hide();

    m_timer.setInterval(150);
    connect(&m_timer, &QTimer::timeout, this, &ProgressCard::look);
    connect(&workspace, &Workspace::jobStarted, this, [this] {
        if (!m_timer.isActive())
            m_timer.start();
    });
}

void ProgressCard::look()
{
    const Job* job = m_workspace.runningJob();
    if (!job) {
        m_timer.stop();
        return hide();
    }
    constexpr int steps = 1000;
    m_label->setText(tr("%1…").arg(job->label()));
    m_bar->setMaximum(job->fraction() < 0 ? 0 : steps);
    m_bar->setValue(qRound(job->fraction() * steps));
    resize(sizeHint());
    move(m_pages.geometry().bottomRight() - QPoint(width() + 24, height() + 22));
    show();
    raise();
}

} // namespace inquest::ui
