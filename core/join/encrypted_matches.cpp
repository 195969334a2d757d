#include "core/join/encrypted_matches.h"

#include "core/join/join_rows.h"

namespace inquest {
namespace {

/// Some columns of another table, under new names.
class ChosenColumns : public RowSource {
public:
    ChosenColumns(std::shared_ptr<RowSource> source, std::vector<std::size_t> chosen, std::vector<ColumnInfo> columns)
        : m_source(std::move(source)), m_chosen(std::move(chosen)), m_columns(std::move(columns))
    {
    }

    [[nodiscard]] std::string name() const override { return "matches"; }
    [[nodiscard]] std::vector<ColumnInfo> columns() const override { return m_columns; }
    void scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress) override
    {
        std::vector<std::size_t> inSource;
        for (const std::size_t column : wanted)
            inSource.push_back(m_chosen[column]);
        m_source->scan(wanted.empty() ? m_chosen : inSource, take, progress);
    }

private:
    std::shared_ptr<RowSource> m_source;
    std::vector<std::size_t> m_chosen;
    std::vector<ColumnInfo> m_columns;
};

} // namespace

MatchList::MatchList(JoinRun run, const BySide<std::vector<ColumnInfo>>& tableColumns,
                     const std::map<std::string, std::string>& titles)
    : m_run(std::move(run)), m_partners(*m_run.matching), m_ends(m_run.matching->leftRows())
{
    std::uint64_t pairs = 0;
    for (std::size_t row = 0; row < m_ends.size(); ++row)
        m_ends[row] = pairs += m_run.matching->partners(row);
    for (const Side side : bothSides) {
        const std::vector<ColumnInfo>& columns = tableColumns[side];
        for (std::size_t column = 0; column < columns.size(); ++column) {
            if (columns.size() > 1 && columns[column].name == m_run.spec.keys[0][side].column)
                continue;
            m_shown[side].push_back(column);
            std::string name = m_run.spec.tables[side] + '.' + columns[column].name;
            if (side == Side::Right && m_run.spec.tables.left == m_run.spec.tables.right)
                name.insert(0, "other ");
            m_columns.push_back({titles.contains(name) ? titles.at(name) : name, columns[column].declaredType});
        }
    }
}

BySide<std::vector<std::uint32_t>> MatchList::rows(std::uint64_t first, std::size_t count) const
{
    BySide<std::vector<std::uint32_t>> rows;
    for (std::uint64_t pair = first; pair < std::min(first + count, size()); ++pair) {
        const auto left = static_cast<std::uint32_t>(std::ranges::upper_bound(m_ends, pair) - m_ends.begin());
        const std::span<const Row> partners = m_partners.of(left);
        rows.left.push_back(left);
        rows.right.push_back(
            static_cast<std::uint32_t>(partners[partners.size() - (m_ends[left] - pair)] - m_ends.size()));
    }
    return rows;
}

std::shared_ptr<RowSource> MatchList::asTable(std::shared_ptr<RowSource> left, std::shared_ptr<RowSource> right) const
{
    std::vector<std::size_t> chosen = m_shown.left;
    for (const std::size_t column : m_shown.right)
        chosen.push_back(left->columns().size() + column);
    return std::make_shared<ChosenColumns>(resultRows(m_run, std::move(left), std::move(right)), std::move(chosen),
                                           m_columns);
}

} // namespace inquest
