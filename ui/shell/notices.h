#pragma once

#include <QFrame>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace inquest::ui {

class Workspace;
struct Notice;

/// The workspace's notices, each a card with a label named "banner".
class Banners : public QWidget {
    Q_OBJECT
public:
    explicit Banners(Workspace& workspace);

    void dismissAll();

private:
    void add(const Notice& notice);
    void dismiss(QWidget* card);
};

/// Floats in the corner of the pages while work takes long enough to notice, with a bar and Cancel.
class ProgressCard : public QFrame {
    Q_OBJECT
public:
    ProgressCard(Workspace& workspace, const QWidget& pages);

private:
    void look();

    Workspace& m_workspace;
    const QWidget& m_pages;
    QLabel* m_label;
    QProgressBar* m_bar;
    QTimer m_timer;
};

} // namespace inquest::ui
