#include "tests/support/cli.h"
#include "tests/support/fake_trino.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

namespace {

std::vector<std::string> onShopJoin(std::vector<std::string> arguments, const FakeTrino& trino)
{
    arguments.insert(arguments.end(), {"hive.shop.checkouts", "hive.shop.sent", "--on", "id=primary_id", "--engine",
                                       "hive-2.3", "--server", trino.url(), "--user", "ana"});
    return arguments;
}

} // namespace

class WarehouseTest : public QObject {
    Q_OBJECT
private slots:
    void writesTheSqlOfACasesJoin()
    {
        const ScratchFolder folder;
        const std::string file = folder.path("a.inquest");
        QCOMPARE(runCli({"sample", "questionnaires", file}).status, 0);
        const CliRun run =
            runCli({"warehouse", "sql", "guard", "dw.t2", "dw.t3", "--case", file, "--left-where", "dt > 5"});
        QCOMPARE(run.status, 0);
        QVERIFY(run.out.find("FROM dw.t2 t WHERE (dt > 5)") != std::string::npos);
        QVERIFY(run.out.find("CAST(key_1 AS DOUBLE)") != std::string::npos);
        QCOMPARE(runCli({"warehouse", "sql", "guard", "a", "b", "--on", "k", "--engine", "mysql"}).status, 2);
    }

    void showsTheSqlAndThenAudits()
    {
        FakeTrino trino;
        trino.answerCatalogue();
        trino.answerAudit(7);
        trino.answerAudit(0);
        const CliRun dry = runCli(onShopJoin({"warehouse", "audit", "--dry-run"}, trino));
        QCOMPARE(trino.count("POST"), 2);
        const CliRun run = runCli(onShopJoin({"warehouse", "audit"}, trino));
        QCOMPARE(run.status, 1);
        QVERIFY(run.out.starts_with(dry.out) && dry.out.find(trino.queries().back()) != std::string::npos);
        QVERIFY(run.out.find("is wrong for 7 of") != std::string::npos);
        const CliRun healthy = runCli(onShopJoin({"warehouse", "audit", "--json"}, trino));
        QCOMPARE(healthy.status, 0);
        QVERIFY(healthy.json()["counts"]["left_rows"] == 5'000'000'000);
    }

    void pullsIntoANewCaseWithAPasswordThatIsNotKept()
    {
        const ScratchFolder folder;
        const std::string file = folder.path("a.inquest");
        FakeTrino trino(folder.path("ca.pem"));
        trino.answerCatalogue();
        const std::vector<std::string> pull =
            onShopJoin({"warehouse", "pull", "suspects", "--into", file, "--ca-file", folder.path("ca.pem"),
                        "--password-file", folder.write("password", "hunter2\n")},
                       trino);
        QCOMPARE(runCli(pull).status, 2);
        QVERIFY(!std::filesystem::exists(file));
        trino.answerSuspects();
        QCOMPARE(runCli(pull).status, 0);
        QCOMPARE(trino.requests().back().headers.at("authorization"), "Basic YW5hOmh1bnRlcjI=");
        QVERIFY(readBytes(file).find("hunter2") == std::string::npos);
        const CliRun join = runCli({"join", file + ":checkouts_suspects", file + ":sent_suspects", "--on",
                                    "id=primary_id", "--engine", "hive-2.3", "--json"});
        QVERIFY(join.json()["implicit"]["false_matches"] == 2);
    }

    void comparesPathRuns()
    {
        const ScratchFolder folder;
        FakeTrino trino;
        trino.answerCatalogue();
        trino.answerPaths();
        const CliRun run = runCli({"warehouse", "paths", "hive.shop.checkouts", "--runs", "2", "--into",
                                   folder.path("a.inquest"), "--server", trino.url(), "--user", "ana", "--json"});
        QCOMPARE(run.status, 1);
        QVERIFY(trino.queries().back().starts_with(R"(SELECT "$path", dt, count(*))"));
        QVERIFY(run.json()["runs"][0]["verdict"] == "correct" && run.json()["runs"][1]["count"] == 1400);
    }

    void aTerminationRequestStopsTheQuery()
    {
        FakeTrino trino;
        trino.answerCatalogue();
        trino.meddle([](const FakeTrino::Request& request, FakeTrino::Reply& reply) {
            if (request.method == "GET")
                reply.fault = FakeTrino::Reply::Fault::NeverComes;
        });
        Program program({qEnvironmentVariable("INQUEST_CLI").toStdString(), "warehouse", "browse", "--user", "ana",
                         "--server", trino.url()});
        QTRY_COMPARE_WITH_TIMEOUT(trino.count("GET"), 1, 30'000);
        program.send(SIGTERM);
        QCOMPARE(program.wait(), 2);
        QCOMPARE(trino.count("DELETE"), 1);
    }
};

INQUEST_TEST(WarehouseTest)
#include "warehouse_test.moc"
