#pragma once

#include "core/base/rows.h"
#include "core/base/sqlite.h"

namespace inquest {

/// A batch with its cells row after row, the order in which SQLite asks for them.
struct RowBatch {
    struct Place {
        std::uint64_t begin : 38;
        std::uint64_t size : 25;
        std::uint64_t isNull : 1;
    };
    static_assert(maxCellBytes < 1 << 25);

    std::size_t width = 0;
    std::size_t rows = 0;
    std::string bytes; ///< Column after column.
    Buffer<Place> cells;

    void assign(const Batch& batch);
};

/// While it lives, SQL on this connection can read a batch as a table. Inserting from one is faster than binding cells.
class BatchTable {
public:
    /// For a FROM clause. The brackets keep a stored table of that name from standing in for it.
    static constexpr std::string_view sql = "inquest_batch()";

    BatchTable(const sqlite::Database& database, std::size_t width);
    ~BatchTable();
    BatchTable(const BatchTable&) = delete;
    BatchTable& operator=(const BatchTable&) = delete;

    [[nodiscard]] std::size_t width() const { return m_width; }
    /// The batch is not copied.
    void show(const RowBatch& batch) { m_batch = &batch; }
    [[nodiscard]] const RowBatch& batch() const { return *m_batch; }

private:
    const sqlite::Database& m_database;
    std::size_t m_width;
    const RowBatch* m_batch = nullptr;
};

} // namespace inquest
