#pragma once

#include "core/text/scan.h"

namespace inquest {

/// Something that a scan counted, by which the rows can be narrowed down.
struct ScanFilter {
    enum class Kind { Mark, Affected, Misfit, Null, Empty, Blank };

    /// Saved in views: "end:CRLF", "affected", "misfit", "null", "empty" or "blank"; for a whole table, "phone/misfit".
    std::string id;
    std::string text; ///< With any invisible character as itself.
    std::string tip;
    std::uint64_t rows = 0;
    Tone tone = Tone::Neutral;
    Kind kind = Kind::Mark;
    std::size_t column = 0; ///< Among the scan's.
    Mark mark;
};

/// Those of one column, or the faults of all. None has no rows.
std::vector<ScanFilter> scanFilters(const TableScan& scan, std::optional<std::size_t> column);

/// `scan` is of all columns of `source`.
std::vector<std::uint32_t> filterRows(RowSource& source, const TableScan& scan, const ScanFilter& filter,
                                      const Progress& progress);

} // namespace inquest
