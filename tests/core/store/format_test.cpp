#include "core/store/story.h"
#include "core/store/table_view.h"
#include "tests/core/store/cases.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;
using namespace std::string_literals;

/// The saved case is never written again: a new format adds a file of its own.
class FormatTest : public QObject {
    Q_OBJECT
private slots:
    void init()
    {
        m_case.reset();
        m_case = CaseFile::open(m_folder.write("old.inquest", readBytes(dataPath("saved/format-1.inquest"))));
    }

    void hasItsTablesWithEveryByte()
    {
        QCOMPARE(m_case->tables().size(), 2U);
        QVERIFY(rowsOf(*m_case->openTable("orders")) == Rows({{"1830000000000000104", "Ann\r\n", std::nullopt},
                                                              {"007", "张三", std::nullopt},
                                                              {std::nullopt, "", std::nullopt},
                                                              {"8", "\xFF\0x"s, "stray"}}));
        QVERIFY(rowsOf(*m_case->openTable("kept")) == Rows(1, {"changed"}));
    }

    void hasTheirTypesSourcesAndNotices()
    {
        const TableInfo orders = m_case->tables().at(0);
        QCOMPARE(orders.columns.at(0).declaredType, "bigint");
        QCOMPARE(orders.columns.at(1).name, "guest name");
        QCOMPARE(orders.origin.name, "orders.csv");
        QCOMPARE(orders.origin.bytes, 69U);
        QCOMPARE(orders.origin.sha256, "6379cbfd60ebced99db810636e23536c2ea89e573a62c9ba96162c85d2e01bbf");
        QCOMPARE(orders.loadedAt, "2027-01-04T13:32:55Z");
        QVERIFY(std::ranges::any_of(orders.notices, [](const Finding& notice) {
            return notice.rows == 1 && notice.summary.find("line 6") != std::string::npos;
        }));
        QCOMPARE(m_case->tables().at(1).origin.query, "SELECT id FROM orders WHERE rowid = 2");
    }

    void hasItsViewsStoryAndEvidence()
    {
        const TableView sorted{.table = "orders", .search = "0", .sortColumn = 1, .descending = true};
        QVERIFY(tableViewFromJson(m_case->setting(viewSetting("tables"))) == sorted);
        QVERIFY(m_case->setting(pageSetting) == "tables");

        const Story story = storyFromJson(m_case->story());
        QCOMPARE(story.title, "The lost orders");
        QCOMPARE(story.steps.size(), 1U);
        const StoryStep& step = story.steps.front();
        QVERIFY(step.title == "The rows" && step.note == "Look at **row 2**." && step.page == "tables");
        QVERIFY(tableViewFromJson(step.view) == sorted);
        QVERIFY(step.question == StoryQuestion({"Is 007 seven?", {{"As a number", true, "It is cast."}, {"Never"}}}));
        QCOMPARE(m_case->evidence("run.log"), "a line\n\0\xFE"s);
    }

    void canStillBeChanged()
    {
        m_case->resetCells("kept");
        QVERIFY(rowsOf(*m_case->openTable("kept")) == Rows(1, {"007"}));
        MemoryTable more = numberedTable("more", 3);
        m_case->addTable(more);
        QVERIFY(rowsOf(*m_case->openTable("more")) == rowsOf(more));
    }

private:
    ScratchFolder m_folder;
    std::shared_ptr<CaseFile> m_case;
};

INQUEST_TEST(FormatTest)
#include "format_test.moc"
