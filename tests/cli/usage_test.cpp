#include "tests/support/cli.h"
#include "tests/support/program.h"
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
        QTest::newRow("join a b --kind no") << "not-in";
        QTest::newRow("sample fr") << "friends";
        QTest::newRow("sample --j") << "--json";
    }

    void bashCompletes()
    {
        QFETCH(QString, expected);
        const std::string typing = R"(COMP_WORDS=(inquest-cli $1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                                  _inquest_cli; echo "${COMPREPLY[*]}")";
        Program bash({"bash", "-c", runCli({"completion", "bash"}).out + typing, "bash", QTest::currentDataTag()});
        QCOMPARE(bash.wait(), 0);
        QCOMPARE(bash.out(), expected.toStdString() + '\n');
    }

    void badUsageSaysWhatToDo_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("frobnicate") << "That is not one of the commands cast, cipher, completion,";
        QTest::newRow("splits") << "Name one of the commands analyze or explore. See inquest-cli splits --help.";
        QTest::newRow("join a b --enigne trino") << "There is no option --enigne. See inquest-cli join --help.";
        QTest::newRow("join a b") << "--engine is required.";
        QTest::newRow("join a b --engine") << "--engine takes one value.";
        QTest::newRow("join a b --engine trino --engine mysql") << "--engine takes one value.";
        QTest::newRow("splits explore --threads x --rows 1") << "--threads takes a whole number from 1 to 256.";
        QTest::newRow("sample hospitl a.inquest") << "The samples are questionnaires, friends and hospital.";
        QTest::newRow("report a.inquest --output .") << ". is a folder.";
    }

    void badUsageSaysWhatToDo()
    {
        QFETCH(QString, expected);
        std::vector<std::string> words;
        for (const QString& word : QString(QTest::currentDataTag()).split(' '))
            words.push_back(word.toStdString());
        const CliRun run = runCli(words);
        QCOMPARE(run.status, 2);
        QVERIFY2(run.out.empty() && run.err.find(expected.toStdString()) != std::string::npos, run.err.c_str());
    }
};

INQUEST_TEST(UsageTest)
#include "usage_test.moc"
