#include "core/base/sqlite.h"
#include "core/store/origin.h"
#include "core/store/table_argument.h"
#include "tests/core/store/cases.h"
#include "tests/support/suites.h"

#include <future>

using namespace inquest;
using namespace inquest::test;
using namespace std::string_view_literals;

class CaseFileTest : public QObject {
    Q_OBJECT
private slots:
    void init()
    {
        m_case.reset();
        m_folder = std::make_unique<ScratchFolder>();
        m_path = m_folder->path("a #1?%20.inquest");
        m_case = CaseFile::create(m_path);
    }

    void keepsEveryByte()
    {
        MemoryTable odd("odd", {{"a \"b\"", "bigint"}, {"rowid"}},
                        {{"007", " 1.0 ", "", std::nullopt, "a\0b"sv, "\xFF\xFE", "\xEF\xBB\xBFx\r\n"},
                         {"1e5", "9830000000000000104", std::nullopt, "", "\t", "NULL", "\0"sv}});
        m_case->addTable(odd);
        m_case.reset();
        const auto stored = CaseFile::open(m_path)->openTable("ODD");
        QVERIFY(rowsOf(*stored) == rowsOf(odd));
        QCOMPARE(stored->columns()[0].name, "a \"b\"");
        QCOMPARE(stored->columns()[0].declaredType, "bigint");
        QVERIFY(rowsOf(stored->cells(std::array<RowNumber, 3>{4, 0, 4}, std::array<std::size_t, 1>{0})) ==
                Rows({{std::string("a\0b"sv)}, {"007"}, {std::string("a\0b"sv)}}));
    }

    void readsTablesOfAnyLengthInOrder()
    {
        for (const std::size_t rows : {0, 1, 128, 129, 70'001}) {
            MemoryTable table = numberedTable("t", rows);
            const TableInfo info = m_case->addTable(table);
            QCOMPARE(info.rows, rows);
            QVERIFY(rowsOf(*m_case->openTable(info.name)) == rowsOf(table));
        }
        QCOMPARE(m_case->tables().back().name, "t_5");
    }

    void takesTablesUpToTheLimitOfColumns()
    {
        const auto wide = [](std::size_t count) {
            std::vector<ColumnInfo> columns;
            Batch cells;
            while (cells.size() < count) {
                columns.push_back({'c' + std::to_string(cells.size())});
                cells.push_back({columns.back().name, std::nullopt, ""});
            }
            return MemoryTable("wide", columns, cells);
        };
        MemoryTable widest = wide(2000);
        MemoryTable tooWide = wide(2001);
        QVERIFY(rowsOf(*m_case->openTable(m_case->addTable(widest).name)) == rowsOf(widest));
        QVERIFY(failsWith("limit of 2,000", [&] { m_case->addTable(tooWide); }));
    }

    void aClosedCaseIsOnePrivateOrdinaryFile()
    {
        MemoryTable table = numberedTable("orders", 3);
        m_case->addTable(table);
        m_case.reset();
        QCOMPARE(filesIn(m_folder->path()), m_path.filename().string());
        using std::filesystem::perms;
        QCOMPARE(status(m_path).permissions(), perms::owner_read | perms::owner_write);
        const sqlite::Database plain(m_path, sqlite::Database::Mode::ReadOnly);
        QCOMPARE(plain.integer("SELECT rowid FROM orders WHERE id = '1830000000000000002' AND typeof(id) = 'text'"), 3);
        QCOMPARE(plain.integer("PRAGMA user_version"), 1);
        QVERIFY(failsWith("already exists", [&] { CaseFile::create(m_path); }));
    }

    void changesNamesThatSqliteCannotTake()
    {
        MemoryTable table("sqlite_master", {{"id"}, {"ID"}, {""}, {"_rowid_"}}, {{"1"}, {"2"}, {"3"}, {"4"}});
        const TableInfo info = m_case->addTable(table);
        QCOMPARE(info.name, "_sqlite_master");
        QCOMPARE(info.columns[1].name + info.columns[2].name + info.columns[3].name, "ID_2column3_rowid__2");
        QCOMPARE(info.notices.size(), 3U);
        QVERIFY(rowsOf(*m_case->openTable(info.name)) == rowsOf(table));
    }

    void widensWhenTheSourceDoes()
    {
        ScriptedSource source([](std::vector<ColumnInfo>& columns, const BatchTaker& take) {
            take({{"1"}, {"a"}});
            columns.push_back({"extra"});
            take({{"2"}, {"b"}, {"x"}});
        });
        m_case->addTable(source);
        QVERIFY(rowsOf(*m_case->openTable("scripted")) == Rows({{"1", "a", std::nullopt}, {"2", "b", "x"}}));
    }

    void recordsTheSource()
    {
        MemoryTable table = numberedTable("t", 1);
        const Origin origin = m_case->addTable(table, {.file = m_folder->write("abc.csv", "abc")}).origin;
        QCOMPARE(origin.name, "abc.csv");
        QCOMPARE(origin.bytes, 3U);
        QCOMPARE(origin.sha256, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");

        create_directories(m_folder->path("parts/day=1"));
        m_folder->write("parts/day=1/p0", "abc");
        QCOMPARE(originOfFile(m_folder->path("parts/"), {}).sha256,
                 originOfBytes({}, origin.sha256 + "  day=1/p0\n").sha256);
    }

    void aFailedOrCancelledLoadChangesNothing()
    {
        const MemoryTable rows = numberedTable("t", 60'000);
        ScriptedSource failing([&](auto&, const BatchTaker& take) {
            for (int batch = 0; batch < 6; ++batch)
                take(rows.cells());
            fail("line 7 is bad");
        });
        QVERIFY(failsWith("line 7", [&] { m_case->addTable(failing); }));

        std::stop_source stop;
        ScriptedSource endless([&](auto&, const BatchTaker& take) {
            for (int batch = 0;; ++batch) {
                take(rows.cells());
                if (batch == 5)
                    stop.request_stop();
            }
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, m_case->addTable(endless, {}, Progress(stop.get_token())));
        QVERIFY(m_case->tables().empty());
        m_case.reset();
        QVERIFY(file_size(m_path) < 500'000);
    }

    void readersGoOnDuringALoad()
    {
        MemoryTable rows = numberedTable("first", 60'000);
        m_case->addTable(rows);
        bool readWell = false;
        ScriptedSource second([&](auto&, const BatchTaker& take) {
            for (int batch = 0; batch < 8; ++batch)
                take(rows.cells());
            readWell = m_case->tables().size() == 1 && rowsOf(*m_case->openTable("first")) == rowsOf(rows);
        });
        m_case->addTable(second);
        QVERIFY(readWell);
    }

    void writersOnManyThreadsLoseNothing()
    {
        std::vector<std::future<void>> writers;
        writers.reserve(8);
        for (int i = 0; i < 8; ++i)
            writers.push_back(std::async(std::launch::async, [&, i] { m_case->setSetting(std::to_string(i), i); }));
        for (std::future<void>& writer : writers)
            writer.get();
        QCOMPARE(m_case->settings().size(), 8U);
    }

    void aCopyHoldsEverything()
    {
        MemoryTable table = numberedTable("t", 500);
        m_case->addTable(table);
        m_case->declareType("t", 0, "decimal(38,0)");
        m_case->setSetting("join", {{"engine", "trino"}});
        m_case->setSetting("gone", 1);
        m_case->setSetting("gone", nullptr);
        m_case->setStory(Json::array({"step"}));
        QCOMPARE(m_case->addEvidence("a.log", "x\0y"sv), "a.log");
        QCOMPARE(m_case->addEvidence("a.log", "x\0y"sv), "a.log");
        QCOMPARE(m_case->addEvidence("a.log", ""), "a.log_2");

        const ScratchFolder elsewhere;
        const auto target = elsewhere.write("copy.inquest", "an older file");
        m_case->saveAs(target);
        QCOMPARE(filesIn(elsewhere.path()), "copy.inquest");
        const auto copy = CaseFile::open(target, CaseFile::Access::Read);
        QVERIFY(rowsOf(*copy->openTable("t")) == rowsOf(table));
        QCOMPARE(copy->tables()[0].columns[0].declaredType, "decimal(38,0)");
        QCOMPARE(jsonText(copy->settings()), R"({"join":{"engine":"trino"}})");
        QVERIFY(copy->story() == Json::array({"step"}) && copy->setting("gone").is_null());
        QVERIFY(copy->evidence("a.log") == "x\0y"sv && copy->evidence("a.log_2").empty());
        QCOMPARE(copy->evidenceFiles()[0].bytes, 3U);
        QVERIFY(failsWith("opened for reading", [&] { copy->setStory(nullptr); }));
    }

    void renamesAndRemoves()
    {
        MemoryTable table = numberedTable("t", 50'000);
        m_case->addTable(table);
        m_case->addTable(table, {.name = "u"});
        QVERIFY(failsWith("taken", [&] { m_case->renameTable("t", "U"); }));
        m_case->renameTable("t", "T");
        const auto stale = m_case->openTable("u");
        m_case->removeTable("u");
        QVERIFY(failsWith("changed or removed", [&] { rowsOf(*stale); }));
        QVERIFY(failsWith("It has T.", [&] { (void)m_case->openTable("u"); }));
        QVERIFY(rowsOf(*m_case->openTable("T")) == rowsOf(table));
    }

    void aRemovedTableLeavesNoTrace()
    {
        MemoryTable table = numberedTable("t", 50'000);
        m_case->addTable(table);
        m_case->removeTable("t");
        m_case.reset();
        QVERIFY(file_size(m_path) < 500'000);
        QVERIFY(readBytes(m_path).find("18300000") == std::string::npos);
    }

    void aChangedCellCanBeReset()
    {
        MemoryTable table = numberedTable("t", 3);
        const TableInfo before = m_case->addTable(table);
        m_case->changeCell("t", 0, 1, "x");
        m_case->changeCell("t", 0, 1, "y");
        m_case->changeCell("t", 1, 1, std::nullopt);
        m_case->changeCell("t", 1, 1, "b");
        const auto changed = m_case->openTable("t");
        QVERIFY(rowsOf(*changed)[0][1] == "y" && changed->info().revision != before.revision);
        QCOMPARE(changed->info().changedCells, 1U);
        QVERIFY(failsWith("no row 4", [&] { m_case->changeCell("t", 3, 0, "x"); }));
        m_case->resetCells("t");
        QVERIFY(rowsOf(*m_case->openTable("t")) == rowsOf(table));
        QCOMPARE(m_case->tables()[0].changedCells, 0U);
    }

    void aTableArgumentIsAFileOrATableOfACase()
    {
        const std::string path = m_path.string();
        QVERIFY(failsWith("no tables", [&] { openTableArgument(path); }));
        MemoryTable table = numberedTable("a:b", 3);
        m_case->addTable(table);
        QVERIFY(rowsOf(*openTableArgument(path)) == rowsOf(table));
        m_case->addTable(table, {.name = "c"});
        QCOMPARE(openTableArgument(path + ":a:b")->name(), "a:b");
        QVERIFY(failsWith("has the tables a:b and c", [&] { openTableArgument(path); }));

        const std::string csv = m_folder->write("10:30.csv", "id\n1\n").string();
        QVERIFY(rowsOf(*openTableArgument(csv)) == Rows(1, {"1"}));
        QVERIFY(failsWith("only one table", [&] { openTableArgument(csv + ":t"); }));
    }

private:
    std::unique_ptr<ScratchFolder> m_folder;
    std::filesystem::path m_path;
    std::shared_ptr<CaseFile> m_case;
};

INQUEST_TEST(CaseFileTest)
#include "case_file_test.moc"
