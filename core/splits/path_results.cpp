#include "core/splits/path_results.h"

#include "core/base/problem.h"
#include "core/base/words.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

// A split carries the path of the partition that was listed and the column values of the one that was meant.

namespace inquest::splits {
namespace {

constexpr std::string_view pathResultRemedy = "Expected the result of SELECT \"$path\", the partition columns, "
                                              "count(*) FROM the table GROUP BY all but the count.";

std::string_view spellingOf(std::string_view segment)
{
    return segment.substr(segment.find('=') + 1);
}

bool isNullSpelling(std::string_view value)
{
    return value.empty() || value == "__HIVE_DEFAULT_PARTITION__" || value == "\\N" || value == "NULL";
}

struct PathRow {
    std::string_view path;
    std::string owner; ///< The partition in whose folder the file lies.
    std::string label; ///< The partition that its rows were given to.
    std::uint64_t rows = 0;
};

/// One result, with each row's two partitions spelled as folders spell them.
class PathResult {
public:
    PathResult(RowSource& source, const Progress& progress)
        : m_table(CountedRows::read(source, std::string(pathResultRemedy), progress))
    {
        const auto holdsPaths = [](const Column& cells) {
            return cells.size() == 0 || cells.text(0).find('/') != std::string_view::npos;
        };
        const auto named = std::ranges::find(m_table.names, "$path");
        m_pathColumn = named != m_table.names.end()
                           ? named - m_table.names.begin()
                           : std::ranges::find_if(m_table.cells, holdsPaths) - m_table.cells.begin();
        if (m_pathColumn == m_table.cells.size() || m_pathColumn == m_table.countColumn)
            fail(fmt::format("{} has no column of paths beside its counts.", source.name()),
                 std::string(pathResultRemedy));
        for (std::size_t column = 0; column < m_table.cells.size(); ++column) {
            const bool hidden = !m_table.names.empty() && (m_table.names[column].starts_with('$') ||
                                                           m_table.names[column].starts_with("_hoodie_"));
            if (column != m_pathColumn && column != m_table.countColumn && !hidden)
                m_labelColumns.push_back({column, keyFor(column)});
        }
    }

    [[nodiscard]] bool hasLabels() const
    {
        return std::ranges::any_of(m_labelColumns,
                                   [&](const LabelColumn& label) { return !label.key.empty() || !keyed(); });
    }

    [[nodiscard]] std::vector<PathRow> rows() const
    {
        std::vector<PathRow> rows;
        for (std::size_t row = 0; row < m_table.counts.size(); ++row) {
            const std::string_view path = m_table.cells[m_pathColumn].text(row);
            const std::string_view owner = partitionIn(folderOf(path));
            rows.push_back(
                {path, std::string(owner), owner.empty() ? plainLabel(row) : labelOf(row, owner), m_table.counts[row]});
        }
        settlePlainOwners(rows);
        return rows;
    }

private:
    struct LabelColumn {
        std::size_t column = 0;
        std::string key; ///< Empty if no folder is named after it.
        /// Some folder's spelling for each value, where the column prints values in another way than folders do.
        mutable std::optional<std::map<std::string, std::string>> typedSpellings;
    };

    [[nodiscard]] std::string_view ownerAt(std::size_t row) const
    {
        return row < m_table.counts.size() ? partitionIn(folderOf(m_table.cells[m_pathColumn].text(row))) : "";
    }

    [[nodiscard]] bool keyed() const { return !ownerAt(0).empty(); }

    /// By name or, when the columns have none that a folder has, by position.
    [[nodiscard]] std::string keyFor(std::size_t column) const
    {
        const std::vector<std::string_view> segments = segmentsOf(ownerAt(0));
        bool anyNamed = false;
        for (const std::string_view segment : segments) {
            for (std::size_t other = 0; other < m_table.names.size(); ++other) {
                if (!equalIgnoringCase(m_table.names[other], unescaped(keyOf(segment))))
                    continue;
                if (other == column)
                    return std::string(keyOf(segment));
                anyNamed = true;
            }
        }
        const bool numbered =
            m_table.names.empty() || RE2::FullMatch(m_table.names[column], R"((?i)_?c(ol(umn)?)?[_ ]?\d+)");
        const bool byPosition = !anyNamed && numbered && segments.size() + 2 == m_table.cells.size();
        return byPosition ? std::string(keyOf(segments[m_labelColumns.size()])) : std::string();
    }

    /// An integer column prints the folder `day=07` as 7. A column that prints any value as its padded folder is text.
    const std::map<std::string, std::string>& typedSpellingsOf(const LabelColumn& label) const
    {
        if (label.typedSpellings)
            return *label.typedSpellings;
        std::map<std::string, std::string>& spellings = label.typedSpellings.emplace();
        for (std::size_t row = 0; row < m_table.counts.size(); ++row) {
            for (const std::string_view segment : segmentsOf(ownerAt(row))) {
                if (keyOf(segment) != label.key)
                    continue;
                const std::string value = unescaped(spellingOf(segment));
                if (value != typedForm(value) && value == m_table.cells[label.column].text(row))
                    return label.typedSpellings.emplace();
                spellings.emplace(typedForm(value), spellingOf(segment));
            }
        }
        return spellings;
    }

    [[nodiscard]] std::string spell(const LabelColumn& label, std::string_view value,
                                    std::string_view ownSpelling) const
    {
        const std::string own = unescaped(ownSpelling);
        if (value == own || (own == folderSpelling({}) && isNullSpelling(value)))
            return std::string(ownSpelling);
        const auto& spellings = typedSpellingsOf(label);
        if (!spellings.empty() && typedForm(value) == typedForm(own))
            return std::string(ownSpelling);
        const auto known = spellings.find(typedForm(value));
        return known == spellings.end() ? folderSpelling(value) : known->second;
    }

    [[nodiscard]] std::string labelOf(std::size_t row, std::string_view owner) const
    {
        std::string name;
        for (const std::string_view segment : segmentsOf(owner)) {
            const auto label = std::ranges::find(m_labelColumns, keyOf(segment), &LabelColumn::key);
            name += name.empty() ? "" : "/";
            name += label == m_labelColumns.end()
                        ? std::string(segment)
                        : label->key + '=' + spell(*label, m_table.cells[label->column].text(row), spellingOf(segment));
        }
        return name;
    }

    [[nodiscard]] std::string plainLabel(std::size_t row) const
    {
        std::string name;
        for (const LabelColumn& label : m_labelColumns) {
            name += name.empty() ? "" : "/";
            name += m_table.names.empty() ? "" : m_table.names[label.column] + '=';
            name += folderSpelling(m_table.cells[label.column][row]);
        }
        return name;
    }

    static bool folderNames(std::string_view folder, std::string_view label)
    {
        // Dates are often spread over folders, as in 2024/11/02.
        const auto level = [](std::string text) {
            std::ranges::replace(text, '-', '/');
            return text;
        };
        std::string values;
        for (const std::string_view segment : segmentsOf(label))
            values += '/' + unescaped(spellingOf(segment));
        return level(unescaped(folder)).ends_with(level(values));
    }

    /// Hudi's folders need not be `key=value`. One belongs to the partition whose values it spells, or else to the
    /// first that got its rows.
    static void settlePlainOwners(std::vector<PathRow>& rows)
    {
        std::map<std::string_view, std::string> owners;
        for (PathRow& row : rows) {
            if (!row.owner.empty())
                continue;
            row.label = row.label.empty() ? std::string(folderOf(row.path)) : row.label;
            std::string& owner = owners.try_emplace(folderOf(row.path), row.label).first->second;
            owner = folderNames(folderOf(row.path), row.label) ? row.label : owner;
        }
        for (PathRow& row : rows) {
            if (row.owner.empty())
                row.owner = owners[folderOf(row.path)];
        }
    }

    CountedRows m_table;
    std::size_t m_pathColumn = 0;
    std::vector<LabelColumn> m_labelColumns;
};

struct FileReads {
    std::size_t partition = 0;
    std::uint64_t once = std::numeric_limits<std::uint64_t>::max(); ///< The least that one listing of it gave.
    std::vector<std::uint64_t> rows;
};

class PathJudge {
public:
    PathJudge(std::size_t runs, const PartitionSizes& sizes) : m_sizes(sizes), m_readers(runs)
    {
        for (const PartitionSizes::Entry& entry : sizes.entries())
            partitionNamed(entry.name);
    }

    void add(std::size_t run, const std::vector<PathRow>& rows)
    {
        std::map<std::pair<std::string_view, std::size_t>, std::uint64_t> listings;
        for (const PathRow& row : rows) {
            const std::size_t owner = partitionNamed(row.owner);
            const std::size_t label = partitionNamed(row.label);
            m_partitions[owner].name = row.owner;
            m_readers[run].emplace(owner, label);
            m_files[std::string(row.path)].partition = owner;
            listings[{row.path, label}] += row.rows;
        }
        for (const auto& [listing, count] : listings) {
            FileReads& file = m_files[std::string(listing.first)];
            file.rows.resize(m_readers.size());
            file.rows[run] += count;
            file.once = count > 0 ? std::min(file.once, count) : file.once;
        }
    }

    PathComparison finish()
    {
        PathComparison result;
        settleSizes();
        for (std::size_t run = 0; run < m_readers.size(); ++run)
            result.runs.push_back(outcomeOf(run));
        for (const auto& [path, file] : m_files) {
            if (std::ranges::adjacent_find(file.rows, std::not_equal_to()) != file.rows.end())
                result.files.push_back({path, file.rows});
        }
        return result;
    }

private:
    std::size_t partitionNamed(const std::string& name)
    {
        const PartitionSizes::Entry* sized = m_sizes.find(name);
        const auto [known, added] = m_numbers.try_emplace(sized ? sized->name : name, m_partitions.size());
        if (added)
            m_partitions.push_back({known->first, sized ? std::optional(sized->rows) : std::nullopt});
        return known->second;
    }

    static std::uint64_t rowsOf(const FileReads& file) { return std::min(file.once, std::ranges::max(file.rows)); }

    /// A partition has the rows of its files, where any run read them. One with no file is empty if the sizes do not
    /// name it, or if a run that read every file once and in its place had no rows for it.
    void settleSizes()
    {
        std::vector<std::optional<std::uint64_t>> seen(m_partitions.size());
        for (const auto& [path, file] : m_files)
            seen[file.partition] = seen[file.partition].value_or(0) + rowsOf(file);
        bool cleanRun = false;
        for (std::size_t run = 0; run < m_readers.size(); ++run) {
            const auto inPlace = [](const auto& reader) { return reader.first == reader.second; };
            const auto readOnce = [&](const auto& file) { return file.second.rows[run] == rowsOf(file.second); };
            cleanRun =
                cleanRun || (std::ranges::all_of(m_readers[run], inPlace) && std::ranges::all_of(m_files, readOnce));
        }
        for (std::size_t index = 0; index < m_partitions.size(); ++index) {
            PartitionTally& partition = m_partitions[index];
            if (!partition.rows)
                partition.rows = seen[index] || !(cleanRun || !m_sizes.empty()) ? seen[index] : 0;
            partition.empty = partition.rows == 0 && seen[index].value_or(0) == 0;
        }
    }

    [[nodiscard]] Outcome outcomeOf(std::size_t run) const
    {
        Outcome outcome{.partitions = m_partitions};
        for (PartitionTally& partition : outcome.partitions)
            partition.measured = 0;
        for (const auto& [path, file] : m_files) {
            std::optional<std::uint64_t>& measured = outcome.partitions[file.partition].measured;
            measured = measured.value_or(0) + file.rows[run];
            outcome.filesDiffer = outcome.filesDiffer || file.rows[run] != rowsOf(file);
        }
        for (const auto& [owner, label] : m_readers[run]) {
            ++outcome.partitions[owner].listed;
            if (owner != label)
                outcome.misloads.push_back({static_cast<std::uint32_t>(label), static_cast<std::uint32_t>(owner)});
        }
        // Without partition columns, a second listing shows only in the count.
        for (PartitionTally& partition : outcome.partitions) {
            const std::uint64_t rows = partition.rows.value_or(0);
            const std::uint64_t measured = partition.measured.value_or(0);
            if (rows > 0 && measured % rows == 0 && measured / rows <= maxThreads)
                partition.listed = static_cast<std::uint32_t>(measured / rows);
        }
        return outcome;
    }

    const PartitionSizes& m_sizes;
    std::vector<PartitionTally> m_partitions;
    std::map<std::string, std::size_t> m_numbers;
    std::map<std::string, FileReads> m_files;
    std::vector<std::set<std::pair<std::size_t, std::size_t>>> m_readers; ///< For each run: owner and label.
};

} // namespace

PathComparison comparePathResults(std::span<RowSource* const> runs, const PartitionSizes& sizes,
                                  const Progress& progress)
{
    PathJudge judge(runs.size(), sizes);
    bool labelled = true;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const auto share = static_cast<double>(runs.size());
        const PathResult result(*runs[run],
                                progress.part(static_cast<double>(run) / share, static_cast<double>(run + 1) / share));
        const std::vector<PathRow> rows = result.rows();
        if (rows.empty() && runs.size() == 1 && sizes.empty())
            fail(fmt::format("{} has no rows.", runs[run]->name()), std::string(pathResultRemedy));
        labelled = labelled && result.hasLabels();
        judge.add(run, rows);
    }
    if (!labelled && runs.size() == 1 && sizes.empty())
        fail(fmt::format("{} has no partition columns, so one run alone can show nothing.", runs.front()->name()),
             "Add them to the query, or give a second run or the rows of each partition.");
    PathComparison comparison = judge.finish();
    for (std::size_t run = 0; run < runs.size(); ++run)
        comparison.runs[run].query = runs[run]->name();
    if (sizes.empty() && runs.size() == 1)
        comparison.notices.push_back({"one-run-alone", Severity::Note, 0,
                                      "One run alone cannot tell an empty partition from a lost one.",
                                      "Add a second run, or the rows of each partition."});
    return comparison;
}

Verdict verdictOf(const PathComparison& comparison, std::size_t run)
{
    Verdict verdict = verdictOf(comparison.runs, run, "run", "runs");
    if (!comparison.files.empty())
        verdict.explanation += fmt::format(" They disagree on {}.", counted(comparison.files.size(), "file"));
    return verdict;
}

bool isPathResult(const std::vector<ColumnInfo>& columns)
{
    return std::ranges::find(columns, "$path", &ColumnInfo::name) != columns.end();
}

MemoryTable withPathHeader(RowSource& bare, const Progress& progress)
{
    Batch cells = CountedRows::read(bare, std::string(pathResultRemedy), progress).cells;
    std::vector<ColumnInfo> columns = {{"$path"}};
    while (columns.size() < cells.size())
        columns.push_back({fmt::format("_col{}", columns.size())});
    return {bare.name(), std::move(columns), std::move(cells)};
}

std::string pathQuery(std::string_view table, std::span<const std::string> partitionColumns)
{
    std::string keys = "\"$path\"";
    for (const std::string& column : partitionColumns)
        keys += ", " + column;
    return fmt::format("SELECT {0}, count(*)\nFROM {1}\nGROUP BY {0}", keys, table);
}

} // namespace inquest::splits
