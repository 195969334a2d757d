#include "core/engines/cast_explorer.h"
#include "tests/support/suites.h"

using namespace inquest;

namespace {

std::string storedAs(std::string_view engine, std::string_view cell, std::string_view type)
{
    std::string scratch;
    const Value value = findEngine(engine).store(cell, findType(type), scratch);
    return value.isPresent() ? valueText(value) : "misfit";
}

bool hasCaveat(std::string_view engine, std::string_view left, std::string_view right, bool rightIsColumn = true)
{
    return !findEngine(engine).compare({findType(left)}, {findType(right), rightIsColumn})->planCaveat.empty();
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT
private slots:
    void aColumnTakesTheUsualSpellingsOfItsType()
    {
        for (const Engine* engine : allEngines()) {
            const std::string_view id = engine->id();
            QCOMPARE(storedAs(id, "+007", "int"), "7");
            QCOMPARE(storedAs(id, "t", "boolean") + storedAs(id, "0", "boolean"), "10");
            if (id == "sqlite")
                continue;
            QCOMPARE(storedAs(id, "2024-01-05T10:30:00.250Z", "timestamp"), "2024-01-05 10:30:00.25");
            QCOMPARE(storedAs(id, "2024-01-05 10:30:00+08", "timestamp"), "2024-01-05 02:30:00");
            QCOMPARE(storedAs(id, "2024-01-05 00:00:00", "date"), "2024-01-05");
            QCOMPARE(storedAs(id, "12.3", "decimal(20,2)"), "12.30");
            for (const auto& [cell, type] : {std::pair{"7.5", "int"},
                                             {"7x", "bigint"},
                                             {"", "double"},
                                             {"2147483648", "int"},
                                             {"1.234", "decimal(20,2)"},
                                             {"1e39", "float"},
                                             {"2024-02-30", "date"},
                                             {"2024-01-05 10:30:00", "date"},
                                             {"maybe", "boolean"}})
                QCOMPARE(storedAs(id, cell, type), "misfit");
        }
        QCOMPARE(storedAs("hive-2.3", "7.0", "int"), "7");
        QCOMPARE(storedAs("postgresql", "7.0", "int"), "misfit");
        QCOMPARE(storedAs("sqlite", "7x", "int"), "7x");
    }

    // What the real engines made of texts that no recorded pool holds. An empty result is a failure.
    void mistypedTextsAreReadAsTheEnginesReadThem()
    {
        const std::vector<std::array<std::string, 4>> observed{
            {"hive-2.3", "1962-+5-29", "date", "1962-05-29"},
            {"hive-2.3", "1962-12-08 04:-4:07", "timestamp", "1962-12-08 03:56:07"},
            {"spark-4", "1978-05-10T03:16:29 +01:0", "timestamp", "1978-05-10 02:16:29"},
            {"hive-2.3", "1.5e ", "decimal(20,2)", "1.50"},
            {"trino", "2027-06-17 +01:02", "timestamp", "2027-06-17 00:00:00"},
            {"duckdb", "2.12345678_5", "double", ""},
            {"duckdb", "2.1234567_5", "double", "2.12345675"},
            {"duckdb", "2e4.", "bigint", "20000"},
            {"duckdb", "2016-2-12 00:00:00+02:", "timestamp", "2016-02-12 00:00:00"},
            {"mysql", "-4.3649e74792354471E+19f", "decimal(20,2)", "999999999999999999.99"},
            {"mysql", "9999e9999999999999999999999999999999999", "decimal(20,2)", "0.00"},
            {"mysql", "2047-12-19T+00:00:00", "date", "2047-12-19"},
            {"mysql", "1968-03-06 03:57:55.123456_7", "timestamp", "1968-03-06 03:57:55.123457"},
            {"postgresql", "0xFFFFFFFFFFFFF9FFF", "decimal(38,0)", "295147905179352801279"},
            {"postgresql", "/+Infinity", "date", "infinity"},
            {"postgresql", "2013.09.01 7:45:4.1234565+0530", "timestamp", "2013-09-01 07:45:04.123456"},
            {"postgresql", "June 11, 19.76 00:00:00", "timestamp", "0019-06-11 00:00:00"},
        };
        for (const auto& [engine, text, type, result] : observed) {
            std::string scratch;
            QCOMPARE(valueText(findEngine(engine).cast(Value::ofText(text), {}, findType(type), scratch)), result);
        }
    }

    void charHoldsSoManyCharacters()
    {
        QCOMPARE(storedAs("postgresql", "ab      ", "char(4)"), "ab");
        QCOMPARE(storedAs("spark-4", "éb      ", "char(4)"), "éb  ");
        QCOMPARE(storedAs("mysql", "abcde", "char(4)"), "misfit");
        QCOMPARE(storedAs("duckdb", "abcde ", "char(4)"), "abcde ");
    }

    void duckdbRoundsAWideNegativeDecimalTwice()
    {
        std::string scratch;
        const Value real = findEngine("duckdb").cast(Value::exact(-45525448556287484), findType("decimal(38,0)"),
                                                     findType("double"), scratch);
        QCOMPARE(valueText(real), "-4.552544855628748e+16");
    }

    void upperCaseDiffersBeyondAscii()
    {
        std::string scratch;
        for (const auto& [engine, upper] :
             {std::pair{"hive-2.3", "ÉSS"}, {"trino", "Éß"}, {"duckdb", "Éẞ"}, {"sqlite", "éß"}})
            QCOMPARE(std::string(findEngine(engine).changeCase(StepKind::Upper, "éß", scratch)), upper);
    }

    void aDecimalOfNoSizeIsTheEnginesOwn()
    {
        QCOMPARE(storedAs("postgresql", "12.300", "numeric"), "12.300");
        QCOMPARE(storedAs("duckdb", "12.3", "decimal"), "12.300");
        QCOMPARE(storedAs("hive-2.3", "12345678901", "decimal"), "misfit");
        QCOMPARE(storedAs("trino", "12345678901", "decimal"), "12345678901");
    }

    void aCaveatStandsOnlyWhereThePlanMatters()
    {
        QVERIFY(hasCaveat("mysql", "string", "bigint") && hasCaveat("mysql", "decimal(38,0)", "double"));
        QVERIFY(!hasCaveat("mysql", "string", "bigint", false));
        QVERIFY(!hasCaveat("mysql", "string", "string") && !hasCaveat("mysql", "int", "bigint") &&
                !hasCaveat("mysql", "int", "double"));
        QVERIFY(hasCaveat("hive-2.3", "decimal(38,0)", "decimal(20,2)"));
        QVERIFY(hasCaveat("trino", "decimal(38,0)", "decimal(20,2)") && !hasCaveat("trino", "bigint", "decimal(20,2)"));
        QVERIFY(!hasCaveat("hive-2.3", "bigint", "decimal(20,2)") && !hasCaveat("hive-2.3", "string", "bigint"));
    }

    void anyCellSurvivesEveryCastAndJoin()
    {
        std::vector<Type> types;
        for (const char* name : {"string", "char(3)", "int", "bigint", "decimal", "decimal(38,0)", "decimal(38,38)",
                                 "decimal(1,1)", "float", "double", "date", "timestamp", "boolean"})
            types.push_back(findType(name));
        const std::vector<std::string> cells{"",
                                             "\xFF",
                                             "1",
                                             "-9223372036854775808",
                                             std::string(38, '9'),
                                             "0." + std::string(38, '9'),
                                             "1e308",
                                             "-5e-324",
                                             "NaN",
                                             "-Infinity",
                                             "0001-01-01",
                                             "9999-12-31 23:59:59.999999999"};
        std::array<std::string, 3> scratch;
        for (const Engine* engine : allEngines()) {
            for (const Type from : types) {
                for (const Type to : types) {
                    const std::optional<Comparison> comparison = engine->compare({from}, {to});
                    QCOMPARE(comparison.has_value(), engine->compare({to}, {from}).has_value());
                    for (const std::string& cell : cells) {
                        const Value stored = engine->store(cell, from, scratch[0]);
                        const Value key =
                            comparison ? engine->key(stored, Side::Left, *comparison, scratch[1]) : stored;
                        const Value cast =
                            engine->canCast(from, to) ? engine->cast(stored, from, to, scratch[2]) : stored;
                        QVERIFY(stored.isPresent() || (key.form == stored.form && cast.form == stored.form));
                        // Only Hive loses a value on its way to a string: a decimal of more than 20 whole digits.
                        const bool isLost = engine->id() == "hive-2.3" && from == findType("decimal(38,0)") &&
                                            cell == std::string(38, '9');
                        QVERIFY2(!stored.isPresent() || to != Type() ||
                                     cast.form == (isLost ? Value::Form::Null : Value::Form::Text),
                                 cell.c_str());
                    }
                }
            }
        }
    }

    void namesAndLiteralsAreQuoted()
    {
        QCOMPARE(findEngine("hive-2.3").sqlName("user_id"), "user_id");
        QCOMPARE(findEngine("mysql").sqlName("Order"), "`Order`");
        QCOMPARE(findEngine("spark-4").sqlName("a`b c"), "`a``b c`");
        QCOMPARE(findEngine("postgresql").sqlName("UserId"), "\"UserId\"");
        QCOMPARE(findEngine("spark-4").sqlLiteral("it's\\${x}\r", {}), R"('it\'s\\\u0024{x}\r')");
        QCOMPARE(findEngine("trino").sqlLiteral("it's\\\u200B", {}), R"(('it''s\' || chr(8203)))");
        QCOMPARE(findEngine("mysql").sqlLiteral("a\t", {}), "_utf8mb4 X'6109'");
        QCOMPARE(findEngine("duckdb").sqlLiteral("1); --", {TypeKind::Int}), "'1); --'");
        QCOMPARE(findEngine("mysql").sqlLiteral("0.1", {TypeKind::Double}), "CAST('0.1' AS DOUBLE)");
    }

    void aStepThatADialectLacksHasNoSql()
    {
        const Step aes{.kind = StepKind::Encrypt};
        QVERIFY(findEngine("spark-4").sqlStep(aes, "k", {}) ==
                "replace(base64(aes_encrypt(encode(k, 'UTF-8'), encode('<key>', 'UTF-8'), 'ECB')), '\\r\\n', '')");
        QVERIFY(!findEngine("trino").sqlStep(aes, "k", {}));
        QVERIFY(!findEngine("hive-2.3").sqlStep({.kind = StepKind::Normalise}, "k", {}));
        QVERIFY(!findEngine("mysql").sqlStep({.kind = StepKind::Cast, .type = {TypeKind::Boolean}}, "k", {}));
    }

    void theEnginesPartWaysOnEveryExample()
    {
        for (const CastExample& example : castExamples()) {
            QVERIFY2(answerCastQuestion(example.question).verdict.tone == Tone::Unsure, example.id.c_str());
            QVERIFY(castQuestionFromJson(castQuestionToJson(example.question)) == example.question);
        }
    }
};

INQUEST_TEST(RulesTest)
#include "rules_test.moc"
