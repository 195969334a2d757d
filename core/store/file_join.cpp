#include "core/store/file_join.h"

#include "core/base/problem.h"
#include "core/read/open.h"

namespace inquest {

FileJoin::FileJoin(Paths paths, const std::string& engine, const Progress& progress) : m_paths(std::move(paths))
{
    BySide<std::unique_ptr<FileTable>> files;
    JoinView view{.spec = {.engine = engine}};
    for (const Side side : bothSides) {
        // Before it is opened: reading a pipe would take its rows away from the load.
        if (!is_regular_file(m_paths[side]))
            fail(m_paths[side].string() + " is not a plain file.");
        m_versions[side] = versionOf(m_paths[side]);
        files[side] = openTable(Input::file(m_paths[side]), {}, progress.silent());
        if (files[side]->needsChoice())
            fail(m_paths[side].string() + " can be read in more than one way.");
        view.spec.tables[side] = files[side]->suggestedName();
    }
    m_state = joinSources(*files.left, *files.right, view, nullptr, progress);
    m_columns = {files.left->columns(), files.right->columns()};
}

FileJoin::Version FileJoin::versionOf(const std::filesystem::path& path)
{
    std::error_code gone;
    return {file_size(path, gone), last_write_time(path, gone)};
}

JoinState FileJoin::asLoaded(const CaseFile& file, const Paths& paths, const BySide<std::string>& tables) const
{
    JoinState state = m_state;
    for (const Side side : bothSides) {
        state.tables[side] = file.openTable(tables[side]);
        const TableInfo& table = state.tables[side]->info();
        if (paths[side] != m_paths[side] || versionOf(paths[side]) != m_versions[side] ||
            table.rows != analysis().raw->rows(side) ||
            !std::ranges::equal(table.columns, m_columns[side], {}, &ColumnInfo::name, &ColumnInfo::name))
            return {};
    }
    return state;
}

} // namespace inquest
