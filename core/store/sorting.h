#pragma once

#include "core/store/stored_table.h"

namespace inquest {

/// NULL, then the numbers by their exact value, then all other text by its bytes. Equal cells keep their order.
std::vector<RowNumber> sortedRows(const Column& cells, bool descending, const Progress& progress);

} // namespace inquest
