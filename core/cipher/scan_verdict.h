#pragma once

// A scan in words. It lives beside the ciphers because it names the encoders behind a line break.

#include "core/text/scan.h"

namespace inquest {

struct ScanSummary {
    Verdict verdict;
    std::vector<Finding> findings; ///< Gravest first.
};

/// Of one of `scan.columns`, or of all.
ScanSummary summariseScan(const TableScan& scan, std::optional<std::size_t> column = {});

/// What a Hive text table would make of the rows.
Verdict phantomVerdict(const TableScan& scan);

/// Gravest first, then by rows.
void sortByGravity(std::vector<Finding>& findings);

} // namespace inquest
