#pragma once

#include <QFrame>

class QVBoxLayout;

namespace inquest::ui {

class PageStack;
class Workspace;

/// The pages, as buttons named "page.ID", and what the case holds, as "item.NAME".
class Sidebar : public QFrame {
    Q_OBJECT
public:
    Sidebar(Workspace& workspace, PageStack& pages);

private:
    void listContents();
    void addItem(const std::string& page, const std::string& name, const QString& size);

    Workspace& m_workspace;
    QVBoxLayout* m_contents;
};

} // namespace inquest::ui
