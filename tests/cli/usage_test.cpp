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

    void unknownCommandIsBadUsage()
    {
        const CliRun run = runCli({"frobnicate"});
        QCOMPARE(run.status, 2);
        QVERIFY(run.out.empty() && !run.err.empty());
    }
};

INQUEST_TEST(UsageTest)
#include "usage_test.moc"
