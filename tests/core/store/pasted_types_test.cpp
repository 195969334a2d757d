#include "core/store/pasted_types.h"
#include "tests/core/store/cases.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;
using Types = std::vector<std::string>;

class PastedTypesTest : public QObject {
    Q_OBJECT
private slots:
    void matchesByNameAndSaysWhatWasLeft()
    {
        const TableInfo table{.name = "export", .columns = {{"t2.ID"}, {"tags"}, {"extra", "date"}, {"amount"}}};
        const PastedTypes pasted =
            typesFromPaste(table, "CREATE TABLE db.t2 (amount NUMERIC(9, 2), id BIGINT, tags ARRAY<STRING>)");
        QCOMPARE(pasted.types, (Types{"bigint", "", "date", "decimal(9,2)"}));
        QVERIFY(pasted.tone == Tone::Unsure && pasted.summary.starts_with("Declared 2 of the 4 columns of export. The "
                                                                          "paste does not have extra. Inquest has no "
                                                                          "type for tags"));
    }

    void aTableWithNoHeaderTakesThemInOrder()
    {
        const TableInfo table{.name = "t", .columns = {{"column1"}, {"column2"}}};
        QCOMPARE(typesFromPaste(table, "CREATE TABLE u (a int, b text)").types, (Types{"int", "string"}));
        QVERIFY(failsWith("no column of t", [&] { typesFromPaste(table, "CREATE TABLE u (a int)"); }));
    }

    void picksAmongSeveralTablesOnlyWhereItCanTell()
    {
        const std::string both = "CREATE TABLE a (id string, day date); CREATE TABLE b (id bigint, n int);";
        QCOMPARE(typesFromPaste({.name = "B", .columns = {{"id"}}}, both).types, Types{"bigint"});
        QCOMPARE(typesFromPaste({.name = "x", .columns = {{"id"}, {"n"}}}, both).types, (Types{"bigint", "int"}));
        QVERIFY(failsWith("More than one", [&] { typesFromPaste({.name = "x", .columns = {{"id"}}}, both); }));
    }
};

INQUEST_TEST(PastedTypesTest)
#include "pasted_types_test.moc"
