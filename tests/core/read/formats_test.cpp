#include "core/base/sqlite.h"
#include "core/read/limits.h"
#include "tests/core/read/tables.h"
#include "tests/core/read/workbooks.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <fmt/format.h>
#include <zlib.h>

using namespace inquest;
using namespace inquest::test;

class FormatsTest : public QObject {
    Q_OBJECT
private slots:
    void reads_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("table");
        const auto row = [](const char* name, const char* bytes, const char* table) {
            QTest::newRow(name) << QByteArray(bytes) << QString::fromUtf8(table);
        };
        row("JSON numbers", "{\"a\":1.50,\"b\":9830000000000000104}\n\n{\"c\":{\"x\": [1]},\"a\":1E400}",
            "['a','b','c'][['1.50','9830000000000000104',null],['1E400',null,'{\\'x\\': [1]}']]");
        row("JSON array", "[\n {\"a\": \"\\ud842\\udfb7\\t\", \"a\": true},\n {\"a\": null}\n]\n",
            R"(['a','a_2'][['𠮷\t','true'],[null,null]])");
        row("JSON wrapped", R"({"n": 2, "data": [{"a": 1}, {"a": 2}]})", "['a'][['1'],['2']]");
        row("JSON arrays on lines", "[1,2]\n[3,4]\n", "['column1','column2'][['1','2'],['3','4']]");
        row("JSON scalars", "[1, 2]", "['value'][['1'],['2']]");
        row("names in brackets", "[a],[b]\n1,2\n", "['[a]','[b]'][['1','2']]");
        row("ORCID", "ORCID,b\nx,2\n", "['ORCID','b'][['x','2']]");
        row("dashes in one column", "id\n----\n7\n", "['id'][['----'],['7']]");
        row("a table in a cell", "a,b\n1,\"\n|x|\n|--|\n\"\n", R"(['a','b'][['1','\n|x|\n|--|\n']])");
        row("beeline",
            "0: jdbc:hive2://h> select * from t;\n+-------+------+--+\n| t.id  | t.b  |\n+-------+------+--+\n"
            "| 7     | a|b  |\n+-------+------+--+\n| t.id  | t.b  |\n+-------+------+--+\n| NULL  |  x   |\n"
            "+-------+------+--+\n2 rows selected (0.1 seconds)\n",
            "['id','b'][['7','a|b'],[null,' x']]");
        row("Spark", "+----+----+\r\n|  id|   b|\r\n+----+----+\r\n|null|  x |\r\n|   7| y\\r|\r\n+----+----+\r\n",
            R"(['id','b'][[null,'x '],['7','y\r']])");
        row("Spark in full", "+---+---+\n|id |b  |\n+---+---+\n|7  | x |\n+---+---+\n", "['id','b'][['7',' x']]");
        row("psql, one column", "  k  \n-----\n C++\n \n a  +\n b\n(3 rows)\n", R"(['k'][['C++'],[null],['a\nb']])");
        row("Trino", " a |  b   \n---+------\n 1 | NULL \n 2 |      \n(2 rows)\n", "['a','b'][['1',null],['2','']]");
        row("from a web page", "+---+----+\n|\u00A0a\u00A0|\u00A0b\u00A0\u00A0|\n+---+----+\n|\u00A01 | x\u00A0 |\n",
            "['a','b'][['1','x']]");
        row("a no-break space in a cell", "| a |\n+---+\n| x\u00A0 |\n", "['a'][['x\u00A0']]");
        row("drawn with CR", " a | b\r---+---\r 1 | x\r(1 row)\r", "['a','b'][['1','x']]");
        row("JSON in a fence", "```json\n{\"a\":1}\n```", "['a'][['1']]");
        row("Markdown", "| a | b |\n|---|--:|\n| 1 |  x |\n", "['a','b'][['1','x']]");
    }
    void reads()
    {
        QFETCH(QByteArray, bytes);
        QTEST(loadText(bytes.toStdString()).text(), "table");
    }

    void refuses_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* words, const QByteArray& bytes) {
            QTest::newRow(words) << bytes << QString::fromUtf8(words);
        };
        row("line 2: this is not valid JSON. Expected a value, but found 'oops}'", "{\"a\":1}\n{\"a\":oops}\n");
        row("line 1: this is not valid JSON", "// exported today\n{\"a\":1,\"b\":2}\n");
        row("more lines, or bars", "| a |\n+---+\n" + QByteArray(maxDrawnLines, '\n'));
        row("found the end of the file", "[{\"a\":1},{\"a\":2}");
        row("limit of 100 levels", "{\"a\":" + QByteArray(100'000, '['));
        row("orient='records'", R"({"id":{"0":1},"b":{"0":2}})");
        row("line 4: this row does not have", "+---+---+\n| a | b |\n+---+---+\n| 1 |\n+---+---+\n");
        row("old Excel file", "\xD0\xCF\x11\xE0\xA1\xB1");
        row("UTF-16LE", QByteArray("a\0,\0b\0\n\0", 8));
        row("cut off", "PK\x03\x04 and no more");
        row("HTML", "<html><table>");
        row("an SQL query", "SELECT a, b\nFROM t JOIN u ON t.k = u.k");
    }
    void refuses()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, words);
        const QString message = refusal(bytes.toStdString());
        QVERIFY2(message.contains(words), qPrintable(message));
    }

    void streamsJsonAcrossBlocks()
    {
        std::string text = "[";
        for (int row = 0; row < 40'000; ++row)
            text += "{\"n\":" + std::to_string(row) + R"(,"s":"\ud842\udfb7\n"},)";
        const Loaded loaded = loadText(text + "{\"late\":1}]");
        QCOMPARE(loaded.cells.size(), 40'001U);
        for (int row = 0; row < 40'000; ++row)
            QVERIFY((loaded.cells[row] == std::vector<OwnedCell>{std::to_string(row), "𠮷\n", std::nullopt}));
    }

    void longJsonIsTheSameHoweverItIsCut()
    {
        // In the middle come a key that is new, or a value that holds what looks like the start of a row.
        for (const std::string middle : {"1", "1,\"late\":2", "[{},\n{},\n{},\n{},\n{},\n{},\n{},\n{}]"}) {
            for (const bool array : {false, true}) {
                std::string text = array ? "[" : "";
                for (int row = 0; row < 60'000; ++row)
                    text += fmt::format("{{\"n\":{},\"text\":{}}}{}\n", row, row / 20'000 == 1 ? middle : "\"filler\"",
                                        array ? "," : "");
                const Loaded loaded = loadText(text + (array ? "{\"n\":60000}]" : "{\"n\":60000}"));
                QCOMPARE(loaded.cells.size(), 60'001U);
                for (int row = 0; row <= 60'000; ++row)
                    QVERIFY(loaded.cells[row][0] == std::to_string(row));
                QVERIFY(loaded.cells[39'999][1] == (middle.starts_with('1') ? "1" : middle));
                QCOMPARE(loaded.names.size(), middle.ends_with('2') ? 3U : 2U);
                const std::string line = fmt::format("line {}: this is not", std::ranges::count(text, '\n') + 1);
                QVERIFY(refusal(text + "{\"n\":oops}\n" + text.substr(array ? 1 : 0)).contains(line.c_str()));
            }
        }
    }

    void warnsOfWhatSparkLeftOut()
    {
        const Loaded loaded = loadText("+------+\n|     a|\n+------+\n|abc...|\n+------+\nonly showing top 1 row\n");
        QVERIFY(!loaded.notice("shortened-cells").isEmpty() && !loaded.notice("missing-rows").isEmpty());
    }

    void comparesTheRowsWithTheClientsCount()
    {
        const std::string table = "+---+\n| a |\n+---+\n| 1 |\n+---+\n";
        QCOMPARE(loadText(table + "1,200 rows selected (1 seconds)\n").notice("missing-rows"),
                 "The client counted 1,200 rows, but the table shows 1.");
        QCOMPARE(loadText(table + "1 row in set (0.00 sec)\n").notice("missing-rows"), "");
        QVERIFY(loadText(" a | b\n---+---\n 1 | x\n(2 rows)\n").notice("missing-rows").contains("counted 2"));
    }

    void unpacksGzip()
    {
        const std::string packed = gzip("a,b\n1,") + gzip("2\n");
        QCOMPARE(loadText(packed).text(), "['a','b'][['1','2']]");
        QVERIFY(refusal(packed.substr(0, packed.size() - 5)).contains("cut off"));

        const std::string member = gzip(std::string(1 << 20, '\n'));
        std::string bomb;
        for (int i = 0; i < 400; ++i)
            bomb += member;
        const auto result =
            attempt([&] { openTable(Input::pasted("t", gzip(readBytes(dataPath("exports/duckdb.csv"))) + bomb)); });
        QVERIFY(!result && result.error().what.find("unpacks to more") != std::string::npos);
    }

    void gzipMembersSpanBlocksAnywhere()
    {
        // With a file's name in its header, and of an odd length, so that blocks end at every place in a member.
        std::string member = gzip("7\n").insert(10, std::string("part.csv\0", 9));
        member[3] = 8;
        QVERIFY(member.size() % 2 == 1);
        std::string packed;
        for (int i = 0; i < 66'000; ++i)
            packed += member;
        const std::string text = openBytes(Input::pasted("t", packed))->readAll("t");
        QVERIFY(text.size() == 132'000 && std::ranges::count(text, '7') == 66'000);

        for (std::size_t size = 2; size < member.size(); ++size)
            QVERIFY(refusal(member + member.substr(0, size)).contains("cut off"));
        member[member.size() - 8] ^= 1;
        QVERIFY(refusal(member).contains("damaged"));
    }

    void readsAFolderOfParts()
    {
        const ScratchFolder folder;
        for (const char* name : {"t/d=a%2Fb", "t/d=__HIVE_DEFAULT_PARTITION__", "t/_temporary"})
            create_directories(folder.path(name));
        folder.write("t/_SUCCESS", "x");
        folder.write("t/_temporary/part-0", "x");
        folder.write("t/d=a%2Fb/part-0", "");
        folder.write("t/d=a%2Fb/part-1.gz", gzip("k,v\nx,1\ny\n"));
        folder.write("t/d=__HIVE_DEFAULT_PARTITION__/part-0", "k,v\nz,2\n");
        const auto table = openTable(folder.path("t"));
        const Loaded loaded = load(*table);
        QCOMPARE(loaded.text(), "['k','v','d'][['z','2',null],['x','1','a/b'],['y',null,'a/b']]");
        QVERIFY(loaded.notice("ragged-row").startsWith("d=a%2Fb/part-1.gz: 1 row"));
        QVERIFY(readColumns(*table, std::vector<std::size_t>{2}, {})[0][2] == "a/b");
        folder.write("t/other.csv", "p,q\n1,2\n");
        QVERIFY(!attempt([&] { load(*openTable(folder.path("t"))); }));
    }

    void partsWithoutAHeaderKeepEveryRow()
    {
        const ScratchFolder folder;
        folder.write("0", "a\tb\nc\t\n");
        folder.write("1", "d\t\\N\n");
        QCOMPARE(load(*openTable(folder.path())).text(), "['column1','column2'][['a','b'],['c',''],['d',null]]");
    }

    void offersTheTablesOfADatabase()
    {
        const ScratchFolder folder;
        const auto path = folder.write("d.db", "");
        sqlite::Database(path, sqlite::Database::Mode::ReadWrite)
            .execute("CREATE TABLE a (x); CREATE TABLE b (n INTEGER, r REAL); INSERT INTO b VALUES (1, 0.1 + 0.2)");
        QVERIFY(openTable(path)->needsChoice());
        QCOMPARE(load(*openTable(path, {.part = "b"})).text(), "['n','r'][['1','0.30000000000000004']]");
        // An index that holds the column must not lend its order.
        sqlite::Database(path, sqlite::Database::Mode::ReadWrite)
            .execute("INSERT INTO b VALUES (0, 0); CREATE INDEX by_n ON b (n); CREATE TABLE w (k PRIMARY KEY, v, rest) "
                     "WITHOUT ROWID; INSERT INTO w VALUES (1, 9, 0), (2, 8, 0); CREATE INDEX by_v ON w (v)");
        QCOMPARE(readColumns(*openTable(path, {.part = "b"}), std::vector<std::size_t>{0}, {})[0].bytes(), "10");
        QCOMPARE(readColumns(*openTable(path, {.part = "w"}), std::vector<std::size_t>{1}, {})[0].bytes(), "98");
        QCOMPARE(attempt([&] { openTable(path, {.part = "c"}); }).error().remedy, "It has a, b and w.");
    }

    void readsAWorkbookAsExcelWritesIt()
    {
        const std::string book = workbook(
            R"(<row r="1"><c r="B1" t="str"><v>Stays by day</v></c></row>)"
            R"(<row r="3"><c r="B3" t="s"><v>0</v></c><c t="inlineStr"><is><t>day</t></is></c></row>)"
            R"(<row r="4"><c r="B4"><v>1.2300000000000001E+18</v></c><c r="C4" s="1"><v>45351</v></c></row>)"
            R"(<row r="6"><c r="B6" t="s"><v>1</v></c><c r="C6" s="2"><v>45351.5</v></c></row>)"
            R"(<row r="7"><c r="B7" s="3"><v>7</v></c><c r="C7"><f>B7</f><v/></c></row><row r="9"><c s="1"/></row>)");
        QVERIFY(openTable(Input::pasted("t", book))->needsChoice());
        const Loaded loaded = loadText(book, {.part = "Stays"});
        QCOMPARE(loaded.text(), "['column1','id','day'][[null,'1.2300000000000001E+18','2024-02-29'],"
                                R"([null,'a\r_x000D_','2024-02-29 12:00:00'],[null,'7',null]])");
        QCOMPARE(jsonText(loaded.types), R"(["","","timestamp"])");
        QCOMPARE(loaded.notice("empty-rows"), "1 empty row not loaded: row 5.");
        QVERIFY(loaded.notice("formula-without-result").startsWith("1 formula"));
        QCOMPARE(loadText(book, {.part = "Notes"}).text(), "['id'][]");
    }

    void aLongSheetIsTheSameHoweverItIsCut()
    {
        // In the middle come cells that hold what looks like the end of a row.
        std::string ends;
        for (int i = 0; i < 40; ++i)
            ends += "</row>";
        for (const std::string& middle : {std::string("x"), ends}) {
            std::string rows;
            std::string texts;
            for (int row = 0; row < 30'000; ++row) {
                texts += fmt::format("<si><t>text {}</t></si>", row);
                rows += fmt::format("<row{}><c t='s'><v>{}</v></c><c t='str'><v><![CDATA[{}]]></v></c></row>\n",
                                    row == 12'000 ? " r='12003'" : "", row, row / 2000 == 10 ? middle : "x");
            }
            const Loaded loaded = loadText(workbook(rows, usualStyles, texts), {.header = false});
            QCOMPARE(loaded.cells.size(), 30'000U);
            for (int row = 0; row < 30'000; ++row)
                QVERIFY((loaded.cells[row] ==
                         std::vector<OwnedCell>{fmt::format("text {}", row), row / 2000 == 10 ? middle : "x"}));
            QCOMPARE(loaded.notice("empty-rows"), "2 empty rows not loaded: rows 12001 and 12002.");
            QVERIFY(refusal(workbook(fmt::format("{0}<row></c></row>{0}", rows), usualStyles, texts))
                        .contains("line 30001:"));
        }
    }

    void refusesWorkbooksPastTheLimits()
    {
        std::string deep;
        for (std::size_t level = 0; level < maxNesting; ++level)
            deep += "<a>";
        QVERIFY(refusal(workbook(deep)).contains("nests past the limit"));
        QVERIFY(refusal(workbook(R"(<row><c r="XFD1"><v>1</v></c></row>)")).contains("more columns than the limit"));
        QVERIFY(refusal(workbook(R"(<row><c t="s"><v>9</v></c></row>)")).contains("text that the file lacks"));
    }

private:
    static std::string gzip(const std::string& bytes)
    {
        const ScratchFolder folder;
        gzFile file = gzopen(folder.path("gz").c_str(), "wb");
        gzwrite(file, bytes.data(), bytes.size());
        gzclose(file);
        return readBytes(folder.path("gz"));
    }
};

INQUEST_TEST(FormatsTest)
#include "formats_test.moc"
