#include "core/join/smallest_example.h"

#include "core/base/words.h"
#include "core/engines/sql/dialect.h"
#include "core/join/partners.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace inquest {
namespace {

const BySide<std::string> exampleTables{"example_left", "example_right"};

/// One row with the cause and the row that shows it; for an anti join, one whose place in the result is wrong.
std::vector<Row> rowsThatShow(const Diagnosis& diagnosis, Cause cause)
{
    const JoinKeys& keys = *diagnosis.keys;
    std::set<Row> rows;
    if (const std::vector<Row> affected = rowsWithCause(diagnosis, cause); !affected.empty()) {
        const Row row = affected.front();
        rows = {row, diagnosis.causes->witness(row)};
        rows.erase(noRow);
        if (cause == Cause::DuplicateKeyFanout) {
            const Partners partners(*diagnosis.intended.matching);
            rows.insert(partners.of(row).begin(), partners.of(row).begin() + 2);
        }
    }
    // An engine may not look at the keys of one table while the other is empty.
    for (const Side side : bothSides) {
        const bool isMissing = std::ranges::none_of(rows, [&](Row row) { return keys.sideOf(row) == side; });
        for (Row row = keys.firstRow(side); isMissing && row < keys.firstRow(side) + keys.rows(side); ++row) {
            if (hasKey(diagnosis.intended.matching->label(row)) && diagnosis.causes->of(row) == 0) {
                rows.insert(row);
                break;
            }
        }
    }
    return {rows.begin(), rows.end()};
}

std::string tableScript(const JoinAnalysis& analysis, std::span<const Row> rows, Side side)
{
    const Engine& engine = findEngine(analysis.spec().engine);
    std::vector<std::size_t> keys;
    std::vector<std::string> columns;
    std::set<std::string> names;
    for (std::size_t key = 0; key < analysis.spec().keys.size(); ++key) {
        const KeySide& column = analysis.spec().keys[key][side];
        if (names.insert(column.column).second) {
            keys.push_back(key);
            columns.push_back(engine.sqlName(column.column) + ' ' + engine.sqlType(column.type));
        }
    }
    std::string script = fmt::format("CREATE TABLE {} ({}){};\n", exampleTables[side], fmt::join(columns, ", "),
                                     dynamic_cast<const DialectEngine&>(engine).dialect().tableOptions);
    for (const Row row : rows) {
        if (analysis.raw->sideOf(row) != side)
            continue;
        std::vector<std::string> values;
        values.reserve(keys.size());
        for (const std::size_t key : keys)
            values.push_back(engine.sqlLiteral(analysis.raw->cell(key, row), analysis.spec().keys[key][side].type));
        // Hive takes no expression after VALUES.
        script += fmt::format("INSERT INTO {} SELECT {};\n", exampleTables[side], fmt::join(values, ", "));
    }
    return script;
}

std::string queryScript(const JoinAnalysis& analysis, const JoinKeys& few, JoinSpec spec, std::string_view title)
{
    const JoinRun run = runJoin(spec, few, {});
    spec.tables = exampleTables;
    return fmt::format("\n-- {}: {}\n{};\n", title,
                       run.outcome == Outcome::Ok       ? counted(run.rows, "row")
                       : run.outcome == Outcome::Raises ? "fails while it runs"
                                                        : "refused",
                       joinSql(withCharacters(spec, *analysis.raw)).query);
}

} // namespace

std::string smallestExample(const JoinAnalysis& analysis, const Trial& fix)
{
    const Diagnosis& diagnosis = analysis.diagnosis;
    if (diagnosis.findings.empty())
        return {};
    const Cause cause = *causeWithId(diagnosis.findings.front().cause);
    const std::vector<Row> rows = rowsThatShow(diagnosis, cause);
    const std::shared_ptr<const JoinKeys> few = diagnosis.keys->subset(rows);

    std::string script = fmt::format("-- {} on {}\n", wordsFor(cause).title, findEngine(analysis.spec().engine).name());
    script += tableScript(analysis, rows, Side::Left) + tableScript(analysis, rows, Side::Right);
    script += queryScript(analysis, *few, analysis.spec(), "As written");
    if (fix.run.spec != analysis.spec())
        script += queryScript(analysis, *few, fix.run.spec, "With the fix");
    return script;
}

} // namespace inquest
