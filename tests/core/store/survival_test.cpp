#include "core/base/sqlite.h"
#include "tests/core/store/cases.h"
#include "tests/support/program.h"
#include "tests/support/suites.h"

#include <sqlite3.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <random>

using namespace inquest;
using namespace inquest::test;
using Access = CaseFile::Access;
using std::filesystem::perms;

namespace {

using Path = std::filesystem::path;

/// Work for a process of its own, which is this program started again: a fork of a program with threads may start none.
class ChildWork {
public:
    using Work = std::function<bool(const Path& file, Access access)>;

    ChildWork(const char* name, const Work& work) : m_name(name)
    {
        registerSuite(name, [work]() -> std::unique_ptr<QObject> {
            const QStringList words = QCoreApplication::arguments();
            const Result<bool> result =
                attempt([&] { return work(words.at(2).toStdString(), static_cast<Access>(words.at(3).toInt())); });
            if (!result)
                qWarning("%s", result.error().sentence().c_str());
            _exit(result.value_or(false) ? 0 : 1);
        });
    }

    [[nodiscard]] std::unique_ptr<Program> start(const Path& file, Access access = Access::Edit) const
    {
        return std::make_unique<Program>(std::vector<std::string>{QCoreApplication::applicationFilePath().toStdString(),
                                                                  m_name, file,
                                                                  std::to_string(static_cast<int>(access))});
    }

private:
    const char* m_name;
};

/// 0 when its work gave true, or minus the signal that ended it.
int statusOf(const std::unique_ptr<Program>& child)
{
    const int status = child->wait();
    std::cerr << child->err();
    return status;
}

/// While it lives, SQLite's writes fail as on a disk with only this much room.
class SmallDisk {
public:
    explicit SmallDisk(std::int64_t room)
    {
        roomLeft = room;
        for (const char* call : {"pwrite", "pwrite64"})
            if (m_system->xGetSystemCall(m_system, call))
                m_system->xSetSystemCall(m_system, call, reinterpret_cast<sqlite3_syscall_ptr>(&write));
    }
    ~SmallDisk() { m_system->xSetSystemCall(m_system, nullptr, nullptr); }

private:
    static ssize_t write(int file, const void* bytes, std::size_t size, off_t offset)
    {
        const std::int64_t growth =
            std::max<std::int64_t>(0, offset + static_cast<off_t>(size) - lseek(file, 0, SEEK_END));
        if (growth > roomLeft) {
            errno = ENOSPC;
            return -1;
        }
        roomLeft -= growth;
        return pwrite(file, bytes, size, offset);
    }

    static inline std::int64_t roomLeft = 0;
    sqlite3_vfs* m_system = sqlite3_vfs_find(nullptr);
};

bool passesIntegrityCheck(const std::filesystem::path& path)
{
    const sqlite::Database database(path, sqlite::Database::Mode::ReadWrite);
    sqlite::Statement check = database.prepare("PRAGMA integrity_check");
    return check.step() && check.text(0) == "ok";
}

void tamper(const std::filesystem::path& path, const std::string& sql)
{
    sqlite::Database(path, sqlite::Database::Mode::ReadWrite).execute(sql);
}

void readEverything(const std::filesystem::path& path)
{
    const auto file = CaseFile::open(path, Access::Read);
    for (const TableInfo& table : file->tables())
        file->openTable(table.name)->scan({}, [](const Batch&) {}, {});
    (void)file->settings();
    (void)file->story();
    for (const EvidenceInfo& evidence : file->evidenceFiles())
        (void)file->evidence(evidence.name);
}

/// Whether the case is sound and has exactly these tables, besides what `init` put in it.
bool holds(const std::filesystem::path& path, const std::vector<MemoryTable*>& expected)
{
    const auto file = CaseFile::open(path, Access::Read);
    const auto same = [&](const TableInfo& info, MemoryTable* table) {
        const Batch read = readColumns(*file->openTable(info.name), std::array<std::size_t, 2>{0, 1}, {});
        return info.rows == table->cells()[0].size() &&
               std::ranges::equal(read, table->cells(), {}, &Column::bytes, &Column::bytes);
    };
    return std::ranges::equal(file->tables(), expected, same) && file->story()["title"] == "kept" &&
           file->evidence("a.log") == "line" && passesIntegrityCheck(path);
}

MemoryTable smallTable()
{
    return numberedTable("small", 2'000);
}

MemoryTable largeTable()
{
    return numberedTable("large", 70'000);
}

/// Prints a dot as it starts, and one after each step.
const ChildWork stepForever("child_steps_forever", [](const Path& path, Access access) -> bool {
    MemoryTable large = largeTable();
    std::cout << '.' << std::flush;
    for (;;) {
        const auto file = CaseFile::open(path, access);
        file->addTable(large, {.ifTaken = NewTable::IfTaken::Replace});
        file->setSetting("step", file->setting("step").get<int>() + 1);
        std::cout << '.' << std::flush;
        file->saveAs(path.parent_path() / "copy.inquest");
    }
});

const ChildWork dieSaving("child_dies_saving", [](const Path& path, Access) {
    CaseFile::open(path)->saveAs(path.parent_path() / "copy.inquest", Progress({}, [](double) { raise(SIGKILL); }));
    return true;
});

const ChildWork dieWithANewCase("child_dies_with_a_new_case", [](const Path& path, Access) {
    MemoryTable large = largeTable();
    const auto file = CaseFile::create(path);
    file->addTable(large);
    file->setStory("of the older file");
    return raise(SIGKILL) == 0;
});

const ChildWork outgrowALimit("child_outgrows_a_limit", [](const Path& path, Access) {
    MemoryTable large = largeTable();
    const rlimit limit{1 << 20, 1 << 20};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
    return failsWith("the disk has room", [&] { CaseFile::open(path)->addTable(large); });
});

const ChildWork addATable("child_adds_a_table", [](const Path& path, Access access) {
    MemoryTable small = smallTable();
    return CaseFile::open(path, access)->addTable(small).rows > 0;
});

const ChildWork saveFromReadOnly("child_saves_from_read_only", [](const Path& path, Access) {
    constexpr uid_t nobody = 65534; // Permissions do not hold for root.
    if (geteuid() == 0 && setuid(nobody) != 0)
        return false;
    MemoryTable small = smallTable();
    const ScratchFolder elsewhere;
    const auto file = CaseFile::open(path);
    file->saveAs(elsewhere.path("copy.inquest"));
    return file->setting("step") == 7 && holds(elsewhere.path("copy.inquest"), {&small}) &&
           failsWith("read-only", [&] { file->setSetting("step", 1); }) &&
           failsWith("Permission denied", [&] { CaseFile::create(path.parent_path() / "new.inquest"); });
});

} // namespace

class SurvivalTest : public QObject {
    Q_OBJECT
private slots:
    void init()
    {
        m_folder = std::make_unique<ScratchFolder>();
        m_path = m_folder->path("a.inquest");
        const auto file = CaseFile::create(m_path);
        file->addTable(m_small);
        file->setSetting("step", 0);
        file->setStory({{"title", "kept"}});
        file->addEvidence("a.log", "line");
    }

    void aKillLosesAtMostTheStepUnderWay_data()
    {
        QTest::addColumn<bool>("asWindow");
        QTest::newRow("window") << true;
        QTest::newRow("command") << false;
    }

    void aKillLosesAtMostTheStepUnderWay()
    {
        QFETCH(bool, asWindow);
        const auto copy = m_folder->path("copy.inquest");
        // One round's time on this machine, so that the kills fall on all of its steps.
        const auto start = std::chrono::steady_clock::now();
        CaseFile::open(m_path)->addTable(m_large);
        CaseFile::open(m_path)->saveAs(copy);
        const auto round = std::chrono::steady_clock::now() - start;

        std::mt19937_64 random(asWindow);
        int journalsLeft = 0;
        int done = 0;
        for (int kill = 0; kill < 15; ++kill) {
            const auto child = stepForever.start(m_path, asWindow ? Access::Edit : Access::Once);
            QVERIFY(QTest::qWaitFor([&] { return !child->out().empty(); }, 60'000));
            std::this_thread::sleep_for(round * (random() % 2000) / 1000);
            child->send(SIGKILL);
            QCOMPARE(statusOf(child), -SIGKILL);
            journalsLeft += filesIn(m_folder->path()) != "a.inquest copy.inquest";

            const int step = CaseFile::open(m_path)->setting("step");
            done += static_cast<int>(child->out().size()) - 1;
            QVERIFY(step == done || step == done + 1);
            done = step;
            QVERIFY(holds(m_path, {&m_small, &m_large}) && holds(copy, {&m_small, &m_large}));
        }
        QVERIFY(journalsLeft > 0);
    }

    void theNextSaveClearsAwayAKilledOne()
    {
        const auto copy = m_folder->path("copy.inquest");
        QCOMPARE(statusOf(dieSaving.start(m_path)), -SIGKILL);
        QVERIFY(!exists(copy) && filesIn(m_folder->path()).starts_with(".inquest-part-"));
        CaseFile::open(m_path)->saveAs(copy);
        QCOMPARE(filesIn(m_folder->path()), "a.inquest copy.inquest");
    }

    void aFullDiskLosesOnlyTheChange()
    {
        for (const Access access : {Access::Edit, Access::Once}) {
            for (const std::int64_t room : {0, 40'000, 1'000'000, 3'000'000}) {
                const auto file = CaseFile::open(m_path, access);
                {
                    const SmallDisk disk(room);
                    QVERIFY(failsWith("disk is full", [&] { file->addTable(m_large); }));
                    QCOMPARE(file->tables().size(), 1U);
                }
                file->setSetting("step", room);
            }
            QVERIFY(holds(m_path, {&m_small}));
            QCOMPARE(filesIn(m_folder->path()), "a.inquest");
        }
    }

    void aFullDiskKeepsTheFileThatSavingWouldReplace()
    {
        const auto target = m_folder->write("old.inquest", "what was there");
        const auto file = CaseFile::open(m_path, Access::Read);
        const SmallDisk disk(100'000);
        QVERIFY(failsWith("disk is full", [&] { file->saveAs(target); }));
        QVERIFY(failsWith("disk is full", [&] { CaseFile::create(m_folder->path("new.inquest")); }));
        QCOMPARE(readBytes(target), "what was there");
        QCOMPARE(filesIn(m_folder->path()), "a.inquest old.inquest");
    }

    void aCaseOnAFullDiskStillOpens()
    {
        const SmallDisk disk(0);
        const auto file = CaseFile::open(m_path);
        QVERIFY(rowsOf(*file->openTable("small")) == rowsOf(m_small));
        QVERIFY(failsWith("disk is full", [&] { file->setSetting("step", 1); }));
    }

    void aLimitOnFileSizeIsReported()
    {
        QCOMPARE(statusOf(outgrowALimit.start(m_path)), 0);
        QVERIFY(holds(m_path, {&m_small}));
    }

    void aReadOnlyFolderOpensAndCanBeSavedElsewhere()
    {
        const auto copiedWhileOpen = m_folder->path("b.inquest");
        if (const auto file = CaseFile::open(m_path)) {
            file->setSetting("step", 7);
            QCOMPARE(Program({"cp", m_path, copiedWhileOpen}).wait(), 0);
        }
        for (const auto& path : {m_folder->path(), m_path, copiedWhileOpen})
            permissions(path, perms(0555));
        const int closedStatus = statusOf(saveFromReadOnly.start(m_path));
        const int copiedStatus = statusOf(saveFromReadOnly.start(copiedWhileOpen));
        permissions(m_folder->path(), perms::owner_all);
        QCOMPARE(closedStatus, 0);
        QCOMPARE(copiedStatus, 0);
    }

    void aSecondWindowReadsButCannotOverwrite()
    {
        auto first = CaseFile::open(m_path);
        auto second = CaseFile::open(m_path);
        QVERIFY(first->readOnlyReason().empty());
        QVERIFY(failsWith("open in another window", [&] { second->setStory(nullptr); }));
        first->setSetting("step", 5);
        QVERIFY(second->setting("step") == 5);

        CaseFile::open(m_path, Access::Once)->addTable(m_large);
        QCOMPARE(first->tables().size(), 2U);

        const auto other = CaseFile::create(m_folder->path("b.inquest"));
        QVERIFY(failsWith("open in another window", [&] { other->saveAs(m_path); }));

        first.reset();
        QVERIFY(CaseFile::open(m_path)->readOnlyReason().empty());
        second.reset();
        QVERIFY(!exists(m_folder->path("a.inquest-wal")) && holds(m_path, {&m_small, &m_large}));
    }

    void programsThatWriteAtOnceTakeTurns()
    {
        std::vector<std::unique_ptr<Program>> children;
        for (const Access access : {Access::Edit, Access::Once, Access::Once, Access::Shared})
            children.push_back(addATable.start(m_path, access));
        for (const auto& child : children)
            QCOMPARE(statusOf(child), 0);
        QVERIFY(holds(m_path, {&m_small, &m_small, &m_small, &m_small, &m_small}));
    }

    void aJournalOfAnOlderFileIsNotPlayedIntoANewOne()
    {
        const auto target = m_folder->path("b.inquest");
        QCOMPARE(statusOf(dieWithANewCase.start(target)), -SIGKILL);
        QVERIFY(exists(m_folder->path("b.inquest-wal")));
        CaseFile::open(m_path)->saveAs(target);
        QVERIFY(holds(target, {&m_small}));
    }

    void aCutOffFileIsRefusedAndLeftAlone()
    {
        const std::string whole = readBytes(m_path);
        for (const std::size_t size : {std::size_t{20}, std::size_t{100}, std::size_t{32768}, whole.size() / 2,
                                       whole.size() - 32768, whole.size() - 4096, whole.size() - 1}) {
            const auto cut = m_folder->write("cut.inquest", whole.substr(0, size));
            QVERIFY2(failsWith("damaged", [&] { CaseFile::open(cut); }), std::to_string(size).c_str());
            QVERIFY(readBytes(cut) == whole.substr(0, size));
        }
    }

    void whatIsNotACaseIsNamedAndLeftAlone()
    {
        const std::string database = readBytes(dataPath("exports/sqlite.sqlite"));
        for (const auto& [bytes, words] :
             std::vector<std::pair<std::string, std::string>>{{database, "a database of some other program"},
                                                              {"", "empty"},
                                                              {"id,name\n1,a\n", "not an Inquest case"}}) {
            const auto other = m_folder->write("other", bytes);
            QVERIFY(failsWith(words, [&] { CaseFile::open(other); }));
            QVERIFY(readBytes(other) == bytes && !isCaseFile(other));
        }
        QVERIFY(failsWith("not a file", [&] { CaseFile::open(m_folder->path()); }));
        QVERIFY(failsWith("No such file", [&] { CaseFile::open(m_folder->path("none")); }));
        QVERIFY(isCaseFile(m_folder->write("other", readBytes(m_path))));
        QCOMPARE(filesIn(m_folder->path()), "a.inquest other");
    }

    void aNewerFormatIsRefusedAndLeftAlone()
    {
        tamper(m_path, "PRAGMA user_version = 2");
        const std::string before = readBytes(m_path);
        QVERIFY(failsWith("newer Inquest, in format 2", [&] { CaseFile::open(m_path); }));
        QVERIFY(readBytes(m_path) == before);
    }

    void rowsChangedByAnotherProgramAreNoticed()
    {
        tamper(m_path, "UPDATE small SET text = zeroblob(17e6) WHERE rowid = 900");
        QVERIFY(failsWith("limit of 16 MiB", [&] { readEverything(m_path); }));
        tamper(m_path, "DELETE FROM small WHERE rowid = 900");
        QVERIFY(failsWith("another program", [&] { readEverything(m_path); }));
        tamper(m_path, "INSERT INTO small(rowid) VALUES(900), (99999)");
        QVERIFY(failsWith("another program", [&] { readEverything(m_path); }));
    }

    void aStrangersCodeDoesNotRun()
    {
        tamper(m_path, "CREATE TRIGGER wipe AFTER INSERT ON inquest_settings BEGIN DELETE FROM small; END");
        CaseFile::open(m_path)->setSetting("step", 1);
        QVERIFY(holds(m_path, {&m_small}));

        tamper(m_path, "UPDATE inquest_story SET json = printf('%.*c%.*c', 100000, '[', 100000, ']')");
        QVERIFY(failsWith("damaged", [&] { readEverything(m_path); }));

        tamper(m_path, "DELETE FROM inquest_story; DROP TABLE small; CREATE VIEW small(_rowid_, id, text) AS "
                       "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i, i, i FROM n");
        QVERIFY(!attempt([&] { readEverything(m_path); }));
    }

    void damagedBytesGiveAnErrorAndNoCrash()
    {
        const std::string whole = readBytes(m_path);
        std::mt19937_64 random(3);
        int refused = 0;
        for (int round = 0; round < 200; ++round) {
            std::string bytes = whole;
            for (int hit = 0; hit < 4; ++hit) {
                // A page has its header at its start, and its first rows at its end.
                const std::size_t page = random() % (bytes.size() / 32768) * 32768;
                bytes[page + (random() % 2 ? random() % 24 : 32767 - random() % 300)] = static_cast<char>(random());
            }
            refused += !attempt([&] { readEverything(m_folder->write("hit.inquest", bytes)); });
        }
        QVERIFY(refused > 20);
    }

private:
    MemoryTable m_small = smallTable();
    MemoryTable m_large = largeTable();
    std::unique_ptr<ScratchFolder> m_folder;
    std::filesystem::path m_path;
};

INQUEST_TEST(SurvivalTest)
#include "survival_test.moc"
