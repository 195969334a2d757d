#pragma once

#include "core/read/layout.h"
#include "core/read/records.h"

namespace inquest::read {

/// Everything that was decided about a delimited text.
struct DelimitedPlan {
    std::string format;
    Dialect dialect;
    Layout layout;
    std::vector<SampleRow> sample;
    bool spellsNull = false; ///< Some cell reads \N or NULL, and stays text.
};

/// Whatever follows such a line, the text is delimited and has quotes.
bool startsWithQuotedRow(std::string_view text);

/// `inputs` are the parts of one table. May read all of them, since one backslash anywhere can rule out a tool.
DelimitedPlan planDelimited(std::span<const Input> inputs, const ReadOptions& options, const Progress& progress);

} // namespace inquest::read
