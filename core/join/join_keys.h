#pragma once

#include "core/base/rows.h"
#include "core/join/key_hashes.h"

#include <map>
#include <memory>
#include <mutex>

namespace inquest {

using SharedMatching = std::shared_ptr<const Matching>;

/// The key columns of a join, in memory, so that another engine or cast does not read the tables again.
///
/// The rows are matched once by their bytes. Any other rule then costs only as much as the rows whose keys it changes.
class JoinKeys {
public:
    struct Source {
        std::shared_ptr<const KeyColumn> column;
        std::size_t stepsApplied = 0; ///< Leading steps of the key that the cells have been through already.
    };

    explicit JoinKeys(std::vector<BySide<Source>> sources);

    /// Reads the columns that `spec` names, from both tables at once. The two sources must be separate objects.
    static std::shared_ptr<const JoinKeys> read(const JoinSpec& spec, RowSource& left, RowSource& right,
                                                const Progress& progress);

    [[nodiscard]] std::size_t width() const { return m_sources.size(); }
    [[nodiscard]] const Source& source(std::size_t key, Side side) const { return m_sources[key][side]; }
    [[nodiscard]] const KeyColumn& column(std::size_t key, Side side) const { return *m_sources[key][side].column; }

    [[nodiscard]] std::size_t rows(Side side) const { return m_rows[side]; }
    [[nodiscard]] std::size_t size() const { return m_rows.left + m_rows.right; }
    [[nodiscard]] Side sideOf(std::size_t row) const { return row < m_rows.left ? Side::Left : Side::Right; }
    [[nodiscard]] Row firstRow(Side side) const { return side == Side::Left ? 0 : m_rows.left; }
    /// The row's number in its own table.
    [[nodiscard]] std::size_t tableRow(std::size_t row) const { return row - firstRow(sideOf(row)); }
    [[nodiscard]] OwnedCell cell(std::size_t key, Row row) const
    {
        return column(key, sideOf(row)).cell(tableRow(row));
    }
    /// Empty for NULL.
    std::string_view text(std::size_t key, Row row, KeyColumn::Digits& room) const
    {
        return column(key, sideOf(row)).text(tableRow(row), room);
    }
    [[nodiscard]] Shape shape(std::size_t key, Row row) const { return column(key, sideOf(row)).shape(tableRow(row)); }
    Key keyOf(const KeyRules& rules, std::size_t key, Row row, Scratch& scratch) const
    {
        return keyOfCell(column(key, sideOf(row)), rules[key][sideOf(row)], tableRow(row), scratch);
    }
    void prefetch(Row row) const
    {
        for (std::size_t key = 0; key < width(); ++key)
            column(key, sideOf(row)).prefetch(tableRow(row));
    }

    [[nodiscard]] SharedMatching match(const KeyRules& rules, const Progress& progress) const;
    [[nodiscard]] SharedMatching matchBytes(const Progress& progress) const;

    /// These rows alone, which must be in order, and these columns of the key, or all of them.
    [[nodiscard]] std::shared_ptr<const JoinKeys> subset(std::span<const Row> chosen,
                                                         std::span<const std::size_t> columns = {}) const;

private:
    /// Gives some of the rows of one block.
    using RowPicker = std::function<std::span<const Row>(const KeyHashes&, Row begin, Row end)>;

    /// Calls `visit(hashes, place)` for each picked row.
    template <typename Visit>
    void forEachHash(const KeyRules& rules, Row begin, Row end, const RowPicker& pick, Visit visit) const;
    [[nodiscard]] std::size_t estimateChanges(const KeyRules& rules) const;
    [[nodiscard]] SharedMatching matchAll(const KeyRules& rules, const Progress& progress) const;
    [[nodiscard]] SharedMatching matchChanges(const KeyRules& rules, std::size_t expectedChanges,
                                              const Progress& progress) const;
    /// The matching that was made with these changes already, or else the one that `make` gives.
    SharedMatching shared(std::uint64_t changes, const std::function<SharedMatching()>& make) const;

    std::vector<BySide<Source>> m_sources;
    BySide<std::size_t> m_rows;

    mutable std::mutex m_bytesMutex;
    mutable SharedMatching m_byBytes;
    mutable Buffer<std::uint32_t> m_byteHashes; ///< By row: enough of the hash to rule most rows out unread.

    mutable std::mutex m_madeMutex;
    mutable std::map<std::uint64_t, std::weak_ptr<const Matching>> m_made; ///< By the fingerprint of the changes.
    mutable SharedMatching m_latest; ///< Kept for the next rule, which often agrees with it.
};

} // namespace inquest
