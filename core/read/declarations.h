#pragma once

#include "core/base/rows.h"

namespace inquest {

struct DeclaredTable {
    std::string name;                ///< Without its schema. Empty where the text does not say.
    std::vector<ColumnInfo> columns; ///< Each type as the engine spells it, such as "bigint(20) unsigned".
};

/// Reads pasted CREATE TABLE statements, or the output of DESCRIBE, psql's \d or Spark's printSchema(). Fails, saying
/// what was not understood, rather than return none.
std::vector<DeclaredTable> parseDeclarations(std::string_view text);

} // namespace inquest
