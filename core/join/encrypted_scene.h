#pragma once

// All that a BytesView shows, worked out from its tables. The page and the report both draw from here.

#include "core/engines/hive_text_table.h"
#include "core/join/encrypted_chain.h"
#include "core/join/encrypted_identify.h"
#include "core/join/encrypted_matches.h"
#include "core/join/encrypted_view.h"
#include "core/text/scan_filter.h"

namespace inquest {

/// The subject's rows: for the tabs Values and Hive.
struct BytesRows {
    std::shared_ptr<const TableScan> scan; ///< Of all columns.
    std::optional<std::size_t> column;     ///< Nothing for the whole table.
    std::vector<ScanFilter> filters;
    std::optional<ScanFilter> filter;    ///< The view's, if the scan offers it.
    std::vector<std::uint32_t> filtered; ///< The rows that pass it.
    HiveTextTable hive;
    std::vector<std::uint64_t> hiveEnds; ///< As `hiveRowEnds` gives them; only on the Hive tab.
    Verdict verdict;                     ///< Of the Hive tab if the view is on it, or else of Values.

    [[nodiscard]] std::uint64_t shownCount() const { return filter ? filtered.size() : scan->rows; }
    /// Which rows of the table these positions of the list show.
    [[nodiscard]] std::vector<std::uint32_t> shownRows(std::uint64_t first, std::size_t count) const;
    [[nodiscard]] std::optional<std::uint64_t> positionOf(std::uint32_t row) const;
    /// The column whose value to take apart: the subject, the filter's, or the first of the row that has a mark.
    [[nodiscard]] std::size_t telling(const Batch& cells, std::size_t row) const;
    /// Why a row stands out: "empty row", "Redis dump" or "does not fit". Empty for all others.
    [[nodiscard]] std::string_view flag(const Batch& cells, std::size_t row) const;
};

/// `known` is an earlier scan of the very same table, or null.
BytesRows readBytesRows(const BytesView& view, RowSource& subject, std::shared_ptr<const TableScan> known,
                        const Progress& progress);

/// The key steps and what they join: for the tab Matches, whose verdict is the chain's.
struct BytesJoin {
    JoinSpec spec; ///< The subject is on the left.
    BySide<std::shared_ptr<const KeyColumn>> keys;
    ChainResult chain;
    std::optional<MatchList> matches; ///< Nothing where the steps or the engine gave no result.
};

/// For a view that `hasJoin`. `key` may be null, as may each of the `known` columns, which spare reading them again.
BytesJoin joinBytes(const BytesView& view, RowSource& subject, RowSource& against, const SecretKey* key,
                    const BySide<std::shared_ptr<const KeyColumn>>& known, const Progress& progress);

/// For the tab Cipher, of a view whose subject is a column. `against` and `key` may be null.
Identification identifyBytes(const BytesView& view, RowSource& subject, RowSource* against, const SecretKey* key,
                             const Progress& progress);

/// The column most worth a look, by the first rows of some tables; the whole first table if none stands out.
ColumnName suggestSubject(std::span<MemoryTable> firstRows);

} // namespace inquest
