#include "core/base/problem.h"
#include "core/base/rows.h"
#include "tests/support/suites.h"

#include <random>

using namespace inquest;

class ColumnTest : public QObject {
    Q_OBJECT
private slots:
    void batchesOfAnySizeJoinUpUnchanged()
    {
        std::mt19937 random(1);
        std::vector<OwnedCell> expected;
        Column whole;
        for (int batch = 0; batch < 400; ++batch) {
            Column part;
            for (unsigned row = random() % 150; row > 0; --row) {
                const OwnedCell cell =
                    random() % 9 ? OwnedCell(std::string(random() % 400, char(random()))) : OwnedCell();
                expected.push_back(cell);
                part.append(cell);
            }
            whole.appendAll(part);
        }
        QCOMPARE(whole.size(), expected.size());
        for (std::size_t row = 0; row < expected.size(); ++row)
            QVERIFY(whole[row] == expected[row]);
    }

    void largeBuffersThatComeAndGoKeepTheirOwnValues()
    {
        std::mt19937 random(2);
        std::vector<Buffer<std::uint32_t>> buffers(40);
        constexpr std::size_t stride = 100'003;
        for (int turn = 0; turn < 400; ++turn) {
            const std::uint32_t owner = random() % buffers.size();
            Buffer<std::uint32_t>& buffer = buffers[owner];
            for (std::size_t at = 0; at < buffer.size(); at += stride)
                QCOMPARE(buffer[at], owner);
            if (random() % 3 > 0)
                buffer = {};
            const std::size_t before = buffer.size();
            buffer.resize(before + random() % 2'000'000);
            for (std::size_t at = (before + stride - 1) / stride * stride; at < buffer.size(); at += stride)
                buffer[at] = owner;
        }
    }

    void refusesACellPastTheLimit()
    {
        Column column;
        QVERIFY(attempt([&] { column.appendText(std::string(maxCellBytes, 'x')); }));
        QVERIFY(!attempt([&] { column.appendText(std::string(maxCellBytes + 1, 'x')); }));
        QCOMPARE(column.size(), 1U);
    }

    void readsColumnsInTheOrderAsked()
    {
        MemoryTable table("t", {{"a"}, {"B"}}, {{"1", std::nullopt}, {"x", ""}});
        const std::vector wanted{findColumn(table, "b"), findColumn(table, "a"), findColumn(table, "B")};
        const Batch read = readColumns(table, wanted, {});
        QVERIFY(read[0][0] == "x" && read[1].isNull(1) && read[2][1] == "");
        QCOMPARE(attempt([&] { findColumn(table, "c"); }).error().remedy, "Its columns are a and B.");
    }
};

INQUEST_TEST(ColumnTest)
#include "column_test.moc"
