#pragma once

#include "core/base/column.h"

namespace inquest {

enum class JsonSpelling {
    Exact, ///< UTF-8, with an invalid byte as \udc80 to \udcff, so that it reads back as the same bytes.
    Ascii, ///< Safe for a terminal. An invalid byte becomes U+FFFD.
};

/// A string with its quotes, or null. Returns whether the text is valid UTF-8.
bool appendJsonCell(std::string& out, Cell cell, JsonSpelling spelling);

} // namespace inquest
