#include "core/join/partners.h"

namespace inquest {

Partners::Partners(const Matching& matching, const Matching* groupBy)
    : m_matching(&matching), m_ends(matching.leftRows())
{
    const auto leadsClass = [&](Row row) { return matching.label(row) == row; };
    std::uint32_t total = 0;
    for (Row row = 0; row < matching.leftRows(); ++row) {
        m_ends[row] = total;
        total += leadsClass(row) ? matching.partners(row) : 0;
    }
    m_rows.resize(total);
    for (Row row = matching.leftRows(); row < matching.size(); ++row) {
        if (matching.isMatched(row))
            m_rows[m_ends[matching.label(row)]++] = row;
    }
    for (Row row = 0; groupBy && row < matching.leftRows(); ++row) {
        if (leadsClass(row) && matching.partners(row) > 1) {
            Row* end = m_rows.data() + m_ends[row];
            std::ranges::sort(end - matching.partners(row), end, {},
                              [&](Row right) { return std::pair(groupBy->label(right), right); });
        }
    }
}

std::span<const Row> Partners::of(std::size_t leftRow) const
{
    const std::uint32_t count = m_matching->partners(leftRow);
    return count == 0 ? std::span<const Row>()
                      : std::span(m_rows.data() + m_ends[m_matching->label(leftRow)] - count, count);
}

} // namespace inquest
