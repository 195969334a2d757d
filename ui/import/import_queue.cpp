// Adds the preview to the window.

#include "ui/import/import_dialog.h"
#include "ui/shell/main_window.h"
#include "ui/shell/page.h"

#include <deque>

namespace inquest::ui {
namespace {

/// Several dropped files may each need a choice. They get their previews one after another.
class ImportQueue : public QObject {
public:
    explicit ImportQueue(MainWindow& window) : QObject(&window), m_window(window)
    {
        connect(&window.workspace(), &Workspace::leavingCase, this, [this] {
            m_waiting.clear();
            if (m_shown)
                m_shown->reject();
        });
    }

    void add(const ImportRequest& request)
    {
        m_waiting.push_back(request);
        showNext();
    }

private:
    void showNext()
    {
        if (m_shown || m_waiting.empty())
            return;
        m_shown = new ImportDialog(m_waiting.front(), &m_window);
        m_waiting.pop_front();
        connect(m_shown, &QDialog::finished, this, [this] {
            std::exchange(m_shown, nullptr)->deleteLater();
            showNext();
        });
        m_shown->open();
    }

    MainWindow& m_window;
    std::deque<ImportRequest> m_waiting;
    ImportDialog* m_shown = nullptr;
};

const bool importPreviewAdded = addExtension([](MainWindow& window) {
    Workspace* workspace = &window.workspace();
    workspace->setImportPreview(
        [queue = new ImportQueue(window)](const ImportRequest& request) { queue->add(request); });
    window.addCommand(MainWindow::Section::Load, QStringLiteral("previewFiles"),
                      ImportDialog::tr("Load with a &preview…"), ImportDialog::tr("Ctrl+Shift+L"), [workspace] {
                          workspace->dialogs().chooseFiles(
                              ImportDialog::tr("Load with a preview"), {ImportDialog::tr("All files (*)")},
                              [workspace](const Dialogs::Paths& paths) { workspace->previewFiles(paths); });
                      });
});

} // namespace
} // namespace inquest::ui
