#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

class SqlTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase()
    {
        const auto csv = m_folder.write("t.csv", "id,note\n1830000000000000104,\"a\r\n\"\n007,\n8,\"\"\n9,\x1b[2J\n");
        QCOMPARE(runCli({"import", m_case, csv}).status, 0);
    }

    void jsonHoldsEveryValueAsAStringOrNull()
    {
        const CliRun run = runCli({"sql", m_case, "SELECT *, length(id) AS n FROM t LIMIT 3", "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(jsonText(run.json()), R"({"columns":["id","note","n"],"rows":[["1830000000000000104","a\r\n","19"],)"
                                       R"(["007",null,"3"],["8","","1"]]})");
        QVERIFY(runCli({"sql", m_case, "SELECT 1 WHERE 0", "--json"}).json()["rows"] == Json::array());
    }

    void aLongResultIsWholeInJsonAndCutShortForPeople()
    {
        const std::string sql = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 30000) "
                                "SELECT printf('%080d', i) FROM n";
        const Json rows = runCli({"sql", m_case, sql, "--json"}).json()["rows"];
        QVERIFY(rows.size() == 30'000 && rows.back()[0].get<std::string>().ends_with("030000"));
        QVERIFY(runCli({"sql", m_case, sql}).out.find("The first 10,000 rows") != std::string::npos);
    }

    void peopleSeeInvisibleCharacters()
    {
        const std::string out = runCli({"sql", m_case, "SELECT * FROM t"}).out;
        QVERIFY(out.find("a⟦CR⟧⟦LF⟧") != std::string::npos && out.find('\x1b') == std::string::npos);
        QVERIFY(out.ends_with("4 rows\n"));
    }

    void aRefusedOrFailedQueryPrintsNoResultAndChangesNothing()
    {
        const std::string before = readBytes(m_case);
        for (const char* sql : {"DELETE FROM t", "SELECT engine_cast(id, 'trino', 'string', 'int') FROM t", "SELEC"}) {
            const CliRun run = runCli({"sql", m_case, sql, "--json"});
            QVERIFY2(run.status == 2 && run.out.empty() && !run.err.empty(), sql);
        }
        QVERIFY(readBytes(m_case) == before);
        QCOMPARE(runCli({"sql", m_folder.path("none.inquest"), "SELECT 1"}).status, 2);
        QVERIFY(!exists(m_folder.path("none.inquest")));
    }

    void keepsAResultLargerThanTheCache()
    {
        const std::string sql = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 20000) "
                                "SELECT id, printf('%0150d', i) AS filler FROM t CROSS JOIN n";
        QVERIFY(runCli({"sql", m_case, sql, "--keep", "big", "--json"}).json()["row_count"] == 80'000);
        QVERIFY(runCli({"sql", m_case, "SELECT count(*) FROM big", "--json"}).json()["rows"][0][0] == "80000");
    }

    void exportsWithoutReplacingUnasked()
    {
        const std::string target = m_folder.write("out.csv", "mine");
        QCOMPARE(runCli({"sql", m_case, "SELECT id FROM t", "--output", target}).status, 2);
        QCOMPARE(readBytes(target), "mine");
        QCOMPARE(runCli({"sql", m_case, "SELECT id FROM t", "--output", target, "--replace"}).status, 0);
        QVERIFY(readBytes(target).find("007") != std::string::npos);
    }

private:
    ScratchFolder m_folder;
    std::string m_case = m_folder.path("a.inquest");
};

INQUEST_TEST(SqlTest)
#include "sql_test.moc"
