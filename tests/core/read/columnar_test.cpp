#include "tests/core/read/tables.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

class ColumnarTest : public QObject {
    Q_OBJECT
private slots:
    void readsEveryType_data()
    {
        QTest::addColumn<QString>("file");
        QTest::newRow("Parquet") << "types.parquet";
        QTest::newRow("ORC") << "types.orc";
    }
    void readsEveryType()
    {
        QFETCH(QString, file);
        const std::filesystem::path path = dataPath("columnar") / file.toStdString();
        if (!readsParquet()) {
            QVERIFY(attempt([&] { openTable(path); }).error().what.find("no Apache Arrow") != std::string::npos);
            return;
        }
        const auto table = openTable(path);
        const Loaded loaded = load(*table);
        QVERIFY(loaded.types == Json({"string", "bigint", "int", "decimal(38,10)", "float", "double", "date",
                                      "timestamp", "boolean", "string", "string"}));
        const std::vector<std::vector<OwnedCell>> expected = {{R"({"a":1,"b":"x"})", "1541815603606036481", "-7",
                                                               "0.0000000100", "0.1", "1e+16", "2024-02-29",
                                                               "1969-12-31 23:59:58.25", "true", "007\r\n", "caf\xE9"},
                                                              std::vector<OwnedCell>(11)};
        for (std::size_t column = 0; column < expected[0].size(); ++column)
            QCOMPARE(QByteArray::fromStdString(*loaded.cells[0][column]),
                     QByteArray::fromStdString(*expected[0][column]));
        QVERIFY(loaded.cells == expected);

        const auto check = [](const Batch& batch) { QVERIFY(batch[0][0] == "007\r\n" && batch[1][0] == "-7"); };
        table->scan(std::vector<std::size_t>{9, 2}, check, {});

        const ScratchFolder folder;
        const auto cut = folder.write("cut", readBytes(path).substr(0, 300));
        QVERIFY(attempt([&] { openTable(cut); }).error().what.starts_with("cut cannot be read as"));
    }

    void spellsListsAndMapsAsJson()
    {
        if (!readsParquet())
            QSKIP("This build has no Apache Arrow.");
        QCOMPARE(load(*openTable(dataPath("columnar/nested.parquet"))).cells.at(0),
                 (std::vector<OwnedCell>{"[1541815603606036481,null]", "[{\"key\":\"a\\\"\",\"value\":[0.10]}]",
                                         "2024-02-29"}));
    }
};

INQUEST_TEST(ColumnarTest)
#include "columnar_test.moc"
