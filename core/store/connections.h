#pragma once

#include "core/base/sqlite.h"
#include "core/store/case_file.h"

#include <mutex>

namespace inquest {

/// The connections to one open case: one that writes, and as many that read as there are threads reading.
class CaseConnections {
public:
    using Work = std::function<void(const sqlite::Database&)>;

    /// Fails unless the file is a whole case of a format that this version knows.
    CaseConnections(const std::filesystem::path& path, CaseFile::Access access);
    ~CaseConnections();
    CaseConnections(const CaseConnections&) = delete;
    CaseConnections& operator=(const CaseConnections&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    [[nodiscard]] const std::string& readOnlyReason() const { return m_readOnlyReason; }

    /// `work` sees one committed state throughout.
    void read(const Work& work);
    /// `work` is one transaction.
    void write(const Work& work, const Progress& progress = {});
    /// A reading connection for the caller alone, to be closed before this object goes.
    [[nodiscard]] std::unique_ptr<sqlite::Database> connect() const;

private:
    /// The write-ahead log is what lets readers go on during a load.
    void startLog();
    /// Does nothing while anyone else has the case open. Without a log, it opens from a read-only folder too.
    void stopLog();
    void claimEditing();

    std::filesystem::path m_path;
    sqlite::Database::Mode m_mode = sqlite::Database::Mode::ReadWrite;
    std::string m_readOnlyReason;
    int m_editorLock = -1;

    std::mutex m_writing;
    std::unique_ptr<sqlite::Database> m_writer;
    std::mutex m_lending;
    std::vector<std::unique_ptr<sqlite::Database>> m_idleReaders;
};

/// "-wal", "-shm" or "-journal" beside a database.
std::filesystem::path journalPath(const std::filesystem::path& database, std::string_view suffix);

} // namespace inquest
