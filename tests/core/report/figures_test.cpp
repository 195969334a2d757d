#include "core/join/join_view.h"
#include "core/report/figures.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace inquest;

class FiguresTest : public QObject {
    Q_OBJECT

    test::ScratchFolder m_folder;
    std::shared_ptr<CaseFile> m_file;

    static StoryStep joinStep(JoinKind kind)
    {
        const KeySide id{.column = "id", .typeIsGuessed = true};
        return {.page = "join",
                .view = joinViewToJson({.spec = {.tables = {"a", "b"}, .keys = {{id, id}}, .kind = kind}})};
    }

    [[nodiscard]] FilledStep filled(const std::string& note) const
    {
        Story story{.steps = {joinStep(JoinKind::Inner)}};
        story.steps[0].note = note;
        return fillStep(*m_file, story, 0, nullptr, {});
    }

private slots:
    void initTestCase()
    {
        m_file = CaseFile::create(m_folder.path("case.inquest"));
        MemoryTable left("a", {{"id", "string"}}, {{"9007199254740993", "5", "6"}});
        MemoryTable right("b", {{"id", "bigint"}}, {{"9007199254740992", "5"}});
        m_file->addTable(left);
        m_file->addTable(right);
    }

    void countsComeFromTheRows()
    {
        QCOMPARE(filled("{{rows.a}} {{ join.rows }} {{join.false}} {{fix.rows}} {{join.cause}} {{join.precision-loss}} "
                        "{{join.collation}} {{engine.trino}} {{sql SELECT count(*) * 1000000 FROM b}}")
                     .step.note,
                 "3 2 1 1 precision-loss 1 0 rejected 2,000,000");
    }

    void otherBracesStay()
    {
        const std::string note = "{{ ref('orders') }} {{}} {{join.rows \xff {";
        QCOMPARE(filled(note).step.note, note);
        QVERIFY(filled(note).problems.empty());
    }

    void whatCannotBeKnownSaysSo()
    {
        for (const char* note : {"{{rows.c}}", "{{join.nonsense}}", "{{splits.true}}", "{{engine.none}}",
                                 "{{sql SELECT 'Ada'}}", "{{sql SELECT id FROM a}}", "{{sql DELETE FROM a}}"}) {
            QCOMPARE(filled(note).step.note, "(unknown)");
            QCOMPARE(filled(note).problems.size(), 1U);
        }
    }

    void aStepWithNoJoinBorrowsTheNextOneOrElseTheLast()
    {
        const StoryStep words{.note = "{{join.rows}}"};
        const Story story = withFigures(
            *m_file, {.steps = {joinStep(JoinKind::Left), words, joinStep(JoinKind::Anti), words}}, nullptr, {});
        QCOMPARE(story.steps[1].note, "1");
        QCOMPARE(story.steps[3].note, "1");
    }

    void checksDecideWhatIsRight()
    {
        Story story{.steps = {joinStep(JoinKind::Inner)}};
        story.steps[0].question = {.choices = {{.right = true, .check = "{{join.rows}} = {{fix.rows}}"},
                                               {.check = "{{join.rows}} > {{fix.rows}} and {{join.rows}} < 10"},
                                               {.right = true, .check = "{{engine.trino}} > 0"},
                                               {.right = true, .check = "plenty"},
                                               {.right = true}}};
        const FilledStep result = fillStep(*m_file, story, 0, nullptr, {});
        std::vector<bool> right;
        for (const StoryChoice& choice : result.step.question->choices)
            right.push_back(choice.right);
        QVERIFY(right == (std::vector{false, true, false, true, true}));
        QCOMPARE(result.problems.size(), 1U);
    }
};

INQUEST_TEST(FiguresTest)
#include "figures_test.moc"
