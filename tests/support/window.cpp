#include "tests/support/window.h"

#include "ui/shell/page_stack.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"

#include <QMimeData>
#include <QSettings>
#include <QStandardPaths>

namespace inquest::test {
namespace {

#ifdef __SANITIZE_THREAD__
constexpr int longestWorkMs = 900'000;
#else
constexpr int longestWorkMs = 60'000;
#endif

class ScriptedDialogs : public ui::Dialogs {
public:
    explicit ScriptedDialogs(Answers& answers) : m_answers(answers) {}

    void chooseFiles(const QString& title, const QStringList&, std::function<void(const Paths&)> then) override
    {
        answer(title, m_answers.files, then);
    }
    void chooseFolder(const QString& title, TakePath then) override
    {
        answer(title, m_answers.files, [&](const Paths& paths) { then(paths.at(0)); });
    }
    void chooseTarget(const QString& title, const QString&, const QStringList&, TakePath then) override
    {
        chooseFolder(title, then);
    }
    void confirm(const QString& question, const QString&, std::function<void()> then) override
    {
        m_answers.asked << question;
        if (m_answers.confirms)
            then();
    }
    void askText(const QString&, const QString& question, const QString&,
                 std::function<void(const QString&)> then) override
    {
        answer(question, m_answers.texts, then);
    }

private:
    template <typename Answer, typename Then>
    void answer(const QString& question, std::deque<Answer>& queue, const Then& then)
    {
        m_answers.asked << question;
        if (queue.empty())
            return;
        const Answer next = queue.front();
        queue.pop_front();
        then(next);
    }

    Answers& m_answers;
};

[[noreturn]] void giveUp(const QString& why)
{
    qFatal("%s", qPrintable(why));
}

} // namespace

Window::Window(Home home)
{
    if (home == Home::Fresh) {
        QSettings().clear();
        QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)).removeRecursively();
        ui::applyTheme(false);
    }
    m_window = std::make_unique<ui::MainWindow>(std::make_unique<ScriptedDialogs>(answers));
    m_window->setWindowState(Qt::WindowNoState);
    m_window->resize(1280, 720);
    m_window->show();
    m_window->activateWindow();
    if (!QTest::qWaitForWindowActive(m_window.get()))
        giveUp("The window did not open.");
    settle();
}

Window::~Window() = default;

ui::Page& Window::page() const
{
    return *m_window->pages().currentPage();
}

std::string Window::pageId() const
{
    return m_window->pages().currentId();
}

QWidget* Window::lookUp(const char* name, const QMetaObject& type) const
{
    for (QWidget* widget : m_window->findChildren<QWidget*>(name)) {
        if (widget->isVisible() && type.cast(widget))
            return widget;
    }
    return nullptr;
}

QWidget* Window::require(const char* name, const QMetaObject& type) const
{
    if (QWidget* widget = lookUp(name, type))
        return widget;
    QStringList names;
    for (const QWidget* widget : m_window->findChildren<QWidget*>()) {
        if (widget->isVisible() && !widget->objectName().isEmpty() && !widget->objectName().startsWith("qt_"))
            names << widget->objectName();
    }
    giveUp(
        QString("No %1 named %2 is on screen, only: %3. %4").arg(type.className(), name, names.join(", "), banners()));
}

bool Window::has(const char* name) const
{
    return lookUp(name, QWidget::staticMetaObject) != nullptr;
}

QString Window::text(const char* name) const
{
    const QWidget* widget = find(name);
    for (const char* property : {"currentText", "plainText", "text"}) {
        if (const QVariant value = widget->property(property); value.isValid())
            return value.toString();
    }
    return widget->accessibleName();
}

QString Window::verdict() const
{
    settle();
    return text("verdict");
}

QString Window::banners() const
{
    QStringList texts;
    for (const QLabel* label : m_window->findChildren<QLabel*>("banner")) {
        if (label->isVisible())
            texts << label->text();
    }
    return texts.join('\n');
}

QStringList Window::row(const char* grid, std::uint64_t index) const
{
    find<ui::Grid>(grid)->setTopRow(index);
    settle();
    QStringList cells;
    if (const ui::GridRow* found = find<ui::Grid>(grid)->row(index)) {
        for (const ui::Value& value : found->cells)
            cells << describeValue(value);
    }
    return cells;
}

void Window::drop(const ui::Dialogs::Paths& paths) const
{
    QList<QUrl> urls;
    for (const std::filesystem::path& path : paths)
        urls << QUrl::fromLocalFile(ui::fromPath(path));
    QMimeData mime;
    mime.setUrls(urls);
    const QPoint middle = m_window->rect().center();
    QDragEnterEvent enter(middle, Qt::CopyAction, &mime, Qt::LeftButton, {});
    QApplication::sendEvent(m_window->windowHandle(), &enter);
    QDropEvent release(middle, Qt::CopyAction, &mime, Qt::LeftButton, {});
    QApplication::sendEvent(m_window->windowHandle(), &release);
    settle();
}

void Window::openSample(const std::string& id) const
{
    goTo("start");
    click(("sample." + id).c_str());
}

void Window::goTo(const std::string& page) const
{
    click(("page." + page).c_str());
}

void Window::click(const char* name) const
{
    QWidget* widget = find(name);
    if (!widget->isEnabled())
        giveUp(QString("%1 is disabled.").arg(name));
    // A check box takes no click to the right of its text.
    QTest::mouseClick(widget, Qt::LeftButton, {}, QPoint(std::min(widget->width() / 2, 8), widget->height() / 2));
    settle();
}

void Window::clickCell(const char* grid, std::uint64_t row, std::size_t column) const
{
    auto* table = find<ui::Grid>(grid);
    table->setTopRow(row);
    settle();
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->cellRect(row, column).center());
    settle();
}

void Window::choose(const char* combo, const QString& text) const
{
    auto* box = find<QComboBox>(combo);
    const int index = box->findText(text, Qt::MatchStartsWith | Qt::MatchCaseSensitive);
    if (index < 0)
        giveUp(QString("%1 does not offer %2.").arg(combo, text));
    const QPointer<QComboBox> alive = box;
    box->setCurrentIndex(index);
    emit box->activated(index);
    if (alive)
        emit box->textActivated(box->currentText());
    settle();
}

void Window::type(const char* editor, const QString& text) const
{
    QWidget* widget = find(editor);
    widget->setFocus();
    QTest::keySequence(widget, QKeySequence::SelectAll);
    QTest::keyClick(widget, Qt::Key_Delete);
    QInputMethodEvent typed;
    typed.setCommitString(text);
    QApplication::sendEvent(widget, &typed);
    if (!qobject_cast<QAbstractScrollArea*>(widget))
        QTest::keyClick(widget, Qt::Key_Return);
    settle();
}

void Window::press(const QKeySequence& keys) const
{
    QTest::keySequence(QApplication::focusWidget() ? QApplication::focusWidget() : m_window.get(), keys);
    settle();
}

void Window::trigger(const char* action) const
{
    auto* found = m_window->findChild<QAction*>(action);
    if (!found || !found->isEnabled())
        giveUp(QString("There is no enabled action named %1.").arg(action));
    found->trigger();
    settle();
}

void Window::settle() const
{
    // Twice in a row, since one job's end can post the event that starts the next.
    int idleTurns = 0;
    if (!QTest::qWaitFor([&] { return (idleTurns = ui::Job::anyRunning() ? 0 : idleTurns + 1) > 2; }, longestWorkMs))
        giveUp("The window's work does not end.");
}

void Window::screenshot(const std::string& name, QSize size, bool dark) const
{
    const QString folder = qEnvironmentVariable("INQUEST_SCREENSHOTS");
    if (folder.isEmpty())
        return;
    const bool wasDark = ui::theme().dark;
    const QSize sizeBefore = m_window->size();
    const auto become = [this](QSize newSize, bool newDark) {
        ui::applyTheme(newDark, ui::theme().scale);
        m_window->resize(newSize);
        settle();
    };
    become(size, dark);
    QDir().mkpath(folder);
    m_window->grab().save(QDir(folder).filePath(ui::qs(name + ".png")));
    become(sizeBefore, wasDark);
}

} // namespace inquest::test
