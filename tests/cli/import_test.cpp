#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

class ImportTest : public QObject {
    Q_OBJECT
private slots:
    void makesACaseAndNamesTheTableAfterTheFile()
    {
        const ScratchFolder folder;
        const auto csv = folder.write("my.orders.csv", "id,name\n007,a\n8,b,extra\n");
        const CliRun run = runCli({"import", folder.path("a.inquest"), csv, "--json"});
        QCOMPARE(run.status, 0);
        const Json loaded = run.json();
        QVERIFY(loaded["table"] == "my.orders" && loaded["rows"] == 2 && loaded["columns"].size() == 3);
        QCOMPARE(jsonText(loaded["source"]["sha256"]),
                 R"("40d978f93c3b98a85ed8b781e9a38acec6e9cc3fdf05d3adbcec344ed4d1d73e")");
        QVERIFY(jsonText(loaded["notices"]).find("line 3") != std::string::npos);
    }

    void replacesATableOnlyWhenAsked()
    {
        const ScratchFolder folder;
        const std::string file = folder.path("a.inquest");
        QCOMPARE(runCli({"import", file, folder.write("t.csv", "id\n1\n")}).status, 0);
        const CliRun again = runCli({"import", file, folder.write("t.csv", "id\n1\n2\n")});
        QVERIFY(again.status == 2 && again.err.find("already has a table named 't'") != std::string::npos);
        const Json replaced =
            runCli({"import", file, folder.path("t.csv"), "--replace", "--no-header", "--json"}).json();
        QVERIFY(replaced["table"] == "t" && replaced["rows"] == 3);
    }

    void aFailedLoadLeavesNoCaseBehind()
    {
        const ScratchFolder folder;
        std::string text = "id,name\n";
        for (int row = 0; row < 300'000; ++row)
            text += "1,plain\n";
        const CliRun run = runCli({"import", folder.path("a.inquest"), folder.write("t.csv", text + "2,\"open\n")});
        QVERIFY(run.status == 2 && run.err.find("300002") != std::string::npos);
        QCOMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    }

    void refusesPastEachLimitUnderACapOnMemoryAndTime_data()
    {
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<QString>("limit");
        QTest::newRow("row") << QByteArray("a,b\n1,2\n3,") << "line 3: this row is longer than the limit of 64 MiB";
        QTest::newRow("quote") << QByteArray("a,b\n1,2\n3,\"") << "line 3: the quote that opens here is never closed";
        QTest::newRow("JSON") << QByteArray("{\"a\":\"") << "longer than the limit of 64 MiB";
        QTest::newRow("nesting") << "{\"a\":" + QByteArray(200, '[') << "limit of 100 levels";
        QTest::newRow("columns") << QByteArray("a,").repeated(3000) + '\n' << "more columns than the limit of 2,000";
        QTest::newRow("drawn") << QByteArray("| a |\n+---+\n| 1 |\n") << "longer than the limit of 64 MiB";
    }
    void refusesPastEachLimitUnderACapOnMemoryAndTime()
    {
        QFETCH(QByteArray, start);
        QFETCH(QString, limit);
        const ScratchFolder folder;
        const auto file = folder.write("t", start.toStdString() + std::string(100'000, 'x'));
        resize_file(file, std::uint64_t{8} << 30); // Sparse, so it takes no room.
        std::vector<std::string> words{"prlimit",
                                       "--cpu=10",
                                       qEnvironmentVariable("INQUEST_CLI").toStdString(),
                                       "import",
                                       folder.path("c.inquest"),
                                       file};
#if defined(__SANITIZE_THREAD__)
        words[1] = "--cpu=200"; // Its checks make a reader many times slower.
#elif !defined(__SANITIZE_ADDRESS__)
        words.insert(words.begin() + 1, "--data=1073741824");
#endif
        Program program(words);
        QCOMPARE(program.wait(), 2);
        QVERIFY2(program.err().find(limit.toStdString()) != std::string::npos, program.err().c_str());
    }

    void swappedArgumentsHarmNothing()
    {
        const ScratchFolder folder;
        const auto csv = folder.write("t.csv", "id\n1\n");
        QCOMPARE(runCli({"import", folder.path("a.inquest"), csv}).status, 0);
        QVERIFY(runCli({"import", csv, folder.path("a.inquest")}).err.find("case comes first") != std::string::npos);
        QVERIFY(runCli({"import", csv, csv}).err.find("not an Inquest case") != std::string::npos);
        QCOMPARE(readBytes(csv), "id\n1\n");
    }
};

INQUEST_TEST(ImportTest)
#include "import_test.moc"
