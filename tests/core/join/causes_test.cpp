#include "core/join/key_suggestion.h"
#include "core/join/row_explanation.h"
#include "core/join/wording.h"
#include "tests/core/join/joins.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

namespace {

struct CauseCase {
    std::string engine;
    TestKey key;
    std::string findings;
    Pairs fixedPairs;
};

const std::vector<CauseCase>& causeCases()
{
    static const std::vector<CauseCase> cases{
        {"hive-2.3",
         {{"007", "1541815603606036481"}, {"7", "1541815603606036483"}, "string", "bigint"},
         "precision-loss:fault:1",
         {{0, 0}}},
        {"spark-4",
         {{"89860012345678901234"}, {"89860012345678901235"}, "string", "decimal(38,0)"},
         "precision-loss:fault:1",
         {}},
        {"duckdb", {{"16777217", "5"}, {"16777216", "5"}, "int", "float"}, "precision-loss:fault:1", {{1, 1}}},
        {"postgresql", {{"0.1", "0.5"}, {"0.1", "0.5"}, "float", "double"}, "float-widening:fault:1", {{0, 0}, {1, 1}}},
        {"duckdb", {{"1.5", "2"}, {"2"}, "string", "int"}, "fraction-lost:fault:1", {{1, 0}}},
        {"spark-4",
         {{"1", "2"}, {"1.40", "2.00"}, "decimal(38,0)", "decimal(20,2)"},
         "fraction-lost:fault:1",
         {{1, 1}}},
        {"hive-2.3", {{"1d", "1"}, {"1"}, "string", "int"}, "string-prefix-as-number:fault:1", {{1, 0}}},
        {"spark-4", {{"N/A", "4", "05"}, {"4", "5"}, "string", "bigint"}, "failed-cast:fault:1", {{1, 0}, {2, 1}}},
        {"spark-3.5", {{"1e3", "4"}, {"1000", "4"}, "string", "int"}, "failed-cast:fault:1", {{0, 0}, {1, 1}}},
        {"hive-2.3", {{"web", "4"}, {"4"}, "string", "int"}, "failed-cast:possible:1", {{1, 0}}},
        {"hive-2.3", {{"4\u00a0", "5"}, {"4", "5"}, "string", "int"}, "invisible-character:fault:1", {{0, 0}, {1, 1}}},
        {"hive-2.3", {{" 4", "5\r\n"}, {"4", "5"}, "string", "int"}, "", {{0, 0}, {1, 1}}},
        {"hive-2.3", {{"2024/1/5"}, {"2024-01-05"}, "string", "date"}, "date-format:fault:1", {{0, 0}}},
        {"spark-3.5", {{"20240105"}, {"2024-01-05"}, "string", "date"}, "date-format:fault:1", {{0, 0}}},
        {"trino", {{"20240105", "20240106"}, {"2024-01-05"}}, "date-format:fault:1", {{0, 0}}},
        {"trino", {{"20240105", "20240106"}, {"20240105", "20240107"}}, "", {{0, 0}}},
        {"trino",
         {{"New\r\nYork", "San\tJose ", "Lima"}, {"New York", "San Jose", "Lima"}},
         "invisible-character:fault:2 whitespace:fault:1",
         {{2, 2}}},
        {"trino", {{"New\tYork", "Li\tma"}, {"Lima"}}, "invisible-character:fault:1", {{1, 0}}},
        {"hive-2.3",
         {{"2024-01-05 10:30:00", "2024-01-05T10:30:01"},
          {"2024-01-05 10:30:00.0", "2024-01-05 10:30:01"},
          "timestamp",
          "timestamp"},
         "",
         {{0, 0}, {1, 1}}},
        // A round id among its neighbours has lost nothing.
        {"trino",
         {{"1000000000000000000", "1000000000000000001"}, {"1000000000000000001", "1000000000000000002"}},
         "",
         {{1, 0}}},
        {"hive-2.3", {{"05/01/2024"}, {"2024-01-05"}, "string", "date"}, "date-format:possible:1", {}},
        {"sqlite",
         {{"2024-01-05 10:30:00"}, {"2024-01-05"}, "timestamp", "date"},
         "date-vs-timestamp:fault:1",
         {{0, 0}}},
        {"trino",
         {{"2024-01-05 10:30:00", "2024-01-05 11:00:00"}, {"2024-01-05"}},
         "date-vs-timestamp:fault:2",
         {{0, 0}, {1, 0}}},
        {"spark-3.5", {{"abc"}, {"abc"}, "char(8)", "string"}, "char-padding:fault:1", {{0, 0}}},
        {"mysql", {{"caf\u00e9"}, {"cafe"}}, "collation:possible:1", {}},
        {"mysql", {{"ab ", "cd"}, {"ab", "cd"}}, "whitespace:fault:1", {{0, 0}, {1, 1}}},
        {"trino", {{"\uff21\uff11"}, {"A1"}}, "unicode-normalisation:fault:1", {{0, 0}}},
        {"trino", {{"New\u00a0York"}, {"New York"}}, "invisible-character:fault:1", {{0, 0}}},
        {"trino", {{"AB-1\u00a0"}, {"ab-1"}}, "invisible-character:fault:1 letter-case:fault:1", {{0, 0}}},
        {"trino", {{"1,234", "7,5"}, {"1234", "7.5"}}, "number-format:fault:2", {}},
        {"hive-2.3", {{"1.234.567"}, {"1234567"}, "string", "bigint"}, "number-format:fault:1", {}},
        {"trino",
         {{"1541815603606030000", "2718400055510000000"}, {"1541815603606036481", "2718400055510000123"}},
         "spreadsheet-15-digits:fault:2",
         {}},
        {"hive-2.3", {{"1.54182E+18"}, {"1541815603606036481"}, "string", "bigint"}, "scientific-notation:fault:1", {}},
        {"trino", {{"1.5418156036060365e+18"}, {"1541815603606036481"}}, "scientific-notation:fault:1", {}},
        {"trino",
         {{"INV-2024-AL", "INV-2024-BE", "X1"}, {"INV-2024-ALPHA", "INV-2024-BETA", "X1"}},
         "truncated-key:fault:2",
         {{2, 2}}},
        {"trino",
         {{"上海市浦东新区世纪", "北京市海淀区中关村"}, {"上海市浦东新区世纪大道", "北京市海淀区中关村大街"}},
         "truncated-key:fault:2",
         {}},
        {"trino",
         {{"张三\u3000", "李四a", "\uf9e1五"}, {"张三", "李四A", "李五"}},
         "invisible-character:fault:1 letter-case:fault:1 unicode-normalisation:fault:1",
         {{0, 0}, {1, 1}, {2, 2}}},
        {"trino", {{"abc", "1"}, {"1"}, "int", "int"}, "does-not-fit-type:possible:1", {{1, 0}}},
        {"trino", {{"1"}, {"1"}, "string", "bigint"}, "type-mismatch:fault:0", {{0, 0}}},
        {"trino", {{"a", "a"}, {"a", "a"}}, "duplicate-key-fanout:possible:2", {{0, 0}, {0, 1}, {1, 0}, {1, 1}}},
        {"trino", {{"a", std::nullopt}, {"a", std::nullopt}}, "null-key:note:2", {{0, 0}}},
        // Base64 is never folded in case.
        {"trino", {{"sSEMUxOxpfuJbpPqu47MKA=="}, {"ssemuxoxpfujbppqu47mkA=="}}, "", {}},
        // No fix may merge two keys of a table where they are distinct.
        {"trino", {{"Ab", "x"}, {"ab", "AB", "x"}}, "letter-case:possible:1", {{1, 2}}},
        {"trino", {{"7", "8"}, {"7", "007", "8"}}, "leading-zeros:note:1", {{0, 0}, {1, 2}}},
        {"trino", {{"a", "a", "b "}, {"a", "a ", "b"}}, "whitespace:fault:3", {{0, 0}, {1, 0}, {2, 2}}},
    };
    return cases;
}

RowExplanation explainFirstLine(const JoinAnalysis& analysis)
{
    const JoinView view{analysis.spec()};
    const JoinLines lines(std::make_shared<SideBySide>(std::make_shared<JoinAnalysis>(analysis), view, Progress()),
                          view, {});
    return explainLine(lines.sides(), lines.at(0), {});
}

} // namespace

class CausesTest : public QObject {
    Q_OBJECT
private slots:
    void namesTheCauseAndFixesIt_data()
    {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t index = 0; index < causeCases().size(); ++index)
            QTest::addRow("%zu %s", index, causeCases()[index].findings.c_str()) << index;
    }

    void namesTheCauseAndFixesIt()
    {
        QFETCH(std::size_t, index);
        const CauseCase& known = causeCases()[index];
        const JoinAnalysis analysis = analyse(known.key, known.engine);
        QCOMPARE(findingsOf(analysis).c_str(), known.findings.c_str());
        QCOMPARE(analysis.recommended.run.outcome, Outcome::Ok);
        QVERIFY2(pairsOf(*analysis.recommended.run.matching) == known.fixedPairs,
                 fixLabel(analysis.spec(), analysis.recommended.fix).c_str());
    }

    void idsThatAreMerelyCloseOrAlikeAreHealthy()
    {
        std::mt19937_64 random(6);
        const auto health = [&](auto leftKey, auto rightKey) {
            BySide<std::set<std::string>> distinct;
            for (int row = 0; row < 4000; ++row) {
                distinct.left.insert(leftKey());
                distinct.right.insert(rightKey());
            }
            return findingsOf(analyse(
                {{distinct.left.begin(), distinct.left.end()}, {distinct.right.begin(), distinct.right.end()}}));
        };
        const auto sixteenDigits = [&] { return std::to_string(4'000'000'000'000'000 + random() % 9000); };
        QCOMPARE(health(sixteenDigits, sixteenDigits), "");
        QCOMPARE(health([&] { return std::to_string(1000 + random() % 9000); },
                        [&] { return std::to_string(random() % 99'999); }),
                 "");
        QCOMPARE(health([&] { return fmt::format("user_{}", 100 + random() % 900); },
                        [&] { return fmt::format("user_{}", 1000 + random() % 9000); }),
                 "");
        const auto shortCode = [&] {
            return std::string{"abAB"[random() % 4], "cdefCDEF"[random() % 8]} + std::to_string(random() % 900);
        };
        QVERIFY(health(shortCode, shortCode).starts_with("letter-case:note"));
    }

    void manyCutKeysAreFoundAndManyOfOneLengthAreNot()
    {
        TestKey cut;
        TestKey unrelated;
        for (int row = 0; row < 9000; ++row) {
            cut.left.push_back(fmt::format("INV-{:06}", row));
            cut.right.push_back(fmt::format("INV-{:06}-A", row));
            unrelated.left.push_back(fmt::format("INV-{:06}", row));
            unrelated.right.push_back(fmt::format("INV-{:06}-A", row + 8000));
        }
        QCOMPARE(findingsOf(analyse(cut)), "truncated-key:fault:9000");
        QCOMPARE(findingsOf(analyse(unrelated)), "");
    }

    void stringIsNotAlwaysTheFix()
    {
        const auto fixFor = [](const TestKey& key) {
            const JoinAnalysis analysis = analyse(key, "hive-2.3");
            return fixLabel(analysis.spec(), analysis.recommended.fix);
        };
        QCOMPARE(fixFor({{"7", "1541815603606036481"}, {"7", "1541815603606036483"}, "string", "bigint"}),
                 "cast to string on r.k0");
        QCOMPARE(fixFor({{"007", "1541815603606036481"}, {"7", "1541815603606036483"}, "string", "bigint"}),
                 "cast to bigint on l.k0");

        const JoinAnalysis doubles = analyse({{"10000000000000000"}, {"1e16"}, "string", "double"}, "hive-2.3");
        QCOMPARE(tryFix(doubles.diagnosis, castingFix(doubles.spec(), {}), {}).errors.onlySecond, 1U);
    }

    void aFixThatFailsOnRareRowsIsSearchedAgain()
    {
        TestKey key{.rightType = "bigint"};
        for (std::int64_t row = 0; row < 5000; ++row) {
            key.left.push_back(fmt::format("{}{}",
                                           row == 3001 ? "0"
                                           : row == 7  ? "00"
                                                       : "",
                                           1'541'815'603'606'036'480 + row * 100));
            key.right.push_back(std::to_string(1'541'815'603'606'036'480 + row * 100 + (row == 7)));
        }
        const JoinAnalysis analysis = analyse(key, "hive-2.3");
        QVERIFY(analysis.recommended.isExact());
        QCOMPARE(analysis.recommended.run.matching->pairs(), 4999U);
    }

    void compositeKeysGetAFixForEachColumn()
    {
        const std::vector<TestKey> keys{
            {{"a ", "b", "c"}, {"a", "b", "c"}},
            {{"1", "1541815603606036481", "3"}, {"1", "1541815603606036483", "3"}, "string", "bigint"},
            {{"", "", ""}, {"", "", ""}}};
        const JoinAnalysis analysis = analyseJoin(specFor(keys, "hive-2.3"), keysFor(keys), nullptr, {});
        QCOMPARE(findingsOf(analysis), "precision-loss:fault:1 whitespace:fault:1");
        QVERIFY(pairsOf(*analysis.recommended.run.matching) == Pairs({{0, 0}, {2, 2}}));
    }

    void notInWithANullBecomesNotExists()
    {
        const JoinAnalysis analysis =
            analyse({{"1", "2"}, {"1", std::nullopt}, "int", "int"}, "trino", JoinKind::NotIn);
        QCOMPARE(findingsOf(analysis), "not-in-null:fault:1 null-key:note:1");
        QVERIFY(analysis.diagnosis.written.rows == 0 && analysis.recommended.run.rows == 1);
        QVERIFY(analysis.sqlOf(analysis.recommended.run).query.find("NOT EXISTS") != std::string::npos);
    }

    void anEmptySideIsNamed()
    {
        QVERIFY(analyse({{"a"}, {}}).verdict.explanation.find("has no rows") != std::string::npos);
        QVERIFY(analyse({{std::nullopt}, {"a"}}).verdict.explanation.find("NULL in every row") != std::string::npos);
    }

    void guessedTypesLeaveAJoinUnverified()
    {
        const JoinAnalysis risky = analyse({{"1541815603606036481"}, {"1541815603606036483"}, "", ""}, "hive-2.3");
        QCOMPARE(risky.health, Health::Unverified);
        QCOMPARE(risky.doubt->changedRows, 1U);
        for (const Engine* engine : allEngines())
            QCOMPARE(analyse({{"1", "2"}, {"2", "3"}, "", ""}, std::string(engine->id())).health, Health::Healthy);
    }

    void fanOutIsAFaultOnlyWhereOneMatchIsExpected()
    {
        const TestKey key{{"1", "2"}, {"1", "2", "2"}};
        JoinSpec spec = specFor({key}, "trino");
        QCOMPARE(findingsOf(analyse(key)), "duplicate-key-fanout:note:1");
        QCOMPARE(findingsOf(analyse(key, "trino", JoinKind::Anti)), "");
        spec.expectsOneMatch = true;
        const JoinAnalysis analysis = analyseJoin(spec, keysFor({key}), nullptr, {});
        QCOMPARE(findingsOf(analysis), "duplicate-key-fanout:fault:1");

        const MemoryTable left("l", {{"k0"}, {"year"}}, {});
        MemoryTable right("r", {{"k0"}, {"serial"}, {"kind"}, {"Year"}},
                          {{"1", "2", "2"}, {"a", "b", "c"}, {"x", "x", "x"}, {"2023", "2023", "2024"}});
        const std::optional<FurtherKey> further = suggestFurtherKey(analysis.diagnosis, left, right, {});
        QVERIFY(further && further->left == "year" && further->right == "Year");
    }

    void headroomIsMeasuredToTheTightestLimit()
    {
        const JoinAnalysis analysis = analyse({{"4503599627370496"}, {"12"}, "string", "bigint"}, "hive-2.3");
        QCOMPARE(analysis.headroom->limit, 9'007'199'254'740'992U);
        QCOMPARE(analyse({{"2000000000"}, {"1"}, "int", "bigint"}).headroom->limit, 2'147'483'647U);
    }

    void explainsARowOnTheNumberLine()
    {
        const RowExplanation explanation = explainFirstLine(
            analyse({{"1541815603606036481"}, {"1541815603606036483"}, "string", "bigint"}, "hive-2.3"));
        QVERIFY(explanation.traces.at(0).stages.back().value == "1541815603606036480");
        QCOMPARE(explanation.traces.at(1).cell.mark.begin, 18U);
        QCOMPARE(explanation.numberLine->caption, "257 integers round to this double");
        QCOMPARE(explanation.numberLine->places.right, 3.0 / 256);
        QCOMPARE(numberLine("1541815603606036737", "1541815603606036736", {TypeKind::Double})->caption,
                 "255 integers round to this double");
    }

    void listsTheCandidatesForLostDigits()
    {
        const RowExplanation explanation =
            explainFirstLine(analyse({{"7.35591E+13"}, {"73559102288410", "73569102288410", "73559102288467"}}));
        QCOMPARE(explanation.candidates.size(), 2U);
        QVERIFY(explanation.candidates[1].text == "73559102288467");
    }

    void suggestsTheKeyOverOtherSharedColumns()
    {
        MemoryTable orders("orders", {{"id"}, {"day"}, {"customer_id"}},
                           {{"1", "2", "3"}, {"2024-01-05", "2024-01-05", "2024-01-05"}, {"2", "2", "1"}});
        MemoryTable customers("customers", {{"day"}, {"id"}}, {{"2024-01-05", "2024-01-05"}, {"1", "2"}});
        const std::optional<KeyPair> key = suggestKey(orders, customers, {}, {});
        QVERIFY(key && key->left.column == "customer_id" && key->right.column == "id");
    }

    void suggestsTheIdOverAnAmountWhereThereIsNoHeader()
    {
        MemoryTable paid("paid", {{"column1"}, {"column2"}}, {{"A17", "A18", "A19"}, {"120.50", "310.25", "99.95"}});
        MemoryTable due("due", {{"column1"}, {"column2"}, {"column3"}},
                        {{"x", "x", "y"}, {"310.25", "120.50", "99.95"}, {"A18", "A17", "A20"}});
        const std::optional<KeyPair> key = suggestKey(paid, due, {}, {});
        QVERIFY(key && key->left.column == "column1" && key->right.column == "column3");
    }
};

INQUEST_TEST(CausesTest)
#include "causes_test.moc"
