#include "core/report/export.h"
#include "tests/core/read/tables.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <random>

using namespace inquest;
using namespace inquest::test;
using Existing = PendingFile::Existing;

class ExportTest : public QObject {
    Q_OBJECT
private slots:
    void csvAndJsonLinesLoadBackToTheSameCells()
    {
        const std::vector<OwnedCell> pool = {std::nullopt, "",        "\\N",     "NULL",      "007",  " a ",
                                             "a,b",        "a;b",     "a|b",     "\t",        "\r\n", "\r",
                                             "\"",         "\\",      "C:\\new", "caf\xE9",   "张三", "\x01",
                                             "1,5",        "(1 row)", "-----",   "{\"a\":1}", "=1+1"};
        const std::vector<std::string> names = {"id", "2024", "a b: c d", "[x]", "a;b", "名"};
        std::mt19937 random(3);
        const ScratchFolder folder;
        for (std::size_t round = 0; round < 120; ++round) {
            std::vector<ColumnInfo> columns;
            Batch cells(1 + round % 3);
            for (Column& column : cells) {
                columns.push_back({names[(round / 3 + columns.size()) % names.size()]});
                while (column.size() < 1 + round % 7)
                    column.append(pool[random() % pool.size()]);
            }
            MemoryTable table("t", columns, cells);
            const Loaded expected = load(table);
            const auto path = folder.path(round % 4 ? "t.csv" : "t.jsonl");
            QCOMPARE(exportRows(table, path, Existing::Replace, {}).rows, expected.cells.size());
            const Loaded loaded = load(*openTable(path));
            QCOMPARE(loaded.text(), expected.text());
            QVERIFY(loaded.cells == expected.cells);
        }
    }

    void saysWhenACsvNeedsOptionsToLoadBack()
    {
        const ScratchFolder folder;
        MemoryTable controls("t", {{"a\x01"}, {"b"}}, {{"\x01"}, {"x"}});
        QVERIFY(exportRows(controls, folder.path("a.csv"), Existing::Keep, {}).notices.empty());
        QCOMPARE(load(*openTable(folder.path("a.csv"))).text(), load(controls).text());
        MemoryTable numbers("t", {{"1,5"}, {"2,5"}}, {{"3"}, {"4"}});
        QCOMPARE(exportRows(numbers, folder.path("b.csv"), Existing::Keep, {}).notices.at(0).cause, "needs-options");
    }

    void theDefaultIsAWorkbookOfText()
    {
        const ScratchFolder folder;
        MemoryTable table("t", {{"id"}, {"<b>"}},
                          {{"1541815603606036481", "=1+1", std::nullopt}, {" a\r\n\x02", "_x0041_&", ""}});
        const ExportResult result = exportRows(table, folder.path("rows"), Existing::Keep, {});
        QCOMPARE(result.path, folder.path("rows.xlsx"));
        QCOMPARE(load(*openTable(result.path)).text(), load(table).text());
        QVERIFY(!attempt([&] { exportRows(table, folder.path("rows"), Existing::Replace, {}); }));
    }

    void saysWhatAWorkbookCannotHold()
    {
        const ScratchFolder folder;
        MemoryTable invalid("t", {{"a"}}, {{"caf\xE9"}});
        QCOMPARE(exportRows(invalid, folder.path("a.xlsx"), Existing::Keep, {}).notices.at(0).cause,
                 "invalid-encoding");
        MemoryTable large("t", {{"a"}}, {{std::string(40'000, 'x')}});
        QVERIFY(attempt([&] { exportRows(large, folder.path("b.xlsx"), Existing::Keep, {}); })
                    .error()
                    .what.starts_with("Row 1, column a"));
    }

    void goesOnInASecondSheet()
    {
        const ScratchFolder folder;
        Batch cells(1);
        while (cells[0].size() < 1'048'575)
            cells[0].appendNull();
        cells[0].appendText("last");
        MemoryTable table("t", {{"a"}}, cells);
        QCOMPARE(exportRows(table, folder.path("t.xlsx"), Existing::Keep, {}).notices.at(0).cause, "several-sheets");
        QCOMPARE(load(*openTable(folder.path("t.xlsx"), {.part = "Rows 2"})).text(), "['a'][['last']]");
    }

    void keepsTheCellsOfARaggedRow()
    {
        const ScratchFolder folder;
        exportRows(*openTable(Input::pasted("t", "a,b\n1,2\n3,4,5\n")), folder.path("t.csv"), Existing::Keep, {});
        QCOMPARE(readBytes(folder.path("t.csv")), "a,b,column3\n1,2,\n3,4,5\n");
    }

    void isWholeOrNotAtAll()
    {
        for (const char* name : {"t.csv", "t.jsonl", "t.xlsx"}) {
            const ScratchFolder folder;
            const auto path = folder.write(name, "old");
            const auto broken = openTable(Input::pasted("t", "a,b\n1,2\n3,\"open\n"));
            MemoryTable table("t", {{"a"}}, {{"1"}});
            std::stop_source stop;
            stop.request_stop();
            QVERIFY(!attempt([&] { exportRows(*broken, path, Existing::Replace, {}); }));
            QVERIFY(!attempt([&] { exportRows(table, path, Existing::Keep, {}); }));
            QVERIFY_THROWS_EXCEPTION(Cancelled, exportRows(table, path, Existing::Replace, Progress(stop.get_token())));
            QCOMPARE(readBytes(path), "old");
            QCOMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
        }
    }
};

INQUEST_TEST(ExportTest)
#include "export_test.moc"
