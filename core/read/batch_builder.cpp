#include "core/read/batch_builder.h"

#include "core/base/batches.h"

namespace inquest::read {
namespace {

constexpr std::size_t bytesPerBatch = std::size_t{1} << 20;

} // namespace

BatchBuilder::BatchBuilder(std::span<const std::size_t> wanted, std::size_t columns, const BatchTaker& take)
    : m_take(take),
      m_wantsAll(wanted.empty()),
      m_slots(columns, unwanted),
      m_batch(wanted.empty() ? columns : wanted.size())
{
    for (std::size_t slot = 0; slot < wanted.size(); ++slot)
        m_slots.at(wanted[slot]) = slot;
}

void BatchBuilder::set(std::size_t column, Cell cell)
{
    if (!wants(column))
        return;
    while (m_wantsAll && column >= m_batch.size()) {
        Column& added = m_batch.emplace_back();
        while (added.size() < m_rows)
            added.appendNull();
    }
    m_batch[m_wantsAll ? column : m_slots[column]].append(cell);
    m_bytes += cell ? cell->size() : 0;
}

void BatchBuilder::endRow()
{
    ++m_rows;
    for (Column& column : m_batch) {
        if (column.size() < m_rows)
            column.appendNull();
    }
    if (m_rows * m_batch.size() >= cellsPerBatch || m_bytes >= bytesPerBatch)
        flush();
}

void BatchBuilder::flush()
{
    if (m_rows > 0)
        m_take(m_batch);
    clearBatch(m_batch, m_batch.size());
    m_rows = m_bytes = 0;
}

} // namespace inquest::read
