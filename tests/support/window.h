#pragma once

#include "core/base/json.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "ui/shell/main_window.h"
#include "ui/shell/page.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/text.h"

#include <deque>

namespace inquest::test {

/// What the user will answer. A dialog that finds no answer is backed out of.
struct Answers {
    std::deque<ui::Dialogs::Paths> files; ///< For opening, choosing a folder and saving alike.
    std::deque<QString> texts;
    bool confirms = true;
    QStringList asked; ///< The titles and questions so far.
};

/// The real window, shown at 1280x720, with a new case. Each action returns when the work that it started is done.
/// Widgets are found by object name among those on screen; a name that is not there fails the test.
class Window {
public:
    /// `Kept` starts as the program does the second time: with the settings and unnamed work of the window before.
    enum class Home { Fresh, Kept };

    explicit Window(Home home = Home::Fresh);
    ~Window();

    [[nodiscard]] ui::MainWindow& main() const { return *m_window; }
    [[nodiscard]] ui::Workspace& workspace() const { return m_window->workspace(); }
    [[nodiscard]] ui::Page& page() const;
    [[nodiscard]] std::string pageId() const;

    template <typename Widget = QWidget>
    [[nodiscard]] Widget* find(const char* name) const
    {
        return static_cast<Widget*>(require(name, Widget::staticMetaObject));
    }
    [[nodiscard]] bool has(const char* name) const;
    /// Of a label, a button, a combo box or an editor.
    [[nodiscard]] QString text(const char* name) const;
    /// The verdict card's headline, once all work is done.
    [[nodiscard]] QString verdict() const;
    [[nodiscard]] QString banners() const;
    /// Scrolls to the row, and gives its cells as a screen reader gets them.
    [[nodiscard]] QStringList row(const char* grid, std::uint64_t index) const;

    void drop(const ui::Dialogs::Paths& paths) const;
    /// Clicks it on the Start page.
    void openSample(const std::string& id) const;
    /// Clicks it in the sidebar.
    void goTo(const std::string& page) const;
    void click(const char* name) const;
    void clickCell(const char* grid, std::uint64_t row, std::size_t column = 0) const;
    /// Picks the first entry of a combo box that starts with `text`.
    void choose(const char* combo, const QString& text) const;
    /// Replaces an editor's text, and then presses Enter in one of a single line.
    void type(const char* editor, const QString& text) const;
    void press(const QKeySequence& keys) const;
    /// A menu's action, by object name.
    void trigger(const char* action) const;
    /// Waits until no job is running.
    void settle() const;

    /// If INQUEST_SCREENSHOTS names a folder, saves NAME.png there.
    void screenshot(const std::string& name, QSize size = {1280, 720}, bool dark = false) const;

    Answers answers;
    ScratchFolder scratch;

private:
    [[nodiscard]] QWidget* lookUp(const char* name, const QMetaObject& type) const;
    [[nodiscard]] QWidget* require(const char* name, const QMetaObject& type) const;

    std::unique_ptr<ui::MainWindow> m_window;
};

} // namespace inquest::test

/// Shows the whole text when it fails.
#define VERIFY_CONTAINS(text, words)                                                                                   \
    do {                                                                                                               \
        const QString whole = (text);                                                                                  \
        QVERIFY2(whole.contains(words), qPrintable(whole));                                                            \
    } while (false)
