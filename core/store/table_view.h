#pragma once

#include "core/base/json.h"
#include "core/store/stored_table.h"
#include "core/text/reveal.h"

namespace inquest {

/// The state of the Tables page. Columns count from 0.
struct TableView {
    std::string table;
    std::string search; ///< What a cell must hold, in any ASCII case: as it is written, or with its escapes undone.
    std::optional<std::size_t> searchColumn;
    std::optional<std::size_t> sortColumn;
    bool descending = false;
    std::uint64_t topRow = 0; ///< Both count the rows that are shown.
    std::optional<std::uint64_t> currentRow;
    bool showsDetails = true;

    bool operator==(const TableView&) const = default;
};

Json tableViewToJson(const TableView& view);
TableView tableViewFromJson(const Json& json);

/// The rows of a stored table that a view shows, in its order. Cheap to copy, and safe on any thread.
class ArrangedTable : public RowSource {
public:
    /// Takes over the sorting and the matches of `earlier` where they still hold.
    ArrangedTable(std::shared_ptr<StoredTable> table, TableView view, const Progress& progress,
                  const ArrangedTable* earlier = nullptr);

    [[nodiscard]] const TableInfo& info() const { return m_table->info(); }
    [[nodiscard]] std::uint64_t rowCount() const { return m_shown ? m_shown->size() : info().rows; }
    /// Which rows of the table these positions show.
    [[nodiscard]] std::vector<RowNumber> rowNumbers(std::uint64_t first, std::size_t count) const;
    [[nodiscard]] Batch cells(std::span<const RowNumber> rows) const { return m_table->cells(rows); }
    /// Where the search matches a cell of this column; empty where it does not.
    [[nodiscard]] ByteRange matchIn(std::size_t column, Cell cell) const;
    [[nodiscard]] Verdict verdict() const;

    [[nodiscard]] std::string name() const override { return m_table->name(); }
    [[nodiscard]] std::vector<ColumnInfo> columns() const override { return m_table->columns(); }
    void scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress) override;

private:
    using RowList = std::shared_ptr<const std::vector<RowNumber>>;

    [[nodiscard]] RowList sort(const Progress& progress) const;
    [[nodiscard]] RowList search(const Progress& progress) const;

    std::shared_ptr<StoredTable> m_table;
    TableView m_view;
    RowList m_sorted; ///< Each is null where it would be all rows in source order.
    RowList m_matching;
    RowList m_shown;
};

} // namespace inquest
