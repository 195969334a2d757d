#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

namespace {

CliRun joinCase(const std::filesystem::path& folder, const std::vector<std::string>& more)
{
    const Json known = readJson(folder / "case.json");
    std::vector<std::string> arguments{"join",
                                       folder / "left.csv",
                                       folder / "right.csv",
                                       "--on",
                                       known["left_key"].get<std::string>() + '=' +
                                           known["right_key"].get<std::string>(),
                                       "--engine",
                                       known["engine"],
                                       "--left-type",
                                       known["left_type"],
                                       "--right-type",
                                       known["right_type"],
                                       "--kind",
                                       known["join"]};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return runCli(arguments);
}

} // namespace

class JoinCommandTest : public QObject {
    Q_OBJECT
private slots:
    void everyCaseNamesItsCauseAndGetsItsPairs_data()
    {
        QTest::addColumn<QString>("folder");
        for (const auto& entry : std::filesystem::directory_iterator(dataPath("cases"))) {
            if (entry.is_directory())
                QTest::newRow(entry.path().filename().c_str()) << QString::fromStdString(entry.path());
        }
    }

    void everyCaseNamesItsCauseAndGetsItsPairs()
    {
        QFETCH(QString, folder);
        const Json known = readJson(folder.toStdString() + "/case.json");
        const CliRun run = joinCase(folder.toStdString(), {"--list", "--json"});
        const Json json = run.json();
        QCOMPARE(json["findings"].at(0)["cause"].dump().c_str(), known["cause"].dump().c_str());
        QCOMPARE(run.status, json["verdict"] == "healthy" ? 0 : 1);
        if (known["repairable"].get<bool>())
            QCOMPARE(json["explicit"]["pair_list"].dump().c_str(), known["intended_pairs"].dump().c_str());
        else
            QCOMPARE(json["only_explicit"].get<int>(), 0);
    }

    void aChosenCastReplacesTheRecommendedOne()
    {
        const auto folder = dataPath("cases/long-id-extra-accounts");
        QCOMPARE(joinCase(folder, {"--json"}).json()["only_implicit"].get<int>(), 3);
        QCOMPARE(joinCase(folder, {"--json", "--cast", "double"}).json()["only_implicit"].get<int>(), 0);
    }

    void exportsTheAffectedRowsAndReplacesNoFile()
    {
        const ScratchFolder scratch;
        const auto folder = dataPath("cases/subsection-matches-section");
        QCOMPARE(joinCase(folder, {"--export", scratch.path("rows.csv")}).status, 1);
        const std::string rows = readBytes(scratch.path("rows.csv"));
        QVERIFY(rows.find("14.2,6,fraction-lost") != std::string::npos && rows.find("17.5") == std::string::npos);
        QCOMPARE(joinCase(folder, {"--export", scratch.path("rows.csv")}).status, 2);
    }

    void listsTheRowsThatFailTheQuery()
    {
        const ScratchFolder scratch;
        const CliRun run =
            runCli({"join", scratch.write("a.csv", "k\n1\nx\n"), scratch.write("b.csv", "k\n1\n"), "--on", "k=k",
                    "--engine", "spark-4", "--left-type", "string", "--right-type", "bigint", "--list", "--json"});
        QCOMPARE(run.status, 1);
        const Json implicit = run.json()["implicit"];
        QVERIFY(implicit["outcome"] == "raises" && implicit["raising_left"] == Json({1}) && implicit["pairs"] == 1);
    }

    void badInputIsNamed()
    {
        const ScratchFolder scratch;
        const std::string table = scratch.write("a.csv", "k,v\n1,2\n");
        const auto errorOf = [&](const std::vector<std::string>& options) {
            std::vector<std::string> arguments{"join", table, table, "--engine", "trino"};
            arguments.insert(arguments.end(), options.begin(), options.end());
            const CliRun run = runCli(arguments);
            return run.status == 2 && run.out.empty() ? run.err : std::string();
        };
        QVERIFY(errorOf({"--on", "id=k"}).find("Its columns are k and v") != std::string::npos);
        QVERIFY(errorOf({"--on", "k=k", "--left-type", "wide"}).find("wide") != std::string::npos);
        QVERIFY(errorOf({"--on", "k=k", "--on", "v=v", "--left-type", "int"}).find("one type for each") !=
                std::string::npos);
        QVERIFY(errorOf({"--on", "k=k", "--kind", "outer"}).find("not-in") != std::string::npos);
        QVERIFY(errorOf({}).find("--on") != std::string::npos);
    }
};

INQUEST_TEST(JoinCommandTest)
#include "join_test.moc"
