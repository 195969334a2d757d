#pragma once

#include "core/store/stored_table.h"

namespace inquest {

struct PastedTypes {
    std::vector<std::string> types; ///< For `CaseFile::declareTypes`. A column that got none keeps what it had.
    Tone tone = Tone::Good;
    std::string summary; ///< How many columns got a type, and why the others did not.
};

/// The types that a CREATE TABLE or a DESCRIBE gives the table's columns: by name, or in order where the table had no
/// header. Of several declared tables, it takes the one of that name or else the one that fits best. Fails if none
/// fits.
PastedTypes typesFromPaste(const TableInfo& table, std::string_view text);

} // namespace inquest
