#pragma once

// What rows become in a Hive text table: LazySimpleSerDe writes them, and Hadoop's LineRecordReader cuts them up again.

#include "core/base/rows.h"
#include "core/engines/type.h"

namespace inquest {

struct HiveTextTable {
    std::vector<Type> types;
    char delimiter = '\x01';
    std::optional<char> escape;   ///< escape.delim
    bool escapesLineEnds = false; ///< serialization.escape.crlf

    /// `format` is "tab" or "comma" for that delimiter, "escaped" for escaped line ends, or else Hive's default. A
    /// column that has no declared type is a string.
    static HiveTextTable with(std::span<const ColumnInfo> columns, std::string_view format = {});

    /// With the line feed that closes it.
    [[nodiscard]] std::string write(const Batch& batch, std::size_t row) const;
    [[nodiscard]] std::vector<OwnedCell> read(std::string_view line) const;
    /// The rows that one row comes back as, or `most` of them after `skip`. All but its very first are phantoms.
    [[nodiscard]] std::vector<std::vector<OwnedCell>> readBack(const Batch& batch, std::size_t row,
                                                               std::size_t skip = 0, std::size_t most = 64) const;
};

/// A line ends at CR, LF or CR LF. Only the start of a file loses a byte order mark.
std::vector<std::string_view> hadoopLines(std::string_view text, bool startsFile);

/// For each row, how many rows the text table has once that row has been written.
std::vector<std::uint64_t> hiveRowEnds(RowSource& source, const HiveTextTable& table, const Progress& progress);

} // namespace inquest
