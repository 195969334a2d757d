#include "core/base/problem.h"
#include "core/store/file_join.h"
#include "core/store/origin.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace inquest;

class FileJoinTest : public QObject {
    Q_OBJECT
private slots:
    void init()
    {
        m_scratch.emplace();
        m_paths = {m_scratch->write("a.csv", "code\nx \ny\n"), m_scratch->write("b.csv", "code\nx\ny\n")};
        m_file = CaseFile::create(m_scratch->path("case.inquest"));
    }

    void theLoadedTablesAreNotAnalysedAgain()
    {
        const FileJoin join(m_paths, "trino", {});
        const JoinState earlier = join.asLoaded(*m_file, m_paths, load());
        const JoinState state = openJoin(*m_file, earlier.view, nullptr, {}, earlier);
        QCOMPARE(state.analysis.get(), &join.analysis());
        QCOMPARE(state.analysis->verdict.headline,
                 openJoin(*m_file, earlier.view, nullptr, {}).analysis->verdict.headline);
    }

    void tablesThatGotOtherNamesAreCalledByThose()
    {
        load();
        const FileJoin join(m_paths, "trino", {});
        const BySide<std::string> names = load();
        const JoinState earlier = join.asLoaded(*m_file, m_paths, names);
        JoinView view = earlier.view;
        view.spec.tables = names;
        const JoinState state = openJoin(*m_file, view, nullptr, {}, earlier);
        QCOMPARE(state.analysis->raw, join.analysis().raw);
        QVERIFY(state.analysis->verdict.headline.find("a_2") != std::string::npos);
    }

    void nothingIsKeptOfAFileThatChangedOrOfAnother()
    {
        const FileJoin join(m_paths, "trino", {});
        QVERIFY(!join.asLoaded(*m_file, {m_paths.right, m_paths.left}, load()).analysis);
        const auto written = last_write_time(m_paths.right);
        m_scratch->write("b.csv", "code\nx\nz\n");
        last_write_time(m_paths.right, written + std::chrono::seconds(1));
        QVERIFY(!join.asLoaded(*m_file, m_paths, load()).analysis);
    }

    void aFolderIsLeftToTheLoad()
    {
        QVERIFY(!attempt([&] { return FileJoin({m_paths.left, m_scratch->path()}, "trino", {}); }));
    }

private:
    BySide<std::string> load()
    {
        BySide<std::string> names;
        for (const Side side : bothSides) {
            const auto source = openTable(m_paths[side]);
            names[side] = m_file->addTable(*source, newTableFrom(Input::file(m_paths[side]), *source)).name;
        }
        return names;
    }

    std::optional<test::ScratchFolder> m_scratch;
    FileJoin::Paths m_paths;
    std::shared_ptr<CaseFile> m_file;
};

INQUEST_TEST(FileJoinTest)
#include "file_join_test.moc"
