#pragma once

#include "core/splits/sources.h"
#include "core/store/case_file.h"

namespace inquest {

/// The case's evidence files and tables, for `splits::sceneOf`.
splits::Sources splitsSources(const std::shared_ptr<const CaseFile>& caseFile);

/// Whether the table is small enough to be tried, unasked, as the rows of each partition.
bool mayHoldPartitionSizes(const TableInfo& table);

} // namespace inquest
