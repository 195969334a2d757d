#pragma once

#include "core/base/rows.h"
#include "core/text/column_shape.h"

#include <compare>
#include <cstdint>

namespace inquest {

/// At the start or the end, nothing visible lies beyond it.
enum class Position { Start, Inside, End };

std::string_view positionName(Position position); ///< "start", "inside", "end"

/// An invisible character in a place. CR LF counts as one, and all invalid bytes as the same one.
struct Mark {
    static constexpr char32_t crLf = 0x120000;

    char32_t code = 0;
    Position position = Position::End;

    /// "end:U+0009"
    [[nodiscard]] std::string id() const;
    /// "\t at the end": with the character itself, to be drawn as any value is.
    [[nodiscard]] std::string text() const;
    /// "tab"
    [[nodiscard]] std::string name() const;
    auto operator<=>(const Mark&) const = default;
};

bool hasMark(std::string_view value, Mark mark);

struct MarkCount {
    Mark mark;
    std::uint64_t rows = 0;
};

struct CharacterCount {
    char32_t code = 0;
    std::uint64_t rows = 0;
};

struct ColumnScan {
    std::string name;
    std::size_t column = 0; ///< In its table.
    std::uint64_t nulls = 0;
    std::uint64_t empties = 0;
    std::uint64_t affectedRows = 0;
    std::vector<CharacterCount> characters; ///< Most rows first.
    std::vector<MarkCount> marks;           ///< Likewise.

    ColumnShape shape;
    std::uint64_t misfits = 0; ///< With the Redis dumps.
    std::uint64_t redisDumps = 0;
    std::string redisDescription; ///< Of the first.

    std::uint64_t lineBreaks = 0; ///< CR, LF and CR LF count as one each.
    std::uint64_t endingInCr = 0;
    std::vector<std::string> brokenValues; ///< A few of those that have a line break.

    [[nodiscard]] bool isMisfit(std::string_view value, std::string& scratch) const
    {
        return isRedisDump(value) || !shape.fits(value, scratch);
    }
};

struct TableScan {
    std::string name;
    std::uint64_t rows = 0;
    std::vector<ColumnScan> columns;
    /// Rows with nothing but NULL and empty cells. Only a scan of all columns counts them.
    std::uint64_t blankRows = 0;
    std::uint64_t blankRowsAfterFilled = 0;

    /// The rows that a Hive text table would gain.
    [[nodiscard]] std::uint64_t phantomRows() const;
    /// Whether the blank rows follow the others as phantom rows do.
    [[nodiscard]] bool hasPhantomPattern() const;
};

/// Of the `wanted` columns, or of all. It keeps no rows, so a table of any size will do.
TableScan scanTable(RowSource& source, std::span<const std::size_t> wanted, const Progress& progress);

bool isBlankRow(const Batch& batch, std::size_t row);

} // namespace inquest
