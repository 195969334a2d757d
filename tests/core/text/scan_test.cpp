#include "core/text/reveal.h"
#include "core/text/scan.h"
#include "tests/support/suites.h"

#include <random>

using namespace inquest;

namespace {

TableScan scanOf(const Batch& cells)
{
    MemoryTable table("t", std::vector<ColumnInfo>(cells.size(), {"c"}), cells);
    return scanTable(table, {}, {});
}

} // namespace

class ScanTest : public QObject {
    Q_OBJECT
private slots:
    void marksHaveAPlaceAndCountRows()
    {
        const ColumnScan scan =
            scanOf({{"a\r\n", "b\r\n", "\uFEFFc\t\t", "d\u200Be\u200Bf", "two words", "", std::nullopt, "g\xFF\xFE"}})
                .columns[0];
        std::map<std::string, std::uint64_t> marks;
        for (const MarkCount& count : scan.marks)
            marks[count.mark.id()] = count.rows;
        const std::map<std::string, std::uint64_t> expected{
            {"end:CRLF", 2}, {"start:U+FEFF", 1}, {"end:U+0009", 1}, {"inside:U+200B", 1}, {"end:invalid", 1}};
        QVERIFY(marks == expected);
        QVERIFY(scan.affectedRows == 5 && scan.nulls == 1 && scan.empties == 1);
        QCOMPARE(scan.marks[0].mark.text(), "\r\n at the end");
    }

    void countsAgreeWithWhatIsDrawn()
    {
        std::mt19937 random(5);
        const std::vector<std::string> pieces{"abc",  "abc",    " ",  "\r",   "\n",  "\t",
                                              "\x01", "\u200B", "中", "\x7F", "\xC3"};
        Column cells;
        std::map<char32_t, std::uint64_t> expected;
        for (int row = 0; row < 70'000; ++row) {
            std::string value;
            for (unsigned count = random() % 5; count > 0; --count)
                value += pieces[random() % pieces.size()];
            cells.appendText(value);
            std::set<char32_t> drawn;
            for (const Glyph& glyph : reveal(value)) {
                if (glyph.invisible && drawn.insert(glyph.code).second)
                    ++expected[glyph.code];
            }
        }
        const ColumnScan scan = scanOf({cells}).columns[0];
        QCOMPARE(scan.characters.size(), expected.size());
        for (const CharacterCount& count : scan.characters)
            QCOMPARE(count.rows, expected[count.code]);
        for (const MarkCount& count : {scan.marks.front(), scan.marks.back()}) {
            std::uint64_t filtered = 0;
            for (std::size_t row = 0; row < cells.size(); ++row)
                filtered += hasMark(cells.text(row), count.mark) ? 1 : 0;
            QCOMPARE(filtered, count.rows);
        }
    }

    void rowsThatDoNotFitAreFlagged()
    {
        Column keys{"REDIS0006\xFF\xDC\xB3\x43\xF0\x5A\xDC\xF2\x56", "lost"};
        for (int row = 0; row < 50; ++row)
            keys.appendText("app:reg:" + std::to_string(row) + ":phone\t");
        const ColumnScan scan = scanOf({keys}).columns[0];
        QCOMPARE(scan.shape.description(), "4 parts between ':'");
        QVERIFY(scan.misfits == 2 && scan.redisDumps == 1);
        QCOMPARE(scan.redisDescription, "the whole of an empty Redis dump (RDB version 6)");
        QCOMPARE(describeRedisDump("REDIS0011\xFA\x09redis-ver"), "the header of a Redis dump (RDB version 11)");
        QCOMPARE(scanOf({{"Ann", "Bo-Yi", "12", "a:b"}}).columns[0].misfits, 0U);
    }

    void aSparseColumnHasTheShapeOfItsFewValues()
    {
        Column cells;
        for (int row = 0; row < 3000; ++row)
            cells.append(row % 600 == 1 ? Cell("12") : Cell());
        QCOMPARE(scanOf({cells}).columns[0].shape.description(), "numbers");
    }

    void everyOtherRowEmptyIsRecognised()
    {
        const Cell null;
        QVERIFY(scanOf({{"1", "", "2", "", "3"}, {"a", null, "b", null, "c"}}).hasPhantomPattern());
        QVERIFY(!scanOf({{"1", "2", "3", "", ""}, {"a", "b", "c", null, null}}).hasPhantomPattern());
        QVERIFY(!scanOf({{"1", "2", "3", "4"}, {"a", null, "b", null}}).hasPhantomPattern());
        QVERIFY(!scanOf({{"1", null, "2", null, null, "3", "4", null}}).hasPhantomPattern());
    }
};

INQUEST_TEST(ScanTest)
#include "scan_test.moc"
