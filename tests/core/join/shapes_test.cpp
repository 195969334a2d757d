#include "core/join/key_path.h"
#include "core/join/steps.h"
#include "core/text/utf8.h"
#include "tests/core/join/joins.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

namespace {

/// Days, instants, amounts and codes, and their near misses.
std::vector<std::string> nearlyPlainCells(std::size_t count)
{
    std::mt19937_64 random(7);
    const auto below = [&](std::uint64_t limit) { return random() % limit; };
    const std::array<std::string_view, 18> strays{" ", "\t", "0", ".",  ",", "-",      "+",      "T",  "a",
                                                  "/", "é",  "É", "中", "ß", "\u00a0", "\u0301", "１", "\xff"};
    std::vector<std::string> cells;
    while (cells.size() < count) {
        const std::string day = fmt::format("{}-{:02}-{:02}", 1880 + below(240), 1 + below(12), 1 + below(31));
        std::string cell =
            std::array{
                day,
                fmt::format("{} {:02}:{:02}:{:02}", day, below(25), below(60), below(60)),
                day + " 00:00:00",
                fmt::format("{}{}.{}", below(3) == 0 ? "-" : "", random() >> (33 + below(31)), below(130)),
                std::to_string(static_cast<std::int64_t>(random()) >> below(64)),
                fmt::format("{} {:03}", below(1000), below(1000)),
                fmt::format("shelf {:x}", random()),
            }
                .at(below(7));
        if (below(3) == 0)
            cell.insert(below(2) == 0 ? below(cell.size()) : below(2) * cell.size(), strays.at(below(strays.size())));
        cells.push_back(cell);
    }
    return cells;
}

/// The first cell that the rule passes over, though it would not have been its own key.
std::string wronglySkipped(const KeyRule& rule, const std::vector<std::string>& cells)
{
    Scratch scratch;
    for (const std::string& cell : cells) {
        if ((shapeOf(cell) & rule.touches) != 0)
            continue;
        if (const Key key = rule.keyOf(cell, shape::Unknown, scratch);
            key.form != Key::Form::Spelled || key.bytes != cell)
            return cell;
    }
    return {};
}

constexpr std::array keyTypes{"string",  "char(10)", "char(20)", "int",     "bigint", "decimal(9,1)", "decimal(38,18)",
                              "decimal", "float",    "double",   "boolean", "date",   "timestamp"};

} // namespace

class ShapesTest : public QObject {
    Q_OBJECT
private slots:
    void namesThePlainKinds()
    {
        const auto kindOf = [](std::string_view cell) { return shapeOf(cell) & shape::Any; };
        QCOMPARE(kindOf("2024-02-29"), shape::PlainDay);
        QCOMPARE(kindOf("2024-02-29 00:00:01"), shape::PlainInstant);
        QCOMPARE(kindOf("-0.05"), shape::PlainAmount);
        for (const char* other : {"2023-02-29", "2024-02-29 00:00:00", "1.50", "01.5", ".5", "1.234", "-0", ""})
            QCOMPARE(kindOf(other), shape::OtherText);
        QCOMPARE(shapeOf("上海 Müller") & (shape::Unsettled | shape::EndSpace), 0U);
    }

    void aColumnGivesBackItsCells()
    {
        Column cells;
        for (const std::string& cell : nearlyPlainCells(3000))
            cells.append(cell.size() % 11 == 0 ? Cell() : Cell(cell));
        KeyColumn column(cells, {});
        column.append(Column{"last"}, {});
        for (std::size_t row = 0; row < cells.size(); ++row)
            QVERIFY(column.cell(row) == cells[row]);
        QVERIFY(column.cell(cells.size()) == "last");
    }

    void noStepChangesACharacterThatItPassesOver()
    {
        std::string scratch;
        for (char32_t code = 1; code < 0x30000; code += code == 0xD7FF ? 0x801 : 1) {
            // Twice, and after something that it could be composed with.
            std::string cell = "=";
            appendUtf8(cell, code);
            appendUtf8(cell, code);
            for (const StepKind kind : {StepKind::StripInvisibles, StepKind::Lower, StepKind::Upper,
                                        StepKind::Normalise, StepKind::FoldWidth}) {
                if ((shapeOf(cell) & shapesTouched(kind)) != 0)
                    continue;
                if (applyTextStep({.kind = kind}, cell, scratch) != cell)
                    QFAIL(fmt::format("{} changes U+{:X}", stepId(kind), static_cast<int>(code)).c_str());
                if ((kind == StepKind::Lower || kind == StepKind::Upper) &&
                    findEngine("duckdb").changeCase(kind, cell, scratch) != cell)
                    QFAIL(fmt::format("DuckDB's {} changes U+{:X}", stepId(kind), static_cast<int>(code)).c_str());
            }
        }
    }

    void noEngineChangesACellThatItPassesOver()
    {
        const std::vector<std::string> cells = nearlyPlainCells(400);
        std::vector<std::vector<Step>> chains{{}};
        for (const StepKind kind : {StepKind::Trim, StepKind::Lower, StepKind::StripZeros, StepKind::StripPointZero,
                                    StepKind::IsoDate, StepKind::RepairBase64})
            chains.push_back({{.kind = kind}});
        for (const char* type : keyTypes)
            chains.push_back({{.kind = StepKind::Cast, .type = findType(type)}});
        std::mt19937_64 random(8);
        for (const Engine* engine : allEngines()) {
            for (const char* left : keyTypes) {
                for (const char* right : keyTypes) {
                    for (const std::vector<Step>& steps : {chains[0], chains[random() % chains.size()]}) {
                        const KeyPath path(*engine, {.type = findType(left), .steps = steps});
                        const auto comparison = engine->compare(path.operand(), {findType(right)});
                        if (!comparison || !path.refusal().empty())
                            continue;
                        const std::string cell = wronglySkipped(path.rule(Side::Left, *comparison), cells);
                        QVERIFY2(cell.empty(), fmt::format("{}: {} {} = {}: '{}'", engine->id(), left,
                                                           jsonText(stepsToJson(steps)), right, cell)
                                                   .c_str());
                    }
                }
            }
        }
    }

    void noMeaningChangesACellThatItPassesOver()
    {
        const std::vector<std::string> cells = nearlyPlainCells(5000);
        for (const char* type : keyTypes) {
            const TestKey key{{cells.begin(), cells.end()}, {"2024-01-05"}, "string", type};
            const KeyMeaning meaning(specFor({key}, "hive-2.3"), *keysFor({key}), 0);
            for (const KeyRule& rule : {meaning.rule(0), meaning.rule(meaning.usableRepairs()), meaning.looseRule()}) {
                QCOMPARE(wronglySkipped(rule, cells), std::string());
                BySide<Scratch> scratch;
                for (const std::string& cell : cells)
                    QVERIFY2(rule.keyOf(cell, shapeOf(cell), scratch.left).bytes ==
                                 rule.keyOf(cell, shape::Unknown, scratch.right).bytes,
                             cell.c_str());
            }
        }
    }

    void rulesShareAMatchingOnlyWhereTheyAgree()
    {
        TestKey key;
        for (int id = 0; id < 500; ++id) {
            key.left.push_back(fmt::format("k{}{}", id, id % 20 == 0 ? " " : ""));
            key.right.push_back(fmt::format("{}{}", id % 30 == 1 ? "K" : "k", id));
        }
        const auto keys = keysFor({key});
        const auto matchWith = [&](std::vector<Step> left, std::vector<Step> right) {
            return runJoin(withFix(specFor({key}, "trino"), {{std::move(left), std::move(right)}}), *keys, {}).matching;
        };
        const Step trim{.kind = StepKind::Trim};
        const Step lower{.kind = StepKind::Lower};
        const SharedMatching trimmed = matchWith({trim}, {});
        QCOMPARE(trimmed->pairs(), 483U);
        QCOMPARE(matchWith({trim, lower}, {trim}), trimmed);
        QCOMPARE(matchWith({trim}, {lower})->pairs(), 500U);
        QCOMPARE(matchWith({}, {lower})->pairs(), 475U);
    }

    void theOrderOfColumnsCounts()
    {
        const std::vector<TestKey> keys{{{"a", "x", "7"}, {"b", "y", "7"}}, {{"b", "x", "8"}, {"a", "y", "8"}}};
        QVERIFY(pairsOf(*runJoin(specFor(keys, "trino"), *keysFor(keys), {}).matching) == Pairs({{2, 2}}));
    }
};

INQUEST_TEST(ShapesTest)
#include "shapes_test.moc"
