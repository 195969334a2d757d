#pragma once

#include "core/base/rows.h"
#include "core/read/input.h"
#include "core/read/unique_names.h"

#include <filesystem>
#include <memory>
#include <optional>

namespace inquest {

/// Whatever is left unset is decided from the file.
struct ReadOptions {
    std::string format;   ///< The name of one of `readFormats()`.
    std::string encoding; ///< Any name that ICU knows.
    std::optional<bool> header;
    std::optional<char> delimiter;
    std::optional<std::size_t> titleRows; ///< Rows to pass over at the top.
    std::string part;                     ///< A workbook's sheet, or a database's table.

    bool operator==(const ReadOptions&) const = default;
};

struct ReadFormat {
    std::string_view name;
    std::string_view description;
};

std::span<const ReadFormat> readFormats();
/// Whether this build has Apache Arrow, and so reads Parquet and ORC.
bool readsParquet();

/// The rows of a file, a folder of part files or a paste.
class FileTable : public RowSource {
public:
    [[nodiscard]] std::string name() const final { return m_name; }
    [[nodiscard]] std::vector<ColumnInfo> columns() const final { return m_columns; }
    void scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress) final;
    [[nodiscard]] std::vector<Finding> notices() const final;

    /// How it is read. An option that does not apply to the format is unset.
    [[nodiscard]] const ReadOptions& decisions() const { return m_decisions; }
    /// The sheets or tables that the file holds.
    [[nodiscard]] const std::vector<std::string>& parts() const { return m_parts; }
    /// For a table: the chosen sheet's name, or the file's less its ending.
    [[nodiscard]] std::string suggestedName() const;
    /// Whether to ask before loading: nobody chose among several parts, or the text is not valid in its encoding.
    [[nodiscard]] bool needsChoice() const { return m_needsChoice; }

protected:
    explicit FileTable(std::string name) : m_name(std::move(name)) {}

    /// As `scan`. Returns what this reading found odd.
    virtual std::vector<Finding> readRows(std::span<const std::size_t> wanted, const BatchTaker& take,
                                          const Progress& progress) = 0;

    /// An empty or repeated name is replaced. Fails past `maxColumns`.
    void addColumn(std::string name, std::string declaredType = {});
    void declareType(std::size_t column, std::string type) { m_columns[column].declaredType = std::move(type); }
    /// Adds numbered columns up to `count`.
    void widenTo(std::size_t count);
    [[nodiscard]] std::size_t columnCount() const { return m_columns.size(); }
    /// Reports a decision.
    void note(std::string cause, std::string summary, std::string detail = {});
    /// Settles on the part that was asked for, or else the first, and returns its index.
    std::size_t choosePart(std::vector<std::string> parts, const std::string& asked, std::string_view noun);
    /// Asks for a choice of encoding if the start of the text is not valid.
    void checkEncoding(const Input& input);
    /// Takes the columns from the first rows of a grid, by the header and title rows in `m_decisions`.
    void adoptLayout(std::span<const std::vector<OwnedCell>> rows, const ReadOptions& asked);

    ReadOptions m_decisions;
    bool m_needsChoice = false;

private:
    std::string m_name;
    std::vector<ColumnInfo> m_columns;
    std::vector<std::string> m_parts;
    std::vector<Finding> m_decisionNotices;
    std::vector<Finding> m_scanNotices;
    bool m_startsInvalid = false;
    bool m_scannedInvalid = false;
    std::vector<std::string> m_renamed;
    UniqueNames m_names;
};

/// Decides how to read a file or a folder of part files. Fails if it holds no table.
std::unique_ptr<FileTable> openTable(const std::filesystem::path& path, const ReadOptions& options = {},
                                     const Progress& progress = {});
std::unique_ptr<FileTable> openTable(const Input& input, const ReadOptions& options = {},
                                     const Progress& progress = {});

} // namespace inquest
