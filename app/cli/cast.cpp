#include "app/cli/read_options.h"
#include "app/cli/terminal.h"
#include "core/base/parallel.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/engines/cast_explorer.h"
#include "core/join/join_sql.h"
#include "core/join/key_path.h"
#include "core/join/steps.h"
#include "core/store/table_argument.h"
#include "core/text/json_cell.h"
#include "core/text/steps.h"

#include <fmt/format.h>

namespace inquest::cli {
namespace {

constexpr std::size_t castRowsShown = 40;

/// One column, taken through the steps and the cast.
class CastColumn {
public:
    /// A misfit is a cell that a column of the first type would not hold. Its result is NULL.
    enum class Outcome : std::uint8_t { Kept, Nulled, Raises, Misfit };

    CastColumn(const Engine& engine, const KeyPath& path, const Column& cells)
        : m_engine(engine), m_path(path), m_cells(cells), m_outcomes(path.refusal().empty() ? cells.size() : 0)
    {
        parallelRanges(size(), [&](std::size_t begin, std::size_t end) {
            Scratch scratch;
            for (std::size_t row = begin; row < end; ++row) {
                const Value value = stored(row, scratch);
                const Value::Form form = path.run(value, scratch).form;
                if (form == Value::Form::Error)
                    m_outcomes[row] = value.isPresent() ? Outcome::Raises : Outcome::Misfit;
                else
                    m_outcomes[row] = value.isPresent() && form == Value::Form::Null ? Outcome::Nulled : Outcome::Kept;
            }
        });
    }

    [[nodiscard]] std::size_t size() const { return m_outcomes.size(); }
    [[nodiscard]] Outcome outcome(std::size_t row) const { return m_outcomes[row]; }
    [[nodiscard]] std::size_t count(Outcome outcome) const { return std::ranges::count(m_outcomes, outcome); }
    /// Worked out again, since most results are never spelled.
    [[nodiscard]] OwnedCell result(std::size_t row, Scratch& scratch) const
    {
        const Value value = m_path.run(stored(row, scratch), scratch);
        return value.isPresent() ? OwnedCell(castResultText(m_engine, value, m_path.operand().type)) : std::nullopt;
    }

private:
    Value stored(std::size_t row, Scratch& scratch) const
    {
        return m_cells.isNull(row) ? Value::null() : m_path.store(m_cells.text(row), scratch);
    }

    const Engine& m_engine;
    const KeyPath& m_path;
    const Column& m_cells;
    Buffer<Outcome> m_outcomes;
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

Verdict castColumnVerdict(const Engine& engine, const KeySide& side, const CastColumn& cast)
{
    using enum CastColumn::Outcome;
    const std::string to = typeName(typeAfter(side.type, side.steps));
    const std::size_t misfits = cast.count(Misfit);
    const std::string detail =
        misfits == 0 ? ""
                     : fmt::format("A column of {} would not hold {}.", typeName(side.type), counted(misfits, "row"));
    if (const std::size_t raising = cast.count(Raises); raising > 0)
        return {Tone::Bad, fmt::format("{} fails the cast to {} on {}.", engine.name(), to, counted(raising, "row")),
                detail};
    if (const std::size_t nulled = cast.count(Nulled); nulled > 0)
        return {Tone::Unsure,
                fmt::format("{} gives NULL for {}, with no error.", engine.name(), counted(nulled, "value")), detail};
    return {misfits == 0 ? Tone::Good : Tone::Bad,
            fmt::format("{} casts {} to {}.", engine.name(), counted(cast.size() - misfits, "row"), to), detail};
}

void printCastRows(const Column& cells, const CastColumn& cast)
{
    using enum CastColumn::Outcome;
    TextTable table({{"Row", TextTable::Align::Right}, {"Value"}, {"Result"}});
    // Of a long table, the rows that went wrong come first.
    std::vector<std::size_t> rows;
    for (const bool first : {true, false}) {
        for (std::size_t row = 0; row < cast.size() && rows.size() < castRowsShown; ++row) {
            if ((cast.size() <= castRowsShown || cast.outcome(row) != Kept) == first)
                rows.push_back(row);
        }
    }
    Scratch scratch;
    for (const std::size_t row : rows) {
        table.add({grouped(row + 1), shown(cells[row]),
                   cast.outcome(row) == Raises   ? "(fails the query)"
                   : cast.outcome(row) == Misfit ? "(does not fit its type)"
                                                 : shown(cast.result(row, scratch))});
    }
    printLine();
    table.print();
    if (cast.size() > rows.size())
        printLine(fmt::format("And {}; --json gives them all.", counted(cast.size() - rows.size(), "more row")));
}

/// The results go out as they are spelled: a tree of millions would take gigabytes.
void printCastAsJson(Json others, const CastColumn& cast)
{
    using enum CastColumn::Outcome;
    Json& misfits = others["misfit_rows"] = Json::array();
    std::string text = R"({"results":[)";
    Scratch scratch;
    for (std::size_t row = 0; row < cast.size(); ++row) {
        if (row > 0)
            text += ',';
        if (cast.outcome(row) == Raises)
            text += R"({"raises":true})";
        else
            appendJsonCell(text, cast.result(row, scratch), JsonSpelling::Ascii);
        if (cast.outcome(row) == Misfit)
            misfits.push_back(row);
        if (row % 4096 == 4095)
            fmt::print("{}", std::exchange(text, {}));
    }
    fmt::print("{}],{}\n", text, asciiJson(others).substr(1));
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
    const CastColumn cast(engine, path, cells);
    const Verdict verdict = refusal.empty() ? castColumnVerdict(engine, side, cast) : Verdict{Tone::Bad, refusal};
    std::vector<Step> unspelled;
    const std::string sql = keyExpression(engine, side, engine.sqlName(source->columns()[wanted[0]].name), unspelled);

    if (arguments.has("--json")) {
        printCastAsJson({{"outcome", refusal.empty() ? "ok" : "rejected"},
                         {"summary", verdict.headline},
                         {"sql", unspelled.empty() ? Json(sql) : Json()},
                         {"notices", findingsToJson(source->notices())}},
                        cast);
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
