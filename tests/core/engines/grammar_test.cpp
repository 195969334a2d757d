#include "core/engines/calendar.h"
#include "core/engines/engine.h"
#include "core/engines/grammar/real_digits.h"
#include "core/engines/plain_integer.h"
#include "tests/support/suites.h"

#include <chrono>

using namespace inquest;

class GrammarTest : public QObject {
    Q_OBJECT
private slots:
    void aPlainIntegerIsWhatPrintsBackTheSame()
    {
        std::mt19937_64 random(1);
        std::vector<std::string> texts{"",
                                       "-",
                                       "0",
                                       "-0",
                                       "+1",
                                       "9223372036854775807",
                                       "9223372036854775808",
                                       "-9223372036854775808",
                                       "-9223372036854775809",
                                       "18446744073709551617"};
        for (int i = 0; i < 50'000; ++i) {
            std::string& text = texts.emplace_back(random() % 4 ? "" : "-");
            text += std::to_string(random() >> random() % 64);
            if (random() % 2)
                text[random() % text.size()] = static_cast<char>(random());
        }
        for (const std::string& text : texts) {
            std::int64_t number = 0;
            std::from_chars(text.data(), text.data() + text.size(), number);
            QVERIFY2(plainInteger(text) == (std::to_string(number) == text ? std::optional(number) : std::nullopt),
                     text.c_str());
        }
    }

    void aDecimalIsReadWithoutRounding()
    {
        const auto exact = [](const std::string& text) {
            const std::optional<DecimalText> number = readDecimal(text);
            return !number ? "no number" : number->exact() ? valueText(*number->exact()) : "too long";
        };
        QCOMPARE(exact("-007.2500"), "-7.25");
        QCOMPARE(exact("+.05E3"), "50");
        QCOMPARE(exact("1500e-5"), "0.015");
        QCOMPARE(exact("0e999999999999"), "0");
        QCOMPARE(exact(std::string(38, '9')), std::string(38, '9'));
        QCOMPARE(exact("1e38"), "too long");
        QCOMPARE(exact("1e-999999999999"), "too long");
        for (const char* text : {"", ".", "1e", "1 ", "e5", "--1"})
            QCOMPARE(exact(text), "no number");
    }

    void theCalendarAgreesWithTheStandardLibrary()
    {
        for (int days = -1'000'000; days < 3'000'000; days += 97) {
            const std::chrono::year_month_day expected{std::chrono::sys_days(std::chrono::days(days))};
            const CivilTime time = civilFromDays(days);
            QVERIFY(expected == std::chrono::year(time.year) / time.month / time.day && time.dateExists());
            QCOMPARE(time.days(), days);
        }
    }

    void javasDigitsReadBackAtEverySize()
    {
        std::mt19937_64 random(2);
        for (int i = 0; i < 3000; ++i) {
            const double real =
                std::ldexp(static_cast<double>(random() >> 11), static_cast<int>(random() % 2090) - 1120);
            std::string text;
            appendJavaReal(real, false, text);
            QVERIFY2(readDecimal(text)->toDouble() == real, text.c_str());
        }
    }

    void typesHaveTheEnginesOwnNames()
    {
        const std::map<std::string, std::string> names{{"VARCHAR(255)", "string"},
                                                       {"character varying", "string"},
                                                       {"character( 8 )", "char(8)"},
                                                       {"int(11)", "int"},
                                                       {"smallint unsigned", "int"},
                                                       {"int unsigned", "bigint"},
                                                       {"int8", "bigint"},
                                                       {"bigint(20) unsigned", "decimal(20,0)"},
                                                       {"NUMERIC(20, 2)", "decimal(20,2)"},
                                                       {"numeric", "decimal"},
                                                       {"real", "float"},
                                                       {"float(53)", "double"},
                                                       {"double precision", "double"},
                                                       {"datetime(6)", "timestamp"},
                                                       {"timestamp(3) with time zone", "timestamp"},
                                                       {"bool", "boolean"}};
        for (const auto& [name, portable] : names) {
            QCOMPARE(typeName(findType(name)), portable);
            QVERIFY(parseType(portable) == parseType(name));
        }
        for (const char* name :
             {"", "blob", "decimal(39,0)", "decimal(2,3)", "decimal(0)", "char(0)", "char(8", "array<int>"})
            QVERIFY2(!parseType(name), name);
    }
};

INQUEST_TEST(GrammarTest)
#include "grammar_test.moc"
