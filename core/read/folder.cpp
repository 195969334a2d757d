// A table as Hive and Spark store it: part files, in folders named key=value.

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/dialect.h"
#include "core/read/readers.h"
#include "core/text/unescape.h"

#include <fmt/format.h>

#include <map>

namespace inquest::read {
namespace {

namespace fs = std::filesystem;

/// The keys and values that the folders of a relative path spell.
std::vector<std::pair<std::string, OwnedCell>> partitionsOf(const fs::path& relative)
{
    std::vector<std::pair<std::string, OwnedCell>> partitions;
    for (const fs::path& folder : relative.parent_path()) {
        const std::string& name = folder.native();
        const std::size_t equals = name.find('=');
        if (equals == std::string::npos || equals == 0)
            continue;
        const std::string value = percentDecoded(name.substr(equals + 1));
        partitions.emplace_back(percentDecoded(name.substr(0, equals)),
                                value == "__HIVE_DEFAULT_PARTITION__" ? OwnedCell() : value);
    }
    return partitions;
}

/// Each is named by its path inside the folder. As in Hadoop, names that start with _ or . hold no data.
std::vector<Input> listParts(const fs::path& folder, const Progress& progress)
{
    std::vector<Input> parts;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        progress.check();
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.') || (name.starts_with('_') && name.find('=') == std::string::npos))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file() && !openBytes({name, entry->path()})->readUpTo(1).empty())
            parts.push_back({entry->path().lexically_relative(folder).string(), entry->path()});
    }
    std::ranges::sort(parts, {}, &Input::name);
    return parts;
}

std::vector<std::string> namesOf(const RowSource& table)
{
    std::vector<std::string> names;
    for (ColumnInfo& column : table.columns())
        names.push_back(std::move(column.name));
    return names;
}

class FolderTable : public FileTable {
public:
    FolderTable(const Input& folder, const ReadOptions& options, const Progress& progress)
        : FileTable(folder.name), m_files(listParts(folder.path, progress)), m_options(options)
    {
        if (m_files.empty())
            fail(fmt::format("The folder {} holds no part files.", name()));
        if (m_options.format.empty())
            m_options.format = recogniseFormat(m_files.front(), options.encoding);
        std::unique_ptr<FileTable> first = openTable(m_files.front(), m_options, progress);
        if (first->decisions().delimiter) {
            settleDelimited(progress);
            first = openTable(m_files.front(), m_options, progress);
        }
        m_decisions = first->decisions();
        m_needsChoice = first->needsChoice();
        m_firstNames = namesOf(*first);
        for (const ColumnInfo& column : first->columns())
            columnNamed(column);
        for (const Input& part : m_files) {
            for (const auto& partition : partitionsOf(part.name))
                columnNamed({partition.first});
        }
        note("folder", fmt::format("Read {} as one table.", counted(m_files.size(), "part file")));
    }

private:
    /// One dialect for all parts, and a header only if they repeat it or the rows below prove it.
    void settleDelimited(const Progress& progress)
    {
        const DelimitedPlan plan = planDelimited(m_files, m_options, progress);
        m_options.format = plan.format;
        m_options.delimiter = plan.dialect.delimiter;
        if (m_options.header || m_files.size() == 1)
            return;
        ReadOptions withHeader = m_options;
        withHeader.header = true;
        const bool repeated = namesOf(*openTable(m_files[0], withHeader, progress)) ==
                              namesOf(*openTable(m_files[1], withHeader, progress));
        m_options.header = repeated ? plan.layout.header : findLayout(plan.sample, m_options, false).header;
    }

    std::size_t columnNamed(const ColumnInfo& column)
    {
        const auto [place, added] = m_columnsByName.emplace(column.name, columnCount());
        if (added)
            addColumn(column.name, column.declaredType);
        return place->second;
    }

    std::unique_ptr<FileTable> openPart(const Input& part, const Progress& progress) const
    {
        std::unique_ptr<FileTable> table = openTable(part, m_options, progress.silent());
        const std::vector<std::string> names = namesOf(*table);
        if (std::ranges::find_first_of(names, m_firstNames) == names.end() ||
            (m_decisions.header == true && !std::ranges::is_permutation(names, m_firstNames)))
            fail(fmt::format("In the folder {}, {} does not have the columns of {}.", name(), part.name,
                             m_files.front().name),
                 "A folder is read as the parts of one table. Load separate tables one file at a time.");
        return table;
    }

    void readPart(const Input& part, FileTable& table, BatchBuilder& builder, bool wantsAll, const Progress& progress)
    {
        std::vector<std::size_t> asked;   // The part's columns,
        std::vector<std::size_t> targets; // and the table's that they are.
        const auto mapColumns = [&] {
            asked.clear();
            targets.clear();
            const std::vector<ColumnInfo> columns = table.columns();
            for (std::size_t column = 0; column < columns.size(); ++column) {
                const std::size_t target = columnNamed(columns[column]);
                if (builder.wants(target) || column == 0) {
                    asked.push_back(column);
                    targets.push_back(target);
                }
            }
        };
        mapColumns();
        // Hudi also writes a partition's value into the files.
        std::map<std::size_t, OwnedCell> constants;
        const std::vector<std::string> names = namesOf(table);
        for (const auto& [key, value] : partitionsOf(part.name)) {
            if (std::ranges::find(names, key) == names.end())
                constants[columnNamed({key})] = value;
        }
        const auto add = [&](const Batch& batch) {
            if (batch.size() > targets.size())
                mapColumns();
            for (std::size_t i = 0; i < batch.size(); ++i)
                constants.erase(targets[i]);
            for (std::size_t row = 0; row < batch.front().size(); ++row) {
                for (std::size_t i = 0; i < batch.size(); ++i)
                    builder.set(targets[i], batch[i][row]);
                for (const auto& constant : constants)
                    builder.set(constant.first, constant.second);
                builder.endRow();
            }
        };
        table.scan(wantsAll ? std::span<const std::size_t>() : asked, add, progress);
    }

    std::vector<Finding> readRows(std::span<const std::size_t> wanted, const BatchTaker& take,
                                  const Progress& progress) override
    {
        BatchBuilder builder(wanted, columnCount(), take);
        std::vector<Finding> found;
        std::map<std::string, std::pair<std::size_t, std::size_t>> byKind; // The notice, and how many more parts.
        for (std::size_t i = 0; i < m_files.size(); ++i) {
            const std::unique_ptr<FileTable> table = openPart(m_files[i], progress);
            const double share = 1.0 / double(m_files.size());
            readPart(m_files[i], *table, builder, wanted.empty(),
                     progress.part(double(i) * share, double(i + 1) * share));
            for (Finding& notice : table->notices()) {
                const auto [kind, added] = byKind.try_emplace(notice.cause + notice.detail, found.size(), 0);
                if (!added) {
                    found[kind->second.first].rows += notice.rows;
                    kind->second.second += notice.rows > 0;
                } else if (notice.cause != "invalid-encoding") {
                    notice.summary.insert(0, notice.rows > 0 ? m_files[i].name + ": " : "");
                    found.push_back(std::move(notice));
                } else {
                    byKind.erase(kind); // The folder as a whole reports it.
                }
            }
        }
        builder.flush();
        for (const auto& kind : byKind) {
            const auto [index, others] = kind.second;
            if (others > 0)
                found[index].summary +=
                    fmt::format(" With {}, {} in all.", counted(others, "other part"), grouped(found[index].rows));
        }
        return found;
    }

    std::vector<Input> m_files;
    ReadOptions m_options;
    std::vector<std::string> m_firstNames;
    std::map<std::string, std::size_t> m_columnsByName;
};

} // namespace

std::unique_ptr<FileTable> openFolder(const Input& input, const ReadOptions& options, const Progress& progress)
{
    for (const char* log : {"_delta_log", ".hoodie", "metadata/version-hint.text"}) {
        if (exists(input.path / log))
            fail(fmt::format("{} is a Delta, Hudi or Iceberg table, whose files also hold old and deleted rows.",
                             input.name),
                 "Export the table with a query, and load that.");
    }
    return std::make_unique<FolderTable>(input, options, progress);
}

} // namespace inquest::read
