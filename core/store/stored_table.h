#pragma once

#include "core/base/rows.h"

#include <memory>

namespace inquest {

class CaseConnections;

/// Counts from 0, in source order. Row N has rowid N + 1.
using RowNumber = std::uint32_t;

/// Where a table came from.
struct Origin {
    std::string name; ///< A file's name without its folder, or words such as "Pasted text".
    std::uint64_t bytes = 0;
    std::string sha256; ///< Lower-case hex; empty where there was nothing to hash.
    std::string query;  ///< For a table that was kept from a query.
};

struct TableInfo {
    std::string name;
    std::uint64_t rows = 0;
    std::vector<ColumnInfo> columns;
    Origin origin;
    std::string loadedAt; ///< "2024-01-05T09:30:00Z"
    std::vector<Finding> notices;
    std::uint64_t changedCells = 0;
    /// Stands for these very cells: no other table of the case has it, and it changes when a cell does.
    std::int64_t revision = 0;
};

/// A table of a case, as it was when it was opened. Reading fails once it has been changed or removed.
/// Safe on any thread, and on several at once.
class StoredTable : public RowSource {
public:
    StoredTable(std::shared_ptr<CaseConnections> connections, TableInfo info);

    [[nodiscard]] const TableInfo& info() const { return m_info; }
    [[nodiscard]] std::string name() const override { return m_info.name; }
    [[nodiscard]] std::vector<ColumnInfo> columns() const override { return m_info.columns; }
    [[nodiscard]] std::vector<Finding> notices() const override { return m_info.notices; }
    /// Reads on all cores.
    void scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress) override;

    /// The given rows in the given order, for a grid or an export. Empty `wanted` means all columns.
    [[nodiscard]] Batch cells(std::span<const RowNumber> rows, std::span<const std::size_t> wanted = {}) const;

private:
    void readRange(std::uint64_t begin, std::uint64_t end, std::span<const std::size_t> wanted, Batch& batch) const;

    std::shared_ptr<CaseConnections> m_connections;
    TableInfo m_info;
};

} // namespace inquest
