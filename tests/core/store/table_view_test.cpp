#include "core/store/sorting.h"
#include "core/store/table_view.h"
#include "core/text/unescape.h"
#include "tests/core/store/cases.h"
#include "tests/support/suites.h"

#include <random>

using namespace inquest;
using namespace inquest::test;

class TableViewTest : public QObject {
    Q_OBJECT
private slots:
    void numbersSortByTheirExactValue()
    {
        const std::vector<OwnedCell> inOrder{std::nullopt,
                                             "-1e300",
                                             "-10",
                                             "-9",
                                             "-1.25",
                                             "-1.2",
                                             "-1e-200",
                                             "0",
                                             "1e-200",
                                             "0.05",
                                             ".5",
                                             "1",
                                             "1.000000000000000000000000000000000000000001",
                                             "007",
                                             "9",
                                             "10",
                                             "1.5e1",
                                             "1830000000000000103",
                                             "1830000000000000104",
                                             "1e126",
                                             "1e127",
                                             "1e200",
                                             "",
                                             " 1",
                                             "10a",
                                             "9a",
                                             "Z",
                                             "a",
                                             "\xFF"};
        Column cells;
        for (std::size_t row = inOrder.size(); row-- > 0;)
            cells.append(inOrder[row]);
        const std::vector<RowNumber> order = sortedRows(cells, false, {});
        for (std::size_t place = 0; place < order.size(); ++place)
            QCOMPARE(order[place], inOrder.size() - 1 - place);
        QCOMPARE(sortedRows({"7.0", "-0", "007", "0.0", "7"}, true, {}), (std::vector<RowNumber>{0, 2, 4, 1, 3}));
        QVERIFY(sortedRows({}, false, {}).empty());
    }

    void sortingIsOrderedAndStable_data()
    {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("longestTail");
        QTest::addColumn<bool>("descending");
        QTest::newRow("few") << 3'000 << 20 << true;
        QTest::newRow("many") << 300'000 << 12 << false;
        QTest::newRow("nearly all alike") << 400'000 << 0 << true;
    }

    void sortingIsOrderedAndStable()
    {
        QFETCH(int, rows);
        QFETCH(int, longestTail);
        QFETCH(bool, descending);
        std::mt19937_64 random(rows);
        Column cells;
        for (int row = 0; row < rows; ++row) {
            std::string text = "one long start";
            for (std::size_t tail = random() % (longestTail + 1); tail > 0; --tail)
                text += "\0a\xFF"[random() % 3];
            cells.append(random() % 20 ? Cell(text) : Cell());
        }
        const std::vector<RowNumber> order = sortedRows(cells, descending, {});
        QCOMPARE(order.size(), cells.size());
        const auto wrongWayRound = [&](RowNumber a, RowNumber b) {
            return cells[a] == cells[b] ? a >= b : (cells[a] > cells[b]) != descending;
        };
        QVERIFY(std::ranges::adjacent_find(order, wrongWayRound) == order.end());
    }

    void searchesWithinCellsInAnyAsciiCase()
    {
        const auto table =
            stored({"t", {{"a"}, {"b"}}, {{"xA", "Bc", "aB\t", std::nullopt, "C:\\temp"}, {"", "[@", "", "ab", "{`"}}});
        const auto found = [&](const TableView& view) { return ArrangedTable(table, view, {}).rowNumbers(0, 9); };
        QCOMPARE(found({.search = "Ab"}), (std::vector<RowNumber>{2, 3}));
        QCOMPARE(found({.search = "ab", .searchColumn = 1}), std::vector<RowNumber>{3});
        QCOMPARE(found({.search = "[@"}), std::vector<RowNumber>{1});
        QCOMPARE(found({.search = "\\t"}), (std::vector<RowNumber>{2, 4}));
        QCOMPARE(found({.search = "c", .sortColumn = 0, .descending = true}), (std::vector<RowNumber>{4, 1}));
        QCOMPARE(found({.searchColumn = 7, .sortColumn = 7}).size(), 5U);

        const ArrangedTable arranged(table, {.search = "b\\t"}, {});
        QVERIFY(arranged.matchIn(0, "aB\t").begin == 1 && arranged.matchIn(0, "aB\t").end == 3);
        QCOMPARE(arranged.verdict().headline, "1 of the 5 rows of t matches the search");
    }

    void theRowsThatAreShownAreThoseExported()
    {
        MemoryTable source = numberedTable("t", 40'000);
        const auto table = stored(source);
        const ArrangedTable sorted(table, {.sortColumn = 0, .descending = true}, {});
        ArrangedTable both(table, {.search = "BB", .sortColumn = 0, .descending = true}, {}, &sorted);
        Rows expected = rowsOf(source);
        std::erase_if(expected, [](const auto& row) { return !row[1].value_or("").starts_with("bb"); });
        std::ranges::reverse(expected);
        QVERIFY(expected.size() > 1000 && rowsOf(both) == expected);
    }

    void aViewReadsBackFromItsJson()
    {
        const TableView view{"t", "x", 1, 2, true, 30, 31, false};
        QVERIFY(tableViewFromJson(tableViewToJson(view)) == view);
        QVERIFY(tableViewFromJson(Json::object()) == TableView());
    }

    void escapesReadBack()
    {
        const std::string bytes = "a\\t\t\r\n\u200B\U000E0001\xFF中";
        QVERIFY(unescaped(escaped(bytes)) == bytes);
        for (const char* text : {"\\", "\\q", "\\x4", "\\u12G4", "\\U00110000"})
            QVERIFY(!unescaped(text));
    }

private:
    std::shared_ptr<StoredTable> stored(MemoryTable table)
    {
        return m_case->openTable(m_case->addTable(table, {.ifTaken = NewTable::IfTaken::Replace}).name);
    }

    ScratchFolder m_folder;
    std::shared_ptr<CaseFile> m_case = CaseFile::create(m_folder.path("a.inquest"));
};

INQUEST_TEST(TableViewTest)
#include "table_view_test.moc"
