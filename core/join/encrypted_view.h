#pragma once

#include "core/base/rows.h"
#include "core/join/join_spec.h"

#include <map>

namespace inquest {

struct ColumnName {
    std::string table;
    std::string column; ///< Empty for the whole table.

    /// "contacts.phone"
    [[nodiscard]] std::string text() const { return column.empty() ? table : table + '.' + column; }
    bool operator==(const ColumnName&) const = default;
};

struct CellName {
    ColumnName column;
    std::uint32_t row = 0;

    bool operator==(const CellName&) const = default;
};

/// All the state of the Bytes page: what a case saves, a story step holds and a report draws. It has no key and no
/// plain text.
struct BytesView {
    enum class Tab { Values, Hive, Cipher, Matches };

    ColumnName subject;
    ColumnName against; ///< The plain side; it may be empty.
    std::vector<Step> subjectSteps;
    std::vector<Step> againstSteps;
    std::string engine = JoinSpec().engine;
    std::string iv; ///< In hex.
    Tab tab = Tab::Values;
    std::string filter;               ///< The id of a ScanFilter, or empty for all rows.
    std::optional<std::uint32_t> row; ///< The selected one, of the subject's table.
    std::optional<CellName> compared;
    std::string hiveFormat; ///< As `HiveTextTable::with` takes it.
    /// What the list of matches calls a column, by its own name: "users.user_id".
    std::map<std::string, std::string> matchTitles;

    [[nodiscard]] bool hasJoin() const
    {
        return !subject.column.empty() && !against.column.empty() && subject != against;
    }
    /// The subject is on the left. A column with no declared type is a string.
    [[nodiscard]] JoinSpec joinSpec(std::span<const ColumnInfo> subjectColumns,
                                    std::span<const ColumnInfo> againstColumns) const;
    /// The steps of the plain side that come before it is encrypted.
    [[nodiscard]] std::vector<Step> stepsBeforeCipher() const;
    /// That with which the plain side is encrypted.
    [[nodiscard]] std::optional<Recipe> recipe() const;
    bool operator==(const BytesView&) const = default;
};

std::string_view bytesTabId(BytesView::Tab tab);  ///< "values", "hive", "cipher", "matches"
BytesView::Tab findBytesTab(std::string_view id); ///< Values, if there is none.

Json bytesViewToJson(const BytesView& view);
BytesView bytesViewFromJson(const Json& json);

/// For a link from another page: the `saved` view, if it is one, turned to this column and row. Its steps stay.
Json bytesViewOn(const Json& saved, const ColumnName& subject, std::optional<std::uint32_t> row);

} // namespace inquest
