#pragma once

#include "core/join/hash_partitions.h"
#include "core/join/key_column.h"
#include "core/join/key_rule.h"

#include <span>

namespace inquest {

Key keyOfCell(const KeyColumn& column, const KeyRule& rule, std::size_t row, Scratch& scratch);

struct RuledColumn {
    const KeyColumn* column;
    const KeyRule* rule;
};

/// Hashes the keys of one table, a block of rows and a column at a time. For one thread.
class KeyHashes {
public:
    static constexpr std::size_t blockRows = 1024;

    /// `firstRow` is the row of the join at which the table begins.
    KeyHashes(std::vector<RuledColumn> columns, Row firstRow);

    /// As `rowsWhere`, for the rows of one block that a rule might change.
    [[nodiscard]] std::span<const Row> touchedRows(Row begin, Row end) const;

    /// A block at most, in order. The calls below take places in it.
    void hash(std::span<const Row> rows);

    [[nodiscard]] HashedRow item(std::size_t place) const
    {
        return {m_sums[place].low, m_sums[place].high, m_rows[place]};
    }
    /// Its own row where it has a key.
    [[nodiscard]] Label label(std::size_t place) const { return m_labels[place]; }
    /// Whether its key is other than its bytes.
    [[nodiscard]] bool isChanged(std::size_t place) const { return (m_sums[place].traits & changed) != 0; }
    /// Summed over the changed rows, it is equal for two sets of rules only where they give every row the same key.
    [[nodiscard]] std::uint64_t fingerprint(std::size_t place) const;

private:
    /// Above one bit for each `Key::Form`.
    static constexpr std::uint32_t changed = 1U << 31;

    struct Sum {
        std::uint64_t low = 0;
        std::uint32_t high = 0;
        std::uint32_t traits = 0;

        bool operator==(const Sum&) const = default;
    };
    /// What the rule made of a cell, which days and other heavy repeats soon ask again.
    struct Remembered {
        Sum cell;
        Sum key;
    };

    static Sum sumOf(Key key);
    Sum ruledSum(std::size_t key, std::size_t row, Sum ofCell);
    void addColumn(std::size_t key);

    std::vector<RuledColumn> m_columns;
    Row m_firstRow;
    std::span<const Row> m_rows;
    Buffer<Sum> m_sums;
    Buffer<Label> m_labels;
    std::vector<std::vector<Remembered>> m_remembered; ///< By column.
    Scratch m_scratch;
};

} // namespace inquest
