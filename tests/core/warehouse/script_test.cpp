#include "core/base/problem.h"
#include "core/base/sqlite.h"
#include "core/join/analysis.h"
#include "core/warehouse/script.h"
#include "core/warehouse/user_sql.h"
#include "tests/support/suites.h"

#include <fmt/format.h>

#include <random>

using namespace inquest;
using namespace inquest::warehouse;

namespace {

using Keys = std::vector<OwnedCell>;

/// Two tables l and r of (id, k), both in SQLite and in the product's own matcher.
class TwoTables {
public:
    TwoTables(const BySide<Keys>& keys, BySide<Type> types, JoinKind kind)
        : join{{.tables = {"l", "r"},
                .keys = {{{"k", types.left}, {"k", types.right}}},
                .engine = "sqlite",
                .kind = kind}}
    {
        const Engine& engine = findEngine("sqlite");
        BySide<Column> cells;
        for (const Side side : bothSides) {
            const std::string& table = join.spec.tables[side];
            m_database.execute(fmt::format("CREATE TABLE {}(id INT, k {})", table, engine.sqlType(types[side])));
            for (const OwnedCell& key : keys[side]) {
                m_database.execute(fmt::format("INSERT INTO {} VALUES ({}, {})", table, cells[side].size(),
                                               engine.sqlLiteral(key, types[side])));
                cells[side].append(key);
            }
        }
        MemoryTable left("l", {{"k"}}, {cells.left});
        MemoryTable right("r", {{"k"}}, {cells.right});
        analysis = analyseJoin(join.spec, JoinKeys::read(join.spec, left, right, {}), nullptr, {});
    }

    std::vector<std::int64_t> column(Question question, const std::string& name, std::size_t statement = 0) const
    {
        sqlite::Statement rows = m_database.prepare(fmt::format(
            "SELECT {} FROM ({}) ORDER BY 1", name, writeScript(join, question).statements.at(statement).sql));
        std::vector<std::int64_t> values;
        while (rows.step())
            values.push_back(rows.integer(0));
        return values;
    }

    bool scansForEachRow(const Statement& statement) const
    {
        sqlite::Statement plan = m_database.prepare("EXPLAIN QUERY PLAN " + statement.sql);
        while (plan.step()) {
            if (plan.text(3).starts_with("SCAN") && plan.text(3).ends_with("LEFT-JOIN"))
                return true;
        }
        return false;
    }

    std::uint64_t audited(const std::string& name) const { return column(Question::Audit, name).at(0); }

    SourceJoin join;
    JoinAnalysis analysis;

private:
    sqlite::Database m_database;
};

Keys randomKeys(std::mt19937& random, std::span<const std::string_view> spellings)
{
    Keys keys(random() % 30);
    for (OwnedCell& key : keys) {
        if (random() % 25 != 0)
            key = fmt::format(fmt::runtime(spellings[random() % spellings.size()]), 1 + random() % 12);
    }
    // The matcher leaves twins apart where a table of unique keys holds both.
    keys.insert(keys.end(), 2, "99");
    return keys;
}

SourceJoin joinOn(std::string engine, Type left, Type right)
{
    return {{.tables = {"shop.orders", "sent"}, .keys = {{{"id", left}, {"id", right}}}, .engine = std::move(engine)}};
}

QString problemOf(const SourceJoin& join)
{
    const auto script = attempt([&] { return writeScript(join, Question::Audit); });
    return script ? QString() : QString::fromStdString(script.error().sentence());
}

} // namespace

class ScriptTest : public QObject {
    Q_OBJECT
private slots:
    void sqliteAgreesWithTheMatcher()
    {
        constexpr std::array<std::string_view, 8> soiled{"{}",     "{}",       "00{}", "{}.0",
                                                         "{}\r\n", "{}\u200B", "{}.5", "x{}"};
        constexpr std::array<std::string_view, 1> plain{"{}"};
        std::mt19937 random(9);
        std::uint64_t errors = 0;
        for (int round = 0; round < 21; ++round) {
            const TwoTables tables({randomKeys(random, soiled), randomKeys(random, plain)}, {{}, {TypeKind::BigInt}},
                                   allJoinKinds.at(round % 3));
            const Diagnosis& diagnosis = tables.analysis.diagnosis;
            QCOMPARE(tables.audited("pairs"), diagnosis.written.matching->pairs());
            QCOMPARE(tables.audited("result_rows"), diagnosis.written.rows);
            QCOMPARE(tables.audited("false_matches"), diagnosis.errors.onlyFirst);
            QCOMPARE(tables.audited("lost_matches"), diagnosis.errors.onlySecond);
            const std::vector<Row> changed = changedRows(diagnosis.written, diagnosis.intended, {});
            QVERIFY(std::ranges::equal(tables.column(Question::Backfill, "id"), changed));
            QCOMPARE(tables.column(Question::Guard, "left_rows").empty(), changed.empty());
            errors += diagnosis.errors.total();
        }
        QVERIFY(errors > 40);
    }

    void sqliteJoinsByAnIndex()
    {
        const Type number{TypeKind::BigInt};
        for (const BySide<Type> types : {BySide<Type>{}, BySide<Type>{{}, number}, BySide<Type>{number, {}}}) {
            TwoTables tables({{"1"}, {"1"}}, types, JoinKind::Inner);
            tables.join.spec.keys[0].right.steps = {{StepKind::Trim}};
            for (const Question question : allQuestions) {
                for (const Statement& statement : writeScript(tables.join, question).statements)
                    QVERIFY2(!tables.scansForEachRow(statement), statement.title.c_str());
            }
        }
    }

    void aNullEmptiesNotIn()
    {
        TwoTables tables({{"a", "b", "c"}, {"a", std::nullopt}}, {}, JoinKind::NotIn);
        QCOMPARE(tables.audited("result_rows"), 0);
        QCOMPARE(tables.column(Question::Backfill, "id"), (std::vector<std::int64_t>{1, 2}));
        QCOMPARE(tables.column(Question::Backfill, "id", 1), std::vector<std::int64_t>{1});
        tables.join.filters.right = "k IS NOT NULL";
        QCOMPARE(tables.audited("result_rows"), 2);
        QVERIFY(tables.column(Question::Guard, "left_rows").empty());
    }

    void theGuardIsQuietOnceTheFixIsInPlace()
    {
        TwoTables tables({{"Ab\r\n", "cd", "e f", ""}, {"ab", "cd", ""}}, {}, JoinKind::Inner);
        const std::vector<Step> steps{{StepKind::StripInvisibles}, {StepKind::Lower}, {StepKind::EmptyIsNull}};
        tables.join.fix = {{steps, steps}};
        QCOMPARE(tables.audited("left_invisible"), 1);
        QCOMPARE(tables.column(Question::Backfill, "id"), (std::vector<std::int64_t>{0, 3}));
        tables.join.checksFix = true;
        QVERIFY(tables.column(Question::Guard, "left_rows").empty());
    }

    void aSampleKeepsTwinsTogether()
    {
        BySide<Keys> keys;
        for (int row = 0; row < 400; ++row) {
            keys.left.emplace_back(fmt::format("K-00{}\t", row));
            keys.right.emplace_back(fmt::format("k-{}", row));
        }
        TwoTables tables(keys, {}, JoinKind::Inner);
        tables.join.oneIn = 4;
        std::size_t rows = 0;
        for (tables.join.part = 0; tables.join.part < 4; ++tables.join.part) {
            const std::vector<std::int64_t> left = tables.column(Question::Sample, "id");
            QCOMPARE(left, tables.column(Question::Sample, "id", 1));
            QVERIFY(left.size() > 60 && left.size() < 140);
            rows += left.size();
        }
        QCOMPARE(rows, 400);
    }

    void trinoSaysWhereItIsNotExact()
    {
        SourceJoin join = joinOn("hive-2.3", {}, {TypeKind::BigInt});
        join.dialect = "trino";
        QVERIFY(writeScript(join, Question::Audit).caveats.empty());
        join.spec.keys[0].right.type = {TypeKind::Date};
        QVERIFY(
            writeScript(join, Question::Audit).text().starts_with("-- Trino cannot convert string to date exactly"));
        join.spec.engine = "trino";
        QVERIFY(problemOf(join).startsWith("Trino does not compare string with date"));
    }

    void aStepThatTheDialectLacksMustBeDoneAlready()
    {
        SourceJoin join = joinOn("duckdb", {}, {});
        join.spec.keys[0].left.steps = {{StepKind::Encrypt}, {StepKind::Upper}};
        QVERIFY(canBePrepared(join) && problemOf(join).contains("no SQL for the step"));
        join.isPrepared = true;
        QVERIFY(writeScript(join, Question::Guard).text().find("upper(key_1)") != std::string::npos);
    }

    void namesAndFiltersStayInTheirPlace()
    {
        const Engine& trino = findEngine("trino");
        QCOMPARE(tableSql(trino, "hive.`my db`.order"), R"(hive."my db"."order")");
        QCOMPARE(tableSql(findEngine("mysql"), R"("a.b".t; DROP TABLE `t)"), "`a.b`.`t; DROP TABLE ``t`");
        QCOMPARE(tableSql(trino, "{{ ref('orders') }}"), "{{ ref('orders') }}");
        QVERIFY_THROWS_EXCEPTION(Failure, tableSql(trino, "hive..t"));
        QCOMPARE(filterSql(trino, " dt = 'a;--)' OR x "), "(dt = 'a;--)' OR x)");
        for (const char* filter :
             {"x; DROP TABLE t", "x) OR (y", "x -- y", "dt = 'a", "EXISTS (SELECT 1 FROM TABLE(f()))"})
            QVERIFY_THROWS_EXCEPTION(Failure, filterSql(trino, filter));

        SourceJoin join = joinOn("trino", {}, {});
        join.spec.keys[0].left = {.column = "a\nDROP TABLE t;", .typeIsGuessed = true};
        QVERIFY(writeScript(join, Question::Guard).text().starts_with("-- The type of a DROP TABLE t is only guessed"));
    }
};

INQUEST_TEST(ScriptTest)
#include "script_test.moc"
