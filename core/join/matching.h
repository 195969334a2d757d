#pragma once

#include "core/base/buffer.h"
#include "core/base/parallel.h"
#include "core/base/progress.h"
#include "core/join/bit_set.h"

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

namespace inquest {

/// A row of a join: the left table's rows come first, and the right table's follow them.
using Row = std::uint32_t;
inline constexpr Row noRow = std::numeric_limits<Row>::max();
inline constexpr std::size_t maxJoinRows = 2'000'000'000;

/// Names a class of equal keys by its first row, so two matchings that agree on a row give it the same label.
using Label = std::uint32_t;
inline constexpr Label nullLabel = noRow - 2;   ///< The key is NULL.
inline constexpr Label misfitLabel = noRow - 1; ///< The cell does not fit its declared type.
inline constexpr Label raisesLabel = noRow;     ///< The key fails the query.

constexpr bool hasKey(Label label)
{
    return label < nullLabel;
}

/// The wanted rows of one range at most, until this thread asks again. It has no branch that the rows could mislead.
template <typename Wanted>
std::span<const Row> rowsWhere(Row begin, Row end, Wanted isWanted)
{
    thread_local Buffer<Row> room(rowsPerRange + 1);
    Row* const found = room.data();
    std::size_t count = 0;
    for (Row row = begin; row < end; ++row) {
        found[count] = row;
        count += isWanted(row);
    }
    return {found, count};
}

/// Which rows match which, as one class for each row. Every count follows from class sizes: no pair is ever built.
class Matching {
public:
    Matching(Buffer<Label> labels, std::size_t leftRows);

    [[nodiscard]] std::size_t size() const { return m_labels.size(); }
    [[nodiscard]] std::size_t leftRows() const { return m_leftRows; }
    [[nodiscard]] const Buffer<Label>& labels() const { return m_labels; }
    [[nodiscard]] Label label(std::size_t row) const { return m_labels[row]; }
    /// The right rows in this row's class; 0 where the class has no left row.
    [[nodiscard]] std::uint32_t partners(std::size_t row) const
    {
        return m_labels[row] < m_partners.size() ? m_partners[m_labels[row]] : 0;
    }
    [[nodiscard]] bool isMatched(std::size_t row) const
    {
        return row < leftRows() ? partners(row) > 0 : m_labels[row] < leftRows();
    }
    [[nodiscard]] bool joins(Row a, Row b) const { return m_labels[a] == m_labels[b] && hasKey(m_labels[a]); }

    [[nodiscard]] std::uint64_t pairs() const { return m_pairs; }
    [[nodiscard]] std::uint64_t matchedLeftRows() const { return m_matchedLeftRows; }
    /// How many rows have `nullLabel`, `misfitLabel` or `raisesLabel`.
    [[nodiscard]] std::size_t keyless(Label label) const { return m_keyless[label - nullLabel]; }
    /// The first right row whose key is NULL, or `noRow`.
    [[nodiscard]] Row firstNullOnTheRight() const;

private:
    Buffer<Label> m_labels;
    std::size_t m_leftRows;
    Buffer<std::uint32_t> m_partners; ///< By label. Heavy repeats have only low ones.
    std::uint64_t m_pairs = 0;
    std::uint64_t m_matchedLeftRows = 0;
    std::array<std::size_t, 3> m_keyless{};
};

/// As `rowsWhere`, for the rows whose labels are among `classes`.
std::span<const Row> rowsInClasses(const Matching& matching, const BitSet& classes, Row begin, Row end);

} // namespace inquest
