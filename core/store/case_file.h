#pragma once

#include "core/base/json.h"
#include "core/store/stored_table.h"

#include <filesystem>
#include <memory>

namespace inquest {

inline constexpr int caseFormat = 1;
inline constexpr std::string_view caseExtension = ".inquest";
inline constexpr std::size_t maxEvidenceBytes = std::size_t{512} << 20;

struct NewTable {
    enum class IfTaken { AddNumber, Fail, Replace };

    std::string name;                     ///< The source's own name when empty.
    std::filesystem::path file;           ///< The file or folder that the rows come from. It is hashed while they load.
    Origin origin;                        ///< Stands in where there is no file: a paste, a query, a sample.
    IfTaken ifTaken = IfTaken::AddNumber; ///< With a number, `orders` becomes `orders_2`.
};

struct EvidenceInfo {
    std::string name;
    std::uint64_t bytes = 0;
    std::string sha256;
};

/// One `.inquest` file. Every method is safe on any thread.
///
/// The const methods read what was last committed, and never wait for a change under way. Each of the others is one
/// transaction and waits for the one before it, so call them off the window's thread. A change that fails or is
/// cancelled leaves the case as it was. The file closes when this object and every table opened from it have gone.
class CaseFile {
public:
    enum class Access {
        Read,
        /// For a window: reading goes on during a load. Only one at a time can edit a case; the next one gets it
        /// read-only, as it does a case in a folder that cannot be written.
        Edit,
        /// For a command that changes the case while it reads it. It works beside a window too.
        Shared,
        /// The same, but it must not read during its change. That spares a load from being written twice.
        Once,
    };

    /// Never replaces a file.
    static std::shared_ptr<CaseFile> create(const std::filesystem::path& path, Access access = Access::Edit);
    static std::shared_ptr<CaseFile> open(const std::filesystem::path& path, Access access = Access::Edit);

    explicit CaseFile(std::shared_ptr<CaseConnections> connections);

    [[nodiscard]] const std::filesystem::path& path() const;
    /// Why changes are refused, as a sentence; empty when they are not.
    [[nodiscard]] const std::string& readOnlyReason() const;
    /// Writes a whole copy or nothing, replacing what is at `target`. This object stays on its own file.
    void saveAs(const std::filesystem::path& target, const Progress& progress = {}) const;

    /// In the order of loading.
    [[nodiscard]] std::vector<TableInfo> tables() const;
    /// Names match in any ASCII case. Fails with the names that there are.
    [[nodiscard]] std::unique_ptr<StoredTable> openTable(std::string_view name) const;
    TableInfo addTable(RowSource& source, const NewTable& table = {}, const Progress& progress = {});
    void removeTable(std::string_view name, const Progress& progress = {});
    /// One type for each column, as `parseType` reads it; empty where nobody has said.
    void declareTypes(std::string_view table, std::span<const std::string> types);
    void declareType(std::string_view table, std::size_t column, std::string_view type);
    /// Fails when the new name is taken. Settings and story steps that name the table are not rewritten.
    void renameTable(std::string_view name, std::string_view newName);

    /// For a lesson's copy. The first value is kept, and `TableInfo::changedCells` says that there was a change.
    void changeCell(std::string_view table, RowNumber row, std::size_t column, Cell value);
    void resetCells(std::string_view table);

    /// Null when there is none.
    [[nodiscard]] Json setting(std::string_view key) const;
    /// All of them, as one object.
    [[nodiscard]] Json settings() const;
    /// Null removes it.
    void setSetting(std::string_view key, const Json& value);

    /// Null when there is none.
    [[nodiscard]] Json story() const;
    void setStory(const Json& story);

    /// Files that are not tables, such as logs.
    [[nodiscard]] std::vector<EvidenceInfo> evidenceFiles() const;
    [[nodiscard]] std::string evidence(std::string_view name) const;
    /// Gives the name that it is kept under: one that other bytes have taken gets a number.
    std::string addEvidence(std::string_view name, std::string_view bytes);

private:
    friend class Query;

    std::shared_ptr<CaseConnections> m_connections;
};

/// By its name or its content. A damaged case is still a case.
bool isCaseFile(const std::filesystem::path& path);

/// Deletes a closed case, with any journal that a crash left beside it.
void removeCaseFile(const std::filesystem::path& path);

} // namespace inquest
