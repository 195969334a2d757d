#include "app/cli/read_options.h"
#include "app/cli/terminal.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/engines/cast_explorer.h"
#include "core/join/join_sql.h"
#include "core/join/key_path.h"
#include "core/join/steps.h"
#include "core/store/table_argument.h"
#include "core/text/steps.h"

#include <fmt/format.h>

#include <numeric>

namespace inquest::cli {
namespace {

constexpr std::size_t castRowsShown = 40;

/// One column, taken through the steps and the cast.
struct CastColumn {
    Column results;
    std::vector<std::size_t> raising;
    std::vector<std::size_t> misfits; ///< Rows that a column of the first type would not hold. Their result is NULL.
    std::size_t nulled = 0;
};

std::vector<Step> stepsFromArguments(const Arguments& arguments, const Column& cells)
{
    Json list = Json::array();
    for (const std::string& text : arguments.all("--step")) {
        list.push_back(Json::parse(text, nullptr, false));
        if (!list.back().contains("step"))
            fail(fmt::format("'{}' is not a key step.", text), R"(Write one as JSON, such as {"step": "trim"}.)");
    }
    std::vector<Step> steps = stepsFromJson(list);
    for (Step& step : steps) {
        if (step.kind == StepKind::StripInvisibles)
            step.characters = strippableCharacters(cells);
        if (step.kind == StepKind::Encrypt && cells.size() > 0)
            fail("This command takes no key, so it cannot encrypt rows.", "Use 'cipher encrypt'.");
    }
    return steps;
}

CastColumn castColumn(const Engine& engine, const KeyPath& path, const Column& cells)
{
    CastColumn cast;
    Scratch scratch;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        const Value stored = cells.isNull(row) ? Value::null() : path.store(cells.text(row), scratch);
        const Value result = path.run(stored, scratch);
        if (result.form == Value::Form::Error)
            (stored.isPresent() ? cast.raising : cast.misfits).push_back(row);
        cast.nulled += stored.isPresent() && result.form == Value::Form::Null;
        if (result.isPresent())
            cast.results.appendText(castResultText(engine, result, path.operand().type));
        else
            cast.results.appendNull();
    }
    return cast;
}

Verdict castColumnVerdict(const Engine& engine, const KeySide& side, const CastColumn& cast)
{
    const std::string to = typeName(typeAfter(side.type, side.steps));
    const std::string misfits = cast.misfits.empty()
                                    ? ""
                                    : fmt::format("A column of {} would not hold {}.", typeName(side.type),
                                                  counted(cast.misfits.size(), "row"));
    if (!cast.raising.empty())
        return {Tone::Bad,
                fmt::format("{} fails the cast to {} on {}.", engine.name(), to, counted(cast.raising.size(), "row")),
                misfits};
    if (cast.nulled > 0)
        return {Tone::Unsure,
                fmt::format("{} gives NULL for {}, with no error.", engine.name(), counted(cast.nulled, "value")),
                misfits};
    return {
        misfits.empty() ? Tone::Good : Tone::Bad,
        fmt::format("{} casts {} to {}.", engine.name(), counted(cast.results.size() - cast.misfits.size(), "row"), to),
        misfits};
}

void printCastRows(const Column& cells, const CastColumn& cast)
{
    TextTable table({{"Row", TextTable::Align::Right}, {"Value"}, {"Result"}});
    // Of a long table, the rows that went wrong come first.
    std::vector<std::size_t> rows(cells.size());
    std::iota(rows.begin(), rows.end(), 0);
    if (rows.size() > castRowsShown)
        std::stable_partition(rows.begin(), rows.end(),
                              [&](std::size_t row) { return cast.results.isNull(row) && !cells.isNull(row); });
    for (const std::size_t row : std::span(rows).first(std::min(rows.size(), castRowsShown))) {
        table.add({grouped(row + 1), shown(cells[row]),
                   std::ranges::binary_search(cast.raising, row)   ? "(fails the query)"
                   : std::ranges::binary_search(cast.misfits, row) ? "(does not fit its type)"
                                                                   : shown(cast.results[row])});
    }
    printLine();
    table.print();
    if (rows.size() > castRowsShown)
        printLine(fmt::format("And {}; --json gives them all.", counted(rows.size() - castRowsShown, "more row")));
}

Json castResultsToJson(const CastColumn& cast)
{
    Json results = Json::array();
    for (std::size_t row = 0; row < cast.results.size(); ++row)
        results.push_back(cellToJson(cast.results[row]));
    for (const std::size_t row : cast.raising)
        results[row] = {{"raises", true}};
    return results;
}

Exit runCast(const Arguments& arguments)
{
    const Engine& engine = findEngine(arguments.required("--engine"));
    KeySide side{.column = arguments.required("--column"), .type = findType(arguments.required("--from"))};
    const Type to = findType(arguments.required("--to"));
    const std::unique_ptr<RowSource> source = openTableArgument(arguments.required("TABLE"), readOptions(arguments));
    const std::array wanted{findColumn(*source, side.column)};
    const Column cells = std::move(readColumns(*source, wanted, {}).front());
    side.steps = stepsFromArguments(arguments, cells);
    side.steps.push_back({.kind = StepKind::Cast, .type = to});

    const KeyPath path(engine, side);
    const std::string refusal = path.refusal();
    const CastColumn cast = refusal.empty() ? castColumn(engine, path, cells) : CastColumn();
    const Verdict verdict = refusal.empty() ? castColumnVerdict(engine, side, cast) : Verdict{Tone::Bad, refusal};
    std::vector<Step> unspelled;
    const std::string sql = keyExpression(engine, side, engine.sqlName(source->columns()[wanted[0]].name), unspelled);

    if (arguments.has("--json")) {
        printJson({{"outcome", refusal.empty() ? "ok" : "rejected"},
                   {"summary", verdict.headline},
                   {"sql", unspelled.empty() ? Json(sql) : Json()},
                   {"results", castResultsToJson(cast)},
                   {"misfit_rows", cast.misfits},
                   {"notices", findingsToJson(source->notices())}});
    } else {
        printVerdict(verdict);
        if (refusal.empty()) {
            printBlock(unspelled.empty()
                           ? sql
                           : fmt::format("{} has no SQL for '{}'.", engine.name(), stepTitle(unspelled[0].kind)));
            printCastRows(cells, cast);
        }
        printFindings(source->notices());
    }
    return verdict.tone == Tone::Bad ? Exit::NotHealthy : Exit::Healthy;
}

const Registration castCommand(
    {"cast", "Show what an engine's CAST makes of each value in a column",
     withReadOptions({{"TABLE", Parameter::Use::Required, "A file, or CASE:TABLE"},
                      {"--column", Parameter::Use::Required, "The column to cast"},
                      {"--engine", Parameter::Use::Required,
                       "hive-2.3, spark-3.5, spark-4, trino, mysql, postgresql, sqlite or duckdb"},
                      {"--from", Parameter::Use::Required, "The column's type"},
                      {"--to", Parameter::Use::Required, "The type to cast it to"},
                      {"--step", Parameter::Use::Repeated, R"(A key step to take first, such as {"step": "trim"})"}}),
     runCast});

} // namespace
} // namespace inquest::cli
