#pragma once

#include "core/base/rows.h"

namespace inquest {

/// Makes it `width` empty columns. This and `copyBatch` keep the memory that the batch has.
void clearBatch(Batch& batch, std::size_t width);
void copyBatch(const Batch& from, Batch& into);

/// Scans all columns, and goes on reading while `take` runs on another thread. So `take` must not touch the source.
void scanAhead(RowSource& source, const BatchTaker& take, const Progress& progress);

} // namespace inquest
