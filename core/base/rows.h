#pragma once

#include "core/base/column.h"
#include "core/base/finding.h"
#include "core/base/progress.h"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace inquest {

struct ColumnInfo {
    std::string name;
    std::string declaredType; ///< As `parseType` reads it; empty while nobody has said.
};

/// Some consecutive rows: one Column for each column asked for, all of one length.
using Batch = std::vector<Column>;
using BatchTaker = std::function<void(const Batch&)>;

/// A file or a stored table. Every analysis reads its rows through this.
class RowSource {
public:
    virtual ~RowSource() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    /// May grow during a scan, when a row has more cells than any before it.
    [[nodiscard]] virtual std::vector<ColumnInfo> columns() const = 0;
    /// Hands over every row in order, from the start each time. `wanted` holds distinct columns in any order; when it
    /// is empty all are wanted, and a later batch can then be wider than an earlier one.
    virtual void scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress) = 0;
    /// What was decided or found odd while reading. Complete after a scan.
    [[nodiscard]] virtual std::vector<Finding> notices() const { return {}; }
};

/// Rows that are already in memory.
class MemoryTable : public RowSource {
public:
    MemoryTable(std::string name, std::vector<ColumnInfo> columns, Batch cells);

    [[nodiscard]] std::string name() const override { return m_name; }
    [[nodiscard]] std::vector<ColumnInfo> columns() const override { return m_columns; }
    void scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress) override;
    [[nodiscard]] const Batch& cells() const { return m_cells; }

private:
    std::string m_name;
    std::vector<ColumnInfo> m_columns;
    Batch m_cells;
};

/// The exact name, or else the only one that differs in ASCII case. Fails with the names that there are.
std::size_t findColumn(const RowSource& source, std::string_view name);

/// Whole columns, in the order of `wanted`, which may name one twice.
Batch readColumns(RowSource& source, std::span<const std::size_t> wanted, const Progress& progress);

} // namespace inquest
