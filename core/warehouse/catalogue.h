#pragma once

#include "core/warehouse/server.h"
#include "core/warehouse/source_join.h"

namespace inquest::warehouse {

/// Nothing, or a catalogue, a schema in it and a table in that.
using CataloguePath = std::vector<std::string>;

inline constexpr std::size_t tableDepth = 3;

struct CatalogueEntry {
    std::string name;
    std::string type; ///< Only a column has one, as the server names it.
    bool isPartitionKey = false;
};

/// From catalogue.schema.table, or the start of it.
CataloguePath cataloguePath(std::string_view name);
std::string catalogueName(const CataloguePath& path);

/// The SHOW statement that `browse` sends.
std::string browseSql(const CataloguePath& path);
/// The catalogues, schemas, tables or columns at `path`.
std::vector<CatalogueEntry> browse(const Server& server, const CataloguePath& path, const Progress& progress);

/// The columns of catalogue.schema.table. Fails if the name has fewer parts.
std::vector<CatalogueEntry> describe(const Server& server, std::string_view table, const Progress& progress);

/// Those of the columns that the catalogue calls partition keys, with commas between them.
std::string partitionKeys(const std::vector<CatalogueEntry>& columns);

/// The join as Trino runs it: with the columns that `describe` gave, and their types for its keys.
SourceJoin withColumns(SourceJoin join, const BySide<std::vector<CatalogueEntry>>& columns);

} // namespace inquest::warehouse
