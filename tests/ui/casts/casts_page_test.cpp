#include "tests/support/window.h"

#include <QComboBox>
#include <QLineEdit>

using namespace inquest;

class CastsPageTest : public QObject {
    Q_OBJECT
private slots:
    void opensOnTheLongIds()
    {
        const test::Window window;
        window.goTo("casts");
        QCOMPARE(window.verdict(), "2 of 8 engines join these two values.");
        VERIFY_CONTAINS(window.text("explanation"), "Hive 2.3 and MySQL join them.");
        QCOMPARE(window.row("engines", 0).mid(2),
                 (QStringList{"double", "1541815603606036480.0", "1541815603606036480.0"}));
        VERIFY_CONTAINS(window.row("engines", 3).at(1), "refused");
        VERIFY_CONTAINS(window.text("reason"), "compares string with bigint as double");
        window.screenshot("casts");
    }

    void answersAsValuesAndTypesAreTyped()
    {
        const test::Window window;
        window.goTo("casts");
        window.type("leftValue", "42\\r\\n");
        window.type("rightValue", "42");
        window.choose("rightType", "int");
        VERIFY_CONTAINS(window.text("explanation"), "Trino and PostgreSQL refuse the query.");
        QCOMPARE(window.row("explicitCasts", 0), (QStringList{"CAST(l.k AS INT)", "NULL"}));

        window.type("leftValue", "1.5");
        window.clickCell("engines", 2);
        VERIFY_CONTAINS(window.text("reason"), "The left value cannot become bigint, and that fails the whole query.");
        window.screenshot("casts-dark", {1920, 1080}, true);
    }

    void anExampleFillsTheFormAndItsViewComesBack()
    {
        const test::Window window;
        window.goTo("casts");
        window.click("examples.letters");
        QCOMPARE(window.text("leftValue"), "7fb3");
        VERIFY_CONTAINS(window.text("reason"), "With an index");
        window.screenshot("casts-caveat");
        const Json view = window.page().view();
        window.click("examples.accents");
        QVERIFY(!window.has("explicitCasts"));
        QCOMPARE(window.row("engines", 4).mid(2), (QStringList{"collated text", "cafe", "cafe"}));
        window.screenshot("casts-accents", {1280, 720}, true);
        window.page().showView(view);
        QCOMPARE(window.verdict(), "1 of 8 engines joins these two values.");
        QCOMPARE(window.text("rightType"), "int");
    }

    void anUnknownTypeIsNamedAndNoOldAnswerStays()
    {
        const test::Window window;
        window.goTo("casts");
        auto* type = window.find<QComboBox>("rightType");
        type->lineEdit()->selectAll();
        QTest::keyClicks(type->lineEdit(), "numeric(2");
        QCOMPARE(window.verdict(), "'numeric(2' is not a type that Inquest knows.");
        QCOMPARE(window.find<ui::Grid>("engines")->rowCount(), 0U);
        window.screenshot("casts-unknown", {1920, 1080});
        QTest::keyClicks(type->lineEdit(), "0)");
        VERIFY_CONTAINS(window.text("reason"), "string with decimal(20,0)");
    }
};

INQUEST_TEST(CastsPageTest)
#include "casts_page_test.moc"
