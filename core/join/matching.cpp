#include "core/join/matching.h"

#include "core/base/parallel.h"

#include <mutex>

namespace inquest {

Matching::Matching(Buffer<Label> labels, std::size_t leftRows) : m_labels(std::move(labels)), m_leftRows(leftRows)
{
    std::size_t classes = 0;
    for (std::size_t row = leftRows; row < size() && classes < leftRows - leftRows / 8; ++row)
        classes = std::max<std::size_t>(classes, m_labels[row] < leftRows ? m_labels[row] + 1 : 0);
    classes = classes < leftRows - leftRows / 8 ? classes : leftRows;
    m_partners.resize(classes);

    // Each worker counts the partners of its own share of the classes, so no count needs a lock.
    const std::size_t shares = std::min({workerCount(), rangeCount(classes), std::size_t{4}});
    parallelFor(shares, [&](std::size_t share) {
        const Label first = classes * share / shares;
        const Label count = classes * (share + 1) / shares - first;
        std::uint32_t* partners = m_partners.data() + first;
        std::fill_n(partners, count, 0);
        std::array<Label, 1024> own{};
        for (std::size_t begin = leftRows; begin < size(); begin += own.size()) {
            std::size_t found = 0;
            for (const Label label : std::span(m_labels.data() + begin, std::min(own.size(), size() - begin))) {
                own[found] = label - first;
                found += label - first < count;
            }
            for (const Label label : std::span(own).first(found))
                ++partners[label];
        }
    });

    std::mutex mutex;
    parallelRanges(size(), [&](std::size_t begin, std::size_t end) {
        std::uint64_t pairs = 0;
        std::uint64_t matched = 0;
        for (std::size_t row = begin; row < std::min(end, leftRows); ++row) {
            const std::uint32_t count = partners(row);
            pairs += count;
            matched += count > 0;
        }
        std::array<std::size_t, 3> keyless{};
        for (const Label label : std::span(m_labels.data() + begin, end - begin)) {
            if (!hasKey(label))
                ++keyless[label - nullLabel];
        }
        const std::scoped_lock lock(mutex);
        m_pairs += pairs;
        m_matchedLeftRows += matched;
        std::ranges::transform(m_keyless, keyless, m_keyless.begin(), std::plus());
    });
}

Row Matching::firstNullOnTheRight() const
{
    const Label* found =
        keyless(nullLabel) > 0 ? std::find(m_labels.begin() + leftRows(), m_labels.end(), nullLabel) : m_labels.end();
    return found == m_labels.end() ? noRow : static_cast<Row>(found - m_labels.begin());
}

std::span<const Row> rowsInClasses(const Matching& matching, const BitSet& classes, Row begin, Row end)
{
    return rowsWhere(begin, end, [&, labels = matching.labels().data()](Row row) {
        return hasKey(labels[row]) && classes.has(labels[row]);
    });
}

} // namespace inquest
