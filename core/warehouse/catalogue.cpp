#include "core/warehouse/catalogue.h"

#include "core/base/problem.h"
#include "core/warehouse/client.h"
#include "core/warehouse/user_sql.h"

#include <fmt/format.h>

namespace inquest::warehouse {

CataloguePath cataloguePath(std::string_view name)
{
    CataloguePath path = name.empty() ? CataloguePath() : splitNames(name, '.');
    if (path.size() > tableDepth)
        fail(fmt::format("'{}' has more parts than catalogue.schema.table.", name));
    return path;
}

std::string catalogueName(const CataloguePath& path)
{
    return tableSql(findEngine("trino"), path);
}

std::string browseSql(const CataloguePath& path)
{
    static constexpr std::array statements{"SHOW CATALOGS", "SHOW SCHEMAS FROM ", "SHOW TABLES FROM ",
                                           "SHOW COLUMNS FROM "};
    return statements.at(path.size()) + catalogueName(path);
}

std::vector<CatalogueEntry> browse(const Server& server, const CataloguePath& path, const Progress& progress)
{
    const MemoryTable result = fetchAll(server, browseSql(path), progress);
    const Batch& cells = result.cells();
    const auto text = [&](std::size_t column, std::size_t row) {
        return std::string(path.size() == tableDepth && column < cells.size() ? cells[column].text(row) : "");
    };
    std::vector<CatalogueEntry> entries;
    for (std::size_t row = 0; row < cells.front().size(); ++row)
        entries.push_back({std::string(cells.front().text(row)), text(1, row), text(2, row) == "partition key"});
    return entries;
}

std::vector<CatalogueEntry> describe(const Server& server, std::string_view table, const Progress& progress)
{
    const CataloguePath path = cataloguePath(table);
    if (path.size() != tableDepth)
        fail(fmt::format("'{}' is not a table's whole name.", table), "Write it as catalogue.schema.table.");
    return browse(server, path, progress);
}

std::string partitionKeys(const std::vector<CatalogueEntry>& columns)
{
    std::string list;
    for (const CatalogueEntry& column : columns) {
        if (column.isPartitionKey)
            list.append(list.empty() ? "" : ", ").append(catalogueName({column.name}));
    }
    return list;
}

SourceJoin withColumns(SourceJoin join, const BySide<std::vector<CatalogueEntry>>& columns)
{
    join.dialect = "trino";
    for (const Side side : bothSides) {
        join.columns[side].clear();
        for (const CatalogueEntry& column : columns[side]) {
            const std::optional<Type> type = parseType(column.type);
            join.columns[side].push_back({column.name, type ? typeName(*type) : ""});
        }
        const MemoryTable described(join.spec.tables[side], join.columns[side], Batch(columns[side].size()));
        for (KeyPair& key : join.spec.keys) {
            const CatalogueEntry& column = columns[side][findColumn(described, key[side].column)];
            const std::optional<Type> type = parseType(column.type);
            if (!type)
                fail(fmt::format("The column {} is of the type {}, for which Inquest has no rules.", column.name,
                                 column.type),
                     "Audit a view that casts it to varchar.");
            key[side] = {column.name, *type, false, key[side].steps};
        }
    }
    return join;
}

} // namespace inquest::warehouse
