// A table as Hive and Spark store it: part files, in folders named key=value.

#include "core/base/batches.h"
#include "core/base/in_order.h"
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

/// One notice of each kind, however many parts have it.
class PartNotices {
public:
    void add(const std::string& part, std::vector<Finding> notices)
    {
        for (Finding& notice : notices) {
            if (notice.cause == "invalid-encoding")
                continue; // The folder as a whole reports it.
            const auto kind = std::ranges::find_if(m_kinds, [&](const Kind& known) {
                return known.notice.cause == notice.cause && known.notice.detail == notice.detail;
            });
            if (kind == m_kinds.end()) {
                notice.summary.insert(0, notice.rows > 0 ? part + ": " : "");
                m_kinds.push_back({std::move(notice)});
            } else {
                kind->notice.rows += notice.rows;
                kind->otherParts += notice.rows > 0;
            }
        }
    }

    [[nodiscard]] std::vector<Finding> merged() const
    {
        std::vector<Finding> all;
        for (const Kind& kind : m_kinds) {
            Finding& notice = all.emplace_back(kind.notice);
            if (kind.otherParts > 0)
                notice.summary +=
                    fmt::format(" With {}, {} in all.", counted(kind.otherParts, "other part"), grouped(notice.rows));
        }
        return all;
    }

private:
    struct Kind {
        Finding notice;
        std::size_t otherParts = 0;
    };

    std::vector<Kind> m_kinds;
};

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

    /// Hands over a part's rows, with its cells under the table's columns.
    void readPart(const Input& part, FileTable& table, std::span<const std::size_t> wanted, const BatchTaker& take,
                  const Progress& progress)
    {
        std::vector<std::size_t> asked;   // The part's columns,
        std::vector<std::size_t> targets; // and the table's that they are.
        const auto mapColumns = [&] {
            asked.clear();
            targets.clear();
            const std::vector<ColumnInfo> columns = table.columns();
            for (std::size_t column = 0; column < columns.size(); ++column) {
                const std::size_t target = columnNamed(columns[column]);
                // One is read in any case, to count the rows.
                if (wanted.empty() || std::ranges::count(wanted, target) > 0 ||
                    (asked.empty() && column + 1 == columns.size())) {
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
        Batch placed;
        const auto add = [&](const Batch& batch) {
            if (batch.size() > targets.size())
                mapColumns();
            if (std::ranges::equal(targets, wanted))
                return take(batch);
            clearBatch(placed, wanted.empty() ? columnCount() : wanted.size());
            for (std::size_t slot = 0; slot < placed.size(); ++slot) {
                const std::size_t column = wanted.empty() ? slot : wanted[slot];
                if (const std::size_t from = std::ranges::find(targets, column) - targets.begin(); from < batch.size())
                    placed[slot].appendAll(batch[from]);
                for (const OwnedCell& constant = constants[column]; placed[slot].size() < batch.front().size();)
                    placed[slot].append(constant);
            }
            take(placed);
        };
        table.scan(wanted.empty() ? wanted : std::span<const std::size_t>(asked), add, progress);
    }

    std::vector<Finding> readRows(std::span<const std::size_t> wanted, const BatchTaker& take,
                                  const Progress& progress) override
    {
        struct Part {
            std::size_t index = 0;
            std::unique_ptr<FileTable> table;
        };
        std::size_t claimed = 0;
        PartNotices notices;
        const auto claim = [&](Part& part) { return (part.index = claimed++) < m_files.size(); };
        const auto open = [&](Part& part) { part.table = openPart(m_files[part.index], progress); };
        const auto read = [&](Part& part) {
            const double share = 1.0 / double(m_files.size());
            readPart(m_files[part.index], *part.table, wanted, take,
                     progress.part(double(part.index) * share, double(part.index + 1) * share));
            notices.add(m_files[part.index].name, std::exchange(part.table, {})->notices());
        };
        parallelInOrder<Part>(claim, open, read);
        return notices.merged();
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
