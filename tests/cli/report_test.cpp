#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QCryptographicHash>

using namespace inquest::test;

class ReportCommandTest : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    std::string m_case = m_folder.path("ids.inquest");

    [[nodiscard]] CliRun write(std::string_view name, std::vector<std::string> options = {}) const
    {
        options.insert(options.begin(), {"report", m_case, "--output", m_folder.path(name)});
        return runCli(options);
    }
    [[nodiscard]] bool holds(std::string_view name, std::string_view text) const
    {
        return readBytes(m_folder.path(name)).find(text) != std::string::npos;
    }

private slots:
    void initTestCase()
    {
        QCOMPARE(runCli({"import", m_case, m_folder.write("a.csv", "code\n\"KX-1041\t\"\nKX-1042\n")}).status, 0);
        QCOMPARE(runCli({"import", m_case, m_folder.write("b.csv", "code\nKX-1041\nKX-1042\n")}).status, 0);
    }

    void writesMaskedHtmlOrMarkdownByTheEnding()
    {
        QCOMPARE(write("r.html").status, 0);
        QVERIFY(holds("r.html", "<!DOCTYPE html>") && holds("r.html", "1 row of a loses its match") &&
                !holds("r.html", "KX-"));
        const CliRun run = write("r.md", {"--show-values", "--engine", "trino", "--json"});
        QVERIFY(run.json()["format"] == "markdown" && run.json()["masked"] == false);
        QVERIFY(holds("r.md", "# ids") && holds("r.md", "KX-1041") && holds("r.md", "on Trino"));
        QVERIFY(holds(
            "r.md",
            QCryptographicHash::hash("code\nKX-1041\nKX-1042\n", QCryptographicHash::Sha256).toHex().toStdString()));
    }

    void replacesOnlyAnEarlierReportUnasked()
    {
        QCOMPARE(write("again.html").status, 0);
        QCOMPARE(write("again.html").status, 0);
        QCOMPARE(write("a.csv").status, 2);
        QVERIFY(holds("a.csv", "KX-1042"));
        QCOMPARE(write("ids.inquest", {"--replace"}).status, 2);
        m_folder.write("notes.md", "mine");
        QCOMPARE(write("notes.md", {"--replace"}).status, 0);
    }

    void mysteriesEndAtTheirQuestionUnlessTheAnswerIsAskedFor()
    {
        for (const std::string name : {"mystery-1", "mystery-2", "mystery-4711"}) {
            const std::string mystery = m_folder.path(name + ".inquest");
            QCOMPARE(runCli({"sample", name, mystery}).status, 0);
            QCOMPARE(runCli({"report", mystery, "--output", m_folder.path("m.md")}).status, 0);
            QVERIFY(holds("m.md", "What is wrong with the query?") && holds("m.md", "- Precision loss"));
            QVERIFY(!holds("m.md", "✓") && !holds("m.md", "✕") && !holds("m.md", "## Cause") &&
                    !holds("m.md", "It takes"));
            QCOMPARE(runCli({"report", mystery, "--output", m_folder.path("m.md"), "--show-answers"}).status, 0);
            QVERIFY(holds("m.md", "✓") && holds("m.md", "## Cause"));
        }
    }

    void saysWhatIsWrong()
    {
        QVERIFY(write("r.pdf").err.find("window") != std::string::npos);
        QCOMPARE(write("nowhere/r.html").status, 2);
        QCOMPARE(runCli({"report", m_folder.path("a.csv"), "--output", m_folder.path("x.html")}).status, 2);
        QVERIFY(!std::filesystem::exists(m_folder.path("x.html")));
    }
};

INQUEST_TEST(ReportCommandTest)
#include "report_test.moc"
