#pragma once

// The rows of the page's three long lists.

#include "core/join/encrypted_scene.h"
#include "core/store/case_file.h"
#include "ui/widgets/grid.h"

namespace inquest::ui {

using SharedCase = std::shared_ptr<const CaseFile>;

void fillValues(Grid& grid, const SharedCase& file, const std::shared_ptr<const BytesRows>& rows);
void fillHiveRows(Grid& grid, const SharedCase& file, const std::shared_ptr<const BytesRows>& rows);
void fillMatches(Grid& grid, const SharedCase& file, const std::shared_ptr<const BytesJoin>& join);

/// A row as Hive reads it back, with one more cell that names a phantom.
GridRow readBackRow(const std::vector<OwnedCell>& cells, bool phantom);

/// The row of the table that a row of its Hive text table came from, and the reverse.
RowNumber writtenRow(const BytesRows& rows, std::uint64_t hiveRow);
std::uint64_t firstHiveRow(const BytesRows& rows, RowNumber row);

} // namespace inquest::ui
