#include "core/join/steps.h"
#include "tests/support/window.h"

#include <QDialog>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>

using namespace inquest;
using namespace inquest::test;

namespace {

bool isPartOfAnother(const QWidget* widget)
{
    return widget->focusProxy() || qobject_cast<const QScrollBar*>(widget) ||
           qobject_cast<const QLineEdit*>(widget->parent());
}

/// By what it is, so that one which takes no focus is found too.
bool isControl(const QWidget* widget)
{
    if (!widget->isVisible() || !widget->isEnabled() || widget->size().isEmpty() || isPartOfAnother(widget))
        return false;
    if (const auto* scroller = qobject_cast<const QScrollArea*>(widget))
        return scroller->focusPolicy() != Qt::NoFocus && scroller->verticalScrollBar()->maximum() > 0;
    const std::array kinds{"QAbstractButton", "QLineEdit",           "QComboBox",      "QAbstractSpinBox",
                           "QAbstractSlider", "QAbstractScrollArea", "QSplitterHandle"};
    return (widget->focusPolicy() & Qt::TabFocus) != 0 ||
           std::ranges::any_of(kinds, [&](const char* kind) { return widget->inherits(kind); });
}

bool hasName(const QWidget* widget)
{
    const auto* button = qobject_cast<const QAbstractButton*>(widget);
    const QString name = button && widget->accessibleName().isEmpty() ? button->text() : widget->accessibleName();
    return std::ranges::any_of(name, [](QChar character) { return character.isLetterOrNumber(); });
}

/// Presses the key until it comes round.
QWidgetList stopsOf(QWidget& top, Qt::KeyboardModifiers modifiers)
{
    QWidgetList stops;
    for (;;) {
        QTest::keyClick(top.focusWidget() ? top.focusWidget() : &top, Qt::Key_Tab, modifiers);
        if (stops.contains(top.focusWidget()))
            return stops;
        stops << top.focusWidget();
    }
}

bool showsFocus(QWidget& control)
{
    control.setFocus(Qt::TabFocusReason);
    const QImage focused = control.grab().toImage();
    control.clearFocus();
    return control.grab().toImage() != focused;
}

QString faultsOf(QWidget& top)
{
    const QWidgetList forward = stopsOf(top, {});
    const QWidgetList backward = stopsOf(top, Qt::ShiftModifier);
    QStringList faults;
    for (QWidget* widget : top.findChildren<QWidget*>()) {
        if (widget->window() != &top || !isControl(widget))
            continue;
        const QString name = QString("%1 '%2' ").arg(widget->metaObject()->className(), widget->objectName());
        if (!hasName(widget))
            faults << name + "has no name";
        if (!forward.contains(widget) || !backward.contains(widget))
            faults << name + "is not reached";
        else if (!showsFocus(*widget))
            faults << name + "does not show its focus";
    }
    return forward.isEmpty() ? "Tab leads nowhere" : faults.join("; ");
}

/// Of the dialog that is open, which it then closes with Esc; or else of the window.
void check(const Window& window, const std::string& scene)
{
    QPointer<QDialog> dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    QWidget* top = dialog ? static_cast<QWidget*>(dialog) : &window.main();
    top->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(top));
    window.screenshot("every-" + scene);
    window.screenshot("every-" + scene + "-dark", {1920, 1080}, true);
    const QString faults = faultsOf(*top);
    QVERIFY2(faults.isEmpty(), qPrintable(ui::qs(scene) + ": " + faults));
    QCOMPARE(window.main().size(), QSize(1280, 720));
    for (const QScrollArea* scroller : top->findChildren<QScrollArea*>())
        QVERIFY2(!scroller->isVisible() || scroller->horizontalScrollBar()->maximum() == 0,
                 (scene + " is too wide").c_str());
    if (dialog) {
        QTest::keyClick(dialog, Qt::Key_Escape);
        QVERIFY(!dialog || !dialog->isVisible());
    }
}

void checkDialog(const Window& window, const std::string& scene)
{
    QVERIFY2(QApplication::activeModalWidget(), scene.c_str());
    check(window, scene);
}

} // namespace

/// On each page and dialog: every control has a name, Tab reaches it both ways, it shows its focus, and all fits the
/// width of 1280x720.
class EveryPageTest : public QObject {
    Q_OBJECT
private slots:
    void pages_data()
    {
        QTest::addColumn<QString>("sample");
        for (const char* sample : {"empty", "questionnaires"})
            QTest::newRow(sample) << sample;
    }

    void pages()
    {
        QFETCH(const QString, sample);
        const Window window;
        if (sample != "empty")
            window.openSample(sample.toStdString());
        QCOMPARE(ui::allPages().size(), 9);
        for (const ui::PageInfo& page : ui::allPages()) {
            window.goTo(page.id);
            check(window, sample.toStdString() + '-' + page.id);
        }
    }

    void theJoinsStepsAndDialogs()
    {
        const Window window;
        window.openSample("questionnaires");
        for (const char* button : {"export", "example"}) {
            window.click(button);
            checkDialog(window, button);
        }
        window.trigger("pasteQuery");
        checkDialog(window, "query");
        window.click("addKey");
        window.click("editSteps");
        window.type("search", "15");
        check(window, "join-steps");
        for (const StepKind kind :
             {StepKind::TakePart, StepKind::StripPhonePrefix, StepKind::Encrypt, StepKind::Cast}) {
            window.click("fixStepsLeft.add");
            window.trigger(std::string(stepId(kind)).c_str());
            checkDialog(window, "step-" + std::string(stepId(kind)));
        }
    }

    void theTabsOfBytes()
    {
        const Window window;
        window.openSample("friends");
        for (const std::string tab : {"values", "hive", "cipher", "matches"}) {
            window.click(("tab." + tab).c_str());
            check(window, "bytes-" + tab);
        }
    }

    void aReplayAndWhatIf()
    {
        const Window window;
        window.openSample("hospital");
        check(window, "replay");
        window.click("whatIf");
        check(window, "what-if");
    }

    void thePreviewAndABanner()
    {
        Window window;
        const auto file = window.scratch.write("订单.csv", "编号 ,姓名\n1,张伟\n");
        window.answers.files.push_back({file});
        window.trigger("previewFiles");
        checkDialog(window, "preview");
        window.drop({file});
        QVERIFY(window.has("bannerAction"));
        check(window, "banner");
    }

    void aQuestionIsWrittenAndAsked()
    {
        const Window window;
        window.goTo("casts");
        window.click("addToStory");
        window.goTo("story");
        window.click("asks");
        window.type("answer.0", "是");
        window.type("answer.1", "否");
        check(window, "question");
        window.trigger("playLesson");
        check(window, "lesson");
    }

    void theArrowKeysMoveADividerAndItIsRemembered()
    {
        QList<int> moved;
        {
            const Window window;
            window.goTo("sql");
            auto* panes = window.find<QSplitter>("sqlPanes");
            const int before = panes->sizes().front();
            panes->handle(1)->setFocus();
            window.press(Qt::Key_Left);
            moved = panes->sizes();
            QVERIFY(moved.front() < before);
        }
        const Window again(Window::Home::Kept);
        again.goTo("sql");
        QCOMPARE(again.find<QSplitter>("sqlPanes")->sizes(), moved);
    }

    void theKeysWidenAColumn()
    {
        const Window window;
        window.goTo("casts");
        window.clickCell("engines", 0);
        const int before = window.find<ui::Grid>("engines")->headerRect(0).width();
        window.press(Qt::CTRL | Qt::Key_Right);
        QVERIFY(window.find<ui::Grid>("engines")->headerRect(0).width() > before);
    }

    void maskingHidesTheValuesOnTheCastsPageAtOnce()
    {
        const Window window;
        window.goTo("casts");
        window.trigger("maskValues");
        QCOMPARE(window.find<QLineEdit>("leftValue")->echoMode(), QLineEdit::Password);
    }
};

INQUEST_TEST(EveryPageTest)
#include "every_page_test.moc"
