#pragma once

#include "core/store/join_state.h"

namespace inquest {

/// The join of two files on their likeliest key, worked out while they load. A load takes several times as long as
/// the verdict does, and leaves a core idle.
class FileJoin {
public:
    using Paths = BySide<std::filesystem::path>;

    /// Fails unless both are plain files that can be read with no choice from the user.
    FileJoin(Paths paths, const std::string& engine, const Progress& progress);

    [[nodiscard]] const JoinAnalysis& analysis() const { return *m_state.analysis; }

    /// What `openJoin` can start from, once `paths` have been loaded as `tables` with no reading options. It is empty
    /// unless those are the files that were joined, and unchanged.
    [[nodiscard]] JoinState asLoaded(const CaseFile& file, const Paths& paths, const BySide<std::string>& tables) const;

private:
    struct Version {
        std::uintmax_t bytes = 0;
        std::filesystem::file_time_type written;

        bool operator==(const Version&) const = default;
    };

    static Version versionOf(const std::filesystem::path& path);

    Paths m_paths;
    BySide<Version> m_versions;
    BySide<std::vector<ColumnInfo>> m_columns;
    JoinState m_state;
};

} // namespace inquest
