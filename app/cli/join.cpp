#include "app/cli/read_options.h"
#include "app/cli/terminal.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/join/join_rows.h"
#include "core/join/key_suggestion.h"
#include "core/join/smallest_example.h"
#include "core/join/wording.h"
#include "core/report/export.h"
#include "core/store/table_argument.h"

#include <fmt/format.h>

namespace inquest::cli {
namespace {

constexpr std::uint64_t maxPairsListed = 10'000'000;

using JoinTables = BySide<std::shared_ptr<RowSource>>;

/// A column's name may hold an equals sign, so the first split that names a left column wins.
KeyPair keyFromArgument(const std::string& argument, const RowSource& left)
{
    std::size_t split = argument.find('=');
    for (std::size_t at = split; at != std::string::npos; at = argument.find('=', at + 1)) {
        if (attempt([&] { findColumn(left, argument.substr(0, at)); })) {
            split = at;
            break;
        }
    }
    const std::string right = split == std::string::npos ? argument : argument.substr(split + 1);
    return {{.column = argument.substr(0, split), .typeIsGuessed = true}, {.column = right, .typeIsGuessed = true}};
}

/// What the SQL calls it: a file's name has no ending there.
std::string tableName(const RowSource& table)
{
    const std::string name = table.name();
    return dynamic_cast<const FileTable*>(&table) ? name.substr(0, name.find('.', 1)) : name;
}

JoinSpec specFromArguments(const Arguments& arguments, const JoinTables& tables)
{
    JoinSpec spec{.tables = {tableName(*tables.left), tableName(*tables.right)},
                  .engine = std::string(findEngine(arguments.required("--engine")).id()),
                  .kind = findJoinKind(arguments.optional("--kind").value_or("inner")),
                  .expectsOneMatch = arguments.has("--one-match")};
    for (const std::string& on : arguments.all("--on"))
        spec.keys.push_back(keyFromArgument(on, *tables.left));
    if (spec.keys.empty())
        fail("Name the key columns with --on LCOL=RCOL.");
    for (const Side side : bothSides) {
        const std::string option = side == Side::Left ? "--left-type" : "--right-type";
        const std::vector<std::string>& types = arguments.all(option);
        if (!types.empty() && types.size() != spec.keys.size())
            fail(fmt::format("There is {} for {}.", counted(types.size(), option, option),
                             counted(spec.keys.size(), "--on", "--on")),
                 "Give one type for each pair of key columns, in the same order.");
        for (std::size_t key = 0; key < types.size(); ++key)
            spec.keys[key][side] = {spec.keys[key][side].column, findType(types[key])};
    }
    return withDeclaredTypes(spec, *tables.left, *tables.right);
}

void addLists(Json& json, const Matching& matching)
{
    if (matching.pairs() > maxPairsListed)
        fail(fmt::format("The join has {}, and --list gives at most {}.", counted(matching.pairs(), "pair"),
                         grouped(maxPairsListed)),
             "Without --list they are counted.");
    const Partners partners(matching);
    Json& pairs = json["pair_list"] = Json::array();
    Json& raisingLeft = json["raising_left"] = Json::array();
    Json& raisingRight = json["raising_right"] = Json::array();
    for (Row row = 0; row < matching.size(); ++row) {
        const bool isLeft = row < matching.leftRows();
        for (const Row partner : isLeft ? partners.of(row) : std::span<const Row>())
            pairs.push_back({row, partner - matching.leftRows()});
        if (matching.label(row) == raisesLabel)
            (isLeft ? raisingLeft : raisingRight).push_back(isLeft ? row : row - matching.leftRows());
    }
}

Json runToJson(const JoinAnalysis& analysis, const JoinRun& run, PairDifference errors, bool withLists)
{
    const JoinSql sql = analysis.sqlOf(run);
    Json json{{"outcome", outcomeId(run.outcome)}, {"sql", sql.query},
              {"condition", sql.condition},        {"sql_is_complete", sql.caveat.empty()},
              {"pairs", run.matching->pairs()},    {"rows", run.rows},
              {"false_matches", errors.onlyFirst}, {"lost_matches", errors.onlySecond}};
    if (withLists)
        addLists(json, *run.matching);
    return json;
}

Json analysisToJson(const JoinAnalysis& analysis, const Trial& fix, bool withLists)
{
    const Diagnosis& diagnosis = analysis.diagnosis;
    Json keys = Json::array();
    for (const KeyPair& key : analysis.spec().keys) {
        const auto describe = [](const KeySide& side) {
            return Json{{"column", side.column}, {"type", typeName(side.type)}, {"guessed", side.typeIsGuessed}};
        };
        keys.push_back({{"left", describe(key.left)}, {"right", describe(key.right)}});
    }
    Json json{{"verdict", healthId(analysis.health)},
              {"headline", analysis.verdict.headline},
              {"explanation", analysis.verdict.explanation},
              {"keys", keys},
              {"findings", findingsToJson(diagnosis.findings)},
              {"implicit", runToJson(analysis, diagnosis.written, diagnosis.errors, withLists)},
              {"explicit", runToJson(analysis, fix.run, fix.errors, withLists)},
              {"fix", fixLabel(analysis.spec(), fix.fix)},
              {"only_implicit", fix.change.onlyFirst},
              {"only_explicit", fix.change.onlySecond}};
    if (analysis.headroom)
        json["headroom"] = {{"largest", std::to_string(analysis.headroom->largest)},
                            {"limit", std::to_string(analysis.headroom->limit)}};
    return json;
}

void printPairs(const SideBySide& sides)
{
    for (const Side pane : bothSides) {
        Json lists;
        addLists(lists, *sides.run(pane).matching);
        printHeading(
            fmt::format("{} pairs (left row, right row, from 0)", pane == Side::Left ? "Implicit" : "Explicit"));
        for (const Json& pair : lists["pair_list"])
            printLine(fmt::format("  {} {}", pair[0].get<Row>(), pair[1].get<Row>()));
    }
}

void printAnalysis(const JoinAnalysis& analysis, const Trial& fix)
{
    const Diagnosis& diagnosis = analysis.diagnosis;
    printVerdict(analysis.verdict);
    for (std::size_t key = 0; key < analysis.spec().keys.size(); ++key) {
        for (const Side side : bothSides) {
            if (const KeySide& column = analysis.spec().keys[key][side]; column.typeIsGuessed)
                printLine(fmt::format("The type of {} is guessed: {}. Declare it with --{}-type.",
                                      columnLabel(analysis.spec(), key, side), typeName(column.type),
                                      side == Side::Left ? "left" : "right"));
        }
    }
    if (!diagnosis.findings.empty()) {
        printHeading("Findings");
        printFindings(diagnosis.findings);
    }

    printLine();
    const auto number = [](std::string title) { return TextTable::Heading{std::move(title), TextTable::Align::Right}; };
    TextTable table(
        {{"Join"}, {"Outcome"}, number("Pairs"), number("Rows"), number("False matches"), number("Matches lost")});
    const auto add = [&](std::string title, const JoinRun& run, PairDifference errors) {
        table.add({std::move(title), std::string(outcomeId(run.outcome)), grouped(run.matching->pairs()),
                   grouped(run.rows), grouped(errors.onlyFirst), grouped(errors.onlySecond)});
    };
    add("as written", diagnosis.written, diagnosis.errors);
    add("explicit", fix.run, fix.errors);
    table.print();
    printHeading("Explicit: " + trialLabel(diagnosis, fix));
    printBlock(analysis.sqlOf(fix.run).query);
}

Exit runJoinCommand(const Arguments& arguments)
{
    const ReadOptions options = readOptions(arguments);
    const JoinTables tables{openTableArgument(arguments.required("LEFT"), options),
                            openTableArgument(arguments.required("RIGHT"), options)};
    JoinView view{specFromArguments(arguments, tables)};
    const std::optional<Type> cast =
        arguments.has("--cast") ? std::optional(findType(arguments.required("--cast"))) : std::nullopt;
    const auto analysis = std::make_shared<const JoinAnalysis>(
        analyseJoin(view.spec, JoinKeys::read(view.spec, *tables.left, *tables.right, {}), nullptr, {}));
    if (cast)
        view.fix = castingFix(analysis->spec(), *cast);
    const Trial fix = view.fix ? tryFix(analysis->diagnosis, *view.fix, {}) : analysis->recommended;

    std::vector<Finding> notices = tables.left->notices();
    std::ranges::copy(tables.right->notices(), std::back_inserter(notices));
    if (const std::optional<std::string> path = arguments.optional("--export")) {
        const auto rows = rowsWithCauses(analysis, affectedRows({analysis, view, {}}), Side::Left, tables.left);
        std::ranges::copy(exportRows(*rows, *path, PendingFile::Existing::Keep, {}).notices,
                          std::back_inserter(notices));
    }

    const std::string example = arguments.has("--example") ? smallestExample(*analysis, fix) : std::string();
    if (arguments.has("--json")) {
        Json json = analysisToJson(*analysis, fix, arguments.has("--list"));
        json["notices"] = findingsToJson(notices);
        if (!example.empty())
            json["example"] = example;
        printJson(json);
    } else {
        printAnalysis(*analysis, fix);
        if (analysis->diagnosis.causes->severity(Cause::DuplicateKeyFanout) != Severity::Note) {
            if (const auto further = suggestFurtherKey(analysis->diagnosis, *tables.left, *tables.right, {}))
                printLine(further->sentence);
        }
        if (!notices.empty()) {
            printHeading("Reading the tables");
            printFindings(notices);
        }
        if (!example.empty()) {
            printHeading("Smallest example");
            printBlock(example);
        }
        if (arguments.has("--list"))
            printPairs({analysis, view, {}});
    }
    return analysis->health == Health::Healthy ? Exit::Healthy : Exit::NotHealthy;
}

const Registration joinCommand(
    {"join", "Check a join under an engine's rules, name what is wrong and try a fix",
     withReadOptions(
         {{"LEFT", Parameter::Use::Required, "A file, or CASE:TABLE"},
          {"RIGHT", Parameter::Use::Required, "A file, or CASE:TABLE"},
          {"--on", Parameter::Use::Repeated, "LCOL=RCOL; repeat it for a composite key"},
          {"--engine", Parameter::Use::Required,
           "hive-2.3, spark-3.5, spark-4, trino, mysql, postgresql, sqlite or duckdb"},
          {"--left-type", Parameter::Use::Repeated, "The left key's type, one for each --on (default: guessed)"},
          {"--right-type", Parameter::Use::Repeated, "The right key's type"},
          {"--kind", Parameter::Use::Optional, "inner (default), left, anti or not-in"},
          {"--cast", Parameter::Use::Optional, "Compare with a cast to this type, not the recommended fix"},
          {"--one-match", Parameter::Use::Flag, "Each left row should have at most one match"},
          {"--list", Parameter::Use::Flag, "List the pairs, and the rows that fail the query"},
          {"--example", Parameter::Use::Flag, "Give the fewest rows that show the fault, as a script"},
          {"--export", Parameter::Use::Optional, "Write the affected left rows to a new .xlsx, .csv or .jsonl"}}),
     runJoinCommand});

} // namespace
} // namespace inquest::cli
