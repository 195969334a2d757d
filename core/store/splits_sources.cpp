#include "core/store/splits_sources.h"

#include <fmt/format.h>

namespace inquest {

splits::Sources splitsSources(const std::shared_ptr<const CaseFile>& caseFile)
{
    splits::Sources sources{
        [caseFile](const std::string& name) { return Input::pasted(name, caseFile->evidence(name)); },
        [caseFile](const std::string& name) { return caseFile->openTable(name); }};
    for (const TableInfo& table : caseFile->tables()) {
        sources.revision += fmt::format("{}={} ", table.name, table.revision);
        if (mayHoldPartitionSizes(table))
            sources.smallTables.push_back(table.name);
    }
    return sources;
}

bool mayHoldPartitionSizes(const TableInfo& table)
{
    return table.rows <= 100'000 && table.columns.size() >= 2 && table.columns.size() <= 6;
}

} // namespace inquest
