#pragma once

#include "core/base/batches.h"
#include "core/read/open.h"

namespace inquest::read {

/// Cells in one batch, at most: few enough to stay in the cache.
inline constexpr std::size_t cellsPerBatch = std::size_t{1} << 16;

/// Counts something odd, and keeps the first few places.
class Tally {
public:
    /// `place` is called only while its answer is of use.
    template <typename Place>
    void add(const Place& place)
    {
        if (++m_count <= 5)
            m_places.push_back(place());
    }
    [[nodiscard]] std::uint64_t count() const { return m_count; }
    /// "line 4", "lines 4, 9 and 12", "lines 1, 2, 3, 4, 5 and 80 more"
    [[nodiscard]] std::string places(std::string_view noun) const;
    /// Adds a note such as "2 rows with no cells: lines 4 and 9.", if anything was counted.
    void report(std::vector<Finding>& into, std::string cause, std::string_view noun, std::string_view what,
                std::string_view placeNoun, std::string detail = {}) const;

private:
    std::uint64_t m_count = 0;
    std::vector<std::uint64_t> m_places;
};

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

/// The shortest text that reads back as the same number; a whole number keeps its ".0".
std::string shortestText(double number);
std::string shortestText(float number);

/// "2024-01-05", for days since 1970.
std::string dateText(std::int64_t days);
/// "13:20:11.25", for the ticks of one day.
std::string timeText(std::int64_t ticks, std::int64_t ticksPerSecond);

/// Whether the start of a text has the rules of a table that a database client drew.
bool looksDrawn(std::string_view start);

/// Fails for a paste, a pipe or gzip: the library that reads this `kind` of file opens it by its path.
void requirePlainFile(const Input& input, std::string_view kind);

using Opener = std::unique_ptr<FileTable>(const Input& input, const ReadOptions& options, const Progress& progress);
Opener openDelimited, openDrawn, openJson, openWorkbook, openDatabase, openParquet, openOrc, openFolder;

/// The name of a format, or empty for some kind of delimited text. Fails, naming what it is, if it holds no table.
std::string recogniseFormat(const Input& input, const std::string& encoding);

} // namespace inquest::read
