#pragma once

#include "core/base/rows.h"

namespace inquest::read {

/// Cells in one batch, at most: few enough to stay in the cache.
inline constexpr std::size_t cellsPerBatch = std::size_t{1} << 16;

/// Gathers cells that arrive row by row into the batches of a scan.
class BatchBuilder {
public:
    BatchBuilder(std::span<const std::size_t> wanted, std::size_t columns, const BatchTaker& take);

    [[nodiscard]] bool wants(std::size_t column) const
    {
        return m_wantsAll || (column < m_slots.size() && m_slots[column] != unwanted);
    }
    /// In any order, at most once for a row. A cell that is not set is NULL.
    void set(std::size_t column, Cell cell);
    void endRow();
    /// The rows that were not handed over yet.
    [[nodiscard]] Batch rest() && { return std::move(m_batch); }
    /// Hands over what is left.
    void flush();

private:
    static constexpr std::size_t unwanted = SIZE_MAX;

    const BatchTaker& m_take;
    bool m_wantsAll;
    std::vector<std::size_t> m_slots;
    Batch m_batch;
    std::size_t m_rows = 0;
    std::size_t m_bytes = 0;
};

} // namespace inquest::read
