#include "app/cli/interruption.h"
#include "app/cli/options.h"
#include "app/cli/target_case.h"
#include "app/cli/terminal.h"
#include "app/cli/warehouse_options.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/splits/path_results.h"
#include "core/store/story.h"
#include "core/warehouse/audit.h"
#include "core/warehouse/catalogue.h"
#include "core/warehouse/pull.h"

#include <fmt/format.h>

namespace inquest::cli {
namespace {

using warehouse::Question;
using warehouse::Script;
using warehouse::Server;
using warehouse::SourceJoin;

const Parameter dryRun{"--dry-run", Parameter::Use::Flag, "Show the SQL, and do not run it"};
const Parameter intoCase{"--into", Parameter::Use::Required, "The case to load into, which is made if there is none"};

Json scriptToJson(const Script& script)
{
    Json statements = Json::array();
    for (const warehouse::Statement& statement : script.statements)
        statements.push_back({{"title", statement.title}, {"sql", statement.sql}});
    return {{"statements", statements}, {"caveats", script.caveats}};
}

/// Whether to go on and run it.
bool showFirst(const Script& script, const Arguments& arguments)
{
    if (!arguments.has("--json")) {
        printBlock(script.text(), 0);
        printLine();
    } else if (arguments.has("--dry-run")) {
        printJson(scriptToJson(script));
    }
    return !arguments.has("--dry-run");
}

void declareKeyTypes(JoinSpec& spec, const Arguments& arguments)
{
    for (const Side side : bothSides) {
        const std::string option = side == Side::Left ? "--left-type" : "--right-type";
        const std::vector<std::string>& types = arguments.all(option);
        if (types.size() != spec.keys.size() && !(types.empty() && arguments.has("--case")))
            fail(fmt::format("Give {} once for each pair of key columns.", option));
        for (std::size_t key = 0; key < types.size(); ++key) {
            spec.keys[key][side].type = findType(types[key]);
            spec.keys[key][side].typeIsGuessed = false;
        }
    }
}

Exit runWarehouseSql(const Arguments& arguments)
{
    const Question question = warehouse::findQuestion(arguments.required("QUERY"));
    SourceJoin join = sourceJoinFromArguments(arguments);
    declareKeyTypes(join.spec, arguments);
    join.dialect = arguments.has("--on-trino") ? "trino" : "";
    const Script script = writeScript(join, question);
    if (arguments.has("--json"))
        printJson(scriptToJson(script));
    else
        printBlock(script.text(), 0);
    return Exit::Healthy;
}

Exit runBrowse(const Arguments& arguments)
{
    const Server server = serverFromArguments(arguments);
    const warehouse::CataloguePath path = warehouse::cataloguePath(arguments.optional("NAME").value_or(""));
    if (!arguments.has("--json"))
        printLine(warehouse::browseSql(path));
    std::vector<warehouse::CatalogueEntry> entries;
    runInterruptibly("Browsing", [&](const Progress& progress) { entries = browse(server, path, progress); });

    Json list = Json::array();
    const bool areColumns = path.size() == warehouse::tableDepth;
    std::vector<TextTable::Heading> headings{{"Name"}};
    if (areColumns)
        headings.push_back({"Type"});
    TextTable table(std::move(headings));
    for (const warehouse::CatalogueEntry& entry : entries) {
        Json& item = list.emplace_back(Json{{"name", entry.name}});
        std::vector cells{shown(entry.name)};
        if (areColumns) {
            item.update({{"type", entry.type}, {"partition_key", entry.isPartitionKey}});
            cells.push_back(shown(entry.type) + (entry.isPartitionKey ? ", partition key" : ""));
        }
        table.add(std::move(cells));
    }
    if (arguments.has("--json"))
        printJson({{"entries", list}});
    else
        table.print();
    return Exit::Healthy;
}

SourceJoin describedJoin(const Server& server, const Arguments& arguments)
{
    const SourceJoin join = sourceJoinFromArguments(arguments);
    BySide<std::vector<warehouse::CatalogueEntry>> columns;
    runInterruptibly("Reading the catalogue", [&](const Progress& progress) {
        for (const Side side : bothSides)
            columns[side] = describe(server, join.spec.tables[side], progress);
    });
    return withColumns(join, columns);
}

Exit runWarehouseAudit(const Arguments& arguments)
{
    const Server server = serverFromArguments(arguments);
    const SourceJoin join = describedJoin(server, arguments);
    const Script script = liveScript(join, Question::Audit);
    if (!showFirst(script, arguments))
        return Exit::Healthy;
    warehouse::Audit audit;
    runInterruptibly("Auditing", [&](const Progress& progress) { audit = runAudit(server, join, progress); });

    const Tone tone = audit.verdict.tone;
    if (arguments.has("--json")) {
        Json json = scriptToJson(script);
        json["verdict"] = tone == Tone::Good ? "healthy" : tone == Tone::Bad ? "suspect" : "unverified";
        json["headline"] = audit.verdict.headline;
        json["explanation"] = audit.verdict.explanation;
        for (const warehouse::AuditCount& item : audit.counts)
            json["counts"][item.id] = item.count;
        printJson(json);
    } else {
        printVerdict(audit.verdict);
        printLine();
        TextTable table({{"Audit"}, {"Count", TextTable::Align::Right}});
        for (const warehouse::AuditCount& item : audit.counts)
            table.add({item.title, grouped(item.count)});
        table.print();
    }
    return tone == Tone::Good ? Exit::Healthy : Exit::NotHealthy;
}

/// So that the case opens on what was pulled, unless its page has been used.
void offerView(CaseFile& file, std::string_view page, const Json& view)
{
    if (file.setting(viewSetting(page)).is_null())
        file.setSetting(viewSetting(page), view);
}

Exit runPull(const Arguments& arguments)
{
    const std::string& what = arguments.required("ROWS");
    if (what != "suspects" && what != "sample")
        fail(fmt::format("'{}' is not something to pull.", what), "Pull the suspects or a sample.");
    const Question question = what == "sample" ? Question::Sample : Question::Backfill;
    const Server server = serverFromArguments(arguments);
    const SourceJoin join = describedJoin(server, arguments);
    const Script script = liveScript(join, question);
    if (!showFirst(script, arguments))
        return Exit::Healthy;
    warehouse::PulledJoin pulled;
    runInterruptibly("Pulling", [&](const Progress& progress) {
        changeCase(arguments.required("--into"), [&](CaseFile& file) {
            pulled = pullJoin(file, server, join, question, progress);
            offerView(file, "join", joinViewToJson(pulled.view));
        });
    });

    Json json = scriptToJson(script);
    for (const Side side : bothSides) {
        const TableInfo& table = pulled.tables[side];
        json["tables"].push_back({{"table", table.name}, {"rows", table.rows}});
        if (!arguments.has("--json"))
            printLine(fmt::format("Loaded {} into the table {}.", counted(table.rows, "row"), table.name));
    }
    if (arguments.has("--json"))
        printJson(json);
    return Exit::Healthy;
}

Exit runPaths(const Arguments& arguments)
{
    const Server server = serverFromArguments(arguments);
    warehouse::PathRuns request{arguments.required("TABLE"), arguments.optional("--partitions").value_or(""),
                                arguments.optional("--where").value_or("")};
    request.runs =
        static_cast<int>(numberOption(arguments, "--runs", 2, warehouse::maxPathRuns).value_or(request.runs));
    if (!arguments.has("--partitions")) {
        runInterruptibly("Reading the catalogue", [&](const Progress& progress) {
            request.partitionColumns = partitionKeys(describe(server, request.table, progress));
        });
    }
    const Script script = pathScript(request);
    if (!showFirst(script, arguments))
        return Exit::Healthy;

    splits::View view;
    splits::PathComparison comparison;
    runInterruptibly("Counting", [&](const Progress& progress) {
        changeCase(arguments.required("--into"), [&](CaseFile& file) {
            view = pullPathRuns(file, server, request, progress);
            offerView(file, "splits", viewToJson(view));
            std::vector<std::unique_ptr<StoredTable>> tables;
            std::vector<RowSource*> runs;
            for (const std::string& name : view.pathTables)
                runs.push_back(tables.emplace_back(file.openTable(name)).get());
            comparison = splits::comparePathResults(runs);
        });
    });

    const Verdict verdict = verdictOf(comparison, mostTelling(comparison.runs));
    Json json = scriptToJson(script);
    json["headline"] = verdict.headline;
    TextTable table({{"Table"}, {"Count", TextTable::Align::Right}, {"Verdict"}});
    for (const splits::Outcome& run : comparison.runs) {
        const std::string judgement(nameOf(run.judgement()));
        const std::uint64_t count = run.countSoFar().value_or(0);
        json["runs"].push_back({{"table", run.query}, {"count", count}, {"verdict", judgement}});
        table.add({shown(run.query), grouped(count), judgement});
    }
    if (arguments.has("--json")) {
        printJson(json);
    } else {
        printVerdict(verdict);
        printLine();
        table.print();
    }
    return verdict.tone == Tone::Good ? Exit::Healthy : Exit::NotHealthy;
}

const Registration warehouseSql(
    {"warehouse sql", "Write the SQL that checks a join where its tables live",
     withSourceJoinOptions({{"QUERY", Parameter::Use::Required, "audit, backfill, sample or guard"},
                            {"--left-type", Parameter::Use::Repeated, "The left key's type, one for each --on"},
                            {"--right-type", Parameter::Use::Repeated, "The right key's type"},
                            {"--on-trino", Parameter::Use::Flag,
                             "Write it for Trino, with the engine's rules spelled out"}}),
     runWarehouseSql});

const Registration warehouseBrowse({"warehouse browse", "List a Trino server's catalogues, schemas, tables or columns",
                                    withServerOptions({{"NAME", Parameter::Use::Optional,
                                                        "CATALOGUE, CATALOGUE.SCHEMA or CATALOGUE.SCHEMA.TABLE"}}),
                                    runBrowse});

const Registration warehouseAudit({"warehouse audit", "Count a join's false and lost matches on a Trino server",
                                   withServerOptions(withSourceJoinOptions({dryRun})), runWarehouseAudit});

const Registration warehousePull({"warehouse pull",
                                  "Load a join's suspect rows, or a sample that keeps its faults, from a Trino server",
                                  withServerOptions(withSourceJoinOptions(
                                      {{"ROWS", Parameter::Use::Required, "suspects or sample"}, intoCase, dryRun})),
                                  runPull});

const Registration warehousePaths(
    {"warehouse paths", "Count the rows of each file of a table several times on a Trino server, and compare the runs",
     withServerOptions({{"TABLE", Parameter::Use::Required, "CATALOGUE.SCHEMA.TABLE"},
                        {"--partitions", Parameter::Use::Optional,
                         "Its partition columns, with commas (default: the catalogue's)"},
                        {"--where", Parameter::Use::Optional, "A condition that picks partitions"},
                        {"--runs", Parameter::Use::Optional, "How many times (default: 5)"},
                        intoCase,
                        dryRun}),
     runPaths});

} // namespace
} // namespace inquest::cli
