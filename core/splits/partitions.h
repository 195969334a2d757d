#pragma once

// Partition names as Hive spells them in folders, and how many rows each partition has.

#include "core/base/rows.h"

#include <optional>
#include <unordered_map>

namespace inquest::splits {

/// `a/b` gives `a%2Fb`; NULL and the empty string give Hive's default partition.
std::string folderSpelling(Cell value);
/// Alike for the ways in which a folder and a typed column spell one value: `07` and `7`, `10:00:00` and
/// `10:00:00.000`.
std::string typedForm(std::string_view value);

std::string_view folderOf(std::string_view path);
std::vector<std::string_view> segmentsOf(std::string_view path);
/// Of `key=value`.
std::string_view keyOf(std::string_view segment);
/// Its value, still escaped; all of a segment that has no key.
std::string_view spellingOf(std::string_view segment);
/// The last run of `key=value` folders in `folder`; empty if it has none.
std::string_view partitionIn(std::string_view folder);

/// A count as tools print it: `4085`, `4,085` or `4085.0`.
std::optional<std::uint64_t> parseCount(Cell cell);

/// The rows of each partition.
class PartitionSizes {
public:
    struct Entry {
        std::string name;
        std::uint64_t rows = 0;
    };

    /// A table of partition and row count, or of the partition columns and a count, with or without a header.
    static PartitionSizes read(RowSource& table, const Progress& progress = {});

    /// Fails if the partition is already there with another size.
    void add(const std::string& name, std::uint64_t rows);
    /// By the exact name, or else by the partition's values. Null if it is not there.
    [[nodiscard]] const Entry* find(const std::string& name) const;
    /// Whether it is there under the same keys, and not only with the same values.
    [[nodiscard]] bool names(const std::string& name) const;
    [[nodiscard]] const std::vector<Entry>& entries() const { return m_entries; }
    [[nodiscard]] bool empty() const { return m_entries.empty(); }

private:
    std::vector<Entry> m_entries;
    std::unordered_map<std::string, std::size_t> m_byName;
    std::unordered_map<std::string, std::size_t> m_byValues;
};

/// A small query result. Trino's command line prints no header by default, so one that holds a count is taken as a row.
struct CountedRows {
    std::vector<std::string> names; ///< Empty without a header.
    Batch cells;
    std::size_t countColumn = 0;
    std::vector<std::uint64_t> counts;

    /// Fails, with `remedy`, unless one column holds counts and there is another.
    static CountedRows read(RowSource& table, const std::string& remedy, const Progress& progress);
};

} // namespace inquest::splits
