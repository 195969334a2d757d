#include "core/text/base64.h"
#include "core/text/hex.h"
#include "core/text/steps.h"
#include "tests/core/join/joins.h"
#include "tests/support/suites.h"

#include <fmt/ranges.h>

using namespace inquest;
using namespace inquest::test;

namespace {

using Random = std::mt19937_64;

std::string randomBytes(Random& random, std::size_t size)
{
    std::string bytes(size, 0);
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    return bytes;
}

std::string replaced(std::string text, std::string_view from, std::string_view to)
{
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

struct Damage {
    std::string cause;
    std::function<std::string(const std::string&)> apply;
};

struct Family {
    std::string type;
    std::function<std::string(Random&)> make;
    std::vector<Damage> damages; ///< To text keys, besides those that any text can suffer. Applied in this order.
};

Damage capitals()
{
    return {"letter-case", [](const std::string& key) {
                std::string scratch;
                return std::string(upperCase(key, scratch));
            }};
}

std::vector<Family> families()
{
    const auto day = [](Random& random) {
        return fmt::format("{}-0{}-{:02}", 1980 + random() % 60, random() % 9 + 1, random() % 28 + 1);
    };
    return {
        {"int",
         [](Random& random) { return std::to_string(random() % 900'000 + 1); },
         {{"leading-zeros", [](const std::string& key) { return "00" + key; }},
          {"float-suffix", [](const std::string& key) { return key + ".0"; }}}},
        {"bigint", [](Random& random) { return std::to_string(1'541'815'603'606'000'000 + random() % 5000); }},
        {"decimal(20,2)", [](Random& random) { return fmt::format("{}.{:02}", random() % 9000, random() % 100); }},
        {"double", [](Random& random) { return fmt::format("{}.25", random() % 90'000); }},
        {"float", [](Random& random) { return fmt::format("{}.1", random() % 9000); }},
        {"date",
         day,
         {{"date-format", [](const std::string& key) { return replaced(replaced(key, "-0", "-"), "-", "/"); }}}},
        {"timestamp", [=](Random& random) { return day(random) + fmt::format(" 1{}:30:00", random() % 10); }},
        {"char(12)", [](Random& random) { return fmt::format("sku-{}", random() % 90'000); }, {capitals()}},
        {"string", [](Random& random) { return toHex(randomBytes(random, 20)); }, {capitals()}},
        {"string",
         [](Random& random) { return fmt::format("zo\u00e9 n{}@example.com", random() % 90'000); },
         {{"unicode-normalisation", [](const std::string& key) { return replaced(key, "\u00e9", "e\u0301"); }},
          capitals()}},
        {"string",
         [](Random& random) { return toBase64("\xfb\xef" + randomBytes(random, 14)); },
         {{"base64-damage", [](const std::string& key) { return replaced(replaced(key, "+", "%2B"), "=", "%3D"); }}}},
        {"string",
         [](Random& random) { return toBase64(randomBytes(random, 64)); },
         {{"base64-damage", [](std::string key) { return key.insert(76, "\r\n"); }}}},
        {"string",
         [](Random& random) { return toBase64("\x12\x3f\xbe" + randomBytes(random, 29)); },
         {{"base64-damage", [](const std::string& key) { return replaced(key, "+", " "); }}}},
    };
}

/// Many rows to one, with some on each side that have no partner.
struct CleanTables {
    TestKey key;
    Pairs pairs;
};

CleanTables cleanTables(Random& random, const Family& family, std::size_t size)
{
    std::set<std::string> distinct;
    while (distinct.size() < size)
        distinct.insert(family.make(random));
    Cells values(distinct.begin(), distinct.end());
    std::ranges::shuffle(values, random);
    CleanTables tables{{.right = {values.begin(), values.begin() + size * 3 / 4}}};
    for (std::size_t row = 0; row < size * 2; ++row) {
        const std::size_t pick = size / 8 + random() % (size - size / 8);
        tables.key.left.push_back(values[pick]);
        if (pick < tables.key.right.size())
            tables.pairs.emplace(row, pick);
    }
    return tables;
}

void swapSides(CleanTables& tables)
{
    std::swap(tables.key.left, tables.key.right);
    Pairs swapped;
    for (const auto& [left, right] : tables.pairs)
        swapped.emplace(right, left);
    tables.pairs = swapped;
}

} // namespace

class DamageTest : public QObject {
    Q_OBJECT
private slots:
    void undamagedTablesOfEveryTypeAreHealthy()
    {
        Random random(4);
        for (const Family& family : families()) {
            for (const Engine* engine : allEngines()) {
                CleanTables tables = cleanTables(random, family, 200);
                if (random() % 2)
                    swapSides(tables);
                tables.key.leftType = tables.key.rightType = family.type;
                const JoinAnalysis analysis =
                    analyse(tables.key, std::string(engine->id()), allJoinKinds.at(random() % 4));
                const std::string place =
                    fmt::format("{} {}: {}", engine->id(), *tables.key.left[0], findingsOf(analysis));
                QVERIFY2(analysis.health == Health::Healthy, place.c_str());
                QVERIFY2(pairsOf(*analysis.recommended.run.matching) == tables.pairs, place.c_str());
            }
        }
        QCOMPARE(analyse({{"true", "false"}, {"1", "0"}, "boolean", "boolean"}).health, Health::Healthy);
    }

    void damagedTablesGiveBackTheirCausesAndPairs()
    {
        Random random(5);
        const std::vector<std::string> engines{"hive-2.3", "spark-3.5", "spark-4", "trino", "postgresql", "duckdb"};
        const std::vector<std::string> strays{"\t", "\r\n", "\u00a0", "\u200b", "\ufeff", "\r"};
        for (int round = 0; round < 400; ++round) {
            const Family family = families().at(round % families().size());
            std::vector<Damage> damages = family.damages;
            damages.push_back({"whitespace", [](const std::string& key) { return key + "  "; }});
            damages.push_back({"invisible-character", [stray = strays[random() % strays.size()]](
                                                          const std::string& key) { return key + stray; }});
            for (const std::size_t kept = random() % 2 + 1; damages.size() > kept;)
                damages.erase(damages.begin() + random() % damages.size());

            CleanTables tables = cleanTables(random, family, round % 10 == 0 ? 1500 : 40);
            if (random() % 2)
                swapSides(tables);
            for (OwnedCell& cell : random() % 2 ? tables.key.left : tables.key.right) {
                for (const Damage& damage : damages)
                    cell = random() % 2 ? damage.apply(*cell) : cell;
            }

            const JoinAnalysis analysis = analyse(tables.key, engines[random() % engines.size()]);
            std::set<std::string> expected;
            std::set<std::string> found;
            for (const Damage& damage : damages)
                expected.insert(damage.cause);
            for (const Finding& finding : analysis.diagnosis.findings) {
                if (finding.severity != Severity::Note)
                    found.insert(finding.cause);
            }
            const std::string place = fmt::format("round {}, {}: {} for {}", round, analysis.spec().engine,
                                                  findingsOf(analysis), fmt::join(expected, " "));
            QVERIFY2(found == expected, place.c_str());
            QVERIFY2(pairsOf(*analysis.recommended.run.matching) == tables.pairs, place.c_str());
        }
    }
};

INQUEST_TEST(DamageTest)
#include "damage_test.moc"
