#include "core/warehouse/pull.h"

#include "core/base/problem.h"
#include "core/base/shares.h"
#include "core/splits/path_query.h"
#include "core/warehouse/audit.h"
#include "core/warehouse/client.h"
#include "core/warehouse/user_sql.h"

#include <fmt/format.h>

namespace inquest::warehouse {
namespace {

struct Download {
    std::string name;
    Statement statement;
};

std::vector<TableInfo> addAllOrNone(CaseFile& file, const Server& server, const std::vector<Download>& downloads,
                                    const Progress& progress)
{
    std::vector<TableInfo> added;
    try {
        for (const Download& download : downloads) {
            RemoteRows rows(server, download.statement.sql, download.statement.columns);
            const NewTable table{.name = download.name,
                                 .origin = {.name = "Query on a server", .query = download.statement.sql}};
            added.push_back(file.addTable(rows, table, shareOf(progress, added.size(), downloads.size())));
        }
    } catch (...) {
        for (const TableInfo& table : added)
            file.removeTable(table.name);
        throw;
    }
    return added;
}

std::string nameAfter(std::string_view table, std::string_view ending)
{
    return fmt::format("{}_{}", splitNames(table, '.').back(), ending);
}

} // namespace

PulledJoin pullJoin(CaseFile& file, const Server& server, const SourceJoin& join, Question question,
                    const Progress& progress)
{
    const Script script = liveScript(join, question);
    std::vector<Download> downloads;
    for (const Side side : bothSides) {
        const Statement& statement = script.statements.at(side == Side::Left ? 0 : 1);
        downloads.push_back(
            {nameAfter(join.spec.tables[side], question == Question::Sample ? "sample" : "suspects"), statement});
    }
    const std::vector<TableInfo> tables = addAllOrNone(file, server, downloads, progress);
    PulledJoin pulled{{tables[0], tables[1]}, {remainingSpec(join)}};
    pulled.view.spec.tables = {tables[0].name, tables[1].name};
    if (join.checksFix)
        pulled.view.spec = withFix(pulled.view.spec, join.fix);
    return pulled;
}

Script pathScript(const PathRuns& request)
{
    if (request.table.empty())
        fail("Name the table whose count will not hold still.");
    const Engine& trino = findEngine("trino");
    Statement count{.title = fmt::format("The rows of each file, counted {} times", request.runs),
                    .columns = {{"$path", "string"}}};
    std::vector<std::string> partitions;
    if (!request.partitionColumns.empty())
        partitions = splitNames(request.partitionColumns, ',');
    for (std::string& column : partitions)
        count.columns.push_back({std::exchange(column, trino.sqlName(column))});
    count.columns.push_back({"rows", "bigint"});
    const std::string filter = filterSql(trino, request.filter);
    count.sql =
        splits::pathQuery(tableSql(trino, request.table) + (filter.empty() ? "" : "\nWHERE " + filter), partitions);
    return {{count}};
}

splits::View pullPathRuns(CaseFile& file, const Server& server, const PathRuns& request, const Progress& progress)
{
    if (request.runs < 2 || request.runs > maxPathRuns)
        fail(fmt::format("The count can be run 2 to {} times.", maxPathRuns));
    const Statement count = pathScript(request).statements.front();
    std::vector<Download> downloads;
    for (int run = 1; run <= request.runs; ++run)
        downloads.push_back({nameAfter(request.table, fmt::format("run{}", run)), count});

    splits::View view;
    for (const TableInfo& table : addAllOrNone(file, server, downloads, progress))
        view.pathTables.push_back(table.name);
    return view;
}

} // namespace inquest::warehouse
