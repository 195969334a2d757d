#include "core/read/limits.h"
#include "tests/core/read/tables.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <random>

using namespace inquest;
using namespace inquest::test;

class DelimitedTest : public QObject {
    Q_OBJECT
private slots:
    void reads_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("table");
        const auto row = [](const char* name, const char* bytes, const char* table) {
            QTest::newRow(name) << QByteArray(bytes) << QString::fromUtf8(table);
        };
        row("null and empty", "a,b\n,\"\"\n 007 ,\"x\r\n\"", R"(['a','b'][[null,''],[' 007 ','x\r\n']])");
        row("one column", "k\na\n\nb c\n\n", "['k'][['a'],[null],['b c'],[null]]");
        row("one column with separators", "k\na|b\nc;d\t\ne|f\n", R"(['k'][['a|b'],['c;d\t'],['e|f']])");
        row("decimal commas", "k\n1,5\n2,25\n3\n", "['k'][['1,5'],['2,25'],['3']]");
        row("all text", "a,b\nx,y\n", "['a','b'][['x','y']]");
        row("header alone", "a,b\r\n", "['a','b'][]");
        row("marks in a CSV", "a,b\n\\N,NULL\n", R"(['a','b'][['\\N','NULL']])");
        row("mark in one column", "a\n\\N\nNULL\n", R"(['a'][['\\N'],['NULL']])");
        row("path", "a\tb\nC:\\temp\t1\n", R"(['a','b'][['C:\\temp','1']])");
        row("path beside a mark", "a\tb\nC:\\data\t\\N\n", R"(['a','b'][['C:\\data','\\N']])");
        row("inches", "a,b\n5\" pipe,\"x\"\"\"\n", R"(['a','b'][['5\' pipe','x\'']])");
        row("text after a quote", "a,b\n\"x\" y,\"z\"\n", R"(['a','b'][['\'x\' y','z']])");
        row("semicolons", "a;b\n1,5;2,5\n", "['a','b'][['1,5','2,5']]");
        row("pipes and a footer", "a|b\n1|x,y\n(1 row)\n", "['a','b'][['1','x,y']]");
        row("sep line", "sep=;\r\na;b\r\nx;y\r\n", "['a','b'][['x','y']]");
        row("CR alone", "a,b\r1,\"x\ny\"\r2,z\r", R"(['a','b'][['1','x\ny'],['2','z']])");
        row("CR CR LF", "a,b\r\r\n1,x\r\r\n", "['a','b'][['1','x']]");
        row("no header", "1,x\n2,y\n", "['column1','column2'][['1','x'],['2','y']]");
        row("pivot", "shop,2023\nx,5\n", "['shop','2023'][['x','5']]");
        row("title", "Sales\n\na,b\nx,y\n", "['a','b'][['x','y']]");
        row("padded title", "Sales;;\na;b;c\n1;y;z\n", "['a','b','c'][['1','y','z']]");
        row("short header", "a\nx,y\nz,w\n", "['a','column2'][['x','y'],['z','w']]");
        row("names", ",id,ID, id\nx,1,2,3\n", "['column1','id','ID_2','id_3'][['x','1','2','3']]");
        row("empty rows", "a,b\n1,x\n\n,\n2,y\n", "['a','b'][['1','x'],[null,null],['2','y']]");
        row("a line of spaces", "a,b\n1,x\n  \n2,y\n", "['a','b'][['1','x'],['2','y']]");
        row("spaces in one column", "a\n  \n", "['a'][['  ']]");
        row("in a fence", "```csv\r\na,b\r\n1,x\r\n```\r\n", "['a','b'][['1','x']]");
        row("bare CR from mysql", "a\tb\nNULL\tx\r\n1\ty\n", R"(['a','b'][[null,'x\r'],['1','y']])");
    }
    void reads()
    {
        QFETCH(QByteArray, bytes);
        QTEST(loadText(bytes.toStdString()).text(), "table");
    }

    void reportsRaggedRowsWithTheirLines()
    {
        const Loaded loaded = loadText("a,b\n\"x\ny\",1\n2\n3,4,5\n\n");
        QCOMPARE(loaded.text(), R"(['a','b','column3'][['x\ny','1',null],['2',null,null],['3','4','5']])");
        QCOMPARE(loaded.notice("ragged-row"),
                 "1 row with fewer than 2 cells: line 4.1 row with more than 2 cells: line 5.");
        QCOMPARE(loaded.notice("empty-rows"), "1 empty line not loaded: line 6.");
    }

    void namesWhatASpreadsheetAdds()
    {
        const Loaded total = loadText("a,b,c\n1,x,2\n,Total,2\n");
        QVERIFY(total.cells.size() == 2 && total.notice("total-row").contains("looks like a total"));
        QVERIFY(loadText("a,b\ntotal,1\nx,2\n").notices.empty());
        const Loaded spaced = loadText("a, b\n1, x\n");
        QVERIFY(spaced.cells[0][1] == " x" && spaced.notice("spaced-cells").contains("follows each delimiter"));

        const auto twoHeaders = openTable(Input::pasted("t", "Details,Values\nid,pages\n1,2\n3,4\n"));
        QVERIFY(attempt([&] { findColumn(*twoHeaders, "id"); }).error().remedy.ends_with("--skip 1."));
        QVERIFY(loadText("id,weight\n,kg\n1,2\n3,4\n").notice("second-header").contains("units"));
        QVERIFY(loadText("a,b\nx,\ny,2\nz,4\n").notices.empty());
        QVERIFY(loadText("a,b\nx,NA\ny,2\nz,4\n").notices.empty());
    }

    void refusesAnUnclosedQuoteWithItsLine()
    {
        std::string rows = "a,b\n";
        for (int i = 0; i < 50'000; ++i)
            rows += "1,\"x\ny\"\n";
        QVERIFY(refusal(rows + "2,\"open\n3,z\n").startsWith("t, line 100002: the quote"));
        QVERIFY(refusal(rows + "2,\"open\n3,\"z\"\n").startsWith("t, line 100002: the quote"));
        QVERIFY(refusal("\"a,b\n1,2\n").startsWith("t, line 1: the quote"));
    }

    void keepsInvalidBytesAndNamesTheEncoding()
    {
        const Loaded loaded = loadText("a\nx\ncaf\xE9\n");
        QVERIFY(loaded.cells[1][0] == "caf\xE9");
        QVERIFY(loaded.notice("invalid-encoding").endsWith("not valid UTF-8, kept as they are: row 2."));
        QVERIFY(loadText("a\ncaf\xE9\n", {.encoding = "Windows-1252"}).cells[0][0] == "café");
        QVERIFY(loadText("a\n\xD5\xC5\xFF!\n", {.encoding = "GB18030"}).cells[0][0] == "张\xFF!");
        QVERIFY(refusal("a\n", {.encoding = "nonsense"}).contains("not the name of an encoding"));
    }

    void decidesOnEscapesFromTheWholeFile()
    {
        std::string rows = "a\tb\nx\\ty\t1\n";
        for (int i = 0; i < 200'000; ++i)
            rows += "p\t2\n";
        QVERIFY(loadText(rows + "NULL\t3\n").cells[0][0] == "x\ty");
        QVERIFY(loadText("a\tb\nNULL\t0\n" + rows + "C:\\data\t3\n").cells[0][0] == "NULL");
    }

    void randomTablesLoadExactly()
    {
        std::mt19937 random(7);
        for (int round = 0; round < 12; ++round) {
            const bool mysql = round % 3 == 2;
            std::vector<std::vector<OwnedCell>> cells(4000, std::vector<OwnedCell>(2 + round % 4));
            std::string text;
            for (auto& row : cells) {
                for (OwnedCell& cell : row) {
                    if (random() % 8 != 0)
                        cell.emplace(random() % (random() % 50 ? 20 : 300), '\0');
                    for (std::size_t i = 0; cell && i < cell->size(); ++i)
                        (*cell)[i] = "abcdefgh \"\",\n\r\\\xE9"[random() % (round < 6 ? 17 : 10)];
                    text += written(cell, mysql) + (&cell != &row.back() ? "," : round % 3 == 1 ? "\r\n" : "\n");
                }
            }
            const std::string first = mysql ? "\"a\"" : "a";
            const ReadOptions options{mysql ? "mysql-outfile" : "csv", "", true, ',', 0};
            text.insert(0, first + std::string(cells[0].size() - 1, ',') + '\n');
            QVERIFY(loadText(text, options).cells == cells);
        }
    }

    void oddRowsKeepTheirPlaceInALongFile()
    {
        // Plain stretches are split on any core, and the others in their turn.
        const std::map<int, std::string> odd{{30'000, "\"two\nlines\",x\n"},
                                             {60'000, "short\n"},
                                             {90'000, "wide,x,y\n"},
                                             {120'000, "\xE4\xB8,x\n"},
                                             {120'001, "\xAD,x\n"}};
        std::string text = "id,b\n";
        for (int row = 0; row < 150'000; ++row)
            text += odd.contains(row) ? odd.at(row) : std::to_string(row) + ",some more text\n";
        const Loaded loaded = loadText(text);
        QCOMPARE(loaded.cells.size(), 150'000U);
        for (int row = 0; row < 150'000; ++row)
            QVERIFY(odd.contains(row) || loaded.cells[row][0] == std::to_string(row));
        QVERIFY(loaded.cells[30'000][0] == "two\nlines" && loaded.cells[90'000][2] == "y");
        QCOMPARE(loaded.notice("ragged-row"),
                 "1 row with fewer than 2 cells: line 60003.1 row with more than 2 cells: line 90003.");
        QVERIFY(loaded.notice("invalid-encoding").endsWith("rows 120001 and 120002."));
        QVERIFY(refusal(text + "\"open,x\n").contains("line 150003: the quote"));
    }

    void everyCaseKeepsItsHeaderAndRows()
    {
        int files = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(dataPath("cases"))) {
            if (entry.path().extension() != ".csv")
                continue;
            ++files;
            const Loaded loaded = load(*openTable(entry.path()));
            QVERIFY(loaded.notices.empty());
            std::string again = loaded.names[0].get<std::string>() + ',' + loaded.names[1].get<std::string>() + "\r\n";
            for (const auto& row : loaded.cells)
                again += row.at(0).value_or("") + ',' + row.at(1).value_or("") + "\r\n";
            std::string original = readBytes(entry.path());
            std::erase(original, '"');
            QCOMPARE(again, original);
        }
        QCOMPARE(files, 36);
    }

    void refusesPastTheLimits()
    {
        QVERIFY(refusal("a,b\n1,2\n" + std::string(maxColumns, ',')).contains("line 3: this row has more cells"));
        QVERIFY(refusal(std::string(maxColumns, ',') + "a\n").contains("more columns than the limit of 2,000"));
        QVERIFY(refusal("a\nb\n" + std::string(maxCellBytes + 1, 'x')).contains("line 3: a cell is larger"));
        QVERIFY(refusal("a\nb\n" + std::string(maxRowBytes + 1, 'x')).contains("line 3: this row is longer"));
        QVERIFY(refusal("").contains("holds no rows"));
    }

private:
    static std::string written(const OwnedCell& cell, bool mysql)
    {
        if (!cell)
            return mysql ? "\\N" : "";
        if (!mysql && !cell->empty() && !cell->starts_with('"') && cell->find_first_of(",\r\n") == std::string::npos)
            return *cell;
        std::string text = "\"";
        for (const char c : *cell) {
            if (c == '"' || (mysql && (c == '\\' || c == '\n')))
                text += mysql ? '\\' : '"';
            text += c;
        }
        return text + '"';
    }
};

INQUEST_TEST(DelimitedTest)
#include "delimited_test.moc"
