#pragma once

#include "core/base/column.h"
#include "core/read/open.h"

#include <vector>

namespace inquest::read {

/// The first rows of a grid, from which its layout is decided.
using SampleRow = std::vector<OwnedCell>;
inline constexpr std::size_t sampleRowCount = 200;

struct Layout {
    std::size_t titleRows = 0; ///< Empty rows at the top count too.
    bool header = true;
};

/// Where the table starts, and whether with names. Without evidence in the rows, `usualHeader` decides.
Layout findLayout(std::span<const SampleRow> rows, const ReadOptions& options, bool usualHeader);

/// Whether the first row has only words, though numbers or dates stand below them.
bool startsWithNames(std::span<const SampleRow> rows);

/// A number, a date or a time.
bool looksLikeValue(std::string_view text);

} // namespace inquest::read
