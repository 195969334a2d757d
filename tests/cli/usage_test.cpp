#include "tests/support/cli.h"
#include "tests/support/suites.h"

using namespace inquest::test;

class UsageTest : public QObject {
    Q_OBJECT
private slots:
    void helpSucceeds()
    {
        const CliRun run = runCli({"--help"});
        QCOMPARE(run.status, 0);
        QVERIFY(run.out.find("Exit status") != std::string::npos);
    }

    void theManPageHasEachCommandsOptions()
    {
        const std::string page = runCli({"manual"}).out;
        QVERIFY(page.starts_with(".TH "));
        QVERIFY(page.find(".SS \\&import CASE FILE\n") != std::string::npos);
        QVERIFY(page.find(".B \\&\\-\\-left\\-type VALUE ...\n") != std::string::npos);
    }

    void bashCompletes_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("imp") << "import";
        QTest::newRow("splits ex") << "explore";
        QTest::newRow("splits explore --thr") << "--threads";
        QTest::newRow("join a.csv b.csv --engine spark") << "spark-3.5 spark-4";
        QTest::newRow("join a") << "";
    }

    void bashCompletes()
    {
        QFETCH(QString, expected);
        const QString typing = R"(COMP_WORDS=(inquest-cli $1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                                  _inquest_cli; echo "${COMPREPLY[*]}")";
        const QString script = QString::fromStdString(runCli({"completion", "bash"}).out);
        QProcess bash;
        bash.start("bash", {"-c", script + typing, "bash", QTest::currentDataTag()});
        QVERIFY(bash.waitForFinished());
        QCOMPARE(QString(bash.readAllStandardOutput()), expected + '\n');
    }

    void unknownCommandIsBadUsage()
    {
        const CliRun run = runCli({"frobnicate"});
        QCOMPARE(run.status, 2);
        QVERIFY(run.out.empty() && !run.err.empty());
    }
};

INQUEST_TEST(UsageTest)
#include "usage_test.moc"
