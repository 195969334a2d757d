#include "core/splits/path_query.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/text/unescape.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>

namespace inquest::splits {
namespace {

bool isNullSpelling(std::string_view value)
{
    return value.empty() || value == "__HIVE_DEFAULT_PARTITION__" || value == "\\N" || value == "NULL";
}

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
            rows.push_back({std::string(path), std::string(owner),
                            owner.empty() ? plainLabel(row) : labelOf(row, owner), m_table.counts[row]});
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
                if (!equalIgnoringCase(m_table.names[other], percentDecoded(keyOf(segment))))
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
                const std::string value = percentDecoded(spellingOf(segment));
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
        const std::string own = percentDecoded(ownSpelling);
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
            values += '/' + percentDecoded(spellingOf(segment));
        return level(percentDecoded(folder)).ends_with(level(values));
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

} // namespace

PathRows readPathResult(RowSource& source, const Progress& progress)
{
    const PathResult result(source, progress);
    return {result.rows(), result.hasLabels()};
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
