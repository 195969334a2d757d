#include "ui/splits/scheduler_pane.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>

namespace inquest::ui {

SchedulerPane::SchedulerPane(QWidget* parent)
    : QScrollArea(parent),
      m_title(new Label({}, "strong")),
      m_code(new Label({}, "mono")),
      m_threadLine(new FlowLayout),
      m_undo(newButton(QStringLiteral("undoMove"), tr("Undo"), "quiet")),
      m_restart(newButton(QStringLiteral("startOver"), tr("Start over"), "quiet"))
{
    setObjectName(QStringLiteral("scheduler"));
    setAccessibleName(tr("Be the scheduler"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    m_code->setObjectName(QStringLiteral("loaderCode"));

    auto* header = new QHBoxLayout;
    header->addWidget(m_title, 1);
    header->addWidget(m_undo);
    header->addWidget(m_restart);
    auto* content = new QWidget;
    auto* lines = new QVBoxLayout(content);
    lines->setContentsMargins(0, 0, 0, 0);
    lines->setSpacing(6);
    lines->addLayout(header);
    lines->addLayout(m_threadLine);
    lines->addWidget(m_code);
    lines->addStretch();
    setWidget(content);
    content->setAutoFillBackground(false);

    connect(m_undo, &QPushButton::clicked, this, [this] { emit scheduled({m_taken.begin(), m_taken.end() - 1}); });
    connect(m_restart, &QPushButton::clicked, this, [this] { emit scheduled({}); });
}

QSize SchedulerPane::sizeHint() const
{
    return {QFontMetrics(theme().mono).horizontalAdvance(u'0') * 44, 0};
}

void SchedulerPane::showState(const splits::Scenario& scenario, const splits::Schedule& taken)
{
    m_taken = taken;
    splits::Loader loader(scenario);
    for (const std::uint32_t thread : taken)
        loader.move(thread);
    showCode(infoOf(scenario.fix), loader);
    showThreads(scenario, loader);
    m_title->setText(loader.done() ? tr("Be the scheduler:") : tr("Pick who moves next"));
    m_undo->setEnabled(!taken.empty());
    m_restart->setEnabled(!taken.empty());
}

void SchedulerPane::showCode(const splits::FixInfo& fix, const splits::Loader& loader)
{
    std::vector<QStringList> waiting(fix.code.size());
    for (std::uint32_t thread = 0; thread < loader.threads().size(); ++thread) {
        if (const splits::Loader::Thread& state = loader.threads()[thread]; state.partition != splits::none)
            waiting[fix.lineOf(state.next) - (loader.canMove(thread) ? 0 : 1)] << qs(splits::threadName(thread));
    }
    QStringList lines;
    for (std::size_t line = 0; line < fix.code.size(); ++line) {
        const QString who =
            waiting[line].size() > 4 ? tr("%1 threads").arg(waiting[line].size()) : waiting[line].join(u' ');
        lines << qs(fix.code[line]) + (who.isEmpty() ? QString() : QStringLiteral(" ◀ ") + who);
    }
    m_code->setText(lines.join(u'\n'));
}

void SchedulerPane::showThreads(const splits::Scenario& scenario, const splits::Loader& loader)
{
    while (m_threads.size() < loader.threads().size()) {
        const auto thread = static_cast<std::uint32_t>(m_threads.size());
        QPushButton* button = m_threads.emplace_back(newButton(QStringLiteral("move.%1").arg(thread), {}));
        m_threadLine->addWidget(button);

        connect(button, &QPushButton::clicked, this, [this, thread] {
            splits::Schedule longer = m_taken;
            longer.push_back(thread);
            emit scheduled(longer);
        });
    }
    for (std::uint32_t thread = 0; thread < m_threads.size(); ++thread) {
        QPushButton* button = m_threads[thread];
        button->setVisible(thread < loader.threads().size());
        if (thread >= loader.threads().size())
            continue;
        const splits::Loader::Thread& state = loader.threads()[thread];
        const bool done = state.partition == splits::none;
        const QString next = done                                  ? tr("done")
                             : !loader.canMove(thread)             ? tr("waits")
                             : state.next == splits::Action::Write ? tr("set")
                             : state.next == splits::Action::Copy  ? tr("copy")
                                                                   : tr("get");
        button->setText(qs(splits::threadName(thread)) + u' ' + next);
        button->setToolTip(done ? QString()
                                : plainTip(tr("It is loading %1").arg(shown(scenario.nameOf(state.partition)))));
        button->setEnabled(loader.canMove(thread));
    }
}

} // namespace inquest::ui
