#include "core/join/line_text.h"
#include "tests/core/join/joins.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

namespace {

/// A cell as the engine compares it, with none of the matcher's short cuts.
struct LoopKey {
    enum { Present, Null, Unequal, Misfit, Raises } state = Null;
    std::string text;
};

LoopKey loopKey(const Engine& engine, const OwnedCell& cell, Side side, const Comparison& comparison)
{
    if (!cell)
        return {};
    std::string first;
    std::string second;
    const Value stored = engine.store(*cell, (side == Side::Left ? comparison.left : comparison.right).type, first);
    Value key = engine.key(stored, side, comparison, second);
    if (key.form == Value::Form::Error)
        return {stored.form == Value::Form::Error ? LoopKey::Misfit : LoopKey::Raises};
    if (!key.isPresent())
        return {stored.form == Value::Form::Real && std::isnan(stored.real) ? LoopKey::Unequal : LoopKey::Null};
    for (; key.form == Value::Form::Exact && key.scale > 0 && key.digits % 10 == 0; --key.scale)
        key.digits /= 10;
    return {LoopKey::Present, fmt::format("{} {}", static_cast<int>(key.form), valueText(key))};
}

struct LoopResult {
    Pairs pairs;
    std::uint64_t rows = 0;
};

LoopResult nestedLoop(const JoinSpec& spec, const std::vector<TestKey>& keys)
{
    const Engine& engine = findEngine(spec.engine);
    BySide<std::vector<std::vector<LoopKey>>> rows{decltype(rows.left)(keys[0].left.size()),
                                                   decltype(rows.left)(keys[0].right.size())};
    for (std::size_t key = 0; key < keys.size(); ++key) {
        const Comparison comparison = *engine.compare({spec.keys[key].left.type}, {spec.keys[key].right.type});
        for (const Side side : bothSides) {
            const Cells& cells = side == Side::Left ? keys[key].left : keys[key].right;
            for (std::size_t row = 0; row < cells.size(); ++row)
                rows[side][row].push_back(loopKey(engine, cells[row], side, comparison));
        }
    }
    const auto has = [](const std::vector<LoopKey>& row, auto state) {
        return std::ranges::count(row, state, &LoopKey::state) > 0;
    };

    LoopResult result;
    for (std::size_t l = 0; l < rows.left.size(); ++l) {
        std::uint64_t matches = 0;
        bool isUnknown = false;
        for (std::size_t r = 0; r < rows.right.size(); ++r) {
            const auto& a = rows.left[l];
            const auto& b = rows.right[r];
            bool differs = has(a, LoopKey::Raises) || has(b, LoopKey::Raises) || has(a, LoopKey::Misfit) ||
                           has(b, LoopKey::Misfit);
            bool hasNull = false;
            for (std::size_t key = 0; key < keys.size(); ++key) {
                if (a[key].state == LoopKey::Null || b[key].state == LoopKey::Null)
                    hasNull = true;
                else
                    differs = differs || a[key].state == LoopKey::Unequal || a[key].text != b[key].text;
            }
            isUnknown = isUnknown || (hasNull && !differs);
            if (!hasNull && !differs) {
                result.pairs.emplace(l, r);
                ++matches;
            }
        }
        if (!has(rows.left[l], LoopKey::Raises))
            result.rows += spec.kind == JoinKind::Inner  ? matches
                           : spec.kind == JoinKind::Left ? std::max<std::uint64_t>(matches, 1)
                                                         : matches == 0 && (spec.kind == JoinKind::Anti || !isUnknown);
    }
    return result;
}

Cells poolOf(const Json& values, const std::string& type)
{
    Cells cells;
    for (const Json& value : values.at(type))
        cells.push_back(value.is_null() ? OwnedCell() : value.get<std::string>());
    return cells;
}

/// Mostly clean integers of every length, so that the rows that a rule changes are sometimes few and sometimes many.
Cells randomCells(std::mt19937_64& random, const Cells& awkward, std::size_t rows, unsigned awkwardPercent)
{
    static constexpr std::array<std::int64_t, 6> bases{
        0, 999'990, 16'777'210, 999'999'999'999'990, 9'007'199'254'740'985, 1'541'815'603'606'036'470};
    const std::size_t basesUsed = random() % bases.size() + 1;
    Cells cells;
    while (cells.size() < rows)
        cells.push_back(random() % 100 < awkwardPercent
                            ? awkward[random() % awkward.size()]
                            : std::to_string(bases.at(random() % basesUsed) + random() % 20));
    return cells;
}

} // namespace

class MatcherTest : public QObject {
    Q_OBJECT
private slots:
    void agreesWithEveryRecordedJoin()
    {
        const Json values = readJson(dataPath("joins/values.json"));
        for (const Engine* engine : allEngines()) {
            const Json recording = readJson(dataPath(fmt::format("joins/{}.json", engine->id())));
            for (const Json& join : recording["joins"]) {
                const TestKey key{poolOf(values, join["left"]), poolOf(values, join["right"]), join["left"],
                                  join["right"]};
                const JoinRun run = analyse(key, std::string(engine->id())).diagnosis.written;
                const std::string place = fmt::format("{}: {} = {}", engine->id(), key.leftType, key.rightType);
                QVERIFY2((run.outcome == Outcome::Rejected) == (join["outcome"] == "rejected"), place.c_str());
                QVERIFY2(pairsOf(*run.matching) == join.value("pairs", Pairs()), place.c_str());
                QCOMPARE(run.matching->keyless(raisesLabel), join.value("raises_left", Json::array()).size() +
                                                                 join.value("raises_right", Json::array()).size());
            }
        }
    }

    void agreesWithANestedLoopForEveryKind()
    {
        const Json values = readJson(dataPath("joins/values.json"));
        std::vector<std::string> types{"string", "string", "string", "bigint", "bigint"};
        for (const auto& entry : values.items())
            types.push_back(entry.key());
        std::mt19937_64 random(2);
        int compared = 0;
        while (compared < 600) {
            const BySide<std::size_t> rows{random() % 60, random() % 60};
            const unsigned awkward = std::array{0, 4, 15, 70}[random() % 4];
            std::vector<TestKey> keys(random() % 3 == 0 ? 2 : 1);
            for (TestKey& key : keys) {
                key = {{}, {}, types[random() % types.size()], types[random() % types.size()]};
                key.left = randomCells(random, poolOf(values, key.leftType), rows.left, awkward);
                key.right = randomCells(random, poolOf(values, key.rightType), rows.right, awkward);
                if (compared % 3 == 0 && rows.left > 0 && rows.right > 0)
                    key.left[random() % rows.left] = key.right[random() % rows.right] = std::nullopt;
            }
            const JoinSpec spec = specFor(keys, std::string(allEngines()[random() % allEngines().size()]->id()),
                                          allJoinKinds.at(compared % 4));
            const JoinRun run = runJoin(spec, *keysFor(keys), {});
            if (run.outcome == Outcome::Rejected)
                continue;
            const LoopResult expected = nestedLoop(spec, keys);
            const std::string place = jsonText(joinSpecToJson(spec));
            QVERIFY2(pairsOf(*run.matching) == expected.pairs, place.c_str());
            QVERIFY2(run.matching->pairs() == expected.pairs.size() && run.rows == expected.rows, place.c_str());
            ++compared;
        }
    }

    void agreesAcrossManyPartitions()
    {
        TestKey key{.rightType = "bigint"};
        for (int id = 0; id < 90'000; ++id) {
            key.left.push_back(fmt::format("{}{}", id % 50 == 0 ? "00" : "", id * 7919 % 90'000));
            key.right.push_back(std::to_string(id / 2 * 3));
        }
        const JoinRun run = runJoin(specFor({key}, "hive-2.3"), *keysFor({key}), {});
        Pairs expected;
        for (std::size_t row = 0; row < key.left.size(); ++row) {
            if (const std::size_t id = std::stoul(*key.left[row]); id % 3 == 0)
                expected.insert({{row, id / 3 * 2}, {row, id / 3 * 2 + 1}});
        }
        QVERIFY(pairsOf(*run.matching) == expected);
    }

    void namesEachClassOfHeavyRepeatsByItsFirstRow()
    {
        std::mt19937_64 random(5);
        for (const std::uint64_t values : {1, 700, 9000}) {
            TestKey key{.rightType = "bigint"};
            std::vector<Label> expected;
            std::map<std::uint64_t, Row> firstRows;
            for (Row row = 0; row < 110'000; ++row) {
                const std::uint64_t value = random() % values + row / 50'000;
                const bool isNull = random() % 50 == 0;
                const std::string cell = fmt::format("{}{}", row < 80'000 && random() % 9 == 0 ? "0" : "", value);
                (row < 80'000 ? key.left : key.right).push_back(isNull ? OwnedCell() : cell);
                expected.push_back(isNull ? nullLabel : firstRows.emplace(value, row).first->second);
            }
            const JoinRun run = runJoin(specFor({key}, "hive-2.3"), *keysFor({key}), {});
            QVERIFY(std::ranges::equal(run.matching->labels(), expected));
            std::map<Label, std::uint64_t> rightRows;
            for (const Label label : std::span(expected).subspan(80'000))
                rightRows[label] += hasKey(label);
            std::uint64_t pairs = 0;
            for (const Label label : std::span(expected).first(80'000))
                pairs += rightRows[label];
            QCOMPARE(run.matching->pairs(), pairs);
        }
    }

    void linesShowEveryPairOfBothRunsOnce()
    {
        const Cells awkward = poolOf(readJson(dataPath("joins/values.json")), "string");
        std::mt19937_64 random(3);
        for (int round = 0; round < 40; ++round) {
            const TestKey key{randomCells(random, awkward, 50, 30), randomCells(random, {std::nullopt}, 50, 5),
                              "string", "bigint"};
            const auto analysis = std::make_shared<JoinAnalysis>(analyse(key, "hive-2.3", JoinKind::Left));
            JoinView view{analysis->spec(), castingFix(analysis->spec(), findType(round % 2 ? "string" : "float"))};
            const auto sides = std::make_shared<SideBySide>(analysis, view, Progress());
            const BySide<Pairs> all{pairsOf(*sides->run(Side::Left).matching),
                                    pairsOf(*sides->run(Side::Right).matching)};
            for (const std::string_view filter : {allRowsFilter, differencesFilter}) {
                view.filter = filter;
                const JoinLines lines(sides, view, {});
                BySide<Pairs> shown;
                for (std::uint64_t index = 0; index < lines.size(); ++index) {
                    for (const Side pane : bothSides) {
                        if (const JoinLine line = lines.at(index); line.partner[pane] != noRow)
                            QVERIFY(shown[pane].emplace(line.left, line.partner[pane] - 50).second);
                    }
                }
                for (const Side pane : bothSides) {
                    Pairs expected = all[pane];
                    if (filter == differencesFilter)
                        std::erase_if(expected, [&](const auto& pair) { return all[opposite(pane)].contains(pair); });
                    QVERIFY(shown[pane] == expected);
                }
                if (filter == differencesFilter) {
                    QCOMPARE(sides->trial().change.onlyFirst, shown.left.size());
                    QCOMPARE(sides->trial().change.onlySecond, shown.right.size());
                }
            }
        }
    }

    void pagesThroughTenBillionPairs()
    {
        const TestKey key{Cells(100'000, "1541815603606036481"), Cells(100'000, "1541815603606036483"), "string",
                          "bigint"};
        const auto analysis = std::make_shared<JoinAnalysis>(analyse(key, "hive-2.3"));
        QCOMPARE(analysis->diagnosis.errors.onlyFirst, 10'000'000'000ULL);
        const JoinView view{analysis->spec()};
        const JoinLines lines(std::make_shared<SideBySide>(analysis, view, Progress()), view, {});
        QCOMPARE(lines.size(), 10'000'000'000ULL);
        const JoinLine last = lines.at(lines.size() - 1);
        QVERIFY(last.left == 99'999 && last.partner.left == 199'999 && last.partner.right == noRow);
        QCOMPARE(describeLine(lines.sides(), last).left.status, "false match");
    }
};

INQUEST_TEST(MatcherTest)
#include "matcher_test.moc"
