#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace inquest;

class CastCommandTest : public QObject {
    Q_OBJECT
    test::ScratchFolder m_folder;

    test::CliRun cast(const char* engine, const char* from, const char* to,
                      const std::vector<std::string>& more = {"--json"})
    {
        std::vector<std::string> arguments{"cast",     m_folder.write("t.csv", "id,k\n0,007\n1,\n2,1.5\n3,\"8\x1B\"\n"),
                                           "--column", "k",
                                           "--engine", engine,
                                           "--from",   from,
                                           "--to",     to};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return test::runCli(arguments);
    }

private slots:
    void givesOneResultARow()
    {
        const test::CliRun hive = cast("hive-2.3", "string", "bigint");
        QCOMPARE(hive.status, 0);
        QCOMPARE(hive.json()["results"].dump(), R"(["7",null,"1",null])");
        const test::CliRun trino = cast("trino", "varchar", "bigint");
        QCOMPARE(trino.status, 1);
        QVERIFY(trino.json()["outcome"] == "ok");
        QCOMPARE(trino.json()["results"].dump(), R"(["7",null,{"raises":true},{"raises":true}])");
    }

    void saysWhatIsRefusedOrDoesNotFit()
    {
        const test::CliRun refused = cast("trino", "char(8)", "bigint");
        QCOMPARE(refused.status, 1);
        QVERIFY(refused.json()["outcome"] == "rejected");
        const test::CliRun misfit = cast("mysql", "int", "string");
        QCOMPARE(misfit.status, 1);
        QCOMPARE(misfit.json()["misfit_rows"].dump(), "[2,3]");
    }

    void takesStepsFirstAndGivesTheirSql()
    {
        const Json json =
            cast("sqlite", "string", "string",
                 {"--json", "--step", R"({"step": "strip-zeros"})", "--step", R"({"step": "strip-invisibles"})"})
                .json();
        QCOMPARE(json["results"].dump(), R"(["7",null,"1.5","8"])");
        QVERIFY(json["sql"].get<std::string>().find("char(27)") != std::string::npos);
        QVERIFY(cast("sqlite", "string", "string", {"--json", "--step", R"({"step": "normalise"})"})
                    .json()["sql"]
                    .is_null());
    }

    void printsForPeopleWithoutControlCharacters()
    {
        const std::string out = cast("trino", "string", "bigint", {}).out;
        QVERIFY2(out.find("Trino fails the cast to bigint on 2 rows.") != std::string::npos, out.c_str());
        QVERIFY(out.find("ESC") != std::string::npos && out.find('\x1B') == std::string::npos);
    }

    void theJoinVerdictSaysWhereThePlanChangesTheAnswer()
    {
        const std::string table = m_folder.write("keys.csv", "k\n1\n2\n");
        const auto explanation = [&](const char* engine, const char* left, const char* right) {
            return test::runCli({"join", table, table, "--on", "k=k", "--engine", engine, "--left-type", left,
                                 "--right-type", right})
                .out;
        };
        QVERIFY(explanation("mysql", "string", "bigint").find("index") != std::string::npos);
        QVERIFY(explanation("mysql", "bigint", "bigint").find("index") == std::string::npos);
        QVERIFY(explanation("hive-2.3", "decimal(38,0)", "decimal(20,2)").find("reduce-side") != std::string::npos);
        QVERIFY(explanation("hive-2.3", "bigint", "decimal(20,2)").find("reduce-side") == std::string::npos);
    }

    void namesABadArgument()
    {
        for (const auto& [run, word] : {std::pair{cast("oracle", "string", "int"), "oracle"},
                                        {cast("mysql", "blob", "int"), "blob"},
                                        {cast("mysql", "string", "int", {"--step", "trim"}), "trim"}}) {
            QCOMPARE(run.status, 2);
            QVERIFY2(run.err.find(word) != std::string::npos, run.err.c_str());
        }
    }
};

INQUEST_TEST(CastCommandTest)
#include "cast_test.moc"
