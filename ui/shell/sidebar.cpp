#include "ui/shell/sidebar.h"

#include "ui/shell/page.h"
#include "ui/shell/page_stack.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/scroller.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QScrollArea>

namespace inquest::ui {
namespace {

constexpr int sidebarWidth = 190;

QPushButton* newSidebarButton(const QString& objectName, const QString& text)
{
    QPushButton* button = newButton(objectName, withoutMnemonic(text), "nav");
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return button;
}

} // namespace

Sidebar::Sidebar(Workspace& workspace, PageStack& pages) : m_workspace(workspace), m_contents(new QVBoxLayout)
{
    setLook(this, "sidebar");
    setObjectName(QStringLiteral("sidebar"));
    setFixedWidth(sidebarWidth);
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins(8, 12, 8, 8);
    lines->setSpacing(0);
    for (const PageInfo& page : allPages()) {
        QPushButton* button = newSidebarButton(qs("page." + page.id), page.title);
        button->setCheckable(true);
        connect(button, &QPushButton::clicked, this, [&workspace, id = page.id] { workspace.goTo(id); });
        connect(&pages, &PageStack::pageChanged, button, [button, &pages, id = page.id] {
            button->setChecked(pages.currentId() == id);
            // A ring left on another entry would look like a second choice.
            const QWidget* focused = QApplication::focusWidget();
            if (button->isChecked() && focused && focused->parentWidget() == button->parentWidget())
                button->setFocus();
        });
        lines->addWidget(button);
    }

    auto* list = new QWidget;
    list->setLayout(m_contents);
    m_contents->setContentsMargins(0, 14, 0, 0);
    m_contents->setSpacing(0);
    QScrollArea* scroller = newScroller(list, tr("In this case"));
    scroller->setFocusPolicy(Qt::NoFocus);
    lines->addWidget(scroller, 1);

    connect(&workspace, &Workspace::tablesChanged, this, &Sidebar::listContents);
    connect(&workspace, &Workspace::caseOpened, this, &Sidebar::listContents);
}

void Sidebar::listContents()
{
    clearLayout(m_contents);
    if (m_workspace.tables().empty() && m_workspace.evidenceFiles().empty())
        return;
    auto* caption = new Label(tr("IN THIS CASE"), "caption");
    caption->setContentsMargins(11, 0, 0, 4);
    caption->setIndent(0);
    m_contents->addWidget(caption);
    const auto claimant = std::ranges::find_if(allPages(), [](const PageInfo& page) { return bool(page.claims); });
    for (const EvidenceInfo& file : m_workspace.evidenceFiles()) {
        addItem(claimant == allPages().end() ? "start" : claimant->id, file.name,
                locale().formattedDataSize(static_cast<qint64>(file.bytes), 0, QLocale::DataSizeSIFormat));
    }
    for (const TableInfo& table : m_workspace.tables())
        addItem("tables", table.name, number(table.rows));
    m_contents->addStretch();
}

void Sidebar::addItem(const std::string& page, const std::string& name, const QString& size)
{
    auto* sizeLabel = new Label(size, "small");
    const int room = sidebarWidth - 48 - fontMetrics().horizontalAdvance(size);
    QPushButton* button =
        newSidebarButton(qs("item." + name), fontMetrics().elidedText(shown(name), Qt::ElideMiddle, room));
    button->setToolTip(plainTip(shown(name)));
    button->setAccessibleName(shown(name));
    button->setAccessibleDescription(size);
    auto* inside = new QHBoxLayout(button);
    inside->setContentsMargins(0, 7, 10, 7);
    inside->addWidget(sizeLabel, 0, Qt::AlignRight);
    connect(button, &QPushButton::clicked, this, [this, page, name] { m_workspace.goToItems(page, {name}); });
    m_contents->addWidget(button);
}

} // namespace inquest::ui
